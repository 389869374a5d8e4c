"""The one source of randomness, so that a seed fixes a picture."""

import colorsys
import math
import random
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

T = TypeVar("T")
Colour = tuple[float, float, float]


class Chance(random.Random):
    """A random generator with the distributions that looks are drawn from."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def flip(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def colour(self, saturation: tuple[float, float], value: tuple[float, float]) -> Colour:
        return hsv(self.random(), self.uniform(*saturation), self.uniform(*value))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return (red * 255, green * 255, blue * 255)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return (red, green, blue)
