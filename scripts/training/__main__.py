"""Train every model from random weights, export them and fit their calibration.

A run can be interrupted, and goes on.
"""

import argparse
from pathlib import Path

import cv2
import torch
from torch import nn

from headings.recipe import train_headings
from synth.assets import CACHE

from .calibration import calibrate
from .export import export_all, load_exported
from .fit import Plan, fit
from .lessons import LESSONS, NETS, Lesson
from .samples import make_shard

PEAK_RATE, FURTHER_RATE = 0.008, 0.001
HELD_OUT_SEEDS = range(900_000, 900_040)
MODELS = [*NETS, "headings"]


def parsed_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--handwriting", type=Path, metavar="FOLDER", help="see models/README.md")
    parser.add_argument("--only", nargs="+", choices=MODELS, default=MODELS, help="digits and roles go together")
    parser.add_argument("--minutes", type=float, help="for the grid's models; by default, what their lessons add up to")
    parser.add_argument("--memory", type=float, default=8, metavar="GB", help="for samples; 8 by default")
    parser.add_argument("--further", action="store_true", help="start the grid's models from models/, at a low rate")
    arguments = parser.parse_args()
    if arguments.handwriting is None and set(arguments.only) != {"headings"}:
        parser.error("--handwriting is needed for every model but the headings")
    return arguments


def train_for_grids(lessons: list[Lesson], arguments: argparse.Namespace) -> None:
    torch.manual_seed(0)
    nets = nn.ModuleDict({name: NETS[name]() for lesson in lessons for name in lesson.models})
    if arguments.further:
        load_exported(nets)
    rate, start = (FURTHER_RATE, "further") if arguments.further else (PEAK_RATE, "fresh")
    checkpoint = CACHE / f"{start}-{'-'.join(nets)}.pt"
    minutes = arguments.minutes or sum(lesson.minutes for lesson in lessons)
    fit(nets, Plan(lessons, arguments.handwriting, minutes * 60, rate, arguments.memory * 1e9, checkpoint))
    kinds = {lesson.samples for lesson in LESSONS}
    held_out = [make_shard(seed, True, arguments.handwriting, kinds) for seed in HELD_OUT_SEEDS]
    export_all(nets, held_out[0])
    calibrate(held_out)


def main() -> None:
    arguments = parsed_arguments()
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    if lessons := [lesson for lesson in LESSONS if set(lesson.models) & set(arguments.only)]:
        train_for_grids(lessons, arguments)
    if "headings" in arguments.only:
        train_headings()


if __name__ == "__main__":
    main()
