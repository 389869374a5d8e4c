"""The kinds of board that the models learn from."""

from collections.abc import Callable
from pathlib import Path

from synth.board import Board, draw_board
from synth.capture import pick_cell_px
from synth.chance import Chance
from synth.content import Cell, Content, add_notes, drop_wall, random_content
from synth.look import Look, random_look


def drawn(rng: Chance, content: Content, look: Look) -> Board:
    if look.printed and not content.is_answer and content.entries and rng.flip(0.2):
        for cell in rng.sample(sorted(content.entries), min(len(content.entries), rng.randint(1, 4))):
            content.struck[cell] = content.entries.pop(cell)
    cell_px = pick_cell_px(rng, content, look) if content.size == 9 else 32
    return draw_board(rng, content, look, cell_px, toast=not look.printed and rng.flip(0.1))


def more_digits(rng: Chance, content: Content, share: float) -> dict[Cell, int]:
    empty = [cell for cell in content.cells() if cell not in content.givens and cell not in content.notes]
    return {cell: rng.randint(1, 9) for cell in rng.sample(empty, round(len(empty) * share))}


def ordinary_board(rng: Chance, held_out: bool, handwriting: Path, size: int = 9) -> Board:
    content = random_content(rng, size)
    # Without missing walls, the board model would learn to see a wall beside every sum.
    for _ in range(rng.randint(2, 7) if rng.flip(0.4) else 0):
        drop_wall(rng, content)
    return drawn(rng, content, random_look(rng, rng.flip(0.5 if content.labels else 0.72), held_out, handwriting))


def crowded_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    """A killer of small cages, far into play, so that digits and notes run into the sums."""
    content = random_content(rng, classics=0, variants=0.08, largest_cages=2.8)
    content.notes, content.is_answer = {}, False
    content.entries = more_digits(rng, content, rng.uniform(0.4, 1))
    if rng.flip(0.7):
        add_notes(rng, content)
    return drawn(rng, content, random_look(rng, rng.flip(0.72), held_out, handwriting))


def subtle_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    """The roles that are easiest to mistake: neat handwriting, and killers full of givens."""
    content = random_content(rng, classics=0.45, variants=0)
    look = random_look(rng, rng.flip(0.8), held_out, handwriting)
    look.neat_hand, content.is_answer = True, False
    digits = more_digits(rng, content, rng.log_uniform(0.05, 0.9))
    if look.printed:
        content.entries = digits
    elif content.labels:
        content.entries, content.givens = {}, content.givens | digits
    return drawn(rng, content, look)


def marked_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    content = random_content(rng, variants=0.8)
    return drawn(rng, content, random_look(rng, rng.flip(0.45), held_out, handwriting))


BOARD_KINDS: dict[Callable[[Chance, bool, Path], Board], float] = {
    ordinary_board: 0.33,
    crowded_board: 0.26,
    subtle_board: 0.16,
    marked_board: 0.25,
}
