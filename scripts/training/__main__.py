"""Generate samples, train the models and export them. Finished work is kept, so a run can be interrupted."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from synth.assets import CACHE
from synth.shown import Role

from .export import export, export_with_tile, save_sample
from .fit import describe, fit, held_out_losses
from .likeness import fit_likeness
from .roles import board_inputs, fit_roles, role_loss, shard_inputs
from .samples import LOCATOR_SEEDS, write_shard
from .shards import RECIPES, Shards
from .start import load_exported, load_start
from .tiles import cell_tiles, levels

HELD_OUT_SEEDS = range(900_000, 900_004)


@dataclass
class Round:
    """One cycle of the learning rate, from the weights that the round before left."""

    seeds: range
    peak_rate: float
    steps: int


SEEDS = range(4000, 4144)
ROUNDS = {
    "digits": [Round(SEEDS, 0.002, 22_000)],
    # At this size, a further round of 20,000 steps makes these two no better on scripts/calibrate.py.
    "board": [],
    "sums": [],
    "locator": [],
}
ROLE_SEEDS = SEEDS[:80]
ROLE_STEPS = 9000
MODELS = [*ROUNDS, "roles"]


def shards(seeds: Sequence[int], handwriting: Path) -> list[Path]:
    folders = [CACHE / "shards" / str(seed) for seed in seeds]
    for seed, folder in zip(seeds, folders, strict=True):
        if not folder.exists():
            write_shard(folder, seed, seed in HELD_OUT_SEEDS or seed == LOCATOR_SEEDS[-1], handwriting)
            print(f"generated shard {seed}", flush=True)
    return folders


def trained(name: str, handwriting: Path) -> nn.Module:
    torch.manual_seed(0)
    net = RECIPES[name].net()
    load_start(name, net)
    for number, cycle in enumerate(ROUNDS[name], 1):
        data = Shards(name, shards(cycle.seeds, handwriting))
        fit(net, data, cycle.steps, cycle.peak_rate, CACHE / f"{name}-{number}.pt")
    return net


def train(name: str, handwriting: Path) -> None:
    net = trained(name, handwriting)
    held_out = Shards(name, shards(LOCATOR_SEEDS[-1:] if name == "locator" else HELD_OUT_SEEDS, handwriting))
    print(f"{name}, held out: {describe(held_out_losses(net, held_out))}")
    export_with_tile(name, net, held_out.tile(0))
    if name == "digits":
        for role in (Role.GIVEN, Role.WRITTEN):
            print(f"likeness, {role.name.lower()}: {fit_likeness(net, shards(HELD_OUT_SEEDS, handwriting), role)}")


def train_roles(handwriting: Path) -> None:
    """It learns from the digit model's outputs, so it must be trained again whenever that is."""
    torch.manual_seed(0)
    digits = RECIPES["digits"].net().eval()
    load_exported("digits", digits)

    def gathered(seeds: Sequence[int]) -> list[torch.Tensor]:
        parts = [shard_inputs(digits, folder) for folder in shards(seeds, handwriting)]
        return [torch.cat(column) for column in zip(*parts, strict=True)]

    inputs, roles = gathered(ROLE_SEEDS)
    net = fit_roles(inputs, roles, ROLE_STEPS)
    inputs, roles = gathered(HELD_OUT_SEEDS)
    print(f"roles, held out: role {role_loss(net, inputs.float(), roles).item():.4f}")
    board = Shards("board", shards(HELD_OUT_SEEDS, handwriting)).tile(0)
    save_sample("roles", board)
    sample = board_inputs(digits, board, levels(cell_tiles(board)), np.zeros(81), np.ones(81, bool))
    export("roles", net, sample[None])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(MODELS)}; all by default")
    parser.add_argument(
        "--handwriting", type=Path, required=True, metavar="FOLDER", help="holds pendigits-orig.tra and .tes"
    )
    arguments = parser.parse_args()
    names = arguments.models or MODELS
    if unknown := set(names) - set(MODELS):
        parser.error(f"no such model: {', '.join(unknown)}")
    # These networks are too small to share between cores: train two side by side instead.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    for name in names:
        if name == "roles":
            train_roles(arguments.handwriting)
        else:
            train(name, arguments.handwriting)


if __name__ == "__main__":
    main()
