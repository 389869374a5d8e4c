"""Typeset digits, and what a grid gains on a screen: the selection, colouring and toasts."""

import math
from dataclasses import replace

import skia

from .assets import pick_font
from .brush import draw_centred, fill, stroke, text_width
from .cages import label_box
from .chance import Chance, Colour, hsv, mix
from .content import Cell, Content
from .look import Look, Type
from .shown import Role, Shown

FEWEST_GIVENS = 17
"""Of a classic. Fewer digits than this are the player's, however bold."""


def shade(canvas: skia.Canvas, cells: set[Cell], paint: skia.Paint) -> None:
    paint.setAntiAlias(False)
    for row, col in sorted(cells):
        canvas.drawRect(skia.Rect.MakeXYWH(col, row, 1, 1), paint)


def draw_selection(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    row, col = look.last_entry or ((0, 0) if rng.flip(0.2) else rng.choice(content.cells()))
    colour = look.palette.accent(rng) if rng.flip(0.6) else look.palette.faded(0.8)
    if rng.flip(0.6):
        with_box = rng.flip(0.75)
        peers = {(r, c) for r, c in content.cells()
                 if r == row or c == col or (with_box and (r // 3, c // 3) == (row // 3, col // 3))}  # fmt: skip
        shade(canvas, peers, fill(colour, rng.log_uniform(0.08, 0.4)))
    others = rng.sample(content.cells(), rng.randint(1, 7)) if rng.flip(0.3) else []
    shade(canvas, {(row, col), *others}, fill(colour, rng.uniform(0.1, 0.55)))
    if rng.flip(0.4):
        width = rng.uniform(0.04, 0.13)
        cursor = skia.Rect.MakeXYWH(col, row, 1, 1).makeInset(*(rng.choice([0, width / 2]),) * 2)
        canvas.drawRect(cursor, stroke(look.palette.accent(rng), width, rng.uniform(0.6, 1)))


def draw_warnings(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    """The rows, columns, boxes and cages in which an app has found a clash."""
    cells, cages = content.cells(), list(content.cages().values())
    warned: set[Cell] = set()
    for row, col in rng.sample(cells, rng.randint(1, 5)):
        houses = [
            [cell for cell in cells if cell[0] == row],
            [cell for cell in cells if cell[1] == col],
            [cell for cell in cells if (cell[0] // 3, cell[1] // 3) == (row // 3, col // 3)],
            rng.choice(cages) if cages else [(row, col)],
        ]
        warned.update(rng.choice(houses))
    colour = hsv(rng.gauss(0, 0.03), rng.uniform(0.6, 1), 1) if rng.flip(0.7) else look.palette.accent(rng)
    shade(canvas, warned, fill(colour, rng.uniform(0.15, 0.7)))


def draw_colouring(canvas: skia.Canvas, rng: Chance, content: Content, look: Look) -> None:
    """A player's colours, some cells split between several."""
    strength, share = rng.uniform(0.25, 0.75), rng.log_uniform(0.05, 0.7)
    colours = [mix(look.palette.paper, rng.colour((0, 1), (0.5, 1)), strength) for _ in range(rng.randint(2, 8))]
    first_angle, split_share, is_striped = rng.uniform(0, 360), rng.choice([0, 0.3, 0.7]), rng.flip(0.4)
    for row, col in (cell for cell in content.cells() if rng.flip(share)):
        parts = rng.sample(colours, min(len(colours), rng.randint(2, 4)) if rng.flip(split_share) else 1)
        square = skia.Rect.MakeXYWH(col, row, 1, 1)
        canvas.save()
        canvas.clipRect(square)
        canvas.drawRect(square, fill(parts[0]))
        canvas.rotate(first_angle, col + 0.5, row + 0.5)
        for order, colour in enumerate(parts[1:]):
            sweep = 360 / len(parts)
            if is_striped:
                canvas.drawRect(skia.Rect.MakeXYWH(col + (order + 1) / len(parts), row - 1, 2, 3), fill(colour))
            else:
                canvas.drawArc(square.makeOutset(0.5, 0.5), order * sweep, sweep, True, fill(colour))
        canvas.restore()


def draw_toast(canvas: skia.Canvas, rng: Chance, content: Content, look: Look, shown: Shown) -> None:
    """A message, a tooltip or a button over the grid."""
    width, height = rng.log_uniform(1.2, 6), rng.log_uniform(0.6, 1.8)
    box = skia.Rect.MakeXYWH(rng.uniform(-0.3, 9.3 - width), rng.uniform(-0.2, 9.2 - height), width, height)
    ground = rng.choice([look.palette.faded(rng.uniform(0, 0.12)), look.palette.faded(0.85), look.palette.accent(rng)])
    rounding = rng.uniform(0, 0.35)
    canvas.drawRoundRect(box, rounding, rounding, fill(ground))
    if rng.flip(0.3):
        canvas.drawRoundRect(box, rounding, rounding, stroke(look.palette.faded(rng.uniform(0.2, 1)), 0.02))
    text = rng.choice(["Saved", "Well done!", "Paused", "Hint 2 of 3", "No mistakes so far", "Copied", "Resume game"])
    ink = (20.0, 20.0, 20.0) if sum(ground) > 400 else (245.0, 245.0, 245.0)
    style = Type(look.givens.font, rng.uniform(0.17, 0.34), ink, 1, 0)
    style.height *= min(1, 0.85 * width / text_width(style, text))
    draw_centred(canvas, style, text, box.centerX(), box.centerY())
    reach = box.makeOutset(0.12, 0.15)
    shown.covered |= {(row, col) for row, col in content.cells() if reach.contains(col + 0.5, row + 0.5)}


def entry_type(rng: Chance, content: Content, look: Look) -> Type:
    """How an app, or a page of answers, sets entries apart from givens."""
    givens = look.givens
    # Otherwise, digits in the print's own type are givens: nobody could tell them from givens.
    if len(content.entries) == 81 and rng.flip(0.9 if content.is_answer else 0.3):
        return givens
    if content.givens and look.givens_ground and rng.flip(0.4):
        return replace(givens, embolden=0)
    if content.givens and givens.embolden > 0.05 and rng.flip(0.4):
        return replace(givens, embolden=0)
    if not content.labels and len(content.entries) < FEWEST_GIVENS and givens.embolden < 0.02 and rng.flip(0.12):
        return replace(givens, embolden=rng.uniform(0.06, 0.13))
    if content.givens and rng.flip(0.6 if content.is_answer else 0.1):
        paler = mix(look.palette.paper, givens.colour, rng.uniform(0.45, 0.65))
        return replace(givens, colour=paler, embolden=0, font=rng.choice([givens.font, pick_font(rng, look.held_out)]))
    colour = givens.colour
    while math.dist(colour, givens.colour) < 70 or math.dist(colour, look.palette.ink) < 70:
        blue = hsv(rng.uniform(0.55, 0.68), rng.uniform(0.4, 1), rng.uniform(0.55, 1))
        colour = blue if rng.flip(0.5) else look.palette.accent(rng)
    # Where pencil marks show that someone is playing, a slight tint tells enough.
    if content.notes and not content.givens and rng.flip(0.2):
        colour = mix(look.palette.ink, colour, max(0.45, 60 / math.dist(colour, look.palette.ink)))
    if rng.flip(0.25):
        slant = 0.2 if rng.flip(0.25) else 0
        font = pick_font(rng, look.held_out, handwritten=not look.printed and rng.flip(0.25))
        return Type(font, givens.height * rng.uniform(0.8, 1.1), colour, 1, 0, slant)
    return replace(givens, colour=colour)


def draw_highlight(canvas: skia.Canvas, cell: Cell, colour: Colour, reach: float, rounding: float) -> None:
    box = skia.Rect.MakeXYWH(cell[1] + 0.5, cell[0] + 0.5, 0, 0).makeOutset(reach, reach)
    canvas.drawRoundRect(box, rounding, rounding, fill(colour))


def draw_typeset_digits(
    canvas: skia.Canvas, rng: Chance, content: Content, look: Look, typed: Type, labels: dict[Cell, str], shown: Shown
) -> None:
    """The givens, and the entries unless they are handwritten."""
    x, y = rng.gauss(0.505, 0.02), rng.gauss(0.52, 0.035)
    digits = [(cell, digit, Role.GIVEN, look.givens) for cell, digit in content.givens.items()]
    if not look.printed or content.is_answer:
        error = replace(typed, colour=hsv(0, rng.uniform(0.6, 1), rng.uniform(0.75, 1)))
        error_share = 0.1 if not look.printed and rng.flip(0.25) else 0
        for cell, digit in content.entries.items():
            is_wrong = rng.flip(0.5 if cell == look.last_entry else error_share)
            digits.append((cell, digit, Role.TYPED, error if is_wrong else typed))
        if typed.colour == look.givens.colour and typed.embolden != look.givens.embolden and rng.flip(0.3):
            colours = [look.palette.accent(rng) for _ in range(10)]
            digits = [(cell, digit, role, replace(style, colour=colours[digit])) for cell, digit, role, style in digits]
    # Apps light up every copy of the chosen digit.
    lit = rng.randint(1, 9) if not look.printed and rng.flip(0.25) else 0
    ground, is_inverse = rng.choice([look.palette.accent(rng), look.palette.ink]), rng.flip(0.4)
    reach, rounding = rng.uniform(max(0.3, look.givens.height * 0.6), 0.46), rng.choice([0.5, 0.5, 0.1, 0])
    if not is_inverse and not content.labels and rng.flip(0.6):
        reach, rounding = 0.48, 0
    for cell, digit, role, style in digits:
        if digit == lit:
            canvas.save()
            # The truth has the sum, so the picture must show it.
            if cell in labels:
                canvas.clipRect(label_box(look.sums, cell, labels[cell]), skia.ClipOp.kDifference)
            draw_highlight(
                canvas, cell, ground if is_inverse else mix(look.palette.paper, ground, 0.3), reach, rounding
            )
            canvas.restore()
            style = replace(style, colour=look.palette.paper) if is_inverse else style
        draw_centred(canvas, style, str(digit), cell[1] + x, cell[0] + y)
        shown.digit(cell, role, x, y, style.height)
