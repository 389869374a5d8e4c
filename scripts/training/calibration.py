"""The weights of `models/calibration.json`, fitted on fonts and writers that no model trained on."""

import json
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .export import ROOT, load_exported
from .inputs import normalised, planes, with_sum_masks
from .lessons import NETS
from .likeness import likeness, sum_figures
from .nets import DIGIT_HEADS, SHAPE, WRITING_HEADS, inner_walls
from .roles import cell_inputs
from .samples import IGNORED, Shard

LEGIBLE_SHARE = 0.9
"""A board that is read less well than this is seldom stated, so its odds do not matter."""
Terms = tuple[Tensor, Tensor]
"""Logits of some kinds, as [kind, sample, value], and each sample's true value."""


def by_board(shards: list[Shard], kind: str) -> Iterator[tuple[Tensor, Tensor]]:
    """The tiles and the targets of each board."""
    for samples in (shard[kind] for shard in shards if kind in shard):
        sizes = np.bincount(samples.boards).tolist()
        tiles, targets = planes(torch.from_numpy(samples.tiles)), torch.from_numpy(samples.targets)
        yield from zip(torch.split(tiles, sizes), torch.split(targets, sizes), strict=True)


def yes_or_no(logits: Tensor, truth: Tensor) -> Terms:
    return F.pad(logits.reshape(1, -1, 1), (1, 0)), truth.flatten().long()


def wall_terms(out: Tensor, target: Tensor) -> Terms:
    return yes_or_no(inner_walls(out), inner_walls(target))


def marks_terms(out: Tensor, target: Tensor) -> Terms:
    return yes_or_no(out.amax((2, 3)), target[:, 3::2] != IGNORED)


def sum_terms(out: Tensor, target: Tensor) -> Terms:
    return torch.stack(sum_figures(out, target, torch.zeros(1, len(out)))), target[:, 1:3].flatten().long()


def print_terms(out: Tensor, target: Tensor) -> Terms:
    """It is compared with the others as they look."""
    rows = (target[:, 1] == Role.GIVEN) | (target[:, 1] == Role.TYPED)
    own, shapes = out[rows, :9], out[rows, sum(DIGIT_HEADS) - SHAPE : sum(DIGIT_HEADS)]
    return torch.stack([own, likeness(shapes, own.softmax(1), target[None, rows, 1])]), target[rows, 0].long()


def writing_terms(out: Tensor, target: Tensor) -> Terms:
    """It is compared once the solution says what the others are."""
    rows = target[:, 1] == Role.WRITTEN
    (own, shapes), truth = torch.split(out[rows], WRITING_HEADS, 1), target[rows, 0].long()
    return torch.stack([own, likeness(shapes, torch.eye(9)[truth], target[None, rows, 1])]), truth


def role_terms(judge: nn.Module, seen: Tensor, tiles: Tensor, target: Tensor) -> Terms:
    cells = F.pad(cell_inputs(seen, tiles, target), (0, 0, 0, 81 - len(tiles)))
    return judge(cells[None])[:, : len(tiles)], target[:, 1].long()


def is_legible(logits: Tensor, truth: Tensor) -> bool:
    return bool((logits.argmax(1) == truth)[truth != IGNORED].float().mean() >= LEGIBLE_SHARE)


def fitted(name: str, parts: list[Terms]) -> list[float]:
    """The weight of each kind of logit under which the truth is likeliest."""
    parts = [(logits, truth) for logits, truth in parts if len(truth) and is_legible(logits[0], truth)]
    if not parts:
        raise SystemExit(f"{name}: the model reads no held-out board well enough to be calibrated; train it for longer")
    logits, truth = torch.cat([part[0] for part in parts], 1), torch.cat([part[1] for part in parts])
    logits, truth = logits[:, truth != IGNORED], truth[truth != IGNORED]
    weights = torch.ones(len(logits), requires_grad=True)

    def loss() -> Tensor:
        weights.grad = None
        entropy = F.cross_entropy(torch.tensordot(weights, logits, 1), truth) * 100
        entropy.backward()  # type: ignore[no-untyped-call]
        return entropy

    torch.optim.LBFGS([weights], max_iter=40, line_search_fn="strong_wolfe").step(loss)  # type: ignore[no-untyped-call]
    alone, weighed = ((s.argmax(1) != truth).float().mean() for s in (logits[0], torch.tensordot(weights, logits, 1)))
    print(f"{name}: of {len(truth)}, {alone:.2%} are misread alone and {weighed:.2%} when weighed", flush=True)
    return [round(weight, 2) for weight in weights.tolist()]


@torch.no_grad()
def all_terms(nets: nn.ModuleDict, shards: list[Shard]) -> dict[str, list[Terms]]:
    def read(name: str, kind: str) -> list[tuple[Tensor, Tensor]]:
        return [(nets[name](normalised(tiles)), target) for tiles, target in by_board(shards, kind)]

    def read_marks(tiles: Tensor, target: Tensor) -> Terms:
        return marks_terms(nets["marks"](with_sum_masks(normalised(tiles), target[:, :3])), target)

    cells = read("digits", "cells")
    judged = zip(cells, by_board(shards, "cells"), strict=True)
    return {
        "walls": [wall_terms(*board) for board in read("board", "boards")],
        "roles": [role_terms(nets["roles"], seen, *board) for (seen, _), board in judged],
        "marks": [read_marks(*board) for board in by_board(shards, "marks")],
        "sums": [sum_terms(*board) for board in read("sums", "sums")],
        "close_sums": [sum_terms(*board) for board in read("sums-close", "sums")],
        "print": [print_terms(*board) for board in cells],
        "writing": [writing_terms(*board) for board in read("writing", "writing")],
    }


def calibrate(shards: list[Shard]) -> None:
    """Of the models as they stand in models/."""
    nets = nn.ModuleDict({name: net() for name, net in NETS.items()})
    load_exported(nets)
    terms = all_terms(nets.eval(), shards)
    weights = {name: fitted(name, parts) for name, parts in terms.items()}
    named = {name: {"own": w[0], "likeness": w[1]} if len(w) > 1 else w[0] for name, w in weights.items()}
    (ROOT / "models" / "calibration.json").write_text(json.dumps(named, indent=2) + "\n")
