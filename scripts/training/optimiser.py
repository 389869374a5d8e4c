"""Muon for the hidden convolutions, which needs far fewer steps than Adam, and Adam for the rest."""

import torch
from torch import Tensor, nn

from .nets import blocks
from .precision import HAS_BFLOAT16

ADAM_SHARE = 0.3
"""Of Muon's rate."""


def orthogonalised(matrix: Tensor) -> Tensor:
    """The nearest matrix with singular values of about one, by Newton-Schulz steps."""
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix.float()


def filters(weight: Tensor) -> Tensor:
    """A view of a channels-last convolution, with a row for each output."""
    return weight.permute(0, 2, 3, 1).view(len(weight), -1)


class Optimiser:
    def __init__(self, net: nn.Module) -> None:
        self.hidden = [block.get_parameter("0.weight") for block in blocks(net)]
        self.momenta = [torch.zeros_like(filters(weight)) for weight in self.hidden]
        # With no normalisation, each filter has a scale of its own, so its steps are measured in that.
        self.scales = [filters(weight.detach()).norm(dim=1, keepdim=True) for weight in self.hidden]
        rest = [p for p in net.parameters() if all(p is not w for w in self.hidden)]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.02, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum, scale in zip(self.hidden, self.momenta, self.scales, strict=True):
            assert weight.grad is not None
            rows, gradient = filters(weight), filters(weight.grad)
            ahead = gradient.lerp(momentum.lerp_(gradient, 0.07), 0.93)
            rows.addcmul_(orthogonalised(ahead * scale), scale, value=-rate)
            rows.mul_((scale / rows.norm(dim=1, keepdim=True)).clamp(max=1))
        self.adam.param_groups[0]["lr"] = rate * ADAM_SHARE
        self.adam.step()
