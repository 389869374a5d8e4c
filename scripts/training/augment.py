"""Random changes to a batch, in place, so that a sample which is met again is never quite the same."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor

from .nets import TURN
from .samples import IGNORED
from .tiles import DIGIT_SPAN


@dataclass
class Batch:
    tiles: np.ndarray
    levels: np.ndarray
    targets: Tensor
    boards: np.ndarray
    """Which board each sample is from."""

    def by_board(self, values: np.ndarray) -> np.ndarray:
        """One row of `values` for each sample, and the same for those of one board, which must stay alike."""
        return np.asarray(values[np.unique(self.boards, return_inverse=True)[1]])


def warp(tile: np.ndarray, turn: np.ndarray, shift: np.ndarray) -> None:
    """About its centre, and then by a share of its side."""
    side = len(tile)
    middle = np.full(2, (side - 1) / 2)
    matrix = np.column_stack([turn, middle - turn @ middle + shift * side])
    tile[:] = cv2.warpAffine(tile, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)


def recolour(rng: np.random.Generator, batch: Batch) -> None:
    count, levels = len(batch.tiles), batch.levels
    swapped, order = np.flatnonzero(batch.by_board(rng.random(count)) < 0.2), rng.permutation(3)
    if len(swapped):
        rows = batch.tiles[swapped].reshape(-1, batch.tiles.shape[2], 3)
        batch.tiles[swapped] = cv2.transform(rows, np.eye(3)[order]).reshape(-1, *batch.tiles.shape[1:])
        levels[swapped, :3] = levels[swapped][:, order]
    levels[:, 3] *= np.exp(rng.normal(0, 0.15, count))
    # The guess at the ink's polarity is sometimes wrong, as for a light patch on a dark board.
    levels[:, 3] *= np.where(rng.random(count) < 0.02, -1, 1)
    levels[:, :3] += rng.normal(0, 0.1, (count, 3)) / np.abs(levels[:, 3:])


def nudge_sums(rng: np.random.Generator, batch: Batch) -> None:
    count = len(batch.tiles)
    moves = batch.by_board(rng.normal(0, (0.025, 0.025, 0.05), (count, 3)))
    for row in np.flatnonzero(batch.by_board(rng.random(count)) < 0.5):
        batch.targets[row, 3:] += torch.from_numpy(moves[row]).float()
        warp(batch.tiles[row], np.eye(2) * math.exp(moves[row, 2]), moves[row, :2])


def slant_digits(rng: np.random.Generator, batch: Batch) -> None:
    count = len(batch.tiles)
    turns = np.eye(2) + batch.by_board(rng.normal(0, [[0.045, 0.04], [0.03, 0.035]], (count, 2, 2)))
    shifts = batch.by_board(rng.normal(0, 0.02, (count, 2))) + rng.normal(0, 0.008, (count, 2))
    is_moved = batch.by_board(rng.random(count)) < 0.7
    moves = np.column_stack([shifts * DIGIT_SPAN, np.log(turns[:, 1, 1])])
    batch.targets[:, 2:5] += torch.from_numpy(moves * is_moved[:, None]).float()
    for row in np.flatnonzero(is_moved):
        warp(batch.tiles[row], turns[row], shifts[row])


def nudge_marks(rng: np.random.Generator, batch: Batch) -> None:
    targets = batch.targets.numpy()
    for tile, target in zip(batch.tiles[::2], targets[::2], strict=True):
        zoom, shift = rng.normal(1, 0.03, 2), rng.normal(0, 0.015, 2)
        warp(tile, np.diag(zoom), shift)
        for centres in (target[:2].reshape(1, 2), target[3:].reshape(9, 2)):
            centres[:] = np.where(centres == IGNORED, IGNORED, (centres - 0.5) * zoom + 0.5 + shift)


def turn_some(rng: np.random.Generator, batch: Batch, share: float, turn_targets: Callable[[Tensor], Tensor]) -> None:
    for row in np.flatnonzero(rng.random(len(batch.tiles)) < share):
        for _ in range(rng.integers(1, 4)):
            batch.tiles[row] = cv2.rotate(batch.tiles[row], cv2.ROTATE_90_COUNTERCLOCKWISE)
            batch.targets[row] = turn_targets(batch.targets[row][None])[0]


def turn_views(rng: np.random.Generator, batch: Batch) -> None:
    turn_some(rng, batch, 0.75, turn_locator_targets)


def turn_boards(rng: np.random.Generator, batch: Batch) -> None:
    turn_some(rng, batch, 0.25, turn_board_targets)


def turn_locator_targets(target: Tensor) -> Tensor:
    """A quarter turn anticlockwise."""
    turned = torch.rot90(target, 1, (2, 3))[:, [0, 1, 3, 2, 4, 5, 6]]
    turned[:, 3] *= -1
    return turned


def turn_board_targets(target: Tensor) -> Tensor:
    """A quarter turn anticlockwise: right walls become top walls, and bottom walls right ones."""
    turned = torch.rot90(target, 1, (2, 3))[:, [1, 0, 2, 3, 4, 6, 5, *range(7, TURN + 1)]]
    turned[:, 1] = turned[:, 1].roll(-1, 1)
    turned[:, TURN] += 1
    return turned
