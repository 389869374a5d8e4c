"""How the digit model and the role model learn together."""

import random
from collections import deque

import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from . import augment, losses
from .nets import DIGIT_FEATURES, DIGIT_HEADS
from .pool import Batch
from .precision import forward
from .roles import CELL_INPUTS, FEATURES, cell_inputs

REMEMBERED_BOARDS = 5000
"""Older ones were seen by a digit model too unlike the present one."""
RECALLED_BOARDS = 30
RECALLED_WEIGHT = 3


class CellExercise:
    """The role model judges each run's first board, and the digit model learns what it needs to be told.

    Judging a board costs far less than reading its tiles, so the role model also judges earlier boards again.
    """

    def __init__(self) -> None:
        self.remembered: deque[tuple[Tensor, Tensor]] = deque(maxlen=REMEMBERED_BOARDS)

    def __call__(self, models: nn.ModuleList, batch: Batch) -> tuple[losses.Losses, Tensor]:
        (digits, judge), tiles = models, augment.slanted_digits(batch)
        seen = forward(digits, augment.roughly_normalised(tiles))
        roles = batch.targets[:, 1].long().view_as(batch.boards)
        is_of_the_first = batch.boards == batch.boards[:, :1]
        inputs = cell_inputs(seen, tiles, batch.targets).view(*roles.shape, -1) * is_of_the_first[..., None]
        self.remembered.extend(zip(inputs.detach(), roles, strict=True))

        logits, is_read = judged(judge, inputs, roles)
        found = losses.digit_losses(seen, batch.targets, batch.boards)
        found["role"] = losses.role_loss(logits, roles, is_read)
        found["recalled"] = RECALLED_WEIGHT * self.recalled_loss(judge)
        alone = seen[:, 9 : 9 + len(Role)]
        return found, losses.role_doubts(logits.flatten(0, 1).where(is_read.view(-1, 1), alone))

    def recalled_loss(self, judge: nn.Module) -> Tensor:
        boards = random.sample(self.remembered, min(RECALLED_BOARDS, len(self.remembered)))
        inputs, roles = (torch.stack(part) for part in zip(*boards, strict=True))
        logits, is_read = judged(judge, inputs, roles)
        return losses.role_loss(logits, roles, is_read)


def judged(judge: nn.Module, inputs: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
    """The role model's logits for these boards with some random changes, and which cells it was shown."""
    is_killer = inputs[..., -3].amax(1, keepdim=True) > 0
    is_read = (inputs[..., -1] > 0) & thinned(roles, is_killer)
    return judge(disguised(inputs, roles) * is_read[..., None]), is_read


def disguised(inputs: Tensor, roles: Tensor) -> Tensor:
    """As a digit model that is less sure of itself would give them. Both are by board, and then by cell."""
    boards = len(inputs)
    sizes = [*DIGIT_HEADS, DIGIT_FEATURES, CELL_INPUTS - FEATURES.stop]
    values, own_roles, box, shape, features, rest = torch.split(inputs, sizes, 2)
    # Some handwriting is lent part of a given's shape, so that its ink, size and place must tell.
    share = torch.rand(boards, 1) * (torch.rand(boards, 1) < 0.2)
    can_lend = (roles == Role.GIVEN) & (inputs[..., -1] > 0)
    is_lent = (roles == Role.WRITTEN) & can_lend.roll(1, 0) & (torch.rand_like(inputs[..., 0]) < share)
    loan = (is_lent * torch.rand_like(inputs[..., 0]) * 0.8)[..., None]
    own_roles, features = (part.lerp(part.detach().roll(1, 0), loan) for part in (own_roles, features))
    # A real typeface or hand can lean the digit model one way in every cell, which the comparison must outweigh.
    own_roles = own_roles + torch.randn(boards, 1, len(Role))
    features = features * F.dropout(torch.ones_like(features[:, :1]), 0.15)
    return torch.cat([values, own_roles, box, shape, features, rest], 2)


def thinned(roles: Tensor, is_killer: Tensor) -> Tensor:
    """The cells that would show the same earlier in the game, or in a killer with fewer givens.

    If only entries were thinned out, the model would take any few digits for a player's.
    """
    chances = torch.rand(2, len(roles), len(Role))
    shares = torch.where(chances[0] < 0.25, chances[1] ** 2, 1).gather(1, roles)
    return ((roles == Role.GIVEN) & ~is_killer) | (torch.rand_like(shares) < shares)
