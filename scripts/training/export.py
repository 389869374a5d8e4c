"""Models to ONNX and back. Each is written beside a sample that the Rust tests hold tract's output against."""

import json
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import nn

from .shards import normalised
from .tiles import levels

ROOT = Path(__file__).resolve().parents[2]
SAMPLE_VALUES = 400
LARGE_WEIGHTS = 80_000


def halve_large_weights(graph: onnx.GraphProto) -> None:
    """Store them as 16-bit floats, which tract widens as it loads. The sums are still done in 32 bits."""
    for weights in graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.size >= LARGE_WEIGHTS:
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))


def load_shipped(name: str, net: nn.Module) -> None:
    """Give a folded `net` the weights in `models/`."""
    graph = onnx.load(ROOT / "models" / f"{name}.onnx").graph
    stored = {weights.name.removesuffix(".half"): onnx.numpy_helper.to_array(weights) for weights in graph.initializer}
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d)]
    for layer, node in zip(layers, (node for node in graph.node if node.op_type == "Conv"), strict=True):
        layer.load_state_dict(
            {"weight": torch.tensor(stored[node.input[1]]), "bias": torch.tensor(stored[node.input[2]])}
        )


def export(name: str, net: nn.Module, tile: np.ndarray) -> None:
    net.eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    inputs = normalised(np.array(tile[None]), levels(tile[None])).contiguous()
    draft = ROOT / "models" / f".{name}.onnx"
    draft.parent.mkdir(exist_ok=True)
    torch.onnx.export(
        net, (inputs,), draft, dynamo=False, opset_version=17, input_names=["tile"], output_names=["logits"]
    )
    model = onnx.load(draft)
    halve_large_weights(model.graph)
    onnx.save(model, draft)
    draft.replace(ROOT / "models" / f"{name}.onnx")
    with torch.no_grad():
        outputs = net(inputs).flatten().tolist()
    step = len(outputs) // SAMPLE_VALUES | 1
    folder = ROOT / "fixtures" / "parity"
    folder.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / f"{name}.png"), tile[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 9])
    sample = {"step": step, "logits": [round(value, 4) for value in outputs[::step]]}
    (folder / f"{name}.json").write_text(json.dumps(sample) + "\n")
