"""Train the models that read a grid from random weights, export them and fit their calibration.

A run can be interrupted, and goes on.
"""

import argparse
from pathlib import Path

import torch
from torch import nn

from synth.assets import CACHE

from .calibration import calibrate
from .export import export_all, load_exported
from .fit import Plan, fit
from .lessons import NETS
from .samples import make_shard

PEAK_RATE, FURTHER_RATE = 0.008, 0.001
HELD_OUT_SEEDS = range(900_000, 900_040)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--handwriting", type=Path, required=True, metavar="FOLDER", help="see models/README.md")
    parser.add_argument("--minutes", type=float, default=300, help="how long to train; 300 by default")
    parser.add_argument("--memory", type=float, default=8, metavar="GB", help="for samples, on the GPU if there is one")
    parser.add_argument("--further", action="store_true", help="start from the weights in models/, at a low rate")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    nets = nn.ModuleDict({name: net() for name, net in NETS.items()})
    rate, checkpoint = (FURTHER_RATE, "further.pt") if arguments.further else (PEAK_RATE, "models.pt")
    if arguments.further:
        load_exported(nets)
    fit(nets, Plan(arguments.handwriting, arguments.minutes * 60, rate, arguments.memory * 1e9, CACHE / checkpoint))
    held_out = [make_shard(seed, True, arguments.handwriting) for seed in HELD_OUT_SEEDS]
    export_all(nets, held_out[0])
    load_exported(nets)
    calibrate(nets, held_out)


if __name__ == "__main__":
    main()
