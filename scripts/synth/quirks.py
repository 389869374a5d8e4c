"""Ways of writing that none of the thirty real writers has, made by reshaping theirs."""

import numpy as np

from .chance import Chance
from .strokes import Strokes


class Quirk:
    """What one hand always does to one digit: it warps it, and may leave a loop open or drag the pen."""

    def __init__(self, rng: Chance) -> None:
        self.frequencies, self.phases = rng.arrays.normal(0, 3.2, (2, 2)), rng.arrays.uniform(0, 6.3, 2)
        self.depth = rng.uniform(0.03, 0.09)
        self.late_start, self.early_end = (rng.uniform(0, 0.11) * rng.flip(0.3) for _ in range(2))
        self.stroke_shift = rng.arrays.normal(0, 0.04, 2)
        self.drags = rng.flip(0.08)

    def applied(self, strokes: Strokes) -> Strokes:
        first, *later = strokes
        along = np.linalg.norm(np.diff(first, axis=0, prepend=first[:1]), axis=1).cumsum()
        is_kept = (along >= along[-1] * self.late_start) & (along <= along[-1] * (1 - self.early_end))
        lines = [first[is_kept] if is_kept.sum() > 1 else first, *(line + self.stroke_shift for line in later)]
        if self.drags:
            lines = [np.concatenate(lines)]
        return [line + np.sin(line @ self.frequencies + self.phases) * self.depth for line in lines]
