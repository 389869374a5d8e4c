"""Large digits, pencil marks and the selection: what a grid gains when it is played in."""

from dataclasses import replace

import skia

from .brush import draw_centred, fill, stroke, text_width
from .chance import Chance
from .content import Cell, Content
from .handwriting import Hand
from .look import Look

CORNER_NOTE_SPOTS = [(0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)]


def shade(canvas: skia.Canvas, cells: set[Cell], paint: skia.Paint) -> None:
    paint.setAntiAlias(False)
    for row, col in sorted(cells):
        canvas.drawRect(skia.Rect.MakeXYWH(col, row, 1, 1), paint)


def draw_selection(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    row, col = (0, 0) if rng.flip(0.2) else rng.choice(content.cells())
    colour = look.palette.accent(rng) if rng.flip(0.6) else look.palette.faded(0.8)
    if rng.flip(0.6):
        with_box = rng.flip(0.75)
        peers = {(r, c) for r, c in content.cells()
                 if r == row or c == col or (with_box and (r // 3, c // 3) == (row // 3, col // 3))}  # fmt: skip
        shade(canvas, peers, fill(colour, rng.log_uniform(0.08, 0.4)))
    others = rng.sample(content.cells(), rng.randint(1, 7)) if rng.flip(0.3) else []
    shade(canvas, {(row, col), *others}, fill(colour, rng.uniform(0.1, 0.55)))
    if rng.flip(0.15):
        lit = {cell for cell in content.givens if rng.flip(0.15)}
        for r, c in sorted(lit):
            canvas.drawCircle(c + 0.5, r + 0.5, 0.38, fill(colour, 0.35))
    if rng.flip(0.4):
        width = rng.uniform(0.04, 0.13)
        cursor = skia.Rect.MakeXYWH(col, row, 1, 1).makeInset(*(rng.choice([0, width / 2]),) * 2)
        canvas.drawRect(cursor, stroke(look.palette.accent(rng), width, rng.uniform(0.6, 1)))


def draw_typed_notes(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, labelled: set[Cell]) -> None:
    colour = look.palette.any_ink(rng, 0.4, 0.65)
    style = replace(look.givens, height=min(rng.uniform(0.12, 0.26), look.givens.height * 0.55), colour=colour)
    layouts = rng.sample(["keypad", "centre", "corners"], rng.randint(1, 2))
    pitch, drop = rng.uniform(0.2, 0.31), rng.choice([0, 0, 0.06, 0.1])
    avoids_sums = rng.flip(0.8)
    for (row, col), digits in content.notes.items():
        layout = rng.choice(layouts)
        if layout == "centre":
            text = (" " if pitch > 0.28 else "").join(map(str, digits[:5]))
            fitted = replace(style, height=style.height * min(1, 0.88 / text_width(style, text)))
            draw_centred(canvas, fitted, text, col + 0.5, row + 0.5)
            continue
        for order, digit in enumerate(digits):
            across, down = ((digit - 1) % 3, (digit - 1) // 3) if layout == "keypad" else CORNER_NOTE_SPOTS[order]
            if (across, down) != (0, 0) or not (avoids_sums and (row, col) in labelled):
                x, y = col + 0.5 + (across - 1) * pitch, row + 0.5 + drop + (down - 1) * (pitch - drop / 2)
                draw_centred(canvas, style, str(digit), x, y)


def draw_rubbings(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    """Dirt, and the ghosts of digits that were rubbed out."""
    ghost = Hand(rng, look)
    ghost.colour = look.palette.faded(rng.uniform(0.04, 0.12))
    for row, col in rng.sample(content.cells(), rng.randint(2, 12)):
        dirt = fill(look.palette.ink, rng.uniform(0.08, 0.4))
        dirt.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, rng.uniform(0.01, 0.06)))
        smear = skia.Rect.MakeXYWH(
            col + rng.random(), row + rng.random(), rng.uniform(0.03, 0.4), rng.uniform(0.03, 0.15)
        )
        canvas.drawOval(smear, dirt)
        if look.tint is None and (row, col) not in content.givens | content.entries:
            ghost.write(canvas, rng.randint(1, 9), col + 0.5, row + 0.6, 0.45)


def draw_by_hand(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    hand = Hand(rng, look)
    for (row, col), digit in content.entries.items():
        hand.write(canvas, digit, rng.gauss(col + 0.52, hand.wander), rng.gauss(row + 0.54, hand.wander), hand.height)
    height, level = rng.uniform(0.13, 0.23), rng.choice([0.25, 0.5, 0.75, 0.75])
    for (row, col), digits in content.notes.items():
        x, y = col + rng.uniform(0.45 if level < 0.3 else 0.25, 0.55), rng.gauss(row + level, 0.05)
        for order, digit in enumerate(digits[:3]):
            hand.write(canvas, digit, x + order * height * 0.75, y, height)
    if rng.flip(0.25):
        draw_rubbings(canvas, rng, content, look)
    for _ in range(rng.randint(1, 4) if rng.flip(0.3) else 0):
        hand.scribble(canvas, rng.uniform(-1, 10), rng.uniform(-1, 10), rng.log_uniform(0.15, 2))


def draw_digits(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, labelled: set[Cell]) -> None:
    x, y = rng.gauss(0.505, 0.02), rng.gauss(0.52, 0.035)
    for (row, col), digit in content.givens.items():
        draw_centred(canvas, look.givens, str(digit), col + x, row + y)
    if look.printed:
        draw_by_hand(canvas, rng, content, look)
        return
    typed = replace(look.givens, colour=look.palette.accent(rng))
    for (row, col), digit in content.entries.items():
        draw_centred(canvas, typed, str(digit), col + x, row + y)
    draw_typed_notes(canvas, rng, content, look, labelled)
