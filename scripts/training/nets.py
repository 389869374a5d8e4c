"""The three networks and their losses. Plain convolutions only, since those are what tract runs fast."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from .samples import IGNORED


class Block(nn.Sequential):
    """A hidden convolution, its batch normalisation and its ReLU."""

    def fold(self) -> None:
        """Merge the normalisation into the convolution, as in the exported model."""
        convolution, norm, _ = self.eval()
        assert isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
        self[0], self[1] = nn.utils.fusion.fuse_conv_bn_eval(convolution, norm), nn.Identity()


def blocks(net: nn.Module) -> list[Block]:
    return [layer for layer in net.modules() if isinstance(layer, Block)]


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> Block:
    return Block(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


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
        self.head = nn.Conv2d(96, 16, 1)

    def forward(self, board: Tensor) -> Tensor:
        cells = self.cells(board)
        out: Tensor = self.head(cells + self.context(cells + self.style(F.adaptive_avg_pool2d(cells, 1))))
        return out


class GlyphReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(3, 32, 5, 2, 2), conv(32, 32), conv(32, 64, 3, 2), conv(64, 64), conv(64, 64),
            conv(64, 96, 3, 2), conv(96, 96), conv(96, 160, 4, 1, 0), nn.Conv2d(160, 35, 1), nn.Flatten(),
        )  # fmt: skip

    def forward(self, tile: Tensor) -> Tensor:
        out: Tensor = self.layers(tile)
        return out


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
    """The target's last channel holds the number of quarter turns."""
    entropy = F.binary_cross_entropy_with_logits(out[:, :9], target[:, :9], reduction="none")
    turn, has_sum = target[:, 12].long(), target[:, 3]
    slot = F.smooth_l1_loss(out[:, 9:12], target[:, 9:12], reduction="none", beta=0.03)
    has_ink = (has_sum + target[:, 4]).clamp(max=1)
    return {
        "walls": 2 * (entropy[:, 0, :, :8].mean() + entropy[:, 1, :8].mean()),
        "caged": 0.5 * entropy[:, 2].mean(),
        "sum": 1.5 * entropy[:, 3].mean(),
        "digit": entropy[:, 4].mean(),
        "diagonal": 3 * entropy[:, 5:7].mean(),
        "marks": 2 * entropy[:, 7:9].mean(),
        "slot": weighted_mean(2 * slot[:, 0] + 2 * slot[:, 1] + 0.6 * slot[:, 2], has_sum * (turn == 0)),
        "turn": 0.25 * weighted_mean(F.cross_entropy(out[:, 12:], turn, reduction="none"), has_ink),
    }


def glyph_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    heads = zip(("kind", "tens", "units", "digit", "hand"), torch.split(out, [3, 10, 10, 10, 2], 1), strict=True)
    return {
        name: F.cross_entropy(logits, target[:, column].long(), ignore_index=IGNORED, reduction="sum") / len(out)
        for column, (name, logits) in enumerate(heads)
    }


def turn_locator_targets(target: Tensor) -> Tensor:
    """A quarter turn anticlockwise."""
    turned = torch.rot90(target, 1, (2, 3))[:, [0, 1, 3, 2, 4, 5, 6]]
    turned[:, 3] *= -1
    return turned


def turn_board_targets(target: Tensor) -> Tensor:
    """A quarter turn anticlockwise: right walls become top walls, and bottom walls right ones."""
    turned = torch.rot90(target, 1, (2, 3))[:, [1, 0, 2, 3, 4, 6, 5, *range(7, 13)]]
    turned[:, 1] = turned[:, 1].roll(-1, 1)
    turned[:, 12] += 1
    return turned
