"""The training loop, with checkpoints."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from . import nets

CHECKPOINT_STEPS = 500
WARM_UP_STEPS = 150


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
        self.places = np.array([(shard, row) for shard, tiles in enumerate(self.tiles) for row in range(len(tiles))])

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


def held_out_losses(net: nn.Module, data: Shards) -> dict[str, float]:
    net.eval()
    totals: dict[str, float] = defaultdict(float)
    batches = np.array_split(np.arange(len(data.places)), len(data.places) // data.recipe.batch)
    with torch.no_grad():
        for picks in batches:
            inputs, targets = data.batch(picks)
            for name, loss in data.recipe.losses(net(inputs), targets).items():
                totals[name] += float(loss) / len(batches)
    return totals


def describe(losses: dict[str, float]) -> str:
    return " ".join(f"{name} {loss:.4f}" for name, loss in losses.items())


def orthogonalised(update: Tensor) -> Tensor:
    """The nearest matrix with singular values of about one, by the Newton-Schulz steps of the Muon optimiser."""
    matrix = update.reshape(len(update), -1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return torch.reshape(matrix, update.shape)


class Optimiser:
    """Muon for the hidden convolutions, which needs far fewer steps than Adam, and Adam for the rest."""

    def __init__(self, net: nn.Module) -> None:
        self.hidden = [layer.weight for layer in net.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None]
        self.momenta = [torch.zeros_like(weight) for weight in self.hidden]
        self.adam = torch.optim.Adam([p for p in net.parameters() if all(p is not w for w in self.hidden)], fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.hidden, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            weight.mul_(1 - rate * 0.02).sub_(orthogonalised(weight.grad.lerp(momentum, 0.93)), alpha=rate)
        self.adam.param_groups[0]["lr"] = rate * 0.2
        self.adam.step()


def fit(net: nn.Module, data: Shards, steps: int, peak_rate: float, checkpoint: Path) -> None:
    """Train for `steps`, going on from `checkpoint` if that exists."""
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        done = saved["step"]
    net.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser, rng, start = Optimiser(net), np.random.default_rng([steps, done]), time.monotonic()
    totals: dict[str, float] = defaultdict(float)
    queue = np.empty(0, int)
    for step in range(done + 1, steps + 1):
        if len(queue) < data.recipe.batch:
            queue = rng.permutation(len(data.places))
        picks, queue = queue[: data.recipe.batch], queue[data.recipe.batch :]
        inputs, targets = data.batch(picks, rng)
        losses = data.recipe.losses(net(inputs), targets)
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        optimiser.step(peak_rate * min(1, (step - done) / WARM_UP_STEPS, (steps - step + 1) / steps / 0.8))
        for name, loss in losses.items():
            totals[name] += loss.item() / CHECKPOINT_STEPS
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            torch.save({"net": net.state_dict(), "step": step}, checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
            print(f"{data.name} {step}/{steps} {time.monotonic() - start:.0f} s: {describe(totals)}", flush=True)
            totals.clear()
