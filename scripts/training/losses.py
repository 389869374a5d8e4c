"""What each network is trained to lessen, and how much it doubts its own outputs."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .likeness import likeness, sum_figures
from .nets import DIGIT_HEADS, FOREIGN, SUM_HEADS, TURN, WRITING_HEADS, inner_walls
from .samples import IGNORED, NUMBER
from .tiles import MARKS_SPOTS

BOX_UNIT = 0.1
"""Offsets and heights are given in tenths, which keeps them on the scale of the logits."""
MISTAKE_SHARE = 0.03
"""The solution says what a writer's other digits are, and is wrong where the writer was."""
MISSED_VARIANT = 35
"""What overlooking a variant costs against a needless doubt. The reader doubts from about these odds against one."""
Losses = dict[str, Tensor]


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def locator_losses(out: Tensor, target: Tensor, _: Tensor) -> Losses:
    entropy = F.binary_cross_entropy_with_logits(out[:, :5], target[:, :5], reduction="none")
    node, area = target[:, 0], target[:, 4]
    offset = F.smooth_l1_loss(out[:, 2:4], target[:, 2:4], reduction="none", beta=0.03).mean(1)
    return {
        "node": 6 * weighted_mean(entropy[:, 0], target[:, 6] * (1 + node)),
        "inner": 0.7 * weighted_mean(entropy[:, 1], node),
        "offset": 4 * weighted_mean(offset, node),
        "area": 0.7 * entropy[:, 4].mean(),
        "spacing": 0.5 * weighted_mean((out[:, 5] - target[:, 5]).abs(), area),
    }


def variant_margin(out: Tensor) -> Tensor:
    """How far each board's logit of being another variant is above that from which the reader doubts."""
    return out[:, FOREIGN].mean((1, 2)) + math.log(MISSED_VARIANT)


def variant_loss(out: Tensor, target: Tensor) -> Tensor:
    """The weight and the margin cancel, so the logit stays true while the effort goes where the reader decides."""
    weight = torch.tensor(MISSED_VARIANT)
    return F.binary_cross_entropy_with_logits(variant_margin(out), target[:, FOREIGN, 0, 0], pos_weight=weight)


def board_losses(out: Tensor, target: Tensor, _: Tensor) -> Losses:
    entropy = F.binary_cross_entropy_with_logits(out[:, :TURN], target[:, :TURN], reduction="none")
    turn, has_sum = target[:, TURN].long(), target[:, 3]
    slot = F.smooth_l1_loss(out[:, 9:12], target[:, 9:12], reduction="none", beta=0.03)
    has_ink = (has_sum + target[:, 4]).clamp(max=1)
    return {
        "walls": 2 * (entropy[:, 0, :, :8].mean() + entropy[:, 1, :8].mean()),
        "caged": 0.5 * entropy[:, 2].mean(),
        "sum": 1.5 * entropy[:, 3].mean(),
        "digit": entropy[:, 4].mean(),
        "diagonal": 3 * entropy[:, 5:7].mean(),
        "signs": 2 * entropy[:, 7].mean(),
        "covered": entropy[:, 8].mean(),
        "marks": 2 * entropy[:, 12].mean(),
        "regions": 1.5 * entropy[:, 13].mean(),
        "variant": 0.15 * variant_loss(out, target),
        "slot": weighted_mean(2 * slot[:, 0] + 2 * slot[:, 1] + 0.6 * slot[:, 2], has_sum * (turn == 0)),
        "turn": 0.25 * weighted_mean(F.cross_entropy(out[:, TURN:], turn, reduction="none"), has_ink),
    }


def choice_loss(logits: Tensor, target: Tensor) -> Tensor:
    return F.cross_entropy(logits, target.long(), ignore_index=IGNORED, reduction="none").mean()


def box_loss(out: Tensor, target: Tensor, has_box: Tensor) -> Tensor:
    error = F.smooth_l1_loss(out * BOX_UNIT, target, reduction="none", beta=0.03).sum(1)
    return (error * has_box).mean()


def sum_losses(out: Tensor, target: Tensor, boards: Tensor) -> Losses:
    kind, tens, units, box, *_ = torch.split(out, SUM_HEADS, 1)
    own, alike = sum_figures(out, target, boards)
    return {
        "kind": choice_loss(kind, target[:, 0]),
        "tens": choice_loss(tens, target[:, 1]),
        "units": choice_loss(units, target[:, 2]),
        "compared": choice_loss(own + alike, target[:, 1:3].flatten()),
        "box": box_loss(box, target[:, 3:], target[:, 0] == NUMBER),
    }


def value_losses(digit: Tensor, shape: Tensor, target: Tensor, boards: Tensor) -> Losses:
    """Of a digit by itself, and beside the others of its board and its role."""
    is_mistake = (torch.rand_like(digit[:, 0]) < MISTAKE_SHARE) & (target[:, 0] != IGNORED)
    labels = torch.where(is_mistake, torch.randint_like(digit[:, 0], 9), target[:, 0])
    samples = (labels[:, None] == torch.arange(9)).float()
    kinds = boards * len(Role) + target[:, 1].long().view_as(boards)
    return {
        "digit": choice_loss(digit, target[:, 0]),
        "compared": choice_loss(digit + likeness(shape, samples, kinds), target[:, 0]),
    }


def digit_losses(out: Tensor, target: Tensor, boards: Tensor) -> Losses:
    digit, role, box, shape = torch.split(out[:, : sum(DIGIT_HEADS)], DIGIT_HEADS, 1)
    return value_losses(digit, shape, target, boards) | {
        "own role": 0.4 * choice_loss(role, target[:, 1]),
        "box": 0.6 * box_loss(box, target[:, 2:5], target[:, 0] != IGNORED),
    }


def role_loss(logits: Tensor, roles: Tensor, is_read: Tensor) -> Tensor:
    """Blank paper and a ghost come to the same, so telling them apart counts for less than the rest.

    One wrong cell spoils a picture, so a board with few cells to read counts for more than its share of them. A weight
    that went by the true roles would skew the odds.
    """
    odds = logits.log_softmax(2)
    own = odds.gather(2, roles[..., None])[..., 0]
    bare = torch.logaddexp(odds[..., Role.BLANK], odds[..., Role.GHOST])
    is_bare = (roles == Role.BLANK) | (roles == Role.GHOST)
    weights = is_read / is_read.sum(1, keepdim=True).clamp(min=1).sqrt()
    return 3 * weighted_mean(-torch.where(is_bare, bare.lerp(own, 0.1), own), weights)


def writing_losses(out: Tensor, target: Tensor, boards: Tensor) -> Losses:
    digit, shape = torch.split(out, WRITING_HEADS, 1)
    return value_losses(digit, shape, target, boards)


def marks_losses(out: Tensor, target: Tensor) -> Losses:
    centres, logits = target[:, 3:].view(-1, 9, 2), out.flatten(2)
    is_marked = centres[..., 0] != IGNORED
    spots = (centres * MARKS_SPOTS).long().clamp(0, MARKS_SPOTS - 1)
    at_the_mark = logits.gather(2, (spots[..., 1] * MARKS_SPOTS + spots[..., 0])[..., None])[..., 0]
    spot_losses = torch.where(is_marked, F.softplus(-at_the_mark), F.softplus(logits).sum(2))
    return {
        "marks": 6 * F.binary_cross_entropy_with_logits(logits.amax(2), is_marked.float()),
        "spots": 2 * spot_losses.mean(),
    }


def doubt(logits: Tensor) -> Tensor:
    return logits.softmax(1).amax(1).neg() + 1


def board_doubts(out: Tensor) -> Tensor:
    """Of whether it is another variant, or of its least sure wall."""
    of_walls = torch.sigmoid(-inner_walls(out).abs()).amax(1)
    return torch.maximum(torch.sigmoid(-variant_margin(out).abs()), of_walls / 4)


def sum_doubts(out: Tensor) -> Tensor:
    kind, tens, units, *_ = torch.split(out, SUM_HEADS, 1)
    return doubt(kind) + kind.softmax(1)[:, NUMBER] * (doubt(tens) + doubt(units))


def role_doubts(logits: Tensor) -> Tensor:
    chances = logits.softmax(1)
    return torch.maximum(chances.amax(1), chances[:, Role.BLANK] + chances[:, Role.GHOST]).neg() + 1


def writing_doubts(out: Tensor) -> Tensor:
    return doubt(out[:, :9])


def marks_doubts(out: Tensor) -> Tensor:
    return torch.sigmoid(-out.amax((2, 3)).abs()).amax(1)
