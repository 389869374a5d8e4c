"""The role model, which judges each cell beside the other eighty. It learns together with the digit model."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .inputs import TONES, tones
from .nets import DIGIT_FEATURES, DIGIT_HEADS, SHAPE

FEATURES = slice(sum(DIGIT_HEADS), sum(DIGIT_HEADS) + DIGIT_FEATURES)
WIDTH, HEADS, HEAD_WIDTH = 64, 4, 12
TWIN_KINDS = 4
SCALES = [(9, 0.1), (len(Role), 0.1), (3, 0.5), (SHAPE, 0.0), (DIGIT_FEATURES, 0.4), (TONES, 1.0), (3, 1.0)]
"""How many inputs there are of each kind, and what brings them to about one."""
CELL_INPUTS = sum(count for count, _ in SCALES)


class Dense(nn.Module):
    """Its weights stand as ONNX wants them, so that they keep their names there."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * (3 * inputs) ** -0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.matmul(inputs, self.weight) + self.bias


def of_the_others(likeness: Tensor, values: Tensor) -> Tensor:
    """For each cell, the total of the others' values, by their likeness to it. Its likeness to itself must be one."""
    return likeness @ values - values


class Comparison(nn.Module):
    """Attention by distance. Each cell learns how many others are like it, and how it differs from them."""

    def __init__(self) -> None:
        super().__init__()
        self.places = Dense(WIDTH, HEADS * HEAD_WIDTH)
        self.values = Dense(WIDTH, HEADS * HEAD_WIDTH)
        self.weights = Dense(WIDTH, HEADS)
        self.own = Dense(WIDTH, 2 * WIDTH)
        self.others = Dense(HEADS * (2 * HEAD_WIDTH + 1), 2 * WIDTH)
        self.out = Dense(2 * WIDTH, WIDTH)

    def forward(self, cells: Tensor, is_read: Tensor) -> Tensor:
        places = self.places(cells).unflatten(2, (HEADS, HEAD_WIDTH)).transpose(1, 2)
        values = self.values(cells).unflatten(2, (HEADS, HEAD_WIDTH)).transpose(1, 2)
        weights = (torch.sigmoid(self.weights(cells)) * is_read).transpose(1, 2).unsqueeze(3)
        # One product gives minus the square of every distance.
        squares, ones = -(places * places).sum(3, keepdim=True), torch.ones_like(weights)
        closeness = torch.cat([2 * places, squares, ones], 3) @ torch.cat([places, ones, squares], 3).transpose(2, 3)
        totals = of_the_others(torch.exp(closeness), torch.cat([weights, values * weights], 3))
        count = F.relu(totals[..., :1]) + 0.01
        difference = totals[..., 1:] / count - values
        found = torch.cat([difference, difference.abs(), torch.log(count) * 0.5], 3).transpose(1, 2).flatten(2)
        mixed: Tensor = self.out(F.relu(self.own(cells) + self.others(found)))
        return cells + mixed


class Twins(nn.Module):
    """How many others show a cell's digit, and how many have its very shape. A printed 7 is the twin of every other."""

    sharpness: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("sharpness", torch.tensor([10.0, 40.0]).view(1, 2, 1, 1), persistent=False)
        self.weights = Dense(WIDTH, TWIN_KINDS)
        self.out = Dense(3 * TWIN_KINDS, WIDTH)

    def forward(self, cells: Tensor, inputs: Tensor, is_read: Tensor) -> Tensor:
        digits, features = inputs[:, None, :, :9].softmax(3), inputs[:, None, :, FEATURES]
        shapes = features / ((features * features).sum(3, keepdim=True) + 1e-6).sqrt()
        same_shape = torch.exp((shapes @ shapes.transpose(2, 3) - 1) * self.sharpness)
        weights = (torch.sigmoid(self.weights(cells)) * is_read)[:, None]
        same_digit = digits @ (digits.transpose(2, 3) @ weights) - (digits * digits).sum(3, keepdim=True) * weights
        counts = F.relu(torch.cat([same_digit, of_the_others(same_shape, weights)], 1)) + 0.003
        found: Tensor = self.out((torch.log(counts) * 0.5).transpose(1, 2).flatten(2))
        return cells + found


class RoleJudge(nn.Module):
    scales: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Sequential(Dense(CELL_INPUTS, 2 * WIDTH), nn.ReLU(), Dense(2 * WIDTH, WIDTH))
        self.first, self.twins, self.second, self.third = Comparison(), Twins(), Comparison(), Comparison()
        self.whole_grid = nn.Sequential(Dense(WIDTH, WIDTH), nn.ReLU(), Dense(WIDTH, WIDTH))
        self.head = Dense(WIDTH, len(Role))
        self.register_buffer("scales", torch.cat([torch.full((n,), scale) for n, scale in SCALES]), persistent=False)

    def forward(self, inputs: Tensor) -> Tensor:
        is_read = inputs[..., -1:]
        cells = self.first(self.embed(inputs * self.scales), is_read)
        cells = cells + self.whole_grid((cells * is_read).sum(1, keepdim=True) / 81)
        cells = self.twins(cells, inputs, is_read)
        out: Tensor = self.head(self.third(self.second(cells, is_read), is_read))
        return out


def cell_inputs(seen: Tensor, tiles: Tensor, targets: Tensor) -> Tensor:
    """The digit model's output, the cell's tones, whether it is in a cage and has a sum, and that it was read."""
    return torch.cat([seen, tones(tiles), targets[:, 5:], torch.ones_like(seen[:, :1])], 1)
