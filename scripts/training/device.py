"""Where the models learn: on a GPU if there is one, and otherwise on the processor."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HAS_GPU = DEVICE.type == "cuda"


def has_bfloat16(tensor: Tensor) -> bool:
    """A processor with instructions for it multiplies several times faster, and any other far slower."""
    return tensor.is_cuda or bool(torch.cpu._is_avx512_bf16_supported())


def forward(net: nn.Module, inputs: Tensor) -> Tensor:
    with torch.autocast(inputs.device.type, torch.bfloat16, enabled=has_bfloat16(inputs), cache_enabled=False):
        outputs: Tensor = net(inputs.contiguous(memory_format=torch.channels_last))
    return outputs.float()


def recorded(step: Callable[[], None]) -> Callable[[], None]:
    """On a GPU, a step that is played from a recording: these nets would otherwise wait for Python.

    So a step must not read a tensor's values, or make one from Python's.
    """
    if not HAS_GPU:
        return step
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    with torch.cuda.graph(graph, stream=stream):
        step()
    return graph.replay
