"""Cage tints, outlines and sums."""

from collections import defaultdict
from dataclasses import replace

import skia

from .brush import draw_text, fill, stroke, text_width
from .chance import Chance, Colour
from .content import Cell, Content, neighbours
from .look import DOUBLE_LINE_GAP, Look, Outline, Sums

Point = tuple[float, float]


def boundary_loops(cells: list[Cell], inset: float) -> list[list[Point]]:
    """The cage's boundary moved inwards, clockwise, with a vertex at every grid node that it passes."""
    inside = set(cells)
    leaving: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for y, x in cells:
        sides = (((y - 1, x), (x, y), (1, 0)), ((y, x + 1), (x + 1, y), (0, 1)),
                 ((y + 1, x), (x + 1, y + 1), (-1, 0)), ((y, x - 1), (x, y + 1), (0, -1)))  # fmt: skip
        for beyond, start, heading in sides:
            if beyond not in inside:
                leaving[start].append(heading)
    loops = []
    while any(leaving.values()):
        node = start = min(node for node, headings in leaving.items() if headings)
        steps: list[tuple[tuple[int, int], tuple[int, int]]] = []
        while not steps or node != start:
            right_turn = (-steps[-1][1][1], steps[-1][1][0]) if steps else None
            heading = right_turn if right_turn and right_turn in leaving[node] else leaving[node][0]
            leaving[node].remove(heading)
            steps.append((node, heading))
            node = (node[0] + heading[0], node[1] + heading[1])
        loop = []
        for (_, before), ((x, y), after) in zip(steps[-1:] + steps, steps, strict=False):
            share = inset / 2 if before == after else inset
            loop.append((x - (before[1] + after[1]) * share, y + (before[0] + after[0]) * share))
        loops.append(loop)
    return loops


def closed_path(cells: list[Cell], inset: float) -> skia.Path:
    path = skia.Path()
    for loop in boundary_loops(cells, inset):
        path.addPoly([skia.Point(*point) for point in loop], True)
    return path


def draw_tints(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    if look.tint is None:
        return
    # Where an outline marks the cages, neighbours may share a tint.
    must_differ = look.outline is None or rng.flip(0.7)
    chosen: dict[int, Colour] = {}
    for cage, cells in content.cages().items():
        taken = {chosen.get(content.cage_of[near]) for cell in cells for near in neighbours(cell, content.size)}
        free = [colour for colour in look.tint.colours if not must_differ or colour not in taken]
        chosen[cage] = rng.choice(free) if free else rng.colour((0.2, 0.5), (0.6, 0.8))
        paint = fill(chosen[cage])
        if look.tint.rounding:
            paint.setPathEffect(skia.CornerPathEffect.Make(look.tint.rounding))
        canvas.drawPath(closed_path(cells, look.tint.inset), paint)


def outline_paint(outline: Outline, colour: Colour, width: float, phase: float) -> skia.Paint:
    paint, period = stroke(colour, width), outline.period
    effect = None
    if outline.pattern in ("dashes", "dots") or (outline.pattern == "banded" and outline.duty < 0.55):
        ink = width if outline.pattern == "dots" else period * outline.duty
        # Round ends reach beyond the dash, which is shortened to match.
        ends = min(width, ink) * 0.99 if outline.round_ends else 0
        gap = max(period - ink, width * 0.8) if outline.pattern == "dots" else period * (1 - outline.duty)
        effect = skia.DashPathEffect.Make([ink - ends, gap + ends], phase)
        paint.setStrokeCap(skia.Paint.kRound_Cap if outline.round_ends else skia.Paint.kButt_Cap)
    elif outline.pattern == "beads":
        bead = skia.Path().addCircle(0, 0, width * 0.8)
        effect = skia.Path1DPathEffect.Make(
            bead, max(width * 1.5, period / 2), 0, skia.Path1DPathEffect.kTranslate_Style
        )
    elif outline.pattern == "dash-dot":
        effect = skia.DashPathEffect.Make([period, period / 3, width, period / 3], phase)
    elif outline.pattern == "wavy":
        effect = skia.DiscretePathEffect.Make(0.12, 0.02)
    if outline.rounding:
        corners = skia.CornerPathEffect.Make(outline.rounding)
        effect = skia.PathEffect.MakeCompose(effect, corners) if effect else corners
    if effect:
        paint.setPathEffect(effect)
    return paint


def outline_path(cells: list[Cell], outline: Outline, inset: float, size: int) -> skia.Path:
    if outline.broken == "no" and not outline.skips_frame and inset:
        return closed_path(cells, inset)
    path, gap = skia.Path(), inset * 0.8 if outline.broken == "gaps" else 0
    for loop in boundary_loops(cells, inset):
        for start, end in zip(loop, loop[1:] + loop[:1], strict=True):
            # Both cages of a wall draw it in one direction, so dashes on a grid line coincide.
            (x0, y0), (x1, y1) = sorted((start, end))
            level = abs(y1 - y0) < abs(x1 - x0)
            if outline.skips_frame and not 0.5 < (y0 if level else x0) < size - 0.5:
                continue
            dx, dy = (gap, 0) if level else (0, gap)
            path.moveTo(x0 + dx * (x0 % 1 == 0), y0 + dy * (y0 % 1 == 0))
            path.lineTo(x1 - dx * (x1 % 1 == 0), y1 - dy * (y1 % 1 == 0))
    return path


def draw_outlines(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, thinnest: float) -> None:
    outline = look.outline
    if outline is None:
        return
    width, phase = max(outline.width, thinnest), rng.random()
    insets = (
        [outline.inset, outline.inset + DOUBLE_LINE_GAP * width] if outline.pattern == "double" else [outline.inset]
    )
    cages = list(content.cages().values())
    selected = rng.choice(cages) if look.selected_cage and cages else None
    band_width, band_strength = rng.uniform(0.04, 0.11), rng.uniform(0.15, 0.6)
    band_inset = outline.inset + rng.choice([0, band_width / 2, band_width / 2 + width * 1.5]) * (outline.inset > 0)
    for cells in cages:
        colour = outline.colour or look.palette.accent(rng)
        paint = outline_paint(outline, colour, width, phase)
        if outline.pattern == "banded":
            band = outline_path(cells, outline, band_inset, content.size)
            canvas.drawPath(band, stroke(colour, band_width, band_strength))
        if look.selected_cage and cells == selected:
            canvas.drawPath(closed_path(cells, outline.inset), fill(look.selected_cage, rng.uniform(0, 0.3)))
            paint = outline_paint(outline, look.selected_cage, width * rng.uniform(1, 1.8), phase)
        for inset in insets:
            canvas.drawPath(outline_path(cells, outline, inset, content.size), paint)


def place_labels(rng: Chance, content: Content, sums: Sums) -> dict[Cell, str]:
    cages, labels = content.cages(), {}
    by_column = rng.flip(0.5)
    for cage, text in content.labels.items():
        cells = cages[cage]
        elsewhere = min(cells, key=lambda cell: cell[::-1]) if by_column else rng.choice(cells)
        labels[cells[0] if sums.in_first_cell else elsewhere] = text
    return content.spare_labels | labels


def label_box(sums: Sums, cell: Cell, text: str) -> skia.Rect:
    width, height = text_width(sums.type, text), sums.type.height
    left = sums.left if "left" in sums.corner else 1 - sums.left - width
    top = sums.top if "top" in sums.corner else 1 - sums.top - height
    return skia.Rect.MakeXYWH(cell[1] + left, cell[0] + top, width, height)


def draw_labels(canvas: skia.Canvas, labels: dict[Cell, str], sums: Sums) -> None:
    for cell, text in labels.items():
        box = label_box(sums, cell, text)
        if sums.backing == "patch":
            patch = box.makeOutset(*(sums.padding + sums.rounding / 4,) * 2)
            canvas.drawRoundRect(patch, sums.rounding, sums.rounding, fill(sums.backing_colour))
        elif sums.backing == "badge":
            badge = box.makeOutset(0.06, 0.05)
            for paint in (fill(sums.backing_colour), stroke(sums.type.colour, 0.012)):
                canvas.drawRoundRect(badge, 0.15, 0.15, paint)
        elif sums.backing == "box":
            frame = box.makeOutset(0.025 + sums.padding, 0.02 + sums.padding)
            for paint in (fill(sums.backing_colour), stroke(sums.type.colour, sums.type.height * 0.08)):
                canvas.drawRect(frame, paint)
        elif sums.backing == "halo":
            halo = replace(sums.type, colour=sums.backing_colour, embolden=0.2 + sums.padding / sums.type.height * 2)
            draw_text(canvas, halo, text, box.left(), box.top())
        elif sums.backing == "edge":
            edge = replace(sums.type, colour=sums.backing_colour, embolden=sums.type.embolden + 0.08 + sums.padding * 2)
            draw_text(canvas, edge, text, box.left(), box.top())
        draw_text(canvas, sums.type, text, box.left(), box.top())
