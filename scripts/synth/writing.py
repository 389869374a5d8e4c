"""What a pen or pencil leaves on a grid: entries, notes, rubbings, corrections and stray strokes."""

import numpy as np
import skia

from .brush import fill
from .cages import draw_labels, label_box
from .chance import Chance
from .content import Cell, Content
from .handwriting import Hand
from .look import Look
from .shown import Role, Shown


class NoteStyle:
    """Where one player writes notes, and how large."""

    def __init__(self, rng: Chance, hand: Hand, look: Look, labels: dict[Cell, str]) -> None:
        self.rng, self.hand, self.look, self.labels = rng, hand, look, labels
        self.height = min(rng.log_uniform(0.13, 0.32 if labels else 0.52), hand.height * 0.75)
        self.level = rng.weighted({"top": 0.52, "middle": 0.1, "bottom": 0.14, "keypad": 0.1, "anywhere": 0.14})
        self.alignment = rng.weighted({0.0: 0.55, 0.5: 0.25, 1.0: 0.2})
        self.gap, self.struck_share = rng.log_uniform(0.01, 0.1), rng.choice([0, 0.08, 0.3])

    def places(self, cell: Cell, digits: list[int], height: float, level: str) -> list[tuple[int, float, float]]:
        """As many of the digits as there is room for, each with its centre."""
        rng, (row, col) = self.rng, cell
        if level == "keypad":
            shown = [digit for digit in digits[:5] if digit != 1 or cell not in self.labels]
            return [
                (digit, col + 0.22 + (digit - 1) % 3 * 0.29, row + 0.22 + (digit - 1) // 3 * 0.29) for digit in shown
            ]
        left = col + 0.07
        if cell in self.labels and level == "top" and self.look.sums.corner == "top left":
            left = label_box(self.look.sums, cell, self.labels[cell]).right() + self.gap * rng.uniform(0.5, 1.5)
        pitch, room = height * rng.uniform(0.62, 0.85), col + 0.95 - left
        digits = digits[: max(2, int(room / pitch))]
        pitch = min(pitch, max(room / len(digits), height * 0.55))
        alignment = rng.random() if self.level == "anywhere" else self.alignment
        x = left + max(0, room - pitch * len(digits)) * alignment + rng.gauss(pitch / 2, 0.02)
        y = rng.gauss(row + {"top": 0.08 + height / 2, "middle": 0.5, "bottom": 0.92 - height / 2}[level], 0.03)
        return [(digit, x + order * pitch, rng.gauss(y, 0.012)) for order, digit in enumerate(digits)]

    def write(
        self, canvas: skia.Canvas, cell: Cell, digits: list[int], shown: Shown | None, opacity: float = 1
    ) -> None:
        """Notes that stand are added to `shown`."""
        rng, levels = self.rng, [self.level]
        if self.level == "anywhere":
            levels = rng.sample(["top", "middle", "bottom"], rng.randint(1, 3) if shown and self.height < 0.25 else 1)
        height = min(self.height * rng.uniform(0.85, 1.12), 0.23 if self.level == "keypad" else 1)
        # A lone note is small, or nobody could tell it from an entry.
        if len(digits) == 1:
            height = min(height, self.hand.height * (0.4 if "middle" in levels else 0.58))
        for level in levels:
            is_struck = rng.flip(self.struck_share)
            for digit, x, y in self.places(cell, digits, height, level):
                self.hand.write(canvas, digit, x, y, height, opacity)
                if is_struck and opacity == 1 and rng.flip(0.5):
                    self.hand.strike(canvas, x, y, height * 0.45, rng.randint(1, 3))
                elif shown:
                    shown.note(cell, digit, x, y)
            digits = rng.sample(range(1, 10), rng.randint(2, 4))


def draw_smudge(canvas: skia.Canvas, rng: Chance, look: Look, cell: Cell) -> None:
    dirt = fill(look.palette.ink, rng.log_uniform(0.04, 0.25))
    dirt.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, rng.uniform(0.01, 0.09)))
    left, top = cell[1] + rng.uniform(0, 0.7), cell[0] + rng.uniform(0, 0.7)
    canvas.drawOval(skia.Rect.MakeXYWH(left, top, rng.uniform(0.03, 0.6), rng.log_uniform(0.03, 0.4)), dirt)


def draw_rubbings(canvas: skia.Canvas, rng: Chance, content: Content, notes: NoteStyle, shown: Shown) -> None:
    """Dirt, and the ghosts of digits and notes that were rubbed out, some under what replaced them."""
    hand, strongest = notes.hand, rng.uniform(0.1, 0.25)
    open_cells = [cell for cell in content.cells() if cell not in content.givens]
    for row, col in rng.sample(open_cells, min(len(open_cells), round(rng.log_uniform(2, 35)))):
        if rng.flip(0.4):
            draw_smudge(canvas, rng, notes.look, (row, col))
        opacity = rng.uniform(0.06, strongest) * (1 if hand.tool == "pencil" else 0.6)
        if rng.flip(0.45):
            notes.write(canvas, (row, col), rng.sample(range(1, 10), rng.randint(1, 3)), None, opacity)
        else:
            x, y = rng.gauss(col + 0.5, 0.07), rng.gauss(row + 0.52, 0.06)
            hand.write(canvas, rng.randint(1, 9), x, y, hand.height, opacity)
        shown.roles.setdefault((row, col), Role.GHOST)


def draw_leftovers(canvas: skia.Canvas, rng: Chance, cell: Cell, notes: NoteStyle, kind: str) -> None:
    """What a player wrote in a cell before its digit, and did not rub out."""
    hand, (row, col) = notes.hand, cell
    if kind == "notes":
        notes.write(canvas, cell, rng.sample(range(1, 10), rng.randint(1, 3)), None, rng.choice([1, 1, 0.6]))
        return
    for _ in range(rng.randint(1, 3)):
        x, y = col + rng.gauss(rng.choice([0.17, 0.83]), 0.03), row + rng.gauss(rng.choice([0.18, 0.5, 0.82]), 0.04)
        if kind == "dots":
            hand.dot(canvas, x, y)
        else:
            hand.write(canvas, rng.randint(1, 9), x, y, min(notes.height, hand.height * 0.45))


def draw_corrected(canvas: skia.Canvas, rng: Chance, hand: Hand, digit: int, x: float, y: float, height: float) -> None:
    """A digit that replaces another: beside it once that is struck out, or over it until it stands out."""
    if rng.flip(0.35):
        side = rng.choice([-0.2, -0.2, 0.2])
        hand.write(canvas, rng.randint(1, 9), x + side, y, height * 0.85)
        hand.strike(canvas, x + side, y, height * 0.27, rng.choice([2, 6, 9]))
        hand.write(canvas, digit, x - side * 1.2, y + rng.gauss(0, 0.06), min(height, 0.55) * rng.uniform(0.75, 1))
        return
    hand.write(canvas, rng.randint(1, 9), rng.gauss(x, 0.04), y, height * 0.9, rng.uniform(0.25, 0.9))
    width = hand.width
    hand.width *= rng.uniform(1.2, 1.9)
    for _ in range(rng.randint(1, 2)):
        hand.write(canvas, digit, x, y, height)
    hand.width = width


def draw_entries(canvas: skia.Canvas, rng: Chance, content: Content, notes: NoteStyle, shown: Shown) -> None:
    hand, entries = notes.hand, list((content.entries | content.struck).items())
    leftovers = rng.weighted({"notes": 0.45 * (notes.height < 0.3), "corners": 0.35, "dots": 0.2})
    leftover_share = rng.uniform(0.05, 0.7) if rng.flip(0.4) else 0
    corrected_share = rng.uniform(0.02, 0.15) if rng.flip(0.3) else 0
    ringed_share = rng.uniform(0.05, 0.3) if hand.height < 0.6 and rng.flip(0.1) else 0
    new_pen_at = rng.randrange(len(entries) + 1) if rng.flip(0.12) else -1
    across, down = rng.gauss(0.52, 0.04), rng.gauss(0.53, 0.04)
    rng.shuffle(entries)
    for order, (cell, digit) in enumerate(entries):
        if order == new_pen_at:
            hand.take_up(rng.choice(["pencil", "ballpoint"]))
        x, y = rng.gauss(cell[1] + across, 0.06 * hand.scrawl), rng.gauss(cell[0] + down, 0.05 * hand.scrawl)
        height = min(1.1, max(0.28, hand.height * rng.gauss(1, 0.09 * hand.scrawl)))
        if rng.flip(leftover_share):
            draw_leftovers(canvas, rng, cell, notes, leftovers)
        if rng.flip(corrected_share):
            draw_corrected(canvas, rng, hand, digit, x, y, height)
        else:
            hand.write(canvas, digit, x, y, height)
        if rng.flip(ringed_share):
            hand.ring(canvas, x, y, height * 0.68)
        shown.digit(cell, Role.WRITTEN, x - cell[1], y - cell[0], height)
        if cell in content.struck:
            hand.strike(canvas, x, y, height * 0.5, rng.choice([2, 2, 5, 7, 9]))
            shown.roles[cell] = Role.OTHER


def draw_written_sums(canvas: skia.Canvas, rng: Chance, look: Look, labels: dict[Cell, str]) -> None:
    """The sums of a puzzle that was drawn by hand. Other clues stay in type, as no writer gave us their signs."""
    hand = Hand(rng, look)
    hand.take_up("ballpoint", look.sums.type.colour)
    hand.width = look.sums.type.height * rng.uniform(0.07, 0.15)
    draw_labels(canvas, {cell: text for cell, text in labels.items() if not text.isdigit()}, look.sums)
    pitch = rng.uniform(0.55, 0.85) * hand.breadth
    for cell, text in labels.items():
        box, height = label_box(look.sums, cell, text), look.sums.type.height * rng.gauss(1, 0.06)
        x, y = rng.gauss(box.centerX(), 0.018), rng.gauss(box.centerY(), 0.018)
        for order, digit in enumerate(text * text.isdigit()):
            hand.write(canvas, int(digit), x + (order - (len(text) - 1) / 2) * pitch * height, y, height)


def mark_sums(canvas: skia.Canvas, rng: Chance, hand: Hand, look: Look, labels: dict[Cell, str]) -> None:
    """Players tick, strike or ring the sums that they have finished with."""
    share, kind = rng.log_uniform(0.05, 0.6), rng.choice(["strike", "strike", "ring", "tick", "stray"])
    for cell, text in labels.items():
        box = label_box(look.sums, cell, text)
        if not rng.flip(share):
            continue
        if kind == "strike":
            hand.strike(canvas, rng.gauss(box.centerX(), 0.03), box.centerY(), box.height() * 0.7, 1)
        elif kind == "tick":
            hand.tick(canvas, box.right() + rng.uniform(0.1, 0.4), box.centerY(), rng.uniform(0.08, 0.16))
        elif kind == "ring":
            hand.ring(canvas, box.centerX(), box.centerY(), max(box.width(), box.height()) * rng.uniform(0.7, 0.95))
        else:
            hand.line(canvas, rng.arrays.normal((box.centerX(), box.centerY()), 0.2, (3, 2)))


def draw_jottings(canvas: skia.Canvas, rng: Chance, size: int, hand: Hand) -> None:
    """Arithmetic in the margins. The totals of rows and columns stand just where another variant's clues would."""
    height, spread = rng.uniform(0.25, 0.55), rng.choice([0.06, 0.06, 0.3])
    pitch, margins = height * rng.uniform(0.55, 0.85) * hand.breadth, rng.choice([[-1], [1], [1], [-1, 1]])
    for _ in range(rng.randint(2, 12)):
        out = size / 2 + rng.choice(margins) * (size / 2 + rng.gauss(0.48, spread / 2 + 0.03))
        x, y = rng.sample([rng.gauss(rng.randrange(size) + 0.5, spread), out], 2)
        digits = [rng.randint(1, 4), rng.randint(1, 9)] if rng.flip(0.7) else [rng.randint(1, 9)]
        for order, digit in enumerate(digits):
            hand.write(canvas, digit, x + (order - (len(digits) - 1) / 2) * pitch, y, height)


def draw_strays(canvas: skia.Canvas, rng: Chance, content: Content, hand: Hand) -> None:
    for _ in range(rng.randint(1, 4) if rng.flip(0.25) else 0):
        hand.scribble(canvas, rng.uniform(-1, 10), rng.uniform(-1, 10), rng.log_uniform(0.15, 2))
    if rng.flip(0.08):
        for row, col in rng.sample(content.cells(), rng.randint(1, 5)):
            hand.ring(canvas, col + 0.5, row + 0.5, rng.uniform(0.36, 0.5))
    if rng.flip(0.06):
        for _ in range(rng.randint(3, 30)):
            hand.dot(canvas, rng.uniform(0, 9), rng.uniform(0, 9))
    if not content.clued_sides and rng.flip(0.3 if content.labels and content.entries else 0.12):
        draw_jottings(canvas, rng, content.size, hand)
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
        notes.write(canvas, cell, digits if rng.flip(0.5) else rng.sample(range(1, 10), 2), shown)
    if is_played and rng.flip(0.25):
        mark_sums(canvas, rng, hand, look, labels)
    draw_strays(canvas, rng, content, hand)
