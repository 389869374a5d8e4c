"""Generate samples, train the models and export them. Finished work is kept, so a run can be interrupted."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import torch

from synth.assets import CACHE

from .export import export, load_shipped
from .fit import describe, drop_easy_samples, fit, held_out_losses
from .nets import blocks
from .samples import write_shard
from .shards import RECIPES, Shards

HELD_OUT_SEEDS = range(900_000, 900_002)


@dataclass
class Round:
    """One cycle of the learning rate, from the weights that the round before left."""

    seeds: range
    peak_rate: float
    steps: dict[str, int]


ROUNDS = [
    Round(range(24), 0.02, {"locator": 2500, "board": 3000, "glyphs": 4000}),
    Round(range(72), 0.014, {"locator": 5000, "board": 8000, "glyphs": 11000}),
    Round(range(40, 144), 0.009, {"locator": 3000, "board": 10000, "glyphs": 17000}),
    Round(range(124, 184), 0.004, {"glyphs": 8000}),
]
# The long last round runs with the batch normalisation folded in, which is faster, and can start from an ONNX file.
LAST_RATE = 0.003
LAST_STEPS = {"locator": 30_000, "board": 45_000, "glyphs": 70_000}
LAST_SEEDS = {"locator": range(200, 380), "board": range(200, 380), "glyphs": (*range(200, 380), *range(400, 640))}


def shards(seeds: Sequence[int], held_out: bool) -> list[Path]:
    folders = [CACHE / "shards" / str(seed) for seed in seeds]
    for seed, folder in zip(seeds, folders, strict=True):
        if not folder.exists():
            write_shard(folder, seed, held_out)
            print(f"generated shard {seed}", flush=True)
    return folders


def train(name: str, from_shipped: bool) -> None:
    torch.manual_seed(0)
    net = RECIPES[name].net()
    for number, cycle in enumerate([] if from_shipped else ROUNDS, 1):
        if name in cycle.steps:
            data = Shards(name, shards(cycle.seeds, held_out=False))
            fit(net, data, cycle.steps[name], cycle.peak_rate, CACHE / f"{name}-{number}.pt")
    for block in blocks(net):
        block.fold()
    if from_shipped:
        load_shipped(name, net)
    data = Shards(name, shards(LAST_SEEDS[name], held_out=False))
    if name == "glyphs":
        drop_easy_samples(net, data)
    fit(net, data, LAST_STEPS[name], LAST_RATE, CACHE / f"{name}-{'shipped' if from_shipped else 'last'}.pt")
    held_out = Shards(name, shards(HELD_OUT_SEEDS, held_out=True))
    print(f"{name}, held out: {describe(held_out_losses(net, held_out))}")
    export(name, net, held_out.tiles[0][0])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(RECIPES)}; all by default")
    parser.add_argument(
        "--from-shipped", action="store_true", help="run only the last round, from the weights in models/"
    )
    arguments = parser.parse_args()
    names = arguments.models or list(RECIPES)
    if unknown := set(names) - set(RECIPES):
        parser.error(f"no such model: {', '.join(unknown)}")
    # These networks are too small to share between cores: train two side by side instead.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    for name in names:
        train(name, arguments.from_shipped)


main()
