"""The marks and regions of rules that cagescan does not know."""

import math
from dataclasses import replace

import numpy as np
import skia

from .brush import draw_centred, fill, stroke
from .chance import Chance, Colour, mix
from .content import LEFT, RIGHT, TOP, Cell, Content, neighbours
from .look import Look, Outline, Type
from .play import shade
from .shown import Shown

WALL_SIGNS = ("greater than", "dots", "xv", "bars", "diamonds", "shapes")
LINE_MARKS = ("thermometers", "arrows", "lines", "between lines", "joined shapes")
OUTER_NUMBERS = {"sandwich": (0, 35, 0.35), "frame totals": (1, 45, 0.5), "skyscrapers": (1, 5, 0.3)}
"""The least and the greatest clue of each variant, and the least share of the lines that have one."""
BOXES = np.add.outer(np.arange(9) // 3 * 3, np.arange(9) // 3)
WINDOWS = {(row, col) for row in (1, 2, 3, 5, 6, 7) for col in (1, 2, 3, 5, 6, 7)}


def fit_for_variant(rng: Chance, look: Look, variant: str | None, cell_px: int) -> Look:
    """A look in which the variant can be seen, and its regions told from the cages."""
    look = replace(look, has_pale_marks=variant in (*LINE_MARKS, "odd and even", "windoku"))
    if variant not in ("jigsaw", "windoku"):
        return look
    lines = replace(look.lines, cell_width=min(look.lines.cell_width, 0.025), box_colour=look.palette.ink)
    # No line is drawn thinner than a pixel.
    lines.box_width = max(max(lines.cell_width, 1 / cell_px) * rng.uniform(2.2, 4), 0.035)
    if look.outline and look.outline.inset:
        return replace(look, lines=lines, tint=look.tint if variant == "jigsaw" else None)
    return replace(
        look, lines=lines, tint=None, outline=Outline(0.1, 0.02, look.palette.ink, "dashes", 0.12, 0.6, 0, "no", False)
    )


def jigsaw_regions(rng: Chance) -> np.ndarray:
    """The nine boxes, after some cells have gone over to a neighbouring one."""
    regions, moves = BOXES.copy(), round(rng.log_uniform(4, 70))
    while moves or (regions == BOXES).all():
        cell = (rng.randrange(9), rng.randrange(9))
        other = regions[rng.choice(neighbours(cell, 9))]
        if other != regions[cell] and (regions == other).sum() <= 10 and (regions == regions[cell]).sum() >= 8:
            regions[cell], moves = other, max(0, moves - 1)
    return regions


def draw_jigsaw(canvas: skia.Canvas, rng: Chance, look: Look, shown: Shown) -> None:
    regions, paint = jigsaw_regions(rng), stroke(look.lines.box_colour, look.lines.box_width)
    paint.setStrokeCap(skia.Paint.kSquare_Cap)
    for row, col in np.ndindex(9, 9):
        for other in (near for near in neighbours((row, col), 9) if near > (row, col)):
            is_border = regions[row, col] != regions[other]
            if is_border:
                canvas.drawLine(other[1], other[0], col + 1, row + 1, paint)
            if is_border != (BOXES[row, col] != BOXES[other]):
                shown.regions |= {(row, col), other}


def walk(rng: Chance, taken: set[Cell], length: int) -> list[Cell]:
    """A path by king's moves through cells that are not taken."""
    path = [rng.choice(sorted({(row, col) for row, col in np.ndindex(9, 9)} - taken))]
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)] * 2 + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * rng.flip(0.5)
    for down, right in rng.choices(steps, k=3 * length):
        cell = (path[-1][0] + down, path[-1][1] + right)
        if min(cell) >= 0 and max(cell) < 9 and cell not in taken and cell not in path and len(path) < length:
            path.append(cell)
    return path


def draw_arrow_head(canvas: skia.Canvas, tail: skia.Point, tip: skia.Point, reach: float, paint: skia.Paint) -> None:
    heading = math.atan2(tip.y() - tail.y(), tip.x() - tail.x())
    for barb in (heading + 0.6, heading - 0.6):
        canvas.drawLine(tip.x(), tip.y(), tip.x() - reach * math.cos(barb), tip.y() - reach * math.sin(barb), paint)


def mark_colour(rng: Chance, look: Look, palest: float, darkest: float) -> Colour:
    if rng.flip(0.3):
        return mix(look.palette.paper, look.palette.accent(rng), min(1, 2 * rng.uniform(palest, darkest)))
    return look.palette.faded(rng.uniform(palest, darkest))


def random_shape(rng: Chance) -> skia.Path:
    """A polygon or a star of radius one, for the marks of variants yet to be invented. None is a diamond."""
    corners, waist = rng.choice([(3, 1), (4, 1), (5, 1), (6, 1), (8, 0.45), (10, 0.5)])
    first = math.pi / 4 if (corners, waist) == (4, 1) else rng.randrange(4) * math.pi / 2
    points = []
    for corner in range(corners):
        angle, radius = first + corner * math.tau / corners, waist if corner % 2 else 1
        points.append(skia.Point(radius * math.cos(angle), radius * math.sin(angle)))
    return skia.Path().addPoly(points, True)


def draw_shape(
    canvas: skia.Canvas, shape: skia.Path, centre: skia.Point, radius: float, paints: tuple[skia.Paint, ...]
) -> None:
    placed = skia.Path(shape)
    placed.transform(skia.Matrix.Scale(radius, radius).postTranslate(centre.x(), centre.y()))
    for paint in paints:
        canvas.drawPath(placed, paint)


def draw_line_marks(canvas: skia.Canvas, rng: Chance, kind: str, look: Look, shown: Shown) -> None:
    is_thin = kind in ("arrows", "between lines", "joined shapes")
    colour = mark_colour(rng, look, *((0.35, 1) if is_thin else (0.16, 0.5)))
    paint = stroke(colour, rng.uniform(0.025, 0.08) if is_thin else rng.uniform(0.12, 0.32))
    paint.setStrokeCap(skia.Paint.kRound_Cap)
    paint.setStrokeJoin(skia.Paint.kRound_Join)
    radius = rng.uniform(0.3, 0.42)
    shape = random_shape(rng) if kind == "joined shapes" else None
    for _ in range(rng.randint(1, 8)):
        path = walk(rng, shown.marks, rng.randint(3, 6))
        if len(path) < 2:
            continue
        shown.marks |= set(path)
        points = [skia.Point(col + 0.5, row + 0.5) for row, col in path]
        canvas.drawPath(skia.Path().addPoly(points, False), paint)
        if kind == "thermometers":
            canvas.drawCircle(points[0], radius, fill(colour))
        elif kind == "arrows":
            draw_arrow_head(canvas, points[-2], points[-1], radius * 0.6, paint)
        for end in {"arrows": points[:1], "between lines": [points[0], points[-1]]}.get(kind, []):
            canvas.drawCircle(end, radius, fill(look.palette.paper))
            canvas.drawCircle(end, radius, paint)
        if shape is not None:
            for end in (points[0], points[-1]):
                draw_shape(canvas, shape, end, radius * 1.1, (fill(look.palette.paper), paint))


def draw_odd_and_even(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, shown: Shown) -> None:
    colour, reach = mark_colour(rng, look, 0.15, 0.45), rng.uniform(0.25, 0.4)
    paint = fill(colour) if rng.flip(0.7) else stroke(look.palette.faded(rng.uniform(0.5, 1)), rng.uniform(0.02, 0.05))
    roundings = rng.choice([[0.0, 0.5], [0.0, 0.5], [0.0], [0.5]])
    open_cells = [cell for cell in content.cells() if cell not in content.givens]
    for row, col in rng.sample(open_cells, min(len(open_cells), rng.randint(4, 24))):
        rounding, box = rng.choice(roundings), skia.Rect.MakeXYWH(col + 0.5, row + 0.5, 0, 0).makeOutset(reach, reach)
        canvas.drawRoundRect(box, rounding, rounding, paint)
        shown.marks.add((row, col))


def draw_little_killer(canvas: skia.Canvas, rng: Chance, look: Look, shown: Shown) -> None:
    paint, colour = stroke(look.palette.ink, rng.uniform(0.02, 0.05)), look.palette.ink
    style = Type(look.givens.font, rng.uniform(0.22, 0.4), colour, 1, 0)
    gap, length = rng.uniform(0.03, 0.18), rng.uniform(0.2, 0.4)
    for _ in range(rng.randint(3, 12)):
        node, lean, is_far, is_upright = rng.randint(1, 8), rng.choice([-1, 1]), rng.flip(0.5), rng.flip(0.5)
        places = []
        for back in (gap, gap + length, gap + length + style.height * 0.7):
            along, out = node - lean * back, 9 + back if is_far else -back
            places.append(skia.Point(along, out) if is_upright else skia.Point(out, along))
        tip, tail, text = places
        canvas.drawLine(tail, tip, paint)
        draw_arrow_head(canvas, tail, tip, length * 0.45, paint)
        draw_centred(canvas, style, str(rng.randint(3, 60)), text.x(), text.y())
        beside = node - (lean > 0)
        shown.marks.add((8 * is_far, beside) if is_upright else (beside, 8 * is_far))


def draw_outer_numbers(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, shown: Shown) -> None:
    """Clues at the ends of the rows and the columns."""
    colour = look.palette.ink if rng.flip(0.65) else look.palette.any_ink(rng, 0.5, 0.3)
    style = Type(look.givens.font, rng.uniform(0.24, 0.55), colour, 1, rng.uniform(0, 0.06) * rng.flip(0.3))
    least, most, least_share = OUTER_NUMBERS[content.variant or ""]
    out, share = rng.uniform(0.3, 0.6), rng.choice([1, rng.uniform(least_share, 1)])
    for side in content.clued_sides:
        across, edge = (-out, 0) if side in (TOP, LEFT) else (9 + out, 8)
        for line in rng.sample(range(9), round(9 * share)):
            centre, cell = (line + 0.5, across), (edge, line)
            if side in (LEFT, RIGHT):
                centre, cell = centre[::-1], cell[::-1]
            draw_centred(canvas, style, str(rng.randint(least, most)), *centre)
            shown.marks.add(cell)


def draw_wall_sign(canvas: skia.Canvas, rng: Chance, kind: str, look: Look, reach: float, paint: skia.Paint) -> None:
    """At the origin, on an upright wall."""
    ground = fill(rng.choice([look.palette.ink, look.palette.paper]) if kind == "dots" else look.palette.paper)
    if kind == "greater than":
        equals = rng.flip(0.3)
        for side in (-1, 1):
            tail, tip = (side * reach * 0.4,) * 2 if equals else (side * reach * 0.8, 0)
            canvas.drawLine(-reach, tail, reach, tip, paint)
        return
    if kind == "diamonds":
        canvas.rotate(45)
    across, down = (reach * 0.45, reach * 1.7) if kind == "bars" else (reach * 0.7, reach * 0.7)
    rounding = {"dots": 1, "bars": 0.03}.get(kind, 0)
    for layer in (ground, paint):
        canvas.drawRoundRect(skia.Rect(-across, -down, across, down), rounding, rounding, layer)


def draw_wall_signs(canvas: skia.Canvas, rng: Chance, content: Content, kind: str, look: Look, shown: Shown) -> None:
    reach, paint = rng.uniform(0.11, 0.22), stroke(look.palette.ink, rng.uniform(0.018, 0.05))
    letters, has_ground = Type(look.givens.font, reach * 1.5, look.palette.ink, 1, rng.uniform(0, 0.08)), rng.flip(0.7)
    shape = random_shape(rng) if kind == "shapes" else None
    for _ in range(rng.randint(3, 20)):
        cell = rng.choice(content.cells())
        other = rng.choice(neighbours(cell, content.size))
        shown.signs |= {cell, other}
        canvas.save()
        canvas.translate((cell[1] + other[1] + 1) / 2, (cell[0] + other[0] + 1) / 2)
        if kind == "xv":
            canvas.drawCircle(0, 0, reach * has_ground, fill(look.palette.paper))
            draw_centred(canvas, letters, rng.choice("XV"), 0, 0)
        elif shape is not None:
            inside = fill(look.palette.paper if has_ground else look.palette.ink)
            draw_shape(canvas, shape, skia.Point(0, 0), reach, (inside, paint))
        else:
            canvas.rotate((90 if cell[1] == other[1] else 0) + rng.choice([0, 180]))
            draw_wall_sign(canvas, rng, kind, look, reach, paint)
        canvas.restore()


def draw_quadruples(canvas: skia.Canvas, rng: Chance, look: Look, shown: Shown) -> None:
    style = Type(look.givens.font, 0.17, look.palette.ink, 1, 0)
    for _ in range(rng.randint(3, 9)):
        row, col = rng.randint(1, 8), rng.randint(1, 8)
        for paint in (fill(look.palette.paper), stroke(look.palette.ink, 0.025)):
            canvas.drawCircle(col, row, 0.27, paint)
        draw_centred(canvas, style, str(rng.randint(12, 389)), col, row)
        shown.signs |= {(row - up, col - left) for up in (0, 1) for left in (0, 1)}


def draw_marks_beneath(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, shown: Shown) -> None:
    """Those that lie under the grid's lines."""
    if content.variant in LINE_MARKS:
        draw_line_marks(canvas, rng, content.variant, look, shown)
    elif content.variant == "odd and even":
        draw_odd_and_even(canvas, rng, content, look, shown)
    elif content.variant == "windoku":
        shade(canvas, WINDOWS, fill(mark_colour(rng, look, 0.15, 0.35), 0.9))
        shown.regions |= WINDOWS


def draw_marks_on_top(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, shown: Shown) -> None:
    if content.variant in WALL_SIGNS:
        draw_wall_signs(canvas, rng, content, content.variant, look, shown)
    elif content.variant == "little killer":
        draw_little_killer(canvas, rng, look, shown)
    elif content.clued_sides:
        draw_outer_numbers(canvas, rng, content, look, shown)
    elif content.variant == "quadruples":
        draw_quadruples(canvas, rng, look, shown)
