"""Which samples a model meets next: mostly those that it is in doubt about."""

import numpy as np
from torch import Tensor

from .shards import Shards

EASY_WEIGHT = 0.02
BATCHES_DRAWN_AT_ONCE = 100


class Sampler:
    """The weights depend on the model's doubts and never on the truth, which would bias its odds."""

    def __init__(self, data: Shards, rng: np.random.Generator) -> None:
        self.recipe, self.rng = data.recipe, rng
        self.weights = np.ones(len(data.places))
        self.queue: list[np.ndarray] = []

    def note(self, picks: np.ndarray, outputs: Tensor) -> None:
        if self.recipe.doubts is None:
            return
        doubts = self.recipe.doubts(outputs.detach()).clamp(0, 1).numpy()
        # The most doubtful are illegible, and teach little.
        self.weights[picks] = EASY_WEIGHT + doubts**0.55 * (1 - 0.85 * doubts)

    def next_batch(self) -> np.ndarray:
        if not self.queue:
            shape = (BATCHES_DRAWN_AT_ONCE, self.recipe.batch)
            self.queue = list(self.rng.choice(len(self.weights), shape, p=self.weights / self.weights.sum()))
        return self.queue.pop()
