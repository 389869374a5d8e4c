"""Training in bfloat16, where the processor has it."""

import torch
from torch import Tensor, nn

HAS_BFLOAT16 = bool(torch.cpu._is_avx512_bf16_supported())
"""A processor with instructions for it multiplies several times faster, and any other far slower."""


def forward(net: nn.Module, inputs: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
        outputs: Tensor = net(inputs.contiguous(memory_format=torch.channels_last))
    return outputs.float()
