"""Tiles with their targets, cut from generated pictures."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from synth.board import Board
from synth.chance import Chance
from synth.content import NO_CAGE, Cell
from synth.shown import Role

from . import tiles
from .boards import board_shares, ordinary_board
from .close_ups import close_up
from .views import locator_view

SHARD_BOARDS = 40
IGNORED = -100
NO_SUM, NUMBER, OTHER_MARK = 0, 1, 2
READ_SHARES = dict.fromkeys(Role, 1.0) | {Role.BLANK: 0.08, Role.GHOST: 0.5}
"""The reader skips cells in which the board model sees no ink, so the digit model meets only some of those."""
PRINT_AS_WRITING = 0.03
"""The share of typeset digits that the writing model meets, since print can pass for a neat hand."""


@dataclass
class Shot:
    """A board, its picture, and its nodes there."""

    board: Board
    picture: np.ndarray
    nodes: np.ndarray

    def cut(self, boxes: list[list[float]], side: int) -> np.ndarray:
        return tiles.cut_glyphs(self.picture, self.nodes, np.array(boxes), self.board.cell_px, side)

    def role(self, cell: Cell) -> Role:
        shown = self.board.shown
        return Role.OTHER if cell in shown.covered else shown.roles.get(cell, Role.BLANK)


Cut = tuple[np.ndarray, np.ndarray] | None
"""Tiles, and a target for each."""


def board_targets(board: Board) -> np.ndarray:
    """Channels as `models/README.md` lists them, but that one channel holds the number of quarter turns."""
    content, shown, targets = board.content, board.shown, np.zeros((16, 9, 9), np.float32)
    cage_of = content.cage_of
    targets[0, :, :8] = cage_of[:, 1:] != cage_of[:, :-1]
    targets[1, :8] = cage_of[1:] != cage_of[:-1]
    targets[2] = cage_of != NO_CAGE
    inked = [cell for cell, role in shown.roles.items() if role != Role.GHOST]
    flags = {3: board.labels, 4: inked, 7: shown.signs, 8: shown.covered, 12: shown.marks, 13: shown.regions}
    for channel, cells in flags.items():
        for row, col in cells:
            targets[channel, row, col] = 1
    if content.diagonals:
        targets[5], targets[6] = np.eye(9), np.eye(9)[::-1]
    targets[14] = bool(shown.signs or shown.marks or shown.regions)
    x, y, height = board.sum_slot()
    targets[9], targets[10], targets[11] = x, y, math.log(height / 0.2)
    return targets


def whole_board(_: Chance, shot: Shot) -> Cut:
    return tiles.cut_board(shot.picture, shot.nodes, shot.board.cell_px)[None], board_targets(shot.board)[None]


def sum_target(text: str | None) -> list[float]:
    if text is not None and text.isdigit() and len(text) < 3:
        return [NUMBER, int(text) // 10, int(text) % 10]
    return [NO_SUM if text is None else OTHER_MARK, IGNORED, IGNORED]


def sum_tiles(rng: Chance, shot: Shot) -> Cut:
    """They are off by as much as the board model may be. The targets end with the correction."""
    board, (x, y, height) = shot.board, shot.board.sum_slot()
    spread = 2.2 if rng.flip(0.2) else 1
    zoom, right, down = (rng.gauss(0, deviation * spread) for deviation in (0.1, height * 0.12, height * 0.1))
    side = height * tiles.SUM_TILE_HEIGHTS * math.exp(zoom)
    width, boxes, targets = side * rng.gauss(1, 0.04), [], []
    for row, col in board.content.cells() if board.labels else []:
        text = board.labels.get((row, col))
        share = 1 if text else 0.3 if (row, col) in board.content.notes else 0.03
        if rng.flip(share) and (row, col) not in board.shown.covered:
            boxes.append([col + x + right, row + y + down, width, side])
            targets.append([*sum_target(text), -right / side, -down / side, -zoom])
    return (shot.cut(boxes, tiles.SUM_SIDE), np.array(targets, np.float32)) if boxes else None


def cell_tiles(rng: Chance, shot: Shot) -> Cut:
    """A target is the digit from 0, its role, its offsets and ln(height / 0.5 cells), and whether caged and summed."""
    content, boxes, targets = shot.board.content, [], []
    digits = content.givens | content.entries
    for row, col in content.cells():
        role = shot.role((row, col))
        if not rng.flip(READ_SHARES[role]):
            continue
        is_digit = role in (Role.GIVEN, Role.TYPED, Role.WRITTEN)
        x, y, height = shot.board.shown.boxes[row, col] if is_digit else (0.5, 0.5, 0.5)
        digit, is_caged = digits[row, col] - 1 if is_digit else IGNORED, content.cage_of[row, col] != NO_CAGE
        has_sum = (row, col) in shot.board.labels
        boxes.append([col + 0.5, row + 0.5, tiles.DIGIT_SPAN, tiles.DIGIT_SPAN])
        targets.append([digit, role, x - 0.5, y - 0.5, math.log(height / 0.5), is_caged, has_sum])
    return (shot.cut(boxes, tiles.DIGIT_SIDE), np.array(targets, np.float32)) if boxes else None


def writing_tiles(rng: Chance, shot: Shot) -> Cut:
    """Each is framed on a box that is a little off, as the digit model's is. A target is the digit and its role."""
    boxes, targets, content = [], [], shot.board.content
    shares = {Role.WRITTEN: 1, Role.GIVEN: PRINT_AS_WRITING, Role.TYPED: PRINT_AS_WRITING}
    for (row, col), digit in (content.givens | content.entries).items():
        if rng.flip(shares.get(shot.role((row, col)), 0)):
            x, y, height = shot.board.shown.boxes[row, col]
            right, down, zoom = rng.arrays.normal(0, (0.022, 0.022, 0.05)) * (2.5 if rng.flip(0.1) else 1)
            span = tiles.DIGIT_SPAN * height / tiles.USUAL_HEIGHT * math.exp(zoom)
            boxes.append([col + x + right, row + y + down, span, span])
            targets.append([digit - 1, shot.role((row, col))])
    return (shot.cut(boxes, tiles.DIGIT_SIDE), np.array(targets, np.float32)) if boxes else None


def marks_tiles(rng: Chance, shot: Shot) -> Cut:
    """A target is where the cell's sum stands, if it has one, and then for each digit its centre, or IGNORED."""
    board, boxes, targets = shot.board, [], []
    slot = np.array(board.sum_slot()) + rng.arrays.normal(0, (0.015, 0.015, 0.012))
    for row, col in board.content.cells() if board.shown.notes else []:
        if not rng.flip({Role.NOTES: 1, Role.BLANK: 0.04}.get(shot.role((row, col)), 0)):
            continue
        centres = np.full((9, 2), float(IGNORED))
        for digit, x, y in board.shown.notes.get((row, col), []):
            centres[digit - 1] = x - col, y - row
        boxes.append([col + 0.5, row + 0.5, 1, 1])
        targets.append([*(slot * ((row, col) in board.labels)), *centres.flat])
    return (shot.cut(boxes, tiles.MARKS_SIDE), np.array(targets, np.float32)) if boxes else None


CUTTERS: dict[str, Callable[[Chance, Shot], Cut]] = {
    "boards": whole_board,
    "sums": sum_tiles,
    "cells": cell_tiles,
    "writing": writing_tiles,
    "marks": marks_tiles,
}


@dataclass
class Samples:
    tiles: np.ndarray
    targets: np.ndarray
    boards: np.ndarray
    """Which board each is from, in rising order."""

    @staticmethod
    def of(cuts: list[tuple[np.ndarray, np.ndarray]]) -> "Samples":
        pixels, targets = zip(*cuts, strict=True)
        boards = np.repeat(np.arange(len(cuts)), [len(part) for part in pixels])
        return Samples(np.concatenate(pixels), np.concatenate(targets), boards)


Shard = dict[str, Samples]
"""By their kind."""


def make_shard(seed: int, held_out: bool, handwriting: Path, kinds: Collection[str]) -> Shard:
    """Drawing is the dearer half of the work, so each board gives samples of all these kinds."""
    rng, cuts, shares = Chance(seed), defaultdict(list), board_shares(kinds)
    recent: list[Board] = []
    for number in range(SHARD_BOARDS):
        board = rng.weighted(shares)(rng, held_out, handwriting)
        shot = Shot(board, *close_up(rng, board))
        for kind, cutter in CUTTERS.items():
            if kind in kinds and (cut := cutter(rng, shot)):
                cuts[kind].append(cut)
        recent = [board, *recent[:4]]
        if number % 2 and "views" in kinds:
            if rng.flip(0.05):
                recent[0] = ordinary_board(rng, held_out, handwriting, rng.choice([4, 6, 6, 8, 12, 16]))
            pixels, targets = locator_view(rng, recent)
            cuts["views"].append((pixels[None], targets[None]))
    return {kind: Samples.of(parts) for kind, parts in cuts.items()}
