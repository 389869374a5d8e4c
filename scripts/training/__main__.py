"""Generate samples, train the models from random weights and export them. A run can be interrupted, and goes on."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from synth.assets import CACHE

from .calibration import calibrate, exported
from .export import export, load_exported, save_sample
from .fit import describe, fit, held_out_losses
from .roles import CELL_INPUTS, cell_inputs, fit_roles, role_loss, shard_inputs
from .samples import write_shard
from .shards import RECIPES, Shards, normalised, with_sum_masks
from .tiles import levels

HELD_OUT_SEEDS = range(900_000, 900_003)
Seeds = dict[str, range]
"""By the kind of shard."""


@dataclass
class Round:
    """One cycle of the learning rate."""

    seeds: Seeds
    peak_rate: float
    steps: int


ROUNDS = {
    "locator": Round({"pages": range(2000, 2200)}, 0.008, 30_000),
    "board": Round({"boards": range(5000, 5400)}, 0.008, 60_000),
    "sums": Round({"boards": range(5000, 5400)}, 0.008, 50_000),
    "digits": Round({"boards": range(5000, 5056)}, 0.01, 13_000),
    "marks": Round({"notes": range(6000, 6028)}, 0.01, 18_000),
}
FURTHER = {
    "board": Round({"boards": range(5000, 5056)}, 0.001, 4000),
    "sums": Round({"boards": range(5000, 5056)}, 0.002, 4500),
}
"""Short rounds from the weights in models/, for a generator that has been widened."""
ROLE_ROUND = Round({"cells": range(7000, 7024)}, 0.004, 7000)
"""Its boards are new to the digit model, as a user's will be."""
MODELS = [*ROUNDS, "roles", "calibration"]


def shards(seeds: Seeds, handwriting: Path) -> list[Path]:
    folders = []
    for kind, seed in [(name, seed) for name in seeds for seed in seeds[name]]:
        folders.append(CACHE / "shards" / f"{kind}-{seed}")
        if not folders[-1].exists():
            write_shard(folders[-1], kind, seed, seed in HELD_OUT_SEEDS, handwriting)
            print(f"generated {folders[-1].name}", flush=True)
    return folders


def held_out_shards(cycle: Round, handwriting: Path) -> list[Path]:
    return shards({next(iter(cycle.seeds)): HELD_OUT_SEEDS}, handwriting)


def train(name: str, handwriting: Path, further: bool) -> None:
    torch.manual_seed(0)
    net, cycle = RECIPES[name].net(), FURTHER[name] if further else ROUNDS[name]
    if further:
        load_exported(name, net)
    checkpoint = CACHE / (f"{name}-further.pt" if further else f"{name}.pt")
    fit(net, Shards(name, shards(cycle.seeds, handwriting)), cycle.steps, cycle.peak_rate, checkpoint)
    held_out = Shards(name, held_out_shards(cycle, handwriting))
    tile = np.array(held_out.tile(0)[None])
    inputs = normalised(tile, levels(tile))
    save_sample(name, tile[0])
    export(name, net, with_sum_masks(inputs, np.full((1, 3), 0.2)) if name == "marks" else inputs)
    print(f"{name}, held out: {describe(held_out_losses(net, held_out))}")


def train_roles(handwriting: Path) -> None:
    """It learns from the digit model's outputs, so it must be trained again whenever that is."""
    torch.manual_seed(0)
    digits = exported("digits")

    def gathered(folders: list[Path]) -> list[torch.Tensor]:
        return [torch.cat(column) for column in zip(*(shard_inputs(digits, folder) for folder in folders), strict=True)]

    inputs, roles = gathered(shards(ROLE_ROUND.seeds, handwriting))
    net = fit_roles(inputs, roles, ROLE_ROUND.steps, ROLE_ROUND.peak_rate)
    held_out = held_out_shards(ROLE_ROUND, handwriting)
    tiles = np.array(np.load(held_out[0] / "roles.npy", mmap_mode="r")[:9])
    save_sample("roles", np.concatenate(tiles))
    sample = torch.zeros(1, 81, CELL_INPUTS)
    sample[0, :9] = cell_inputs(digits, tiles, levels(tiles), np.zeros(9))
    export("roles", net, sample)
    inputs, roles = gathered(held_out)
    print(f"roles, held out: role {role_loss(net, inputs.float(), roles).item():.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(MODELS)}; all by default")
    parser.add_argument("--handwriting", type=Path, required=True, metavar="FOLDER", help="see models/README.md")
    parser.add_argument("--further", action="store_true", help="a short round from the weights in models/")
    arguments = parser.parse_args()
    names = arguments.models or MODELS
    if unknown := set(names) - set(FURTHER if arguments.further else MODELS):
        parser.error(f"cannot train {', '.join(sorted(unknown))}")
    # These networks are too small to share between cores: train two side by side instead.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    for name in names:
        if name == "roles":
            train_roles(arguments.handwriting)
        elif name == "calibration":
            kinds = ("boards", "cells", "notes", "hands")
            calibrate(*(shards({kind: HELD_OUT_SEEDS}, arguments.handwriting) for kind in kinds))
        else:
            train(name, arguments.handwriting, arguments.further)


if __name__ == "__main__":
    main()
