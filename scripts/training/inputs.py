"""From a tile's pixels to what a model takes. `src/read` does the same, and its tests compare the two."""

from functools import cache

import torch
from torch import Tensor

from .tiles import DIGIT_SIDE, MARKS_SIDE

SUM_REACH = (0.8, 0.55)
"""How far a sum reaches from its centre, across and down, in its heights."""
TONES = 48


def planes(tiles: Tensor) -> Tensor:
    """From bytes as [tile, y, x, channel] to floats as [tile, channel, y, x]."""
    return tiles.permute(0, 3, 1, 2).float()


def contrast_gain(tiles: Tensor) -> Tensor:
    """It is negative for light ink on dark, which thin strokes betray by the skew of their curvature."""
    luma = tiles[:, 0].add(tiles[:, 1]).add_(tiles[:, 2]).div_(3)
    around = luma[:, :-4, 2:-2].add(luma[:, 4:, 2:-2]).add_(luma[:, 2:-2, :-4]).add_(luma[:, 2:-2, 4:])
    curvature = around.div_(4).sub_(luma[:, 2:-2, 2:-2])
    squared = curvature * curvature
    deviation = luma.sub_(luma.mean((1, 2), keepdim=True)).square_().mean((1, 2)).sqrt()
    spread = (deviation + squared.mean((1, 2)).sqrt()) / 2 + 2
    return torch.where(squared.mul_(curvature).mean((1, 2)) < 0, -1, 1) / spread


def normalised(tiles: Tensor, factors: Tensor | float = 1, offsets: Tensor | float = 0) -> Tensor:
    """Centres each channel and scales by the contrast. Training adds a factor for each tile, and channels' offsets."""
    count, side = len(tiles), tiles.shape[-1]
    # Arithmetic is several times quicker along a row of pixels than over three channels.
    rows, gains = tiles.permute(0, 2, 3, 1).flatten(2), contrast_gain(tiles) * factors
    means = rows.mean(1).view(count, side, 3).mean(1)
    shifts = (offsets - means * gains[:, None]).repeat(1, side)
    scaled = (rows * gains[:, None, None]).add_(shifts[:, None])
    return scaled.view(count, side, side, 3).permute(0, 3, 1, 2)


def with_sum_masks(inputs: Tensor, slots: Tensor) -> Tensor:
    """Adds a channel that is 1 where a sum may stand. A slot is its centre x, centre y and height."""
    centres = (torch.arange(MARKS_SIDE) + 0.5) / MARKS_SIDE
    across, down = ((centres - slots[:, axis, None]).abs() < slots[:, 2:] * SUM_REACH[axis] for axis in (0, 1))
    return torch.cat([inputs, (down[:, None, :, None] & across[:, None, None, :]).float()], 1)


@cache
def ring(least: int, most: int) -> Tensor:
    """The pixels of a digit's tile that lie so far from its edge."""
    steps = torch.minimum(torch.arange(DIGIT_SIDE), torch.arange(DIGIT_SIDE).flip(0))
    depths = torch.minimum(steps[:, None], steps).flatten()
    return torch.nonzero((depths >= least) & (depths < most))[:, 0]


def tones(tiles: Tensor) -> Tensor:
    """What `normalised` takes from each digit's tile: its paper, and against that its ink, outlines and lines."""

    def by_lightness(least: int, most: int) -> Tensor:
        pixels = tiles.flatten(2).index_select(2, ring(least, most))
        return pixels.gather(2, pixels.sum(1, keepdim=True).argsort(dim=2, stable=True).expand(-1, 3, -1))

    lines, outlines, middle = by_lightness(4, 8), by_lightness(8, 13), by_lightness(13, DIGIT_SIDE)
    bands = [middle[..., 220:300], middle[..., :16], middle[..., 16:64], middle[..., -16:]]
    bands += [outlines[..., :24], outlines[..., -24:], lines[..., :48], lines[..., -48:]]
    means = torch.stack([band.mean(2) for band in bands], 1)
    # Logarithms hold in any light, and plain levels show a screen's inks as they are.
    red, green, blue = torch.stack([((means + 8) / 128).log(), means / 64], 2).unbind(3)
    found = torch.stack([(red + green + blue) / 3, 2 * (red - green), 2 * (blue - green)], 3).flatten(2)
    return torch.cat([found[:, :1], found[:, 1:] - found[:, :1]], 1).flatten(1)
