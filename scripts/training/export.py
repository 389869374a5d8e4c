"""Models to ONNX. Each is written beside a sample that the Rust tests hold tract's output against."""

import json
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from .shards import normalised
from .tiles import levels

ROOT = Path(__file__).resolve().parents[2]
PARITY = ROOT / "fixtures" / "parity"
SAMPLE_VALUES = 400
LARGE_WEIGHTS = 80_000


def halve_large_weights(graph: onnx.GraphProto) -> None:
    """Store them as 16-bit floats, which tract widens as it loads. The sums are still done in 32 bits."""
    for weights in graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.size >= LARGE_WEIGHTS:
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))


def export(name: str, net: nn.Module, inputs: Tensor) -> None:
    net.eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    draft = ROOT / "models" / f".{name}.onnx"
    torch.onnx.export(
        net, (inputs,), draft, dynamo=False, opset_version=17, input_names=["input"], output_names=["logits"]
    )
    model = onnx.load(draft)
    halve_large_weights(model.graph)
    onnx.save(model, draft)
    draft.replace(ROOT / "models" / f"{name}.onnx")
    with torch.no_grad():
        outputs = net(inputs).flatten().tolist()
    step = len(outputs) // SAMPLE_VALUES | 1
    sample = {"step": step, "logits": [round(value, 4) for value in outputs[::step]]}
    (PARITY / f"{name}.json").write_text(json.dumps(sample) + "\n")


def save_sample(name: str, pixels: np.ndarray) -> None:
    cv2.imwrite(str(PARITY / f"{name}.png"), pixels[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 9])


def export_with_tile(name: str, net: nn.Module, tile: np.ndarray) -> None:
    save_sample(name, tile)
    export(name, net, normalised(np.array(tile[None]), levels(tile[None])).contiguous())
