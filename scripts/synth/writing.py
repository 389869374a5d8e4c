"""What a pen or pencil leaves on a grid: entries, notes, rubbings, corrections and stray strokes."""

import numpy as np
import skia

from .brush import fill
from .cages import label_box
from .chance import Chance
from .content import Cell, Content
from .handwriting import Hand
from .look import Look
from .shown import Role, Shown


class NoteStyle:
    """Where one player writes notes, and how large."""

    def __init__(self, rng: Chance, hand: Hand, look: Look, labels: dict[Cell, str]) -> None:
        self.rng, self.hand, self.look, self.labels = rng, hand, look, labels
        self.height = min(rng.log_uniform(0.14, 0.36 if labels else 0.52), hand.height * 0.75)
        self.level = rng.weighted({"top": 0.55, "middle": 0.13, "bottom": 0.2, "keypad": 0.12})
        self.alignment = rng.weighted({0.0: 0.55, 0.5: 0.3, 1.0: 0.15})

    def write(self, canvas: skia.Canvas, cell: Cell, digits: list[int], opacity: float = 1) -> None:
        rng, (row, col) = self.rng, cell
        if self.level == "keypad":
            for digit in digits[:5]:
                x, y = col + 0.22 + (digit - 1) % 3 * 0.29, row + 0.22 + (digit - 1) // 3 * 0.29
                if digit != 1 or cell not in self.labels:
                    self.hand.write(canvas, digit, x, y, min(self.height, 0.23), opacity)
            return
        height = self.height * rng.uniform(0.85, 1.12)
        # A lone note is small, or nobody could tell it from an entry.
        if len(digits) == 1:
            height = min(height, self.hand.height * (0.4 if self.level == "middle" else 0.58))
        left = col + 0.07
        if cell in self.labels and self.level == "top" and self.look.sums.corner == "top left":
            left = label_box(self.look.sums, cell, self.labels[cell]).right() + rng.uniform(0.02, 0.1)
        pitch, room = height * rng.uniform(0.62, 0.85), col + 0.95 - left
        digits = digits[: max(2, int(room / pitch))]
        pitch = min(pitch, max(room / len(digits), height * 0.55))
        x = left + max(0, room - pitch * len(digits)) * self.alignment + rng.gauss(pitch / 2, 0.025)
        y = (
            row
            + {"top": 0.08 + height / 2, "middle": 0.5, "bottom": 0.92 - height / 2}[self.level]
            + rng.gauss(0, 0.03)
        )
        for order, digit in enumerate(digits):
            self.hand.write(canvas, digit, x + order * pitch, rng.gauss(y, 0.012), height, opacity)
        if opacity == 1 and rng.flip(0.08):
            self.hand.strike(canvas, x + rng.randrange(len(digits)) * pitch, y, height * 0.45, rng.randint(1, 3))


def draw_smudge(canvas: skia.Canvas, rng: Chance, look: Look, cell: Cell) -> None:
    dirt = fill(look.palette.ink, rng.log_uniform(0.04, 0.25))
    dirt.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, rng.uniform(0.01, 0.09)))
    left, top = cell[1] + rng.uniform(0, 0.7), cell[0] + rng.uniform(0, 0.7)
    canvas.drawOval(skia.Rect.MakeXYWH(left, top, rng.uniform(0.03, 0.6), rng.log_uniform(0.03, 0.4)), dirt)


def draw_rubbings(canvas: skia.Canvas, rng: Chance, content: Content, notes: NoteStyle, shown: Shown) -> None:
    """Dirt, and the ghosts of digits and notes that were rubbed out, some under what replaced them."""
    hand, strongest = notes.hand, rng.uniform(0.12, 0.3)
    open_cells = [cell for cell in content.cells() if cell not in content.givens]
    for row, col in rng.sample(open_cells, min(len(open_cells), round(rng.log_uniform(2, 35)))):
        if rng.flip(0.4):
            draw_smudge(canvas, rng, notes.look, (row, col))
        opacity = rng.uniform(0.06, strongest) * (1 if hand.tool == "pencil" else 0.6)
        if rng.flip(0.45):
            notes.write(canvas, (row, col), rng.sample(range(1, 10), rng.randint(1, 3)), opacity)
        else:
            x, y = rng.gauss(col + 0.5, 0.07), rng.gauss(row + 0.52, 0.06)
            hand.write(canvas, rng.randint(1, 9), x, y, hand.height, opacity)
        shown.roles.setdefault((row, col), Role.GHOST)


def draw_entries(canvas: skia.Canvas, rng: Chance, content: Content, notes: NoteStyle, shown: Shown) -> None:
    hand = notes.hand
    kept_notes = rng.uniform(0.05, 0.5) if notes.height < 0.27 and rng.flip(0.4) else 0
    overwritten = rng.uniform(0.02, 0.12) if rng.flip(0.25) else 0
    across, down = rng.gauss(0.52, 0.025), rng.gauss(0.53, 0.025)
    for (row, col), digit in (content.entries | content.struck).items():
        x, y = rng.gauss(across, 0.055 * hand.scrawl), rng.gauss(down, 0.045 * hand.scrawl)
        height = min(0.92, hand.height * rng.gauss(1, 0.08 * hand.scrawl))
        if rng.flip(kept_notes):
            notes.write(canvas, (row, col), rng.sample(range(1, 10), rng.randint(1, 3)))
        if rng.flip(overwritten):
            # The new digit is gone over twice, so that it stands out from the old one.
            hand.write(canvas, rng.randint(1, 9), col + x, row + y, height * 0.9, rng.uniform(0.35, 0.7))
            hand.width *= 1.5
            hand.write(canvas, digit, col + x, row + y, height)
            hand.width /= 1.5
        else:
            hand.write(canvas, digit, col + x, row + y, height)
        shown.digit((row, col), Role.WRITTEN, x, y, height)
        if (row, col) in content.struck:
            hand.strike(canvas, col + x, row + y, height * 0.5, rng.choice([2, 2, 5, 7, 9]))
            shown.roles[row, col] = Role.OTHER


def mark_sums(canvas: skia.Canvas, rng: Chance, hand: Hand, look: Look, labels: dict[Cell, str]) -> None:
    """Players tick, strike or ring the sums that they have finished with."""
    share, kind = rng.log_uniform(0.05, 0.6), rng.choice(["strike", "strike", "ring", "stray"])
    for cell, text in labels.items():
        box = label_box(look.sums, cell, text)
        if not rng.flip(share):
            continue
        if kind == "strike":
            hand.strike(canvas, rng.gauss(box.centerX(), 0.03), box.centerY(), box.height() * 0.7, 1)
        elif kind == "ring":
            hand.ring(canvas, box.centerX(), box.centerY(), max(box.width(), box.height()) * rng.uniform(0.7, 0.95))
        else:
            hand.line(canvas, rng.arrays.normal((box.centerX(), box.centerY()), 0.2, (3, 2)))


def draw_strays(canvas: skia.Canvas, rng: Chance, content: Content, hand: Hand) -> None:
    for _ in range(rng.randint(1, 4) if rng.flip(0.25) else 0):
        hand.scribble(canvas, rng.uniform(-1, 10), rng.uniform(-1, 10), rng.log_uniform(0.15, 2))
    if rng.flip(0.08):
        for row, col in rng.sample(content.cells(), rng.randint(1, 5)):
            hand.ring(canvas, col + 0.5, row + 0.5, rng.uniform(0.36, 0.5))
    if rng.flip(0.15):
        # Arithmetic in the margin.
        for _ in range(rng.randint(2, 9)):
            x, y = rng.sample([rng.uniform(0, content.size), rng.choice([-0.45, content.size + 0.45])], 2)
            hand.write(canvas, rng.randint(1, 9), x, y, rng.uniform(0.25, 0.5))
    if rng.flip(0.02):
        for rising in (0, 1):
            steps = np.linspace(rng.uniform(0, 1.5), content.size - rng.uniform(0, 1.5), 4)
            points = np.column_stack([steps, steps[::-1] if rising else steps])
            hand.line(canvas, points + rng.arrays.normal(0, 0.3, points.shape))


def draw_writing(
    canvas: skia.Canvas, rng: Chance, content: Content, look: Look, labels: dict[Cell, str], shown: Shown
) -> None:
    if content.is_answer:
        shown.roles = {cell: role for cell, role in shown.roles.items() if role != Role.NOTES}
        return
    hand = Hand(rng, look)
    notes = NoteStyle(rng, hand, look, labels)
    is_played = bool(content.entries or content.notes)
    if rng.flip(0.55 if is_played and hand.tool == "pencil" else 0.1):
        draw_rubbings(canvas, rng, content, notes, shown)
    draw_entries(canvas, rng, content, notes, shown)
    for cell, digits in content.notes.items():
        notes.write(canvas, cell, digits if rng.flip(0.5) else rng.sample(range(1, 10), 2))
    if is_played and rng.flip(0.25):
        mark_sums(canvas, rng, hand, look, labels)
    draw_strays(canvas, rng, content, hand)
