"""Real handwritten digits as pictures, writer by writer: MNIST, and the Swiss scans of kensanata/numbers."""

import gzip
import zipfile
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

import cv2
import numpy as np

SIDE = 64
INK_SIDE = 48
"""A digit's longer side, in pixels."""
DISTANCE_STEPS = 16
"""Distances are stored in these parts of a pixel."""
HELD_OUT_EVERY = 10
NEIGHBOUR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


def thinning_table(sides: tuple[tuple[int, ...], ...]) -> np.ndarray:
    """For each ring of eight neighbours, clockwise from the top: whether Zhang and Suen's pass keeps the pixel."""
    kept = np.ones(256, np.uint8)
    for code in range(256):
        ring = [code >> bit & 1 for bit in range(8)]
        runs = sum(ring[at - 1] < ring[at] for at in range(8))
        is_on_the_side = not any(all(ring[at] for at in side) for side in sides)
        kept[code] = not (2 <= sum(ring) <= 6 and runs == 1 and is_on_the_side)
    return kept


THINNING_PASSES = [thinning_table(((0, 2, 4), (2, 4, 6))), thinning_table(((0, 2, 6), (0, 4, 6)))]


class Scan:
    """One digit. Its ink is upright in a square of SIDE pixels."""

    def __init__(self, ink: np.ndarray) -> None:
        self.stored = ink

    @cached_property
    def ink(self) -> np.ndarray:
        stretched = cv2.normalize(self.stored, self.stored.copy(), 0, 255, cv2.NORM_MINMAX)
        left, top, width, height = cv2.boundingRect((stretched > 90).astype(np.uint8))
        zoom = INK_SIDE / max(width, height, 1)
        centre = np.array([left + (width - 1) / 2, top + (height - 1) / 2])
        matrix = np.column_stack([np.eye(2) * zoom, (SIDE - 1) / 2 - centre * zoom])
        return cv2.warpAffine(stretched, matrix, (SIDE, SIDE), flags=cv2.INTER_CUBIC)

    @cached_property
    def from_stroke(self) -> np.ndarray:
        """How far each pixel is from the middle of a stroke, so that any pen can write the digit again."""
        # A high threshold keeps small loops open.
        line = (self.ink > 135).astype(np.uint8)
        for table in THINNING_PASSES * 6:
            rings = cv2.filter2D(line, -1, NEIGHBOUR_BITS, borderType=cv2.BORDER_CONSTANT)
            line &= np.asarray(cv2.LUT(rings, table), np.uint8)
        distance = cv2.GaussianBlur(cv2.distanceTransform(1 - line, cv2.DIST_L2, 3), (0, 0), 0.9)
        return cv2.convertScaleAbs(distance, alpha=DISTANCE_STEPS)

    def written(self, width: float) -> np.ndarray:
        """Its ink from a pen of this width, as a share of the digit's height."""
        # Smoothing leaves the middle of a stroke about half a pixel from it.
        edge = width * INK_SIDE / 2 + 0.75
        return cv2.addWeighted(self.from_stroke, -255 / DISTANCE_STEPS, self.from_stroke, 0, 255 * edge)


ScannedWriter = dict[int, list[Scan]]


def published(folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise SystemExit(f"{folder / name} is missing: models/README.md says where it is published")
    return folder / name


def split(writers: dict[str, ScannedWriter], held_out: bool) -> list[ScannedWriter]:
    whole = [writers[name] for name in sorted(writers) if len(writers[name]) == 10]
    return [writer for number, writer in enumerate(whole, 1) if (number % HELD_OUT_EVERY == 0) == held_out]


@cache
def mnist_writers(folder: Path, held_out: bool) -> list[ScannedWriter]:
    pixels = gzip.decompress(published(folder, "mnist/train-images-idx3-ubyte.gz").read_bytes())
    pictures = np.frombuffer(pixels, np.uint8, offset=16).reshape(-1, 28, 28)
    labels = np.loadtxt(published(folder, "mnist/qmnist-train-labels.tsv.gz"), int, usecols=(0, 2))
    writers: dict[str, ScannedWriter] = defaultdict(lambda: defaultdict(list))
    for picture, (digit, writer) in zip(pictures, labels.tolist(), strict=True):
        writers[str(writer)][digit].append(Scan(picture))
    return split(writers, held_out)


@cache
def swiss_writers(folder: Path, held_out: bool) -> list[ScannedWriter]:
    writers: dict[str, ScannedWriter] = defaultdict(lambda: defaultdict(list))
    with zipfile.ZipFile(published(folder, "swiss-numbers.zip")) as archive:
        for name in sorted(name for name in archive.namelist() if name.endswith(".png")):
            writer, digit, _ = name.split("/")
            grey = np.asarray(cv2.imdecode(np.frombuffer(archive.read(name), np.uint8), cv2.IMREAD_GRAYSCALE))
            writers[writer][int(digit)].append(Scan(255 - grey))
    return split(writers, held_out)
