"""Batches for each model, from the shards on disk."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from synth.shown import Role

from . import nets
from .tiles import BOARD_CELL


@dataclass
class Recipe:
    net: Callable[[], nn.Module]
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]]
    batch: int
    turn_targets: Callable[[Tensor], Tensor] | None = None
    turned_share: float = 0
    doubts: Callable[[Tensor], Tensor] | None = None
    """How likely each output is to be wrong, by its own account."""


RECIPES = {
    "locator": Recipe(nets.Locator, nets.locator_losses, 8, nets.turn_locator_targets, 0.75),
    "board": Recipe(nets.BoardReader, nets.board_losses, 8, nets.turn_board_targets, 0.25),
    "sums": Recipe(nets.SumReader, nets.sum_losses, 128, doubts=nets.sum_doubts),
    "digits": Recipe(nets.DigitReader, nets.digit_losses, 128, doubts=nets.digit_doubts),
}
ROLE_SHARES = {
    Role.BLANK: 0.03, Role.GIVEN: 0.4, Role.TYPED: 0.2, Role.WRITTEN: 1, Role.NOTES: 0.35, Role.GHOST: 0.25,
    Role.OTHER: 0.6,
}  # fmt: skip
"""How many of the cells of each role the digit model learns from. Most cells are blank, or easy print."""


def normalised(tiles: np.ndarray, levels: np.ndarray) -> Tensor:
    rows = torch.from_numpy(tiles).flatten(2).float()
    scale = torch.from_numpy(levels)
    # Whole rows at a time: broadcasting over three channels does not vectorise.
    rows.sub_(scale[:, None, :3].repeat(1, 1, tiles.shape[2])).mul_(scale[:, 3, None, None])
    return rows.view(tiles.shape).permute(0, 3, 1, 2)


class Shards:
    """The samples for one model, left on disk."""

    def __init__(self, name: str, folders: list[Path]) -> None:
        self.name, self.recipe = name, RECIPES[name]
        # The digit model learns from whole cells, which are cut from the boards, and from close looks.
        kinds = {"digits": "board", "close": "close"} if name == "digits" else {name: name}
        parts = [(folder, kind) for kind in kinds for folder in folders]
        self.tiles = [np.load(folder / f"{kinds[kind]}.npy", mmap_mode="r") for folder, kind in parts]
        self.is_cut = np.array([kind == "digits" for _, kind in parts])
        levels = [np.load(folder / f"{kind}_levels.npy") for folder, kind in parts]
        self.levels = np.concatenate(levels)
        self.targets = np.concatenate([np.load(folder / f"{kind}_targets.npy") for folder, kind in parts])
        self.places = np.concatenate([np.mgrid[at : at + 1, : len(rows)][:, 0].T for at, rows in enumerate(levels)])
        if name == "digits":
            shares = np.array([ROLE_SHARES[role] for role in Role])[self.targets[:, 1].astype(int)]
            kept = np.random.default_rng(0).random(len(shares)) < shares
            self.places, self.levels, self.targets = self.places[kept], self.levels[kept], self.targets[kept]

    def in_batches(self) -> list[np.ndarray]:
        return np.array_split(np.arange(len(self.places)), len(self.places) // self.recipe.batch)

    def tile(self, pick: int, shift: Sequence[int] = (0, 0)) -> np.ndarray:
        shard, row = self.places[pick]
        if not self.is_cut[shard]:
            return np.asarray(self.tiles[shard][row])
        board, cell = divmod(row, 81)
        top = cell // 9 * BOARD_CELL + BOARD_CELL // 2 + shift[1]
        left = cell % 9 * BOARD_CELL + BOARD_CELL // 2 + shift[0]
        return np.asarray(self.tiles[shard][board, top : top + BOARD_CELL, left : left + BOARD_CELL])

    def batch(self, picks: np.ndarray, rng: np.random.Generator | None = None) -> tuple[Tensor, Tensor]:
        """Inputs and targets, with random shifts, turns and colour swaps if `rng` is given."""
        levels, targets = self.levels[picks], torch.from_numpy(self.targets[picks]).float()
        shifts, is_cut = np.zeros((len(picks), 2), int), self.is_cut[self.places[picks, 0]]
        if self.name == "digits" and rng is not None:
            shifts = rng.choice([-1, 0, 0, 1], shifts.shape) * is_cut[:, None]
            targets[:, 2:4] -= torch.from_numpy(shifts / BOARD_CELL).float()
        tiles = np.stack([self.tile(pick, shift) for pick, shift in zip(picks, shifts.tolist(), strict=True)])
        if self.name == "sums" and rng is not None:
            nudge(rng, tiles, targets)
        if self.name == "digits" and rng is not None:
            tiles[~is_cut] = slanted(rng, tiles[~is_cut])
        if self.name == "board":
            targets = torch.cat([targets, torch.zeros_like(targets[:, :1])], 1)
        if rng is not None:
            augment(self.recipe, rng, tiles, levels, targets)
        return normalised(tiles, levels), targets


def nudge(rng: np.random.Generator, tiles: np.ndarray, targets: Tensor) -> None:
    """Move and zoom half of the sums a little, so that one which is met often is never quite the same."""
    side = tiles.shape[1]
    tiles, targets = tiles[::2], targets[::2]
    moves = rng.normal(0, (0.025, 0.025, 0.05), (len(tiles), 3))
    targets[:, 3:] += torch.from_numpy(moves).float()
    for tile, (right, down, zoom) in zip(tiles, moves.tolist(), strict=True):
        scale = math.exp(zoom)
        still = (side - 1) / 2 * (1 - scale)
        matrix = np.array([[scale, 0, still + right * side], [0, scale, still + down * side]])
        tile[:] = cv2.warpAffine(tile, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)


def slanted(rng: np.random.Generator, tiles: np.ndarray) -> np.ndarray:
    """Turn, slant and widen half of the digits a little, about their centres."""
    side = tiles.shape[1]
    middle = np.full(2, (side - 1) / 2)
    for tile in tiles[::2]:
        turn = np.eye(2) + rng.normal(0, [[0.06, 0.07], [0.05, 0.02]])
        matrix = np.column_stack([turn, middle - turn @ middle])
        tile[:] = cv2.warpAffine(tile, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return tiles


def augment(recipe: Recipe, rng: np.random.Generator, tiles: np.ndarray, levels: np.ndarray, targets: Tensor) -> None:
    swapped = slice(0, len(tiles) // 3)
    order = rng.permutation(3)
    recoloured = cv2.transform(tiles[swapped].reshape(-1, tiles.shape[2], 3), np.eye(3)[order])
    tiles[swapped], levels[swapped, :3] = recoloured.reshape(tiles[swapped].shape), levels[swapped][:, order]
    levels[:, 3] *= np.exp(rng.normal(0, 0.15, len(tiles)))
    # The guess at the ink's polarity is sometimes wrong, as for a light patch on a dark board.
    levels[:, 3] *= np.where(rng.random(len(tiles)) < 0.04, -1, 1)
    levels[:, :3] += rng.normal(0, 0.1, (len(tiles), 3)) / np.abs(levels[:, 3:])
    if recipe.turn_targets is None:
        return
    for row in np.flatnonzero(rng.random(len(tiles)) < recipe.turned_share):
        for _ in range(rng.integers(1, 4)):
            tiles[row] = cv2.rotate(tiles[row], cv2.ROTATE_90_COUNTERCLOCKWISE)
            targets[row] = recipe.turn_targets(targets[row][None])[0]
