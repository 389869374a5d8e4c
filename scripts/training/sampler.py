"""Which samples a model meets next: mostly those that it is in doubt about, with others from their boards."""

import numpy as np
from torch import Tensor

from .shards import Shards

EASY_WEIGHT = 0.03
UNMET_WEIGHT = 0.3
BOARDS_DRAWN_AT_ONCE = 1500


class Sampler:
    """The weights depend on the model's doubts and never on the truth, which would bias its odds."""

    def __init__(self, data: Shards, rng: np.random.Generator) -> None:
        self.recipe, self.rng = data.recipe, rng
        self.weights = np.full(len(data.boards), UNMET_WEIGHT)
        self.starts = np.flatnonzero(np.diff(data.boards, prepend=-1, append=-1))
        self.queue: list[int] = []

    def note(self, picks: np.ndarray, outputs: Tensor) -> None:
        if self.recipe.doubts is None:
            return
        doubts = self.recipe.doubts(outputs.detach()).clamp(0, 1).numpy()
        # The most doubtful are illegible, and teach little.
        self.weights[picks] = EASY_WEIGHT + doubts**0.55 * (1 - 0.85 * doubts)

    def from_next_board(self) -> np.ndarray:
        if not self.queue:
            weights = np.add.reduceat(self.weights, self.starts[:-1])
            self.queue = self.rng.choice(len(weights), BOARDS_DRAWN_AT_ONCE, p=weights / weights.sum()).tolist()
        board = self.queue.pop()
        start, end = self.starts[board : board + 2]
        waits = self.rng.exponential(1 / self.weights[start:end])
        return np.asarray(start + np.argsort(waits)[: self.recipe.from_one_board])

    def next_batch(self) -> np.ndarray:
        # A sample that came twice would be compared with itself.
        picks: dict[int, None] = {}
        while len(picks) < self.recipe.batch:
            picks |= dict.fromkeys(self.from_next_board().tolist())
        return np.array(list(picks)[: self.recipe.batch])
