"""The two networks, and their losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .wording import ALPHABET

Pair = tuple[int, int]


def layer(inputs: int, outputs: int, kernel: Pair = (3, 3), stride: Pair = (1, 1), gap: int = 1) -> nn.Sequential:
    """A kernel one wide gathers the whole height."""
    padding = (0, 0) if kernel[1] == 1 else ((kernel[0] - 1) // 2, (kernel[1] - 1) // 2 * gap)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, gap), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Sequential):
    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self[0](inputs)
        return inputs + outputs


def finder() -> nn.Sequential:
    """Each place answers for two patches, one above the other: channels 0 to 2, and 3 to 5."""
    return nn.Sequential(
        layer(1, 16, (4, 4), (2, 2)),
        layer(16, 32, stride=(2, 2)),
        layer(32, 32, stride=(2, 2)),
        Residual(layer(32, 32)),
        Residual(layer(32, 32, gap=2)),
        Residual(layer(32, 32)),
        nn.Conv2d(32, 6, 1),
    )


def speller() -> nn.Sequential:
    return nn.Sequential(
        layer(1, 32, (4, 4), (2, 2)),
        layer(32, 64, stride=(2, 2)),
        layer(64, 64),
        layer(64, 96, stride=(2, 1)),
        layer(96, 144, (3, 1)),
        Residual(layer(144, 144, (1, 3))),
        Residual(layer(144, 144, (1, 3), gap=2)),
        Residual(layer(144, 144, (1, 3))),
        nn.Conv2d(144, len(ALPHABET) + 1, 1),
    )


def finder_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    patches = torch.unflatten(outputs, 1, (2, 3)).permute(0, 2, 3, 1, 4).flatten(2, 3)
    is_line = targets[:, 0]
    presence = functional.binary_cross_entropy_with_logits(patches[:, 0], is_line)
    misplacement = ((patches[:, 1:] - targets[:, 1:]).abs().sum(1) * is_line).mean()
    return 10 * (presence + 3 * misplacement)


def speller_loss(outputs: Tensor, labels: list[list[int]]) -> Tensor:
    """For each letter."""
    frames = outputs[:, :, 0].permute(2, 0, 1).log_softmax(2)
    letters = torch.tensor([letter for label in labels for letter in label])
    lengths = torch.tensor([len(label) for label in labels])
    widths = torch.full_like(lengths, len(frames))
    return functional.ctc_loss(frames, letters, widths, lengths, reduction="sum", zero_infinity=True) / len(letters)
