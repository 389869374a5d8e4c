"""Batches for each model, from the shards on disk."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from . import augment, losses, nets
from .samples import SHARD_BOARDS
from .tiles import sum_masks


@dataclass
class Recipe:
    net: Callable[[], nn.Module]
    losses: Callable[[Tensor, Tensor, Tensor], dict[str, Tensor]]
    augment: Callable[[np.random.Generator, augment.Batch], None]
    batch: int
    from_one_board: int = 1
    """How many samples of a batch are taken from one board, to be compared with each other."""
    doubts: Callable[[Tensor], Tensor] | None = None
    """How likely each output is to be wrong, by its own account."""


RECIPES = {
    "locator": Recipe(nets.Locator, losses.locator_losses, augment.turn_views, 8),
    "board": Recipe(nets.BoardReader, losses.board_losses, augment.turn_boards, 8),
    "sums": Recipe(nets.SumReader, losses.sum_losses, augment.nudge_sums, 192, 12, losses.sum_doubts),
    "digits": Recipe(nets.DigitReader, losses.digit_losses, augment.slant_digits, 192, 16, losses.digit_doubts),
    "marks": Recipe(nets.MarksReader, losses.marks_losses, augment.nudge_marks, 64, 2, losses.marks_doubts),
}


def model_of(samples: str) -> str:
    return "digits" if samples == "framed" else samples


def normalised(tiles: np.ndarray, levels: np.ndarray) -> Tensor:
    rows = torch.from_numpy(tiles).flatten(2).float()
    scale = torch.from_numpy(levels)
    # Whole rows at a time: broadcasting over three channels does not vectorise.
    rows.sub_(scale[:, None, :3].repeat(1, 1, tiles.shape[2])).mul_(scale[:, 3, None, None])
    return rows.view(tiles.shape).permute(0, 3, 1, 2)


def with_sum_masks(inputs: Tensor, slots: np.ndarray) -> Tensor:
    masks = torch.from_numpy(sum_masks(slots)).float()
    return torch.cat([inputs.permute(0, 2, 3, 1), masks[..., None]], 3).permute(0, 3, 1, 2)


class Shards:
    """The samples for one model, left on disk. Those of one board stand together."""

    def __init__(self, name: str, folders: list[Path]) -> None:
        self.name, self.recipe = name, RECIPES[model_of(name)]
        self.tiles = [np.load(folder / f"{name}.npy", mmap_mode="r") for folder in folders]
        self.levels = np.concatenate([np.load(folder / f"{name}_levels.npy") for folder in folders])
        self.targets = np.concatenate([np.load(folder / f"{name}_targets.npy") for folder in folders])
        boards = [np.load(folder / f"{name}_boards.npy") + at * SHARD_BOARDS for at, folder in enumerate(folders)]
        self.boards = np.concatenate(boards)
        self.rows = np.concatenate([np.arange(len(tiles)) for tiles in self.tiles])

    def in_batches(self) -> list[np.ndarray]:
        return np.array_split(np.arange(len(self.rows)), len(self.rows) // self.recipe.batch)

    def tile(self, pick: int) -> np.ndarray:
        return np.asarray(self.tiles[self.boards[pick] // SHARD_BOARDS][self.rows[pick]])

    def batch(self, picks: np.ndarray, rng: np.random.Generator | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """Inputs, targets and the board of each, with random changes if `rng` is given."""
        tiles, targets = np.stack([self.tile(pick) for pick in picks]), torch.from_numpy(self.targets[picks]).float()
        batch = augment.Batch(tiles, self.levels[picks], targets, self.boards[picks])
        if rng is not None:
            self.recipe.augment(rng, batch)
            augment.recolour(rng, batch)
        inputs = normalised(batch.tiles, batch.levels)
        if self.name == "marks":
            inputs = with_sum_masks(inputs, batch.targets[:, :3].numpy())
        return inputs, batch.targets, torch.from_numpy(batch.boards)
