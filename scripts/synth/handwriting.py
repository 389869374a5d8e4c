"""A person's digits: real pen strokes and scans, handwriting fonts, and strokes through jittered skeletons."""

import cv2
import numpy as np
import skia

from . import scans
from .assets import pick_font
from .brush import stroke
from .chance import Chance, Colour, hsv, mix
from .look import Look
from .quirks import Quirk
from .strokes import writers

# Ways to write each digit. A way is strokes split by "|"; a point is two digits, x then y, on a 0-9 grid.
# A repeated point makes a sharp corner. These add the continental forms that MNIST lacks.
SKELETONS = {
    0: ["50 22 15 38 59 77 84 61 40", "60 32 26 49 77 82 50 31", "40 13 17 49 87 83 50 22"],
    1: ["50 55 49", "14 42 60 60 55 59", "22 50 50 55 59|29 59 89", "06 33 60 60 64 69", "13 50 50 55 59 59 19 19 99",
        "23 42 60 60 55 49 49 19 19 59 98", "13 42 70 70 64 48|09 48 98", "32 50 50 55 58 69 88"],
    2: ["12 30 60 82 55 19 19 59 99", "22 50 82 66 29 08 27 58 99", "11 50 72 19 19 98", "10 80 80 19 19 99",
        "33 21 50 72 56 29 17 37 69 98", "11 40 72 76 49 18 26 56 98", "21 50 72 65 38 08 16 46 77 97",
        "12 30 61 64 48 29 07 26 66 97", "21 40 62 56 39 17 36 67 96", "31 60 83 67 39 19 28 58 98"],
    3: ["11 40 71 63 34 34 75 87 59 18", "10 80 80 34 34 75 77 49 18", "21 60 72 44 44 86 69 29",
        "20 60 62 33 33 74 87 49 09"],
    4: ["60 06 06 96|60 65 69", "20 15 15 55 95|70 75 69", "40 16 16 86|64 69", "10 14 45 74|80 75 79",
        "69 64 60 60 06 06 96", "30 14 25 64 72 72 66 69", "50 24 17 47 96|65 59"],
    5: ["80 20 20 14 14 53 86 69 39 18", "20 24 24 64 87 49 18|20 50 90", "80 31 23 65 77 49 18",
        "31 24 24 65 68 39 18|41 60 90"],
    6: ["70 32 16 39 69 87 65 35 17", "60 24 17 49 77 65 36", "81 50 22 16 39 78 75 45 26", "50 23 17 49 87 65 47 39"],
    7: ["10 50 90 90 55 39", "10 50 80 80 64 49|25 55 85", "12 10 10 80 80 64 59", "11 40 81 81 55 39|24 94",
        "11 40 70 72 55 39 39 26 26 95", "13 10 10 41 80 80 65 59|35 95"],
    8: ["71 40 11 33 66 88 49 18 26 63 81", "50 21 33 54 73 71 50|54 26 28 59 88 76 54", "60 21 33 66 59 28 35 90",
        "20 23 56 68 39 17 44 71 50"],
    9: ["81 50 21 13 45 74 81 81 75 69", "81 40 12 34 64 81 81 86 69 39 18", "71 30 13 44 71 71 74 79",
        "70 30 12 33 71 71 75 58 19", "63 34 12 40 72 65 39", "60 31 12 33 62 70 70 65 59",
        "50 21 13 34 62 61 61 55 49", "70 40 12 24 63 71 71 66 69", "61 40 21 32 62 62 55 39"],
}  # fmt: skip


def spline(points: np.ndarray) -> skia.Path:
    """A Catmull-Rom curve through the points."""
    padded = np.vstack([points[:1], points, points[-1:]]).tolist()
    path = skia.Path()
    path.moveTo(*padded[1])
    for (ax, ay), (bx, by), (cx, cy), (dx, dy) in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        path.cubicTo(bx + (cx - ax) / 6, by + (cy - ay) / 6, cx - (dx - bx) / 6, cy - (dy - by) / 6, cx, cy)
    return path


def pen_colour(rng: Chance, look: Look, tool: str) -> Colour:
    if tool == "pencil":
        graphite = (200.0, 200.0, 205.0) if look.palette.dark else (35.0, 35.0, 42.0)
        return mix(look.palette.paper, graphite, rng.triangular(0.25, 0.95, 0.75))
    inks = {
        look.givens.colour: 0.25,
        look.palette.faded(rng.uniform(0.8, 0.97)): 0.2,
        look.palette.accent(rng): 0.12,
        hsv(rng.gauss(0.97, 0.03), rng.uniform(0.5, 1), rng.uniform(0.6, 1)): 0.08,
    }
    if not look.palette.dark:
        inks[rng.uniform(10, 70), rng.uniform(20, 80), rng.uniform(80, 200)] = 0.38
    return rng.weighted(inks)


def pressure(rng: Chance, colour: Colour, unevenness: float) -> skia.Shader:
    """Ink that comes and goes along a stroke, with the grain of the paper."""
    slow = cv2.resize(rng.arrays.normal(0, 1, (12, 12)), (64, 64), interpolation=cv2.INTER_CUBIC)
    lost = np.abs(slow + rng.arrays.normal(0, 0.7, (64, 64))) * unevenness
    pixels = np.empty((64, 64, 4), np.uint8)
    pixels[..., :3] = colour
    pixels[..., 3] = np.clip(1 - lost, 0.25, 1) * 255
    image = skia.Image.fromarray(pixels, colorType=skia.kRGBA_8888_ColorType)
    repeat = skia.TileMode.kMirror
    return image.makeShader(repeat, repeat, skia.SamplingOptions(), skia.Matrix.Scale(0.05, 0.05))


class Writer:
    """Someone's digits of each kind, of which `source` names the one to use."""

    def __init__(self, rng: Chance, look: Look, source: str) -> None:
        self.source = source
        self.strokes = rng.choice(writers(look.handwriting, look.held_out))
        scanned = scans.swiss_writers if source == "swiss" else scans.mnist_writers
        self.scans = rng.choice(scanned(look.handwriting, look.held_out))
        self.font = pick_font(rng, look.held_out, handwritten=True)


class Hand:
    """One writer with one pen. Lengths are in cells."""

    def __init__(self, rng: Chance, look: Look) -> None:
        self.rng, self.look = rng, look
        sources = {"strokes": 0.24, "mnist": 0.37, "swiss": 0.17, "font": 0.07, "skeletons": 0.15}
        self.scrawl = rng.uniform(0.25, 0.7) if rng.flip(0.45) else rng.uniform(0.7, 1.5)
        self.height, self.breadth = rng.triangular(0.34, 1, 0.62), rng.uniform(0.7, 1.2)
        self.slant = rng.triangular(-0.25, 0.35, 0)
        if look.neat_hand:
            sources = {"strokes": 0.25, "swiss": 0.2, "mnist": 0.15, "font": 0.3, "skeletons": 0.1}
            self.scrawl, self.slant = rng.uniform(0.25, 0.9), rng.gauss(0, 0.04)
            self.height = min(0.8, max(0.34, look.givens.height * rng.uniform(0.85, 1.3)))
        writer = Writer(rng, look, rng.weighted(sources))
        self.writers = dict.fromkeys(SKELETONS, writer)
        # The held-out writers stay as they wrote. The others lend each other digits, which makes new hands.
        for digit in rng.sample(list(SKELETONS), rng.randint(1, 5)) if not look.held_out and rng.flip(0.4) else []:
            self.writers[digit] = Writer(rng, look, rng.weighted(sources))
        self.keeps_scanned_ink = rng.flip({"swiss": 0.4, "mnist": 0.08}.get(writer.source, 0))
        self.quirks = {digit: Quirk(rng) for digit in SKELETONS} if not look.held_out and rng.flip(0.6) else {}
        self.leans = rng.arrays.normal(0, 0 if look.held_out else 0.07, (10, 2)).tolist()
        self.forms = {digit: rng.choice(forms) for digit, forms in SKELETONS.items()}
        self.take_up(rng.weighted({"pencil": 0.45, "ballpoint": 0.4, "felt": 0.15}))

    def take_up(self, tool: str, colour: Colour | None = None) -> None:
        rng, self.tool = self.rng, tool
        self.colour = colour or pen_colour(rng, self.look, tool)
        self.width = rng.uniform(*{"pencil": (0.025, 0.07), "ballpoint": (0.022, 0.062), "felt": (0.05, 0.1)}[tool])
        self.unsteady = rng.uniform(0, 0.4) if tool == "pencil" else rng.log_uniform(0.02, 0.4)
        unevenness = {"pencil": 0.3, "ballpoint": 0.2, "felt": 0.08}[tool] * rng.uniform(0.2, 1)
        # One paint for every stroke, since setting a shader copies it.
        self.ink = stroke(self.colour, self.width)
        self.ink.setShader(pressure(rng, self.colour, unevenness))
        self.ink.setStrokeCap(skia.Paint.kRound_Cap)
        self.ink.setStrokeJoin(skia.Paint.kRound_Join)
        # Print shows through what is written over it.
        self.ink.setBlendMode(skia.BlendMode.kScreen if self.look.palette.dark else skia.BlendMode.kMultiply)

    def paint(self, width: float, opacity: float, style: skia.Paint.Style = skia.Paint.kStroke_Style) -> skia.Paint:
        self.ink.setStrokeWidth(width)
        self.ink.setAlphaf(opacity)
        self.ink.setStyle(style)
        return self.ink

    def write(self, canvas: skia.Canvas, digit: int, x: float, y: float, height: float, opacity: float = 1) -> None:
        rng, writer, (lean, tilt) = self.rng, self.writers[digit], self.leans[digit]
        opacity *= 1 - self.unsteady * rng.random() ** 2
        weight = min(self.width / height * rng.uniform(0.88, 1.12), 0.16)
        canvas.save()
        canvas.translate(x, y)
        canvas.rotate(rng.gauss(0, 4 * self.scrawl))
        canvas.skew(lean - self.slant * (0.4 if writer.source == "mnist" else 1), tilt)
        canvas.scale(height * self.breadth * rng.uniform(0.9, 1.1), height)
        if writer.source == "font":
            outline = writer.font.outline(str(digit))
            canvas.translate(-outline.getBounds().centerX(), -0.5)
            canvas.drawPath(outline, self.paint(max(0, weight - 0.1), opacity, skia.Paint.kStrokeAndFill_Style))
        elif writer.source in ("mnist", "swiss"):
            self.draw_scan(canvas, digit, weight, opacity)
        else:
            path = self.real_strokes(digit) if writer.source == "strokes" else self.skeleton(digit)
            canvas.drawPath(path, self.paint(weight, opacity))
        canvas.restore()

    def real_strokes(self, digit: int) -> skia.Path:
        """One of the writer's digits, gently bent so that it never repeats."""
        frequencies, phases = self.rng.arrays.normal(0, 3.5, (2, 2)), self.rng.arrays.uniform(0, 6.3, 2)
        path, strokes = skia.Path(), self.rng.choice(self.writers[digit].strokes[digit])
        for line in self.quirks[digit].applied(strokes) if self.quirks else strokes:
            bent = line + np.sin(line @ frequencies + phases) * 0.045 * self.scrawl
            path.addPoly([*map(tuple, bent[::2].tolist()), tuple(bent[-1])], False)
        return path

    def skeleton(self, digit: int) -> skia.Path:
        path = skia.Path()
        for line in self.forms[digit].split("|"):
            moved = {p: (int(p[0]) + self.rng.gauss(0, 0.5), int(p[1]) + self.rng.gauss(0, 0.35)) for p in line.split()}
            path.addPath(spline((np.array([moved[point] for point in line.split()]) / 9 - 0.5) * (0.65, 1)))
        return path

    def draw_scan(self, canvas: skia.Canvas, digit: int, weight: float, opacity: float) -> None:
        scan, reach = self.rng.choice(self.writers[digit].scans[digit]), scans.SIDE / scans.INK_SIDE / 2
        mask = cv2.convertScaleAbs(scan.ink, alpha=1.3) if self.keeps_scanned_ink else scan.written(weight)
        if self.quirks:
            mask = self.quirks[digit].bent(mask)
        # Skia would alias if it made the reduction itself.
        if canvas.getTotalMatrix().mapRadius(2 * reach) < scans.SIDE * 0.6:
            mask = cv2.resize(mask, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        image = skia.Image.fromarray(mask, colorType=skia.kAlpha_8_ColorType)
        paint, sampling = self.paint(0, opacity, skia.Paint.kFill_Style), skia.SamplingOptions(skia.FilterMode.kLinear)
        canvas.drawImageRect(image, skia.Rect(-reach, -reach, reach, reach), sampling, paint)

    def line(self, canvas: skia.Canvas, points: np.ndarray) -> None:
        """A freehand line through about these points."""
        canvas.drawPath(
            spline(points + self.rng.arrays.normal(0, 0.015, points.shape)), self.paint(self.width * 0.7, 1)
        )

    def dot(self, canvas: skia.Canvas, x: float, y: float) -> None:
        canvas.drawPoint(x, y, self.paint(self.width * self.rng.uniform(1, 2), 1))

    def tick(self, canvas: skia.Canvas, x: float, y: float, reach: float) -> None:
        self.line(canvas, np.array([[-0.6, 0], [-0.2, 0.6], [-0.2, 0.6], [0.8, -0.8]]) * reach + (x, y))

    def scribble(self, canvas: skia.Canvas, x: float, y: float, reach: float) -> None:
        self.line(canvas, self.rng.arrays.normal((x, y), reach, (self.rng.randint(2, 7), 2)))

    def strike(self, canvas: skia.Canvas, x: float, y: float, reach: float, passes: int) -> None:
        """A slash for one pass, a cross for two, and a zigzag for more."""
        if passes <= 2:
            for lean in (-1, 1)[:passes]:
                self.line(canvas, np.array([[x - reach, y - lean * reach], [x + reach, y + lean * reach]]))
            return
        across = np.resize([-reach, reach], passes + 1) * self.rng.arrays.uniform(0.6, 1.1, passes + 1)
        self.line(canvas, np.column_stack([x + across, y + np.linspace(-reach, reach, passes + 1)]))

    def ring(self, canvas: skia.Canvas, x: float, y: float, radius: float) -> None:
        angles = self.rng.uniform(0, 6.3) + np.linspace(0, self.rng.uniform(5.6, 7.2), 9)
        radii = radius * self.rng.arrays.normal(1, 0.07, 9)
        self.line(canvas, np.column_stack([x + radii * np.cos(angles), y + radii * np.sin(angles)]))
