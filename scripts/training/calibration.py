"""The weights of `models/calibration.json`, fitted on fonts and writers that no model trained on."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .export import ROOT, load_exported
from .fit import forward
from .likeness import likeness, sum_figures
from .nets import DIGIT_HEADS
from .roles import RoleJudge, shard_inputs, trained_role_judge
from .samples import IGNORED
from .shards import RECIPES, Shards, model_of

LEGIBLE_SHARE = 0.9
"""A board that is read less well than this is seldom stated, so its odds do not matter."""
Terms = tuple[Tensor, Tensor]
"""Logits of some kinds, as [kind, sample, value], and each sample's true value."""


def exported(name: str) -> nn.Module:
    net = RECIPES[name].net().eval()
    load_exported(name, net)
    return net.to(memory_format=torch.channels_last)  # type: ignore[call-overload, no-any-return]


@torch.no_grad()
def by_board(name: str, folders: list[Path]) -> Iterator[tuple[Tensor, Tensor]]:
    """The outputs and the targets of each board's samples."""
    net, data = exported(model_of(name)), Shards(name, folders)
    batches = [data.batch(picks) for picks in data.in_batches()]
    outputs, targets = torch.cat([forward(net, batch[0]) for batch in batches]), torch.cat([b[1] for b in batches])
    sizes = np.unique(data.boards, return_counts=True)[1].tolist()
    return zip(torch.split(outputs, sizes), torch.split(targets, sizes), strict=True)


def yes_or_no(logits: Tensor, truth: Tensor) -> Terms:
    return F.pad(logits.reshape(1, -1, 1), (1, 0)), truth.flatten().long()


def wall_terms(out: Tensor, target: Tensor) -> Terms:
    out, target = (torch.cat([side[:, 0, :, :8].flatten(), side[:, 1, :8].flatten()]) for side in (out, target))
    return yes_or_no(out, target)


def marks_terms(out: Tensor, target: Tensor) -> Terms:
    return yes_or_no(out.amax((2, 3)), target[:, 3::2] != IGNORED)


def sum_terms(out: Tensor, target: Tensor) -> Terms:
    own, alike = sum_figures(out, target, torch.zeros(len(out)))
    return torch.stack([own, alike]), torch.cat([target[:, 1], target[:, 2]]).long()


def digit_terms(*roles: Role) -> Callable[[Tensor, Tensor], Terms]:
    """Handwriting is compared once the solution says what the others are, and print as they look."""

    def terms(out: Tensor, target: Tensor) -> Terms:
        rows = torch.isin(target[:, 1], torch.tensor(roles))
        own, _, _, shapes = torch.split(out[rows, : sum(DIGIT_HEADS)], DIGIT_HEADS, 1)
        truth = target[rows, 0].long()
        samples = F.one_hot(truth, 9).float() if Role.WRITTEN in roles else own.softmax(1)
        return torch.stack([own, likeness(shapes, samples, target[rows, 1])]), truth

    return terms


@torch.no_grad()
def role_terms(judge: RoleJudge, digits: nn.Module, folder: Path) -> list[Terms]:
    inputs, roles = shard_inputs(digits, folder)
    read = inputs[..., -1] > 0
    boards = zip(judge(inputs.float()), roles, read, strict=True)
    return [(logits[cells][None], truth[cells]) for logits, truth, cells in boards]


def is_legible(logits: Tensor, truth: Tensor) -> bool:
    return bool((logits.argmax(1) == truth)[truth != IGNORED].float().mean() >= LEGIBLE_SHARE)


def fitted(name: str, parts: list[Terms]) -> list[float]:
    """The weight of each kind of logit under which the truth is likeliest."""
    parts = [(logits, truth) for logits, truth in parts if is_legible(logits[0], truth)]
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


def calibrate(boards: list[Path], cells: list[Path], notes: list[Path], hands: list[Path]) -> None:
    judge, reader = trained_role_judge(), exported("digits")
    terms = {
        "walls": [wall_terms(*board) for board in by_board("board", boards)],
        "roles": [board for folder in cells for board in role_terms(judge, reader, folder)],
        "marks": [marks_terms(*board) for board in by_board("marks", notes)],
        "sums": [sum_terms(*board) for board in by_board("sums", boards)],
        "print": [digit_terms(Role.GIVEN, Role.TYPED)(*board) for board in by_board("digits", boards)],
        "writing": [digit_terms(Role.WRITTEN)(*board) for board in by_board("framed", hands)],
    }
    weights = {name: fitted(name, parts) for name, parts in terms.items()}
    named = {name: {"own": w[0], "likeness": w[1]} if len(w) > 1 else w[0] for name, w in weights.items()}
    (ROOT / "models" / "calibration.json").write_text(json.dumps(named, indent=2) + "\n")
