"""The training loop. All the models learn by turns from one stream of boards, until the time is up."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

from .lessons import Lesson
from .optimiser import Optimiser
from .pool import Pool
from .samples import SHARD_BOARDS
from .supply import Supply

CHECKPOINT_SECONDS = 60
WARM_UP_STEPS = 200
FALLING_SHARE = 0.85
"""Of the time, over which the rate falls to zero."""
MEMORY_SHARES = {"views": 0.13, "boards": 0.32, "sums": 0.07, "cells": 0.29, "writing": 0.13, "marks": 0.06}
FIRST_SHARDS = 10
NEW_BOARDS_A_SECOND = 15
"""At most. Drawing so many keeps another core about half busy."""


@dataclass
class Plan:
    lessons: list[Lesson]
    handwriting: Path
    seconds: float
    peak_rate: float
    memory_in_bytes: float
    checkpoint: Path


class Learner:
    def __init__(self, lesson: Lesson, nets: nn.ModuleDict, pool: Pool) -> None:
        self.lesson, self.pool = lesson, pool
        self.models = nn.ModuleList(nets[name] for name in lesson.models)
        self.optimiser = Optimiser(self.models)
        self.recent_losses: dict[str, torch.Tensor] = {}
        self.steps, self.seconds = 0, 0.0

    def step(self, rate: float) -> None:
        start = time.monotonic()
        self.steps += 1
        rows = self.pool.pick(self.lesson.runs, self.lesson.run_length)
        losses, doubts = self.lesson.exercise(self.models, self.pool.batch(rows))
        self.models.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.models.parameters(), 3)
        self.optimiser.step(rate * min(1, self.steps / WARM_UP_STEPS))
        if doubts is not None:
            self.pool.note(rows, doubts)
        for name, loss in losses.items():
            self.recent_losses.setdefault(name, loss.detach().clone()).lerp_(loss.detach(), 0.005)
        self.seconds += time.monotonic() - start

    def __str__(self) -> str:
        losses = ", ".join(f"{name} {loss:.4f}" for name, loss in self.recent_losses.items())
        return f"  {' and '.join(self.lesson.models)}, {self.steps} steps: {losses}"


def fit(nets: nn.ModuleDict, plan: Plan) -> None:
    """Goes on from the checkpoint if that exists."""
    state = {"seconds": 0, "seed": 0}
    if plan.checkpoint.exists():
        state = torch.load(plan.checkpoint)
        nets.load_state_dict(state.pop("nets"))
    if state["seconds"] >= plan.seconds:
        return
    resumed_at = time.monotonic()
    shares = {lesson.samples: MEMORY_SHARES[lesson.samples] for lesson in plan.lessons}
    supply = Supply(state["seed"], plan.handwriting, list(shares), max(1, (os.cpu_count() or 1) - 1))
    nets.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    pools: dict[str, Pool] = {}

    def take_a_shard() -> None:
        for kind, samples in supply.take().items():
            if kind not in pools:
                pools[kind] = Pool(samples, plan.memory_in_bytes * shares[kind] / sum(shares.values()))
            pools[kind].add(samples)

    for _ in range(FIRST_SHARDS):
        take_a_shard()
    learners = [Learner(lesson, nets, pools[lesson.samples]) for lesson in plan.lessons]
    boards, saved_at, share_left = 0, time.monotonic(), 1.0
    while share_left > 0:
        furthest_behind = min(learners, key=lambda learner: learner.seconds / learner.lesson.minutes)
        furthest_behind.step(plan.peak_rate * min(1, share_left / FALLING_SHARE))
        if supply.is_ready() and boards < (time.monotonic() - resumed_at) * NEW_BOARDS_A_SECOND:
            take_a_shard()
            boards += SHARD_BOARDS
        seconds = state["seconds"] + time.monotonic() - resumed_at
        share_left = 1 - seconds / plan.seconds
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS or share_left <= 0:
            draft, saved_at = plan.checkpoint.with_suffix(".draft"), time.monotonic()
            torch.save({"nets": nets.state_dict(), "seconds": seconds, "seed": supply.next_seed}, draft)
            draft.replace(plan.checkpoint)
            print(f"{seconds:.0f} s, {boards} boards", *learners, sep="\n", flush=True)
    supply.close()
