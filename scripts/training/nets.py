"""The networks that see pixels, and their losses. Plain convolutions only, since those are what tract runs fast."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .samples import IGNORED, NUMBER

FOREIGN = 14
"""The board's channel that says, in every cell, whether the grid is of another variant."""
TURN = 15
"""The board's first turn channel, and the channel of its target that holds the number of quarter turns."""
GLYPH_FEATURES = 160
BOX_UNIT = 0.1
"""Offsets and heights are given in tenths, which keeps them on the scale of the logits."""
PLACE_GAIN = 4
"""Makes the board's positional bias, which starts from nothing, learn faster than the trained weights."""


class Block(nn.Sequential):
    """A hidden convolution and its ReLU."""


def blocks(net: nn.Module) -> list[Block]:
    return [layer for layer in net.modules() if isinstance(layer, Block)]


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> Block:
    return Block(nn.Conv2d(inputs, outputs, kernel, stride, padding), nn.ReLU(inplace=True))


def halve(inputs: int, outputs: int) -> Block:
    """An even kernel keeps each output centred on the pixels that it stands for."""
    return conv(inputs, outputs, 4, 2)


class Locator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(3, 16, 6, 4), conv(16, 16), halve(16, 32))
        self.far = nn.Sequential(halve(32, 48), conv(48, 48), conv(48, 48), conv(48, 48), conv(48, 32, 1, 1, 0))
        self.head = nn.Sequential(conv(32, 32), conv(32, 32), nn.Conv2d(32, 6, 1))

    def forward(self, view: Tensor) -> Tensor:
        near = self.near(view)
        out: Tensor = self.head(near + F.interpolate(self.far(near), scale_factor=2.0))
        return out


class BoardReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cells = nn.Sequential(
            halve(3, 16), conv(16, 24, 3, 2), conv(24, 48, 3, 2), conv(48, 48), conv(48, 64, 3, 2),
            conv(64, 64), conv(64, 96, 4, 2, 0),
        )  # fmt: skip
        # A picture has one style, so every cell is told what the whole board looks like.
        self.style = nn.Sequential(nn.Conv2d(96, 48, 1), nn.ReLU(), nn.Conv2d(48, 96, 1))
        self.context = nn.Sequential(conv(96, 96), conv(96, 96), conv(96, 96))
        # One clear mark anywhere makes the whole grid another variant, and its fainter marks likelier.
        self.strongest = nn.Sequential(nn.Conv2d(96, 64, 1), nn.ReLU(), nn.MaxPool2d(9))
        self.verdict = nn.Sequential(nn.Conv2d(64, 64, 1), nn.ReLU(), nn.Conv2d(64, 96, 1))
        self.head = nn.Conv2d(96, TURN + 4, 1)
        # A thick line or a shaded square is ours in one place and another variant's in the next.
        self.places = nn.Parameter(torch.zeros(1, 96, 9, 9))

    def forward(self, board: Tensor) -> Tensor:
        cells = self.cells(board)
        style = self.style(F.adaptive_avg_pool2d(cells, 1))
        cells = cells + self.context(cells + style + self.places * PLACE_GAIN)
        out: Tensor = self.head(cells + self.verdict(self.strongest(cells)))
        return out


def glyph_trunk() -> nn.Sequential:
    return nn.Sequential(
        conv(3, 32, 5, 2, 2), conv(32, 32), conv(32, 64, 3, 2), conv(64, 64), conv(64, 64),
        conv(64, 96, 3, 2), conv(96, 96), conv(96, GLYPH_FEATURES, 4, 1, 0),
    )  # fmt: skip


class SumReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = glyph_trunk()
        self.head = nn.Conv2d(GLYPH_FEATURES, 26, 1)

    def forward(self, tile: Tensor) -> Tensor:
        out: Tensor = self.head(self.trunk(tile))
        return out.flatten(1)


class DigitReader(nn.Module):
    """Its features follow its logits, for the role model."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = glyph_trunk()
        self.head = nn.Conv2d(GLYPH_FEATURES, 20, 1)

    def forward(self, tile: Tensor) -> Tensor:
        features = self.trunk(tile)
        return torch.cat([self.head(features), features], 1).flatten(1)


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def locator_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    entropy = F.binary_cross_entropy_with_logits(out[:, [0, 1, 4]], target[:, [0, 1, 4]], reduction="none")
    node, area = target[:, 0], target[:, 4]
    offset = F.smooth_l1_loss(out[:, 2:4], target[:, 2:4], reduction="none", beta=0.03).mean(1)
    return {
        "node": 6 * weighted_mean(entropy[:, 0], target[:, 6] * (1 + node)),
        "inner": 0.7 * weighted_mean(entropy[:, 1], node),
        "offset": 4 * weighted_mean(offset, node),
        "area": 0.7 * entropy[:, 2].mean(),
        "spacing": 0.5 * weighted_mean((out[:, 5] - target[:, 5]).abs(), area),
    }


def board_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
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
        "variant": 0.4 * F.binary_cross_entropy_with_logits(out[:, FOREIGN].mean((1, 2)), target[:, FOREIGN, 0, 0]),
        "slot": weighted_mean(2 * slot[:, 0] + 2 * slot[:, 1] + 0.6 * slot[:, 2], has_sum * (turn == 0)),
        "turn": 0.25 * weighted_mean(F.cross_entropy(out[:, TURN:], turn, reduction="none"), has_ink),
    }


def choice_loss(logits: Tensor, target: Tensor) -> Tensor:
    return F.cross_entropy(logits, target.long(), ignore_index=IGNORED, reduction="sum") / len(logits)


def box_loss(out: Tensor, target: Tensor, has_box: Tensor) -> Tensor:
    error = F.smooth_l1_loss(out * BOX_UNIT, target, reduction="none", beta=0.03).sum(1)
    return (error * has_box).mean()


def sum_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    kind, tens, units, box = torch.split(out, [3, 10, 10, 3], 1)
    return {
        "kind": choice_loss(kind, target[:, 0]),
        "tens": choice_loss(tens, target[:, 1]),
        "units": choice_loss(units, target[:, 2]),
        "box": box_loss(box, target[:, 3:], target[:, 0] == NUMBER),
    }


def digit_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    digit, role, box = torch.split(out[:, :20], [10, len(Role), 3], 1)
    return {
        "digit": choice_loss(digit, target[:, 0]),
        "role": 0.7 * choice_loss(role, target[:, 1]),
        "box": box_loss(box, target[:, 2:], target[:, 0] > 0),
    }


def doubt(logits: Tensor) -> Tensor:
    return logits.softmax(1).amax(1).neg() + 1


def sum_doubts(out: Tensor) -> Tensor:
    kind, tens, units, _ = torch.split(out, [3, 10, 10, 3], 1)
    return doubt(kind) + kind.softmax(1)[:, NUMBER] * (doubt(tens) + doubt(units))


def digit_doubts(out: Tensor) -> Tensor:
    """The role counts for less, since a tile alone often cannot show it."""
    return doubt(out[:, :10]) + 0.08 * doubt(out[:, 10 : 10 + len(Role)])


def turn_locator_targets(target: Tensor) -> Tensor:
    """A quarter turn anticlockwise."""
    turned = torch.rot90(target, 1, (2, 3))[:, [0, 1, 3, 2, 4, 5, 6]]
    turned[:, 3] *= -1
    return turned


def turn_board_targets(target: Tensor) -> Tensor:
    """A quarter turn anticlockwise: right walls become top walls, and bottom walls right ones."""
    turned = torch.rot90(target, 1, (2, 3))[:, [1, 0, 2, 3, 4, 6, 5, *range(7, TURN + 1)]]
    turned[:, 1] = turned[:, 1].roll(-1, 1)
    turned[:, TURN] += 1
    return turned
