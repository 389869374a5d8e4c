"""What each model sees of a strip, and what it should answer. src/read/heading cuts its tiles to the same measures."""

import math

import cv2
import numpy as np

from synth.chance import Chance

from .strips import CELL, WIDTH, Line, Strip
from .wording import ALPHABET

# The finder sees a cell as 40 pixels, and answers for each patch of 8 across and 4 down.
FINDER_SCALE = 40 / CELL
FINDER_HEIGHT, FINDER_WIDTH = 128, 512
PATCH_WIDTH, PATCH_HEIGHT = 8, 4
USUAL_HEIGHT = 12
# The speller sees a capital's height as 12 pixels down and 18 across, and answers for each 4 across.
SPELLER_HEIGHT, SPELLER_WIDTH = 24, 256
DOWN, ACROSS = 12, 18
FLATTEST = 4


def normalised(tile: np.ndarray) -> np.ndarray:
    mean, deviation = (float(value.item()) for value in cv2.meanStdDev(tile))
    return (tile.astype(np.float32) - mean) / (deviation + FLATTEST)


def cut(strip: Strip, tile_to_strip: np.ndarray, width: int, height: int) -> np.ndarray:
    """The mapping is between the corners of pixels. Where it reduces much, four samples make a pixel."""
    matrix = tile_to_strip * strip.scale
    fineness = 2 if matrix[1, 1] > 1.25 else 1
    matrix[:, :2] /= fineness
    matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (width * fineness, height * fineness)
    tile = cv2.warpAffine(strip.pixels, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(tile, (width, height), interpolation=cv2.INTER_AREA)


def finder_sample(rng: Chance, strip: Strip, width: int) -> tuple[np.ndarray, np.ndarray]:
    """A tile, and for each patch: whether a line's middle is there, how far below, and its log height."""
    step = rng.uniform(0.9, 1.1) / FINDER_SCALE
    left, top, slope = rng.uniform(-20, WIDTH - width * step + 20), rng.uniform(-20, 20), rng.gauss(0, 0.015)
    tile = cut(strip, np.array([[step, 0, left], [slope * step, step, top]]), width, FINDER_HEIGHT)
    xs = (np.arange(width // PATCH_WIDTH) + 0.5) * PATCH_WIDTH
    ys = (np.arange(FINDER_HEIGHT // PATCH_HEIGHT)[:, None] + 0.5) * PATCH_HEIGHT
    target = np.zeros((3, len(ys), len(xs)), np.float32)
    for line in strip.lines:
        start, end, height = (line.left - left) / step, (line.right - left) / step, line.height / step
        if end > 0 and start < width:
            below = (line.middle - top) / step - slope * xs - ys
            is_on = (abs(below) < max(2.6, 0.25 * height)) & (xs > start - 2) & (xs < end + 2)
            target[0][is_on], target[1][is_on] = 1, below[is_on] / height
            target[2][is_on] = math.log(height / USUAL_HEIGHT)
    # The product measures the contrast of the whole strip, of which this is a part.
    return normalised(tile) * rng.log_uniform(0.35, 1.5), target


def line_tile(strip: Strip, line: Line, left: float, width: int, rng: Chance) -> tuple[np.ndarray, float]:
    """The line from `left` on, as roughly placed as the finder places it, and the strip's pixels for each across."""
    height = line.height * math.exp(rng.gauss(0, 0.09))
    across, down = height / ACROSS * rng.uniform(0.92, 1.08), height / DOWN
    shear, rise = rng.gauss(0, 0.05) * down, rng.gauss(0, 0.008) * across
    top = line.middle + rng.gauss(0, 0.07) * height - SPELLER_HEIGHT / 2 * down - rise * width / 2
    matrix = np.array([[across, shear, left - shear * SPELLER_HEIGHT / 2], [rise, down, top]])
    return cut(strip, matrix, width, SPELLER_HEIGHT), across


def speller_sample(rng: Chance, strip: Strip, line: Line, width: int) -> tuple[np.ndarray, list[int]]:
    span = line.height * width / ACROSS
    first, last = line.left - 2 * line.height, min(line.right, WIDTH) + 2 * line.height - span
    left = min(rng.uniform(first, last), WIDTH - span)
    tile, across = line_tile(strip, line, left, width, rng)
    start, end = max(left, 0), min(left + across * width, WIDTH)
    classes = [ALPHABET.index(letter) + 1 for at, letter in line.row if start <= at < end]
    return normalised(tile) * rng.log_uniform(0.7, 1.4), classes
