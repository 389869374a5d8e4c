"""The training loop, with checkpoints."""

import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .optimiser import HAS_BFLOAT16, Optimiser
from .sampler import Sampler
from .shards import Shards

CHECKPOINT_STEPS = 500
WARM_UP_STEPS = 100


def forward(net: nn.Module, inputs: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
        outputs: Tensor = net(inputs)
    return outputs.float()


def held_out_losses(net: nn.Module, data: Shards) -> dict[str, float]:
    net.eval()
    totals: dict[str, float] = defaultdict(float)
    batches = data.in_batches()
    with torch.no_grad():
        for picks in batches:
            inputs, *targets = data.batch(picks)
            for name, loss in data.recipe.losses(net(inputs), *targets).items():
                totals[name] += float(loss) / len(batches)
    return totals


def describe(losses: dict[str, float]) -> str:
    return " ".join(f"{name} {loss:.4f}" for name, loss in losses.items())


def fit(net: nn.Module, data: Shards, steps: int, peak_rate: float, checkpoint: Path) -> None:
    """Train for `steps`, going on from `checkpoint` if that exists."""
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        done = saved["step"]
    net.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser, rng, start = Optimiser(net), np.random.default_rng([steps, done]), time.monotonic()
    totals: dict[str, float] = defaultdict(float)
    sampler = Sampler(data, rng)
    for step in range(done + 1, steps + 1):
        picks = sampler.next_batch()
        inputs, *targets = data.batch(picks, rng)
        outputs = forward(net, inputs)
        sampler.note(picks, outputs)
        losses = data.recipe.losses(outputs, *targets)
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        optimiser.step(peak_rate * min(1, (step - done) / WARM_UP_STEPS, (steps - step + 1) / steps / 0.8))
        for name, loss in losses.items():
            totals[name] += loss.item() / CHECKPOINT_STEPS
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            torch.save({"net": net.state_dict(), "step": step}, checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
            print(f"{data.name} {step}/{steps} {time.monotonic() - start:.0f} s: {describe(totals)}", flush=True)
            totals.clear()
