"""The kinds of board that the models learn from."""

from collections.abc import Callable, Collection
from pathlib import Path

from synth.board import Board, draw_board
from synth.capture import pick_cell_px
from synth.chance import Chance
from synth.content import Cell, Content, add_notes, drop_wall, random_content
from synth.look import Look, hand_drawn_look, random_look

LOOK_ALIKES = {"odd and even": 0.6, "skyscrapers": 0.25, "joined shapes": 0.15}
"""Variants whose marks resemble a highlight, the text beside a grid, or a player's pen."""


def drawn(rng: Chance, content: Content, look: Look, least_px: int = 0) -> Board:
    if look.printed and not content.is_answer and content.entries and rng.flip(0.2):
        for cell in rng.sample(sorted(content.entries), min(len(content.entries), rng.randint(1, 4))):
            content.struck[cell] = content.entries.pop(cell)
    cell_px = max(pick_cell_px(rng, content, look), least_px) if content.size == 9 else 32
    return draw_board(rng, content, look, cell_px, toast=not look.printed and rng.flip(0.08))


def more_digits(rng: Chance, content: Content, share: float) -> dict[Cell, int]:
    empty = [cell for cell in content.cells() if cell not in content.givens and cell not in content.notes]
    return {cell: rng.randint(1, 9) for cell in rng.sample(empty, round(len(empty) * share))}


def ordinary_board(rng: Chance, held_out: bool, handwriting: Path, size: int = 9) -> Board:
    content = random_content(rng, size)
    # Without missing walls, the board model would learn to see a wall beside every sum.
    for _ in range(rng.randint(2, 7) if rng.flip(0.4) else 0):
        drop_wall(rng, content)
    return drawn(rng, content, random_look(rng, rng.flip(0.5 if content.labels else 0.72), held_out, handwriting))


def written_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    """A page far into play, so that digits and notes run into the sums and the lines."""
    content = random_content(rng, classics=0.4, variants=0, largest_cages=3.4)
    if content.labels and rng.flip(0.7):
        content.givens = {}
    content.notes, content.is_answer = {}, False
    content.entries = more_digits(rng, content, rng.triangular(0.2, 1, 1))
    if rng.flip(0.6):
        add_notes(rng, content)
    look = random_look(rng, True, held_out, handwriting)
    look.neat_hand = rng.flip(0.2)
    if look.outline and rng.flip(0.7):
        look.tint = None
    return drawn(rng, content, look, rng.randint(28, 48))


def app_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    """A game on a screen, with its pencil marks."""
    content = random_content(rng, classics=0.42, variants=0)
    content.notes, content.is_answer = {}, False
    content.entries = more_digits(rng, content, rng.log_uniform(0.02, 0.8) * rng.flip(0.8))
    if rng.flip(0.8):
        add_notes(rng, content, 0.15)
    look = random_look(rng, False, held_out, handwriting)
    # Shading may be all that tells a given from an entry, which takes many boards to learn.
    if look.tint is None and rng.flip(0.25):
        look.givens_ground = "cell"
    if content.entries and rng.flip(0.4):
        look.last_entry = rng.choice(sorted(content.entries))
    return drawn(rng, content, look, rng.randint(34, 64))


def noted_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    """Little but pencil marks."""
    content = random_content(rng, classics=0.35, variants=0)
    content.givens, content.entries, content.is_answer = {}, {}, False
    add_notes(rng, content, 0.7)
    return drawn(rng, content, random_look(rng, rng.flip(0.15), held_out, handwriting), rng.randint(32, 80))


def printed_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    """Full of givens, with at most a few neat digits among them: the roles that are easiest to mistake."""
    content = random_content(rng, classics=0.55, variants=0)
    look = random_look(rng, rng.flip(0.75), held_out, handwriting)
    look.neat_hand, content.is_answer, content.entries = True, False, {}
    if content.labels:
        content.givens |= more_digits(rng, content, rng.log_uniform(0.05, 0.6))
    if look.printed and rng.flip(0.5):
        content.entries = more_digits(rng, content, rng.log_uniform(0.02, 0.4))
    return drawn(rng, content, look)


def hand_drawn_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    content = random_content(rng, classics=0.1, variants=0, largest_cages=3.4)
    content.is_answer = False
    content.entries, content.givens = content.entries | content.givens, {}
    return drawn(rng, content, hand_drawn_look(rng, held_out, handwriting))


def marked_board(rng: Chance, held_out: bool, handwriting: Path) -> Board:
    content = random_content(rng, variants=0.8)
    if content.variant and rng.flip(0.35):
        content.variant = rng.weighted(LOOK_ALIKES)
    return drawn(rng, content, random_look(rng, rng.flip(0.45), held_out, handwriting))


BoardKind = Callable[[Chance, bool, Path], Board]
Mix = dict[BoardKind, float]
FOR_GRIDS: Mix = {
    ordinary_board: 0.3, written_board: 0.13, app_board: 0.13, noted_board: 0.02, printed_board: 0.05,
    hand_drawn_board: 0.04, marked_board: 0.33,
}  # fmt: skip
FOR_GLYPHS: Mix = {
    ordinary_board: 0.13, written_board: 0.22, app_board: 0.3, noted_board: 0.05, printed_board: 0.16,
    hand_drawn_board: 0.04, marked_board: 0.1,
}  # fmt: skip
FOR_WRITING: Mix = {ordinary_board: 0.08, written_board: 0.8, printed_board: 0.06, hand_drawn_board: 0.06}
MIXES = {
    "views": FOR_GRIDS, "boards": FOR_GRIDS, "sums": FOR_GLYPHS, "cells": FOR_GLYPHS, "marks": FOR_GLYPHS,
    "writing": FOR_WRITING,
}  # fmt: skip
"""By the kind of sample that is wanted."""


def board_shares(samples: Collection[str]) -> Mix:
    """The mix that suits all these kinds of sample."""
    return {kind: sum(MIXES[name].get(kind, 0) for name in sorted(samples)) for kind in FOR_GRIDS}
