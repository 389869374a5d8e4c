"""Training both models at once, on strips that are drawn as it goes."""

import time
from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from synth.chance import Chance
from training.optimiser import orthogonalised
from training.precision import forward

from .nets import finder_loss, speller_loss
from .samples import finder_sample, speller_sample
from .strips import WIDTH, Strip, make_strip

NEW_STRIPS, KEPT_STRIPS = 3, 1500
FINDER_BATCH, FINDER_SAMPLE_WIDTH = 8, 160
SPELLER_BATCH, SPELLER_SAMPLE_WIDTH = 32, 160
PEAK_RATE, WARM_UP_STEPS, CHECKPOINT_STEPS = 0.02, 60, 250


class Optimiser:
    """Muon for the hidden convolutions, and Adam for the rest."""

    def __init__(self, nets: nn.Module) -> None:
        convolutions = [module for module in nets.modules() if isinstance(module, nn.Conv2d)]
        self.hidden = [module.weight for module in convolutions if module.bias is None and module.in_channels > 1]
        self.momenta = [torch.zeros_like(weight) for weight in self.hidden]
        self.adam = torch.optim.Adam([p for p in nets.parameters() if all(p is not w for w in self.hidden)], fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.hidden, self.momenta, strict=True):
            assert weight.grad is not None
            ahead = weight.grad.lerp(momentum.lerp_(weight.grad, 0.07), 0.93)
            weight.mul_(1 - rate * 0.03).sub_(orthogonalised(ahead.flatten(1)).view(weight.shape), alpha=rate)
        self.adam.param_groups[0]["lr"] = rate * 0.25
        self.adam.step()


def see(net: nn.Module, tiles: list[np.ndarray]) -> Tensor:
    return forward(net, torch.from_numpy(np.stack(tiles)[..., None]).permute(0, 3, 1, 2))


def losses(nets: nn.ModuleDict, rng: Chance, strips: deque[Strip]) -> Tensor:
    places = [finder_sample(rng, strip, FINDER_SAMPLE_WIDTH) for strip in rng.choices(strips, k=FINDER_BATCH)]
    lines = [(strip, line) for strip in rng.choices(strips, k=2 * SPELLER_BATCH) for line in strip.lines]
    lengths = [(min(line.right, WIDTH) - line.left) / line.height + 3 for _, line in lines]
    chosen = rng.choices(lines, [min(length, 15) for length in lengths], k=SPELLER_BATCH)
    words = [speller_sample(rng, strip, line, SPELLER_SAMPLE_WIDTH) for strip, line in chosen]
    found = see(nets["finder"], [tile for tile, _ in places])
    spelled = see(nets["speller"], [tile for tile, _ in words])
    targets = torch.from_numpy(np.stack([target for _, target in places]))
    return torch.stack([finder_loss(found, targets), speller_loss(spelled, [label for _, label in words])])


@torch.no_grad()
def held_out_losses(nets: nn.ModuleDict) -> Tensor:
    strips, rng = deque(make_strip(seed, held_out=True) for seed in range(200)), Chance(0)
    return torch.stack([losses(nets.eval(), rng, strips) for _ in range(20)]).mean(0)


def fit(nets: nn.ModuleDict, steps: int, checkpoint: Path) -> None:
    """Train until step `steps`, going on from `checkpoint` if that exists."""
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        nets.load_state_dict(saved["nets"])
        done = saved["step"]
    if done >= steps:
        return
    nets.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser, rng, totals = Optimiser(nets), Chance(done), torch.zeros(2)
    strips = deque((make_strip(rng.getrandbits(48)) for _ in range(100)), KEPT_STRIPS)
    for step in range(done + 1, steps + 1):
        strips.extend(make_strip(rng.getrandbits(48)) for _ in range(NEW_STRIPS))
        both = losses(nets, rng, strips)
        nets.zero_grad()
        both.sum().backward()  # type: ignore[no-untyped-call]
        for net in nets.values():
            nn.utils.clip_grad_norm_(net.parameters(), 3)
        optimiser.step(PEAK_RATE * min(1, (step - done) / WARM_UP_STEPS, (steps - step + 1) / steps / 0.75))
        totals += both.detach() / CHECKPOINT_STEPS
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            torch.save({"nets": nets.state_dict(), "step": step}, checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
            print(f"{step}/{steps}, {time.process_time():.0f} CPU s: {totals[0]:.3f} {totals[1]:.3f}", flush=True)
            totals.zero_()
