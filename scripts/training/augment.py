"""Random changes to a batch, so that a sample which is met again is never quite the same.

Each takes a batch, changes its targets to suit, and returns its pixels as floats.
"""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F  # noqa: N812

from .inputs import normalised, planes
from .nets import TURN
from .pool import Batch
from .samples import IGNORED
from .tiles import DIGIT_SPAN

KNOTS = 5
"""A tile is bent through a lattice of so many points a side."""


def shared_noise(batch: Batch, *shape: int) -> Tensor:
    """Normal, and the same throughout a run, whose samples must stay alike."""
    return batch.for_each_run(torch.randn(len(batch.boards), *shape))


def own_noise(batch: Batch, *shape: int) -> Tensor:
    return torch.randn(len(batch.tiles), *shape)


def some_runs(batch: Batch, share: float) -> Tensor:
    """A column that is true for the samples of about this share of the runs."""
    return batch.for_each_run(torch.rand(len(batch.boards), 1) < share)


def recoloured(batch: Batch) -> Tensor:
    runs = batch.tiles.view(len(batch.boards), -1, *batch.tiles.shape[2:]).numpy()
    changed = np.empty(runs.shape, np.float32)
    for run, result in zip(runs, changed, strict=True):
        pixels = cv2.transform(run, torch.eye(3)[torch.randperm(3)].numpy()) if torch.rand(1) < 0.2 else run
        gamma = (torch.randn(1) * 0.2 * (torch.rand(1) < 0.5)).exp()
        cv2.LUT(pixels, (torch.linspace(0, 1, 256) ** gamma * 255).numpy(), result)
    return planes(torch.from_numpy(changed).view(batch.tiles.shape))


def roughly_normalised(tiles: Tensor) -> Tensor:
    count = len(tiles)
    factors = (torch.randn(count) * 0.1).exp()
    # The guess at the ink's polarity is sometimes wrong, as for a light patch on a dark board.
    factors = torch.where(torch.rand(count) < 0.02, -factors, factors)
    return normalised(tiles, factors, torch.randn(count, 3) * 0.07)


def warped(tiles: Tensor, stretch: Tensor, move: Tensor, bend: Tensor | None = None) -> Tensor:
    """Stretched about the centre by one plus a small matrix, and moved by a share of the side."""
    side = tiles.shape[-1]
    knots = torch.linspace(-1, 1, KNOTS)
    places = torch.stack(torch.meshgrid(knots, knots, indexing="xy")) - 2 * move[..., None, None]
    sources = places - (stretch[..., None, None] * places[:, None]).sum(2)
    if bend is not None:
        sources = sources + 2 * bend
    centres = (torch.arange(side) + 0.5) / side * 2 - 1
    blend = (1 - (centres[:, None] - knots).abs() * (KNOTS - 1) / 2).clamp(min=0)
    dense = (sources @ blend.T).transpose(2, 3) @ blend.T
    return F.grid_sample(tiles, dense.permute(0, 3, 2, 1), padding_mode="border", align_corners=False)


def nudged_sums(batch: Batch) -> Tensor:
    is_moved = some_runs(batch, 0.6)
    move, zoom = shared_noise(batch, 2) * 0.025 * is_moved, shared_noise(batch, 1) * 0.05 * is_moved
    shear = shared_noise(batch, 2, 2) * 0.025 * is_moved[..., None]
    stretch = shear + zoom[..., None] * torch.eye(2)
    batch.targets[:, 3:] += torch.cat([move, stretch[:, 1, 1:]], 1)
    return warped(recoloured(batch), stretch, move)


def slanted_digits(batch: Batch) -> Tensor:
    is_moved = some_runs(batch, 0.6)
    stretch = shared_noise(batch, 2, 2) * 0.04 * is_moved[..., None]
    move = (shared_noise(batch, 2) * 0.02 + own_noise(batch, 2) * 0.008) * is_moved
    batch.targets[:, 2:5] += torch.cat([move * DIGIT_SPAN, stretch[:, 1, 1:]], 1)
    return warped(recoloured(batch), stretch, move)


def bent_writing(batch: Batch) -> Tensor:
    """No digit is bent in a way of its own: the lines round it would give it away to the comparison."""
    is_bent = some_runs(batch, 0.85)
    stretch = (shared_noise(batch, 2, 2) * 0.065 + own_noise(batch, 2, 2) * 0.035) * is_bent[..., None]
    bend = own_noise(batch, 2, KNOTS, KNOTS) * (shared_noise(batch, 1).abs().clamp(max=1.6) * is_bent)[..., None, None]
    return warped(recoloured(batch), stretch, own_noise(batch, 2) * 0.015 * is_bent, bend * 0.016)


def nudged_marks(batch: Batch) -> Tensor:
    is_moved = some_runs(batch, 0.6)
    zoom, move = own_noise(batch, 2) * 0.03 * is_moved, own_noise(batch, 2) * 0.015 * is_moved
    for centres in (batch.targets[:, None, :2], batch.targets[:, 3:].view(-1, 9, 2)):
        moved = (centres - 0.5) * (1 + zoom[:, None]) + 0.5 + move[:, None]
        centres.copy_(torch.where(centres == IGNORED, centres, moved))
    return warped(recoloured(batch), zoom[..., None] * torch.eye(2), move)


def turned(batch: Batch, share: float, turn_targets: Callable[[Tensor], Tensor]) -> Tensor:
    """About this share of the samples, by one to three quarters anticlockwise."""
    for row in torch.nonzero(torch.rand(len(batch.tiles)) < share)[:, 0]:
        for _ in range(int(torch.randint(1, 4, ()))):
            batch.tiles[row] = torch.from_numpy(cv2.rotate(batch.tiles[row].numpy(), cv2.ROTATE_90_COUNTERCLOCKWISE))
            batch.targets[row] = turn_targets(batch.targets[row][None].rot90(1, (2, 3)))[0]
    return recoloured(batch)


def turned_views(batch: Batch) -> Tensor:
    def turn_targets(target: Tensor) -> Tensor:
        node, inner, right, down, *rest = target.unbind(1)
        return torch.stack([node, inner, down, -right, *rest], 1)

    return turned(batch, 0.75, turn_targets)


def turned_boards(batch: Batch) -> Tensor:
    def turn_targets(target: Tensor) -> Tensor:
        """Right walls become top walls, and bottom walls right ones."""
        channels = list(target.unbind(1))
        channels[0], channels[1] = channels[1], channels[0].roll(-1, 1)
        channels[5], channels[6] = channels[6], channels[5]
        channels[TURN] = channels[TURN] + 1
        return torch.stack(channels, 1)

    return turned(batch, 0.25, turn_targets)
