"""The straightened strip above or below a grid, with lines of print and whatever else is found there."""

from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np
import skia

from synth.chance import Chance

from .faces import Face, pick_face
from .wording import label, phrase

CELL = 60
WIDTH, HEIGHT = 12 * CELL, round(3.2 * CELL)
# Capitals of fewer pixels than this cannot be read.
LEAST_HEIGHT = 5.5


@dataclass
class Line:
    """In the strip's pixels. The height is that of a capital, and the middle is half way up one."""

    left: float
    right: float
    middle: float
    height: float
    # The labels of its whole row, each with its centre. A space follows every word.
    row: list[tuple[float, str]] = field(default_factory=list)


@dataclass
class Strip:
    pixels: np.ndarray
    # The pixels as captured, for each one as drawn.
    scale: float
    lines: list[Line]


def paint(level: float, stroke: float = 0) -> skia.Paint:
    grey = int(min(max(level, 0), 255))
    style = skia.Paint.kStroke_Style if stroke else skia.Paint.kFill_Style
    return skia.Paint(Color=skia.Color(grey, grey, grey), AntiAlias=True, Style=style, StrokeWidth=stroke)


class Sheet:
    def __init__(self, rng: Chance, held_out: bool) -> None:
        self.rng, self.held_out = rng, held_out
        self.paper = rng.uniform(0, 90) if rng.flip(0.13) else rng.choice((255, rng.uniform(150, 255)))
        self.pixels = np.full((HEIGHT, WIDTH), int(self.paper), np.uint8)
        self.canvas = skia.Canvas(self.pixels, skia.kGray_8_ColorType, skia.kOpaque_AlphaType)
        self.lines: list[Line] = []

    def ink_on(self, ground: float) -> float:
        far = 255 if ground < self.rng.uniform(110, 150) else 0
        return ground + (far - ground) * self.rng.choice((self.rng.uniform(0.8, 1), self.rng.uniform(0.35, 1)))

    def grid(self, left: float, top: float, cell: float) -> None:
        """Its digits and sums are not lines."""
        rng, ink = self.rng, self.ink_on(self.paper)
        frame = skia.Rect.MakeXYWH(left, top, 9 * cell, 9 * cell)
        self.canvas.drawRect(frame, paint(self.paper + rng.choice((0, rng.uniform(-50, 50)))))
        thin, thick = paint(ink, rng.uniform(0.4, 1.5)), paint(ink, rng.log_uniform(1, 6))
        for n in range(10):
            pen = thin if n % 3 else thick
            self.canvas.drawLine(left, top + n * cell, frame.right(), top + n * cell, pen)
            self.canvas.drawLine(left + n * cell, top, left + n * cell, frame.bottom(), pen)
        has_sums, filled = rng.flip(0.5), rng.uniform(0.3, 1)
        font = pick_face(rng, self.held_out).font(cell * (0.18 if has_sums else 0.5))
        across, down = (0.08, 0.28) if has_sums else (0.3, 0.75)
        for y in (top + (row + down) * cell for row in range(9)):
            for column in range(9 if 0 < y < HEIGHT + cell else 0):
                if rng.flip(filled):
                    text = str(rng.randint(1, 30 if has_sums else 9))
                    self.canvas.drawString(text, left + (column + across) * cell, y, font, paint(ink))

    def icon(self, x: float, y: float, size: float, ink: float) -> None:
        rng = self.rng
        pen = paint(ink, rng.choice((0, rng.uniform(0.05, 0.2) * size)))
        box = skia.Rect.MakeXYWH(x, y - size / 2, size, size)
        kind = rng.randrange(4)
        if kind == 0:
            self.canvas.drawRoundRect(box, *[rng.choice((0, 0.2, 0.5, 0.5)) * size] * 2, pen)
        if kind == 1:
            turns, radii = np.arange(10) * np.pi / 5, np.tile((size / 2, size / 5), 5)
            star = zip(x + size / 2 + radii * np.sin(turns), y - radii * np.cos(turns), strict=True)
            self.canvas.drawPath(skia.Path.Polygon([skia.Point(*at) for at in star], True), pen)
        if kind > 1 or rng.flip(0.3):
            path = skia.Path().moveTo(x + size / 2, y)
            for _ in range(rng.randint(2, 5)):
                path.quadTo(*(start + rng.random() * size for start in (x, box.top()) * 2))
            self.canvas.drawPath(path, pen)

    def show_through(self) -> None:
        rng = self.rng
        font = pick_face(rng, self.held_out).font(rng.log_uniform(10, 45))
        pale = paint(self.paper * rng.uniform(0.85, 0.97))
        self.canvas.save()
        self.canvas.scale(-1, 1)
        for _ in range(rng.randint(1, 3)):
            self.canvas.drawString(phrase(rng, 3, 0.3), -rng.uniform(200, WIDTH), rng.uniform(0, HEIGHT), font, pale)
        self.canvas.restore()

    def set_line(self, text: str, face: Face, left: float, baseline: float, height: float, ground: float) -> Line:
        rng, font, ink = self.rng, face.font(height), self.ink_on(ground)
        font.setScaleX(rng.uniform(0.8, 1.12))
        text = text.upper() if face.has_only_capitals else text
        text = "".join(c for c, glyph in zip(text, font.textToGlyphs(text), strict=True) if glyph)
        tracking = height * (rng.uniform(0, 0.25) if rng.flip(0.12) else rng.uniform(-0.04, 0.03))
        space = height * rng.uniform(0.33, 0.58) + tracking
        line, x = Line(left, left, baseline - height / 2, height), left
        for word in text.split():
            widths = np.array(font.getWidths(font.textToGlyphs(word))) + tracking
            width, pen = float(widths.sum()), paint(ink)
            if word.isdigit() and len(word) < 4 and rng.flip(0.12):
                tall = height * rng.uniform(1.6, 2.6)
                wide = max(tall, width + height * 0.6)
                badge = skia.Rect.MakeXYWH(x, line.middle - tall / 2, wide, tall)
                self.canvas.drawRoundRect(badge, *[tall * rng.choice((0.1, 0.5, 0.5))] * 2, pen)
                margin, pen = (wide - width) / 2, paint(ground)
            else:
                margin = 0
            starts = x + margin + np.cumsum(widths) - widths
            self.canvas.drawTextBlob(skia.TextBlob.MakeFromPosTextH(word, starts.tolist(), baseline, font), 0, 0, pen)
            centres = (starts + widths / 2).tolist()
            line.row += [(at, letter) for at, shown in zip(centres, word, strict=True) for letter in label(shown)]
            line.right = x + width + 2 * margin
            line.row.append((line.right - margin + height * 0.15, " "))
            x = line.right + space
            if x > WIDTH:
                break
        return line

    def set_row(self, baseline: float, height: float, face: Face, is_prose: bool) -> None:
        rng, ground = self.rng, self.paper
        if not is_prose and rng.flip(0.25):
            above, below = height * rng.uniform(1.25, 1.6), height * rng.uniform(0.25, 0.6)
            banner = skia.Rect(-5, baseline - above, WIDTH + 5, baseline + below)
            ground = rng.uniform(0, 255)
            self.canvas.drawRect(banner, paint(ground))
        elif not is_prose and rng.flip(0.2):
            y = baseline + height * rng.choice((rng.uniform(0.12, 0.6), -rng.uniform(1.2, 1.6)))
            pen = paint(self.ink_on(ground), rng.uniform(0.5, 1 + height / 8))
            self.canvas.drawLine(rng.uniform(-50, 150), y, WIDTH - rng.uniform(-50, 300), y, pen)
        row: list[tuple[float, str]] = []
        x = rng.uniform(-20, 120) if is_prose or rng.flip(0.7) else rng.uniform(100, 550)
        while x < WIDTH - 2 * height:
            if rng.flip(0.15):
                size = height * rng.uniform(0.9, 1.7)
                self.icon(x, baseline - height / 2, size, self.ink_on(ground))
                x += size + height * rng.uniform(0.3, 1.5)
                continue
            text = phrase(rng, 10, 0.08) if is_prose else phrase(rng, rng.choice((1, 1, 2, 2, 3, 4, 6)), 0.36)
            line = self.set_line(text, face, x, baseline, height * rng.choice((1, 1, rng.uniform(0.75, 1))), ground)
            if line.row:
                if rng.flip(0.05):
                    box = skia.Rect(line.left, baseline - height, line.right, baseline)
                    box.outset(height * 0.5, height * rng.uniform(0.3, 0.6))
                    self.canvas.drawRect(box, paint(self.ink_on(ground), rng.uniform(0.7, 2.5)))
                row += line.row
                line.row = row
                self.lines.append(line)
            x = line.right + height * 0.7 + rng.log_uniform(height * 0.6, 900)
            face = pick_face(rng, self.held_out) if rng.flip(0.4) else face

    def set_rows(self, top: float, bottom: float) -> None:
        rng, y = self.rng, top
        while True:
            height, face = rng.log_uniform(0.14, rng.choice((0.4, 0.5, 1.0))) * CELL, pick_face(rng, self.held_out)
            is_prose = height < 0.4 * CELL and rng.flip(0.15)
            leading = rng.uniform(1.4, 1.9)
            y += height * 1.15 + rng.log_uniform(1, 45)
            if y > bottom - 2:
                return
            for baseline in y + np.arange(rng.randint(2, 4) if is_prose else 1) * leading * height:
                if baseline < bottom - 2:
                    y = float(baseline)
                    self.set_row(y, height, face, is_prose)
            y += height * 0.4


@cache
def noise() -> np.ndarray:
    return np.random.default_rng(0).standard_normal((4 * HEIGHT, 2 * WIDTH), np.float32)


def captured(rng: Chance, drawn: np.ndarray, least_height: float) -> tuple[np.ndarray, float]:
    """As a screen, a scanner or a camera gives it, but never so badly that its smallest line cannot be read."""
    scale = min(1.0, max(rng.log_uniform(0.35, 1.5), LEAST_HEIGHT / least_height))
    size = round(WIDTH * scale), round(HEIGHT * scale)
    pixels = cv2.resize(cv2.GaussianBlur(drawn, (0, 0), 0.4 / scale), size) if scale < 1 else drawn
    kind = rng.weighted({"screen": 0.25, "photo": 0.68, "one bit": 0.07})
    if kind != "screen":
        most_blur = least_height * scale * 0.115
        across, down = (max(0.3, most_blur * rng.uniform(0.2, 1)) for _ in range(2))
        levels = cv2.GaussianBlur(pixels, (0, 0), across, sigmaY=down).astype(np.float32)
        top, left = rng.randrange(3 * HEIGHT), rng.randrange(WIDTH)
        grain = noise()[top : top + size[1], left : left + size[0]]
        if kind == "one bit" and least_height * scale > 10:
            ground = float(levels[::4, ::4].mean())
            threshold = ground + rng.uniform(40, 60) * (1 if ground < 128 else -1)
            return ((levels + grain * rng.uniform(2, 12) > threshold) * 255).astype(np.uint8), scale
        light = rng.uniform(0.4, 1) * (1 - rng.uniform(0, 0.45) * rng.arrays.random((3, 6), np.float32))
        levels = levels * cv2.resize(light, size) + grain * rng.log_uniform(0.5, 6) + rng.uniform(0, 25)
        if rng.flip(0.4):
            levels += (levels - cv2.GaussianBlur(levels, (5, 5), 1.3)) * rng.uniform(0.3, 1.2)
        pixels = levels.clip(0, 255).astype(np.uint8)
    if rng.flip(0.6):
        file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 92)])[1]
        pixels = np.asarray(cv2.imdecode(file, cv2.IMREAD_GRAYSCALE))
    return pixels, scale


def make_strip(seed: int, held_out: bool = False) -> Strip:
    rng = Chance(seed)
    sheet = Sheet(rng, held_out)
    if sheet.paper > 128 and rng.flip(0.2):
        sheet.show_through()
    for _ in range(rng.choice((0, 0, 1, 2))):
        # A panel or the page's edge.
        x = rng.choice((rng.uniform(0, 80) - WIDTH, WIDTH - rng.uniform(0, 80)))
        shade = sheet.paper + (rng.uniform(0, 255) - sheet.paper) * 0.4
        sheet.canvas.drawRect(skia.Rect.MakeXYWH(x, 0, WIDTH, HEIGHT), paint(shade))
    is_above, depth = rng.flip(0.5), 0.2 * CELL
    far = rng.uniform(0.3, 2) * CELL if rng.flip(0.3) else 0
    top, bottom = (far, HEIGHT - depth) if is_above else (depth, HEIGHT - far)
    sheet.grid(1.5 * CELL, bottom if is_above else top - 9 * CELL, CELL)
    if far and rng.flip(0.6):
        cell = CELL * rng.choice((1, rng.uniform(0.35, 1)))
        sheet.grid(rng.uniform(0, 3) * CELL, top - 9 * cell if is_above else bottom, cell)
    elif far:
        for _ in range(rng.randint(1, 8)):
            y = far / 2 if is_above else HEIGHT - far / 2
            sheet.icon(rng.uniform(0, WIDTH), y, far * rng.uniform(0.3, 1), rng.uniform(0, 255))
    sheet.set_rows(top, bottom)
    pixels, scale = captured(rng, sheet.pixels, min((line.height for line in sheet.lines), default=20))
    return Strip(pixels, scale, sheet.lines)
