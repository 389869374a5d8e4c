"""The networks that see pixels. Plain convolutions only, since those are what tract runs fast."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .tiles import MARKS_SPOTS

FOREIGN = 14
"""The board's channel that says, in every cell, whether the grid is of another variant."""
TURN = 15
"""The board's first turn channel, and the channel of its target that holds the number of quarter turns."""
SHAPE = 24
"""The length of the vector by which two glyphs are compared."""
SUM_HEADS = [3, 10, 10, 3, SHAPE, SHAPE]
DIGIT_HEADS = [9, len(Role), 3, SHAPE]
DIGIT_FEATURES = 128
WRITING_HEADS = [9, SHAPE]


def inner_walls(channels: Tensor) -> Tensor:
    """Each board's 144, from the board model's outputs or its targets."""
    return torch.cat([channels[:, 0, :, :8].flatten(1), channels[:, 1, :8].flatten(1)], 1)


class Block(nn.Sequential):
    """A hidden convolution, and its ReLU if it has one."""


def blocks(net: nn.Module) -> list[Block]:
    return [layer for layer in net.modules() if isinstance(layer, Block)]


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> Block:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding)
    # There is no normalisation, so the signal must keep its scale from the start.
    nn.init.orthogonal_(layer.weight, gain=2**0.5)
    return Block(layer, nn.ReLU(inplace=True))


def halve(inputs: int, outputs: int) -> Block:
    """An even kernel keeps each output centred on the pixels that it stands for."""
    return conv(inputs, outputs, 4, 2)


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        last = nn.Conv2d(width, width, 3, 1, 1)
        nn.init.orthogonal_(last.weight, gain=0.8)
        self.branch = nn.Sequential(conv(width, width), Block(last))

    def forward(self, inputs: Tensor) -> Tensor:
        return F.relu(inputs + self.branch(inputs))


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
            conv(64, 64, 3, 1, 0), conv(64, 96, 4, 2, 0),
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
        cells = cells + self.context(cells + style + self.places)
        out: Tensor = self.head(cells + self.verdict(self.strongest(cells)))
        return out


def sum_reader() -> nn.Sequential:
    """For a first look, which is enough where the sums make a puzzle."""
    return nn.Sequential(
        halve(3, 16), conv(16, 32, 3, 2), conv(32, 48), conv(48, 48, 3, 2), conv(48, 48), conv(48, 96, 4, 1, 0),
        nn.Conv2d(96, sum(SUM_HEADS), 1), nn.Flatten(),
    )  # fmt: skip


class CloseSumReader(nn.Module):
    """The shapes of its tens and units follow its logits."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(3, 32, 5, 2, 2), conv(32, 32), conv(32, 64, 3, 2), conv(64, 64), conv(64, 64),
            conv(64, 96, 3, 2), conv(96, 96), conv(96, 160, 4, 1, 0),
        )  # fmt: skip
        self.head = nn.Conv2d(160, 26, 1)
        self.shapes = nn.Conv2d(160, 2 * SHAPE, 1)

    def forward(self, tile: Tensor) -> Tensor:
        features = self.trunk(tile)
        return torch.cat([self.head(features), self.shapes(features)], 1).flatten(1)


def writing_reader() -> nn.Sequential:
    return nn.Sequential(
        halve(3, 32), conv(32, 48, 3, 2), conv(48, 48), Residual(48), conv(48, 96, 3, 2), conv(96, 96), conv(96, 96),
        conv(96, 128, 3, 2), conv(128, 128, 3, 1, 0), nn.Conv2d(128, sum(WRITING_HEADS), 1), nn.Flatten(),
    )  # fmt: skip


class DigitReader(nn.Module):
    """Its features follow its logits and its shape, for the role model."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            halve(3, 32), conv(32, 48, 3, 2), conv(48, 48), conv(48, 96, 3, 2), conv(96, 96), conv(96, 96),
            conv(96, 128, 3, 2), conv(128, DIGIT_FEATURES, 3, 1, 0),
        )  # fmt: skip
        self.head = nn.Conv2d(DIGIT_FEATURES, sum(DIGIT_HEADS), 1)

    def forward(self, tile: Tensor) -> Tensor:
        features = self.trunk(tile)
        return torch.cat([self.head(features), features], 1).flatten(1)


class MarksReader(nn.Module):
    """The logit of each pencil mark at each spot of a cell. The tile's fourth channel shows where a sum stands."""

    def __init__(self) -> None:
        super().__init__()
        self.glyphs = nn.Sequential(halve(4, 16), halve(16, 32), conv(32, 48), halve(48, 64))
        # Many apps give each digit a place of its own.
        self.places = nn.Parameter(torch.zeros(1, 64, MARKS_SPOTS, MARKS_SPOTS))
        self.head = nn.Sequential(conv(64, 64), conv(64, 64), nn.Conv2d(64, 9, 1))

    def forward(self, tile: Tensor) -> Tensor:
        out: Tensor = self.head(self.glyphs(tile) + self.places)
        return out
