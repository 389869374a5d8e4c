"""Pencil marks as apps draw them."""

from dataclasses import replace

import numpy as np
import skia

from .assets import Font, pick_font
from .brush import draw_centred, fill, text_width
from .cages import label_box
from .chance import Chance, Colour, hsv, mix
from .content import Cell, Content
from .look import Look
from .segments import SegmentFont
from .shown import Shown

CORNER_SPOTS = [(0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)]
LAYOUTS: dict[tuple[str, ...], float] = {
    ("keypad",): 0.34, ("calculator",): 0.06, ("packed",): 0.16, ("centre", "corners"): 0.26, ("rows",): 0.13,
    ("centre",): 0.05,
}  # fmt: skip
Place = tuple[int, float, float]
"""A digit and its centre in the cell."""


def own_font(rng: Chance, look: Look) -> Font:
    """Apps set a player's marks apart, some in a script face and some like a calculator's display."""
    face = rng.weighted({"print": 0.6, "script": 0.25, "segments": 0.15})
    return SegmentFont(rng) if face == "segments" else pick_font(rng, look.held_out, handwritten=face == "script")


class TypedNotes:
    """One app's way with them."""

    def __init__(self, rng: Chance, look: Look, entries: Colour, is_killer: bool) -> None:
        self.rng = rng
        height = min(rng.uniform(0.11, 0.3), max(0.11, look.givens.height * 0.6))
        colour = entries if rng.flip(0.35) else look.palette.any_ink(rng, 0.4, 0.5)
        self.style = replace(look.givens, height=height, colour=colour)
        if rng.flip(0.55):
            self.style = replace(self.style, font=own_font(rng, look), slant=rng.uniform(0.1, 0.3) * rng.flip(0.2))
        self.layouts = rng.weighted(LAYOUTS)
        self.spacing = text_width(self.style, "8") * rng.choice([rng.uniform(1.08, 1.3), rng.uniform(1.3, 2)])
        self.in_a_row = max(2, min(rng.randint(3, 5), int(0.85 / self.spacing)))
        self.rows_are_centred, self.gives_way = rng.flip(0.5), rng.weighted({"shifts": 0.6, "overlaps": 0.4})
        self.pitch, self.centre = self.pad(is_killer)
        self.rises = rng.flip(0.35)

    def pad(self, is_killer: bool) -> tuple[np.ndarray, np.ndarray]:
        """The pitch and the centre of its three rows of three. A killer's may shrink away from the sum."""
        rng, glyph = self.rng, np.array([text_width(self.style, "8"), self.style.height])
        widest = 0.49 - glyph / 2
        pitch = np.minimum(np.maximum(rng.triangular(0.15, 0.37, 0.3), glyph * rng.uniform(1.05, 1.3)), widest)
        if rng.flip(0.3):
            pitch[0] = min(self.spacing, widest[0])
        room = widest - pitch
        away = rng.arrays.uniform(0, 1, 2) * (rng.flip(0.4), rng.flip(0.7)) * (is_killer or rng.flip(0.15))
        return pitch, 0.5 + room * away

    def on_a_pad(self, layout: str, digits: list[int], sum_box: skia.Rect | None) -> list[Place]:
        corners = CORNER_SPOTS[1:] if sum_box and self.gives_way == "shifts" else CORNER_SPOTS
        places = []
        for order, digit in enumerate(digits[: len(corners)] if layout == "corners" else digits):
            down, across = divmod(order if layout == "packed" else digit - 1, 3)
            if layout == "corners":
                across, down = corners[order]
            elif layout == "calculator" or (layout == "packed" and self.rises):
                down = 2 - down
            x, y = self.centre + self.pitch * (across - 1, down - 1)
            places.append((digit, float(x), float(y)))
        if sum_box and self.gives_way == "shifts":
            clear = sum_box.makeOutset(self.style.height * 0.3, self.style.height * 0.4)
            return [(digit, x, y) for digit, x, y in places if not clear.contains(x, y)]
        return places

    def in_rows(self, digits: list[int], sum_box: skia.Rect | None) -> list[Place]:
        leading = self.style.height * 1.3
        top = sum_box.bottom() + 0.03 if sum_box and sum_box.top() < 0.4 else 0.08
        rows = [digits[at : at + self.in_a_row] for at in range(0, len(digits), self.in_a_row)]
        rows = rows[: max(1, int((0.98 - top) / leading))]
        if self.rows_are_centred:
            top += (0.95 - top - len(rows) * leading) / 2
        left = 0.5 - ((len(rows[0]) if self.rows_are_centred else self.in_a_row) - 1) * self.spacing / 2
        return [
            (digit, left + across * self.spacing, top + (down + 0.5) * leading)
            for down, row in enumerate(rows)
            for across, digit in enumerate(row)
        ]

    def arranged(self, digits: list[int], sum_box: skia.Rect | None) -> tuple[list[Place], float]:
        """The places, and the scale of the type."""
        layout = self.rng.choice(self.layouts)
        if layout == "rows":
            return self.in_rows(digits, sum_box), 1
        if layout != "centre":
            return self.on_a_pad(layout, digits, sum_box), 1
        digits = digits[:6]
        scale = min(1, 0.9 / (len(digits) * self.spacing))
        left = 0.5 - (len(digits) - 1) * self.spacing * scale / 2
        return [(digit, left + order * self.spacing * scale, 0.51) for order, digit in enumerate(digits)], scale


def draw_typed_notes(
    canvas: skia.Canvas,
    rng: Chance,
    content: Content,
    look: Look,
    entries: Colour,
    labels: dict[Cell, str],
    shown: Shown,
) -> None:
    """`entries` is the colour of the player's digits."""
    notes = TypedNotes(rng, look, entries, bool(labels))
    clash_share = 0.15 if rng.flip(0.2) else 0
    lit, ground = rng.randint(1, 9) if rng.flip(0.15) else 0, mix(look.palette.paper, look.palette.accent(rng), 0.45)
    for (row, col), digits in content.notes.items():
        sum_box = label_box(look.sums, (0, 0), labels[row, col]) if (row, col) in labels else None
        places, scale = notes.arranged(digits, sum_box)
        for digit, x, y in places:
            colour = hsv(0, 0.8, 0.9) if rng.flip(clash_share) else notes.style.colour
            style = replace(notes.style, height=notes.style.height * scale, colour=colour)
            if digit == lit and notes.layouts == ("keypad",):
                patch = skia.Rect.MakeXYWH(col + x, row + y, 0, 0).makeOutset(notes.pitch[0] / 2, style.height * 0.62)
                canvas.drawRect(patch, fill(ground))
            draw_centred(canvas, style, str(digit), col + x, row + y)
            shown.note((row, col), digit, col + x, row + y)
