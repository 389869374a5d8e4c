"""Reading a glyph beside the grid's others of its kind. `src/read/likeness.rs` does the same."""

import torch
from torch import Tensor
from torch.nn import functional as F  # noqa: N812

from .nets import SUM_HEADS
from .samples import NUMBER

SHARPNESS, INDIFFERENT, NEW_WAY = 10, 0.5, 0.1
"""The shapes are trained to suit these: the scale of a cosine, the one that says nothing, and the weight of a way of
writing a digit that the grid does not show."""


def likeness(shapes: Tensor, samples: Tensor, kinds: Tensor) -> Tensor:
    """What each glyph's likeness to the others of its kind adds to the logit of each digit.

    `samples` gives the probability that each glyph is each digit.
    """
    units = F.normalize(shapes, dim=1)
    others = (kinds[:, None] == kinds).float().fill_diagonal_(0)
    alike = torch.exp((units @ units.T - INDIFFERENT) * SHARPNESS) * others
    return torch.log((NEW_WAY + alike @ samples) / (NEW_WAY + others @ samples))


def sum_figures(out: Tensor, target: Tensor, boards: Tensor) -> tuple[Tensor, Tensor]:
    """For all the tens and then all the units: their own logits, and what their likeness adds."""
    _, tens, units, _, *shapes = torch.split(out, SUM_HEADS, 1)
    figures = torch.cat([tens, units])
    # A tens of 0 is no figure, and is like nothing.
    is_figure = torch.ones_like(figures)
    is_figure[: len(out), 0] = 0
    samples = figures.detach().softmax(1) * is_figure * (target[:, 0] == NUMBER).repeat(2)[:, None]
    return figures, likeness(torch.cat(shapes), samples, boards.repeat(2)) * is_figure
