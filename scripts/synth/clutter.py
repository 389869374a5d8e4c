"""What stands around a grid: text, title bars, buttons and other puzzles."""

from dataclasses import replace

import numpy as np
import skia

from .brush import draw_centred, draw_text, fill, stroke, text_width
from .chance import Chance
from .content import BOTTOM, LEFT, SIDES, TOP, Content
from .look import Look, Type

TEXT = "Killer Sudoku puzzle No 1842 moderate the cages add up to every row column box digit Easy Hint 27"
WORDS = TEXT.split()
NAMES = ["123456789", "123456789", "012345678", "987654321", "ABCDEFGHI", "ABCDEFGHJ", "abcdefghi"]
"""Of rows and columns."""
NAMED_SIDES = {(): 0.85, (TOP, LEFT): 0.11, (BOTTOM, LEFT): 0.015, tuple(SIDES): 0.015, (TOP,): 0.01}
BESIDE_THE_FRAME = {
    "nothing": 0.4, "text": 0.1, "bar": 0.08, "rule": 0.09, "column": 0.12, "grid": 0.06, "keys": 0.06, "line": 0.09,
}  # fmt: skip


def draw_paragraph(canvas: skia.Canvas, rng: Chance, box: skia.Rect, style: Type) -> None:
    font = style.font.font.makeWithSize(style.height * 1.4)
    font.setSubpixel(True)
    font.setLinearMetrics(True)
    canvas.save()
    canvas.clipRect(box)
    words = int(box.width() / style.height / 3) + 1
    for baseline in np.arange(box.top() + style.height, box.bottom(), style.height * rng.uniform(1.5, 2.2))[:40]:
        canvas.drawString(" ".join(rng.choices(WORDS, k=words)), box.left(), baseline, font, fill(style.colour))
    canvas.restore()


def draw_column(canvas: skia.Canvas, rng: Chance, size: int, side: int, gap: float, style: Type) -> None:
    """Upright text along one side of the frame."""
    turn = skia.Matrix().setRotate(90 * side, size / 2, size / 2)
    box = turn.mapRect(skia.Rect(0, -1, size, -gap))
    # Skia cannot lay out a font that is under a unit tall.
    zoom = 20
    canvas.save()
    canvas.scale(1 / zoom, 1 / zoom)
    draw_paragraph(canvas, rng, skia.Matrix.Scale(zoom, zoom).mapRect(box), replace(style, height=style.height * zoom))
    canvas.restore()


def draw_names(canvas: skia.Canvas, rng: Chance, size: int, side: int, style: Type, prefix: str) -> None:
    """Those of the rows or the columns, upright along one side."""
    out = rng.uniform(0.1, 0.45) + style.height / 2
    for line, name in enumerate(rng.choice(NAMES)[:size]):
        across = -out if side in (TOP, LEFT) else size + out
        draw_centred(canvas, style, prefix + name, *((across, line + 0.5) if side % 2 else (line + 0.5, across)))


def draw_neighbour(canvas: skia.Canvas, rng: Chance, size: int, side: int, look: Look, is_a_grid: bool) -> None:
    """The nearest cells of another puzzle, or an app's keys."""
    gap, pitch = rng.uniform(0.15, 0.8), 1 if rng.flip(0.6) else rng.uniform(0.45, 1.1)
    turn, is_boxed = skia.Matrix().setRotate(90 * side, size / 2, size / 2), is_a_grid or rng.flip(0.5)
    colour = look.givens.colour if is_a_grid else look.palette.any_ink(rng, 0.5, 0.5)
    style, share = replace(look.givens, height=look.givens.height * pitch, colour=colour), rng.uniform(0.3, 1.5)
    for step in range(size):
        box = turn.mapRect(skia.Rect.MakeXYWH((size - 1 - step) * pitch, -gap - pitch, pitch, pitch))
        if is_boxed:
            canvas.drawRect(box, stroke(look.lines.box_colour, look.lines.cell_width * 1.5))
        if rng.flip(share):
            digit = rng.randint(1, 9) if is_a_grid else step % 9 + 1
            draw_centred(canvas, style, str(digit), box.centerX(), box.centerY())


def draw_empty_slots(canvas: skia.Canvas, rng: Chance, size: int, look: Look) -> None:
    """A setting tool's places for clues, all round the frame: arrows or boxes with no numbers."""
    paint = stroke(look.palette.faded(rng.uniform(0.08, 0.5)), rng.uniform(0.015, 0.05))
    gap, reach, leans = rng.uniform(0.1, 0.3), rng.uniform(0.1, 0.25), rng.choice([[0], [-1, 0, 1], [-1, 1], []])
    for side, line in np.ndindex(4, size):
        canvas.save()
        canvas.rotate(90 * side, size / 2, size / 2)
        canvas.translate(line + 0.5, -gap - reach * 1.5)
        for lean in leans:
            arrow = skia.Path().addPoly([(0, reach * 0.4), (0, reach * 1.5), (reach * 0.35, reach)], False)
            arrow.addPoly([(0, reach * 1.5), (-reach * 0.35, reach)], False)
            arrow.transform(skia.Matrix.RotateDeg(45 * lean))
            canvas.drawPath(arrow, paint)
        if not leans:
            canvas.drawRoundRect(skia.Rect(-reach, -reach, reach, reach).makeOutset(0.1, 0.1), 0.08, 0.08, paint)
        canvas.restore()


def draw_status_line(canvas: skia.Canvas, rng: Chance, size: int, y: float, style: Type) -> None:
    """Words among numbers, as in a heading, a date, a clock or a score."""
    x, spread = rng.uniform(-0.5, 3), rng.choice([0, 0, 1, 3])
    while x < size:
        first, second = rng.randint(0, 31), rng.randint(0, 59)
        numbers = [str(first), str(rng.randint(1, 9999)), f"{first}:{second:02}", f"{first % 4}/3", f"#{second}"]
        text = rng.choice(WORDS if rng.flip(0.5) else numbers)
        draw_text(canvas, style, text, x, y - style.height / 2)
        x += text_width(style, text) + style.height * 0.5 + rng.uniform(0, spread)


def draw_surroundings(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    """Things within a cell's width of the frame, in cell units, on the sides that have no clues."""
    size = content.size
    if not look.printed and not content.clued_sides and rng.flip(0.04):
        draw_empty_slots(canvas, rng, size, look)
        return
    named, ink = rng.weighted(NAMED_SIDES), look.palette.ink if rng.flip(0.6) else look.palette.any_ink(rng, 0.4, 0.3)
    names, is_prefixed = Type(look.givens.font, rng.uniform(0.15, 0.5), ink, 1, 0), rng.flip(0.15)
    for side in (side for side in SIDES if side not in content.clued_sides):
        kind, gap = rng.weighted(BESIDE_THE_FRAME), rng.uniform(0.08, 0.7)
        style = Type(look.givens.font, rng.uniform(0.15, 0.45), look.palette.any_ink(rng, 0.5, 0.3), 1, 0)
        if side in named:
            draw_names(canvas, rng, size, side, names, "CR"[side % 2] * is_prefixed)
            continue
        if kind in ("grid", "keys"):
            draw_neighbour(canvas, rng, size, side, look, kind == "grid")
        elif kind == "column":
            draw_column(canvas, rng, size, side, gap * 0.6, style)
        elif kind == "line" and side in (TOP, BOTTOM):
            out = gap + style.height / 2
            draw_status_line(canvas, rng, size, -out if side == TOP else size + out, style)
        canvas.save()
        canvas.rotate(90 * side, size / 2, size / 2)
        if kind == "text":
            draw_text(canvas, style, rng.choice(WORDS), rng.uniform(0, size - 2), -gap - style.height)
            draw_text(canvas, style, rng.choice(WORDS), 0, -gap - style.height)
        elif kind == "bar":
            bottom = rng.choice([0, -gap])
            canvas.drawRect(skia.Rect(0, bottom - rng.uniform(0.2, 1), size, bottom), fill(style.colour))
        elif kind == "rule":
            canvas.drawLine(-1, -gap, size + 1, -gap, stroke(style.colour, rng.uniform(0.01, 0.08)))
        canvas.restore()


def draw_buttons(canvas: skia.Canvas, rng: Chance, box: skia.Rect, style: Type) -> None:
    across, down = rng.choice([(3, 3), (9, 1), (4, 1), (3, 4), (1, 5)])
    pitch = min(box.width() / across, box.height() / down)
    paint = fill(rng.colour((0, 0.8), (0.3, 1))) if rng.flip(0.6) else stroke(style.colour, 1)
    for key in range(across * down):
        face = skia.Rect.MakeXYWH(box.left() + key % across * pitch, box.top() + key // across * pitch, pitch, pitch)
        canvas.drawRoundRect(face.makeInset(pitch * 0.09, pitch * 0.09), pitch * 0.12, pitch * 0.12, paint)
        digit = Type(style.font, pitch * 0.4, style.colour, 1, 0)
        draw_centred(canvas, digit, str(key % 9 + 1), face.centerX(), face.centerY())


def draw_clutter(canvas: skia.Canvas, rng: Chance, side: int, look: Look) -> None:
    """Fill a page of `side` pixels with things that are not grids."""
    for _ in range(rng.choice([0, 3, 6, 10, 14])):
        width, height = side * rng.uniform(0.1, 0.6), side * rng.uniform(0.05, 0.5)
        box = skia.Rect.MakeXYWH(rng.uniform(-0.1, 0.9) * side, rng.uniform(-0.1, 0.9) * side, width, height)
        style = Type(look.givens.font, side * rng.log_uniform(0.005, 0.05), look.palette.any_ink(rng, 0.5, 0.2), 1, 0)
        kind = rng.weighted({"text": 0.45, "panel": 0.15, "frame": 0.12, "buttons": 0.13, "picture": 0.15})
        canvas.drawRect(box, fill(rng.colour((0, 0.9), (0, 1)) if kind == "panel" else look.palette.paper))
        if kind in ("text", "frame"):
            draw_paragraph(canvas, rng, box.makeInset(4, 4), style)
        if kind == "frame":
            canvas.drawRect(box, stroke(style.colour, rng.uniform(0.6, 3)))
        elif kind == "buttons":
            draw_buttons(canvas, rng, box, style)
        elif kind == "picture":
            blotches = rng.arrays.integers(0, 256, (rng.randint(3, 20), rng.randint(3, 20), 4), np.uint8)
            canvas.drawImageRect(skia.Image.fromarray(blotches), box, skia.SamplingOptions(skia.FilterMode.kLinear))


def draw_crossword(canvas: skia.Canvas, rng: Chance, left: float, top: float, cell_px: float, look: Look) -> np.ndarray:
    """A grid of another shape. Returns its nodes."""
    across, down, black = rng.randint(4, 15), rng.randint(4, 15), rng.choice([0, 0, 0.15, 0.25])
    canvas.drawRect(skia.Rect.MakeXYWH(left, top, across * cell_px, down * cell_px), fill(look.palette.paper))
    line = stroke(look.palette.ink, max(0.6, cell_px * look.lines.cell_width * 1.5))
    for row in range(down):
        for col in range(across):
            square = skia.Rect.MakeXYWH(left + col * cell_px, top + row * cell_px, cell_px, cell_px)
            canvas.drawRect(square, fill(look.palette.ink) if rng.flip(black) else line)
    return np.stack(np.meshgrid(left + np.arange(across + 1) * cell_px, top + np.arange(down + 1) * cell_px), -1)
