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
    """What each glyph's likeness to the others of its kind and its run adds to the logit of each digit.

    `samples` gives the probability that each glyph is each digit. `kinds` is [run, place].
    """
    units, samples = (rows.view(*kinds.shape, rows.shape[1]) for rows in (F.normalize(shapes, dim=1), samples))
    others = (kinds[:, :, None] == kinds[:, None]) * (1 - torch.eye(kinds.shape[1]))
    alike = torch.exp((units @ units.transpose(1, 2) - INDIFFERENT) * SHARPNESS) * others
    return torch.log((NEW_WAY + alike @ samples) / (NEW_WAY + others @ samples)).flatten(0, 1)


def sum_figures(out: Tensor, target: Tensor, boards: Tensor) -> tuple[Tensor, Tensor]:
    """For each sum's tens and then its units: their own logits, and what their likeness adds."""
    _, tens, units, _, *shapes = torch.split(out, SUM_HEADS, 1)
    figures = torch.stack([tens, units], 1)
    # A tens of 0 is no figure, and is like nothing.
    is_figure = torch.arange(20).view(2, 10) > 0
    samples = figures.detach().softmax(2) * is_figure * (target[:, :1, None] == NUMBER)
    kinds = torch.stack([boards, boards], 2).flatten(1)
    alike = likeness(torch.stack(shapes, 1).flatten(0, 1), samples.flatten(0, 1), kinds)
    return figures.flatten(0, 1), (alike.view_as(figures) * is_figure).flatten(0, 1)
