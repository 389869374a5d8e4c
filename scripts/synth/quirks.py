"""Ways of writing that none of the real writers has, made by reshaping theirs."""

from functools import cached_property

import cv2
import numpy as np

from .chance import Chance
from .scans import INK_SIDE, SIDE
from .strokes import Strokes

PIXELS = np.stack(np.meshgrid(np.arange(SIDE), np.arange(SIDE)), -1).astype(np.float32)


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

    @cached_property
    def sources(self) -> np.ndarray:
        """Where each pixel of a bent scan comes from."""
        angles = (PIXELS / INK_SIDE @ self.frequencies + self.phases).astype(np.float32)
        return np.asarray(PIXELS + np.sin(angles) * (self.depth * INK_SIDE * 0.8))

    def bent(self, scan: np.ndarray) -> np.ndarray:
        return cv2.remap(scan, self.sources, None, cv2.INTER_LINEAR)
