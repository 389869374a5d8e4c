"""The newest samples of one kind, and which of them a model meets next."""

from dataclasses import dataclass

import torch
from torch import Tensor

from .samples import Samples

EASY_WEIGHT = 0.06
UNMET_WEIGHT = 0.3


@dataclass
class Batch:
    """Runs of samples. A run starts with one board's, which are compared, and is filled up from the boards after."""

    tiles: Tensor
    """Bytes, as [sample, y, x, channel]."""
    targets: Tensor
    boards: Tensor
    """Which board each sample is from, as [run, place]."""

    def for_each_run(self, values: Tensor) -> Tensor:
        """A row for each sample, from one for each run."""
        return values[:, None].expand(*self.boards.shape, *values.shape[1:]).flatten(0, 1)


class Pool:
    """A ring, in which new samples take the place of the oldest."""

    def __init__(self, first: Samples, size_in_bytes: float) -> None:
        capacity = max(int(size_in_bytes) // first.tiles[0].nbytes, 4 * len(first.tiles))
        self.tiles = torch.empty(capacity, *first.tiles.shape[1:], dtype=torch.uint8)
        self.targets = torch.empty(capacity, *first.targets.shape[1:])
        self.board_starts = torch.zeros(capacity, dtype=torch.long)
        self.weights = torch.zeros(capacity, dtype=torch.float64)
        self.filled = 0
        self.end = 0

    def add(self, samples: Samples) -> None:
        start = self.end if self.end + len(samples.tiles) <= len(self.tiles) else 0
        self.end = start + len(samples.tiles)
        rows, boards = slice(start, self.end), torch.from_numpy(samples.boards)
        self.tiles[rows] = torch.from_numpy(samples.tiles)
        self.targets[rows] = torch.from_numpy(samples.targets).float()
        self.board_starts[rows] = torch.searchsorted(boards, boards) + start
        self.weights[rows] = UNMET_WEIGHT
        self.filled = max(self.filled, self.end)

    def pick(self, runs: int, length: int) -> Tensor:
        """The rows of a batch, as [run, place]."""
        totals = self.weights.cumsum(0)
        chosen = torch.searchsorted(totals, torch.rand(runs, dtype=totals.dtype) * totals[-1])
        starts = self.board_starts[chosen] if length > 1 else chosen
        return (starts[:, None] + torch.arange(length)) % self.filled

    def batch(self, rows: Tensor) -> Batch:
        return Batch(self.tiles[rows.flatten()], self.targets[rows.flatten()], self.board_starts[rows])

    def note(self, rows: Tensor, doubts: Tensor) -> None:
        """A board is met more often the more it is doubted. Weights that knew the truth would bias the model's odds."""
        doubts = doubts.detach().nan_to_num().clamp(0, 1).double()
        # The most doubtful are illegible, and teach little.
        self.weights[rows.flatten()] = EASY_WEIGHT + doubts**0.55 * (1 - 0.85 * doubts)
