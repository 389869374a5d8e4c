"""Batches for each model, from the shards on disk."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from . import nets


@dataclass
class Recipe:
    net: Callable[[], nn.Module]
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]]
    batch: int
    turn_targets: Callable[[Tensor], Tensor] | None = None
    turned_share: float = 0


RECIPES = {
    "locator": Recipe(nets.Locator, nets.locator_losses, 8, nets.turn_locator_targets, 0.75),
    "board": Recipe(nets.BoardReader, nets.board_losses, 8, nets.turn_board_targets, 0.375),
    "glyphs": Recipe(nets.GlyphReader, nets.glyph_losses, 128),
}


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
        self.tiles = [np.load(folder / f"{name}.npy", mmap_mode="r") for folder in folders]
        self.levels = np.concatenate([np.load(folder / f"{name}_levels.npy") for folder in folders])
        self.targets = np.concatenate([np.load(folder / f"{name}_targets.npy") for folder in folders])
        counts = [len(tiles) for tiles in self.tiles]
        self.places = np.column_stack(
            [np.repeat(np.arange(len(counts)), counts), np.concatenate([np.arange(count) for count in counts])]
        )
        self.weights = np.ones(len(self.places), np.float32)

    def keep(self, chances: np.ndarray) -> None:
        """Keep each sample with its chance, in memory, and weight it so that the expected gradient stays the same."""
        kept = np.flatnonzero(np.random.default_rng(0).random(len(chances)) < chances)
        tiles = np.empty((len(kept), *self.tiles[0].shape[1:]), np.uint8)
        for at, (shard, row) in enumerate(self.places[kept]):
            tiles[at] = self.tiles[shard][row]
        self.tiles, self.levels, self.targets = [tiles], self.levels[kept], self.targets[kept]
        self.places = np.column_stack([np.zeros_like(kept), np.arange(len(kept))])
        self.weights = (chances.mean() / chances[kept]).astype(np.float32)

    def batch(self, picks: np.ndarray, rng: np.random.Generator | None = None) -> tuple[Tensor, Tensor]:
        """Inputs and targets, with random turns and colour swaps if `rng` is given."""
        tiles = np.stack([self.tiles[shard][row] for shard, row in self.places[picks]])
        levels, targets = self.levels[picks], torch.from_numpy(self.targets[picks]).float()
        if self.name == "board":
            targets = torch.cat([targets, torch.zeros_like(targets[:, :1])], 1)
        if rng is not None:
            augment(self.recipe, rng, tiles, levels, targets)
        return normalised(tiles, levels), targets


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
