"""Real pen strokes, from the UNIPEN files of "Pen-Based Recognition of Handwritten Digits"."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from .scans import published

Strokes = list[np.ndarray]
"""One digit: lines of (x, y), about one unit tall, centred on the origin, with y downwards."""
Writer = dict[int, list[Strokes]]

FILES = {False: "pendigits-orig.tra", True: "pendigits-orig.tes"}
"""By whether their writers are held out of training."""
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


def smoothed(line: np.ndarray) -> np.ndarray:
    """The tablet rounds to whole units, which would show as steps."""
    padded = np.pad(line, ((2, 2), (0, 0)), "edge")
    return np.column_stack([np.convolve(padded[:, axis], SMOOTHING, "valid") for axis in (0, 1)])


def parse_strokes(segment: str) -> Strokes:
    pen_downs = (part.split(".PEN_UP")[0] for part in segment.split(".PEN_DOWN")[1:])
    lines = [np.array(part.split(), float).reshape(-1, 2) * (1, -1) for part in pen_downs]
    lines = [smoothed(line) for line in lines if len(line) > 1]
    low, high = np.concatenate(lines).min(0), np.concatenate(lines).max(0)
    width, height = high - low
    return [(line - (low + high) / 2) / (max(height, width), height) for line in lines]


@cache
def writers(folder: Path, held_out: bool) -> list[Writer]:
    found: dict[str, Writer] = defaultdict(lambda: defaultdict(list))
    for segment in published(folder, FILES[held_out]).read_text().split(".SEGMENT")[1:]:
        label = re.search(r"\.COMMENT (\d) +(\d+)", segment)
        if label:
            found[label[2]][int(label[1])].append(parse_strokes(segment))
    return [writer for writer in found.values() if len(writer) == 10]
