"""A person's digits: real ones from MNIST, handwriting fonts, and pen strokes through jittered skeletons."""

import cv2
import numpy as np
import skia

from .assets import mnist, pick_font
from .brush import draw_centred, stroke
from .chance import Chance
from .look import Look, Type

# Ways to write each digit. A way is strokes split by "|"; a point is two digits, x then y, on a 0-9 grid.
# A repeated point makes a sharp corner. These add the continental forms that MNIST lacks.
SKELETONS = {
    1: ["50 55 49", "14 42 60 60 55 59", "22 50 50 55 59|29 59 89", "06 33 60 60 64 69"],
    2: ["12 30 60 82 55 19 19 59 99", "22 50 82 66 29 08 27 58 99", "11 50 72 19 19 98"],
    3: ["11 40 71 63 34 34 75 87 59 18", "10 80 80 34 34 75 77 49 18", "21 60 72 44 44 86 69 29"],
    4: ["60 06 06 96|60 65 69", "20 15 15 55 95|70 75 69", "40 16 16 86|64 69", "10 14 45 74|80 75 79"],
    5: ["80 20 20 14 14 53 86 69 39 18", "20 24 24 64 87 49 18|20 50 90", "80 31 23 65 77 49 18"],
    6: ["70 32 16 39 69 87 65 35 17", "60 24 17 49 77 65 36", "81 50 22 16 39 78 75 45 26"],
    7: ["10 50 90 90 55 39", "10 50 80 80 64 49|25 55 85", "12 10 10 80 80 64 59", "11 40 81 81 55 39|24 94"],
    8: ["71 40 11 33 66 88 49 18 26 63 81", "50 21 33 54 73 71 50|54 26 28 59 88 76 54"],
    9: ["81 50 21 13 45 74 81 81 75 69", "81 40 12 34 64 81 81 86 69 39 18", "71 30 13 44 71 71 74 79"],
}


def spline(points: np.ndarray) -> skia.Path:
    """A Catmull-Rom curve through the points."""
    padded = np.vstack([points[:1], points, points[-1:]]).tolist()
    path = skia.Path()
    path.moveTo(*padded[1])
    for (ax, ay), (bx, by), (cx, cy), (dx, dy) in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        path.cubicTo(bx + (cx - ax) / 6, by + (cy - ay) / 6, cx - (dx - bx) / 6, cy - (dy - by) / 6, cx, cy)
    return path


class Hand:
    """One writer with one pen."""

    def __init__(self, rng: Chance, look: Look) -> None:
        self.rng, self.held_out = rng, look.held_out
        self.source = rng.weighted({"mnist": 0.35, "font": 0.4, "strokes": 0.25})
        self.font = pick_font(rng, look.held_out, handwritten=True)
        pens = [look.palette.faded(rng.uniform(0.35, 0.7)), look.palette.faded(0.88), look.palette.accent(rng)]
        if not look.palette.dark:
            pens += 2 * [(rng.uniform(10, 70), rng.uniform(20, 80), rng.uniform(100, 190))]
        self.colour = rng.choice(pens)
        self.height, self.weight = rng.uniform(0.36, 0.7), rng.uniform(0.05, 0.14)
        self.slant, self.wander = rng.uniform(-0.1, 0.3), rng.uniform(0.02, 0.07)

    def write(self, canvas: skia.Canvas, digit: int, x: float, y: float, height: float) -> None:
        rng = self.rng
        canvas.save()
        canvas.translate(x, y)
        canvas.rotate(rng.gauss(0, 5))
        canvas.skew(-self.slant * (self.source != "mnist"), 0)
        canvas.scale(height * rng.uniform(0.85, 1.1), height * rng.uniform(0.88, 1.12))
        if self.source == "font":
            style = Type(self.font, 1, self.colour, 1, max(0, self.weight - 0.1))
            draw_centred(canvas, style, str(digit), 0, 0)
        elif self.source == "strokes":
            self.draw_strokes(canvas, digit)
        else:
            self.draw_sample(canvas, digit)
        canvas.restore()

    def draw_strokes(self, canvas: skia.Canvas, digit: int) -> None:
        paint = stroke(self.colour, self.weight, self.rng.uniform(0.8, 1))
        paint.setStrokeCap(skia.Paint.kRound_Cap)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
        for line in self.rng.choice(SKELETONS[digit]).split("|"):
            moved = {p: (int(p[0]) + self.rng.gauss(0, 0.5), int(p[1]) + self.rng.gauss(0, 0.35)) for p in line.split()}
            points = (np.array([moved[point] for point in line.split()]) / 9 - 0.5) * (0.65, 1)
            canvas.drawPath(spline(points), paint)

    def draw_sample(self, canvas: skia.Canvas, digit: int) -> None:
        samples = mnist(self.held_out)[digit]
        mask = cv2.resize(samples[self.rng.randrange(len(samples))], (56, 56), interpolation=cv2.INTER_CUBIC)
        # MNIST's strokes are fatter than a ballpoint's.
        mask = cv2.erode(mask, np.ones((2 if self.weight > 0.1 else 3,) * 2, np.uint8))
        pixels = np.empty((56, 56, 4), np.uint8)
        pixels[..., :3] = self.colour
        pixels[..., 3] = np.clip(mask * (290 / max(int(mask.max()), 1)), 0, 255)
        image = skia.Image.fromarray(pixels, colorType=skia.kRGBA_8888_ColorType)
        sampling = skia.SamplingOptions(skia.FilterMode.kLinear)
        canvas.drawImageRect(image, skia.Rect(-0.7, -0.7, 0.7, 0.7), sampling)

    def scribble(self, canvas: skia.Canvas, x: float, y: float, reach: float) -> None:
        points = self.rng.arrays.normal((x, y), reach, (self.rng.randint(2, 7), 2))
        canvas.drawPath(spline(points), stroke(self.colour, self.weight * 0.35, 0.85))
