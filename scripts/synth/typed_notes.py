"""Pencil marks as apps draw them."""

from dataclasses import replace

import skia

from .assets import pick_font
from .brush import draw_centred, fill, text_width
from .cages import label_box
from .chance import Chance, hsv, mix
from .content import Cell, Content
from .look import Look
from .shown import Shown

CORNER_SPOTS = [(0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)]
Place = tuple[int, float, float]
"""A digit and its centre in the cell."""


class TypedNotes:
    """One app's way with them."""

    def __init__(self, rng: Chance, look: Look, is_killer: bool) -> None:
        self.rng = rng
        height = min(rng.uniform(0.12, 0.29), max(0.11, look.givens.height * 0.58))
        self.style = replace(look.givens, height=height, colour=look.palette.any_ink(rng, 0.4, 0.6))
        if rng.flip(0.3):
            self.style = replace(self.style, font=pick_font(rng, look.held_out), slant=0.2 * rng.flip(0.15))
        self.layouts = rng.weighted(
            {("keypad",): 0.4, ("calculator",): 0.06, ("centre", "corners"): 0.3, ("rows",): 0.18, ("centre",): 0.06}
        )
        self.pitch = rng.uniform(max(0.17, height), 0.33)
        self.drop = rng.choice([0, 0.04, 0.07, 0.1]) if is_killer else 0
        self.spacing = text_width(self.style, "8") * rng.choice([rng.uniform(1.08, 1.3), rng.uniform(1.3, 2)])
        self.in_a_row = max(2, min(rng.randint(3, 5), int(0.85 / self.spacing)))
        self.rows_are_centred, self.gives_way = rng.flip(0.5), rng.weighted({"shifts": 0.7, "overlaps": 0.3})

    def on_a_pad(self, layout: str, digits: list[int], sum_box: skia.Rect | None) -> list[Place]:
        down_pitch = max(self.pitch - self.drop / 2, self.style.height * 1.05)
        down_pitch = min(down_pitch, 0.47 - self.drop - self.style.height / 2)
        spots = CORNER_SPOTS[1:] if sum_box and self.gives_way == "shifts" else CORNER_SPOTS
        places = []
        for digit, corner in zip(digits, spots, strict=False):
            across, down = corner if layout == "corners" else ((digit - 1) % 3, (digit - 1) // 3)
            down = 2 - down if layout == "calculator" else down
            places.append((digit, 0.5 + (across - 1) * self.pitch, 0.5 + self.drop + (down - 1) * down_pitch))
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
    canvas: skia.Canvas, rng: Chance, content: Content, look: Look, labels: dict[Cell, str], shown: Shown
) -> None:
    notes = TypedNotes(rng, look, bool(labels))
    clash_share = 0.15 if rng.flip(0.2) else 0
    lit, ground = rng.randint(1, 9) if rng.flip(0.15) else 0, mix(look.palette.paper, look.palette.accent(rng), 0.45)
    for (row, col), digits in content.notes.items():
        sum_box = label_box(look.sums, (0, 0), labels[row, col]) if (row, col) in labels else None
        places, scale = notes.arranged(digits, sum_box)
        for digit, x, y in places:
            colour = hsv(0, 0.8, 0.9) if rng.flip(clash_share) else notes.style.colour
            style = replace(notes.style, height=notes.style.height * scale, colour=colour)
            if digit == lit and notes.layouts == ("keypad",):
                patch = skia.Rect.MakeXYWH(col + x, row + y, 0, 0).makeOutset(notes.pitch / 2, style.height * 0.62)
                canvas.drawRect(patch, fill(ground))
            draw_centred(canvas, style, str(digit), col + x, row + y)
            shown.note((row, col), digit, col + x, row + y)
