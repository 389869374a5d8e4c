"""One flat, undamaged board."""

from dataclasses import dataclass

import cv2
import numpy as np
import skia

from .brush import fill, new_canvas, stroke
from .cages import draw_labels, draw_outlines, draw_tints, label_box, place_labels
from .chance import Chance, mix
from .clutter import draw_surroundings
from .content import Cell, Content
from .look import Look
from .play import (
    draw_colouring,
    draw_highlight,
    draw_selection,
    draw_toast,
    draw_typeset_digits,
    draw_warnings,
    entry_type,
    shade,
)
from .reverse import show_through
from .shown import Role, Shown
from .typed_notes import draw_typed_notes
from .variants import draw_jigsaw, draw_marks_beneath, draw_marks_on_top, fit_for_variant
from .writing import draw_writing, draw_written_sums

MARGIN_CELLS = 1


@dataclass
class Board:
    pixels: np.ndarray
    """RGB, with a margin of MARGIN_CELLS around the grid."""
    cell_px: int
    content: Content
    look: Look
    labels: dict[Cell, str]
    shown: Shown

    def nodes(self) -> np.ndarray:
        """Where the grid lines cross, as [row, col, (x, y)], with pixel corners at whole numbers."""
        steps = (np.arange(self.content.size + 1) + MARGIN_CELLS) * float(self.cell_px)
        return np.stack(np.meshgrid(steps, steps), -1)

    def sum_slot(self) -> tuple[float, float, float]:
        """Where a two-digit sum stands in its cell: centre x, centre y and height."""
        box = label_box(self.look.sums, (0, 0), "28")
        return box.centerX(), box.centerY(), box.height()


def draw_grid_lines(canvas: skia.Canvas, size: int, look: Look, cell_px: int, crisp: bool, boxes: bool) -> None:
    lines, box = look.lines, {4: 2, 8: 4, 12: 4, 16: 4}.get(size, 3)
    layers = [
        (range(size + 1 if lines.frame_width else size)[not lines.frame_width :], lines.cell_width, lines.cell_colour),
        (range(box, size if boxes else 0, box), lines.box_width, lines.box_colour),
        (range(0, size + 1 if lines.frame_width else 0, size), lines.frame_width, lines.box_colour),
    ]
    for layer, (places, width, colour) in enumerate(layers):
        width = max(1, round(width * cell_px)) / cell_px if crisp else max(width, 0.5 / cell_px)
        paint = stroke(colour, width)
        paint.setAntiAlias(not crisp)
        if layer == 0 and lines.cell_dashed:
            paint.setPathEffect(skia.DashPathEffect.Make([0.06, 0.065], 0.03))
        if look.is_hand_drawn:
            paint.setPathEffect(skia.DiscretePathEffect.Make(0.6, 0.02))
        for place in places:
            canvas.drawLine(-width / 2, place, size + width / 2, place, paint)
            canvas.drawLine(place, -width / 2, place, size + width / 2, paint)


def draw_shading(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    """Shading that marks neither a cage nor a diagonal."""
    plain = look.tint is None or not content.labels
    colour = look.palette.any_ink(rng, 0.5, 0.5)
    if plain and rng.flip(0.1):
        parity = rng.randrange(2)
        boxes = {(row, col) for row, col in content.cells() if (row // 3 + col // 3) % 2 == parity}
        shade(canvas, boxes, fill(colour, rng.uniform(0.06, 0.25)))
    if look.givens_ground == "cell":
        shade(canvas, set(content.givens), fill(colour, rng.uniform(0.07, 0.25)))
    elif look.givens_ground == "disc":
        ground, reach = mix(look.palette.paper, colour, rng.uniform(0.1, 0.3)), rng.uniform(0.38, 0.47)
        for cell in content.givens:
            draw_highlight(canvas, cell, ground, reach, 0.5)
    if look.printed and rng.flip(0.12):
        prize = skia.Rect.MakeXYWH(rng.randint(0, 6), rng.randint(0, 8), rng.choice([1, 3, 3]), 1)
        paint = fill(look.palette.accent(rng), rng.uniform(0.15, 0.4))
        if rng.flip(0.5):
            paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, rng.uniform(0.03, 0.2)))
        canvas.drawRect(prize, paint)
    if plain and rng.flip(0.03 if look.printed else 0.14):
        draw_colouring(canvas, rng, content, look)
    if plain and not look.printed and content.entries and rng.flip(0.12):
        draw_warnings(canvas, rng, content, look)
    if look.last_entry or (not look.printed and rng.flip(0.35)):
        draw_selection(canvas, rng, content, look)


def draw_diagonals(canvas: skia.Canvas, rng: Chance, size: int, look: Look, may_shade: bool) -> None:
    colour = look.palette.any_ink(rng, 0.4, 0.45)
    if may_shade and look.tint is None and rng.flip(0.6):
        cells = {(row, col) for row in range(size) for col in (row, size - 1 - row)}
        shade(canvas, cells, fill(colour, rng.uniform(0.08, 0.3)))
        return
    paint = stroke(colour, rng.log_uniform(0.012, 0.05), rng.uniform(0.55, 1))
    if rng.flip(0.3):
        paint.setPathEffect(skia.DashPathEffect.Make([rng.uniform(0.04, 0.16), rng.uniform(0.05, 0.14)], 0))
    canvas.drawLine(0, 0, size, size, paint)
    canvas.drawLine(size, 0, 0, size, paint)


def draw_play(
    canvas: skia.Canvas, rng: Chance, content: Content, look: Look, labels: dict[Cell, str], shown: Shown
) -> None:
    shown.roles |= dict.fromkeys(content.notes, Role.NOTES)
    typed = entry_type(rng, content, look)
    draw_typeset_digits(canvas, rng, content, look, typed, labels, shown)
    if look.printed:
        draw_writing(canvas, rng, content, look, labels, shown)
    else:
        draw_typed_notes(canvas, rng, content, look, typed.colour, labels, shown)


def draw_board(
    rng: Chance, content: Content, look: Look, cell_px: int, toast: bool = False, see_through: float = 0.35
) -> Board:
    """`see_through` is the chance that light paper shows what is behind it."""
    look, shown = fit_for_variant(rng, look, content.variant, cell_px), Shown()
    side = (content.size + 2 * MARGIN_CELLS) * cell_px
    page = look.palette.paper if look.printed or content.clued_sides or rng.flip(0.7) else rng.colour((0, 0.6), (0, 1))
    pixels, canvas = new_canvas(side, side, page)
    canvas.scale(cell_px, cell_px)
    canvas.translate(MARGIN_CELLS, MARGIN_CELLS)
    draw_surroundings(canvas, rng, content, look)
    canvas.drawRect(skia.Rect(0, 0, content.size, content.size), fill(look.palette.paper))
    draw_tints(canvas, rng, content, look)
    draw_shading(canvas, rng, content, look)
    draw_marks_beneath(canvas, rng, content, look, shown)
    diagonals_on_top = content.diagonals and rng.flip(0.35)
    if content.diagonals and not diagonals_on_top:
        draw_diagonals(canvas, rng, content.size, look, may_shade=True)
    crisp = not look.printed and rng.flip(0.6)
    draw_grid_lines(canvas, content.size, look, cell_px, crisp, boxes=content.variant != "jigsaw")
    if content.variant == "jigsaw":
        draw_jigsaw(canvas, rng, look, shown)

    labels = place_labels(rng, content, look.sums)
    canvas.save()
    if look.sums.backing == "gap":
        for cell, text in labels.items():
            gap = label_box(look.sums, cell, text).makeOutset(look.sums.padding + 0.01, look.sums.padding + 0.01)
            canvas.clipRect(gap, skia.ClipOp.kDifference)
    draw_outlines(canvas, rng, content, look, (1 if crisp else 0.6) / cell_px)
    canvas.restore()
    if look.is_hand_drawn:
        draw_written_sums(canvas, rng, look, labels)
    else:
        draw_labels(canvas, labels, look.sums)
    if diagonals_on_top:
        draw_diagonals(canvas, rng, content.size, look, may_shade=False)
    draw_marks_on_top(canvas, rng, content, look, shown)
    draw_play(canvas, rng, content, look, labels, shown)
    if toast:
        draw_toast(canvas, rng, content, look, shown)
    rgb = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
    if look.printed and not look.palette.dark and rng.flip(see_through):
        rgb = show_through(rng, rgb, content.size, look, shown)
    return Board(rgb, cell_px, content, look, labels, shown)
