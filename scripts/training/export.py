"""Models to ONNX and back. Each is written beside a sample that the Rust tests hold tract's output against."""

import io
import json
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from onnx.reference import ReferenceEvaluator
from torch import Tensor, nn

from .inputs import normalised, planes, with_sum_masks
from .lessons import LESSONS
from .nets import DigitReader
from .roles import cell_inputs
from .samples import Shard

ROOT = Path(__file__).resolve().parents[2]
PARITY = ROOT / "fixtures" / "parity"
SAMPLE_VALUES = 400
LARGE_WEIGHTS = 4000
LARGEST_LEVEL = 31
"""Six bits of each byte are used, so that the app's download packs a quarter smaller."""


def shrink_large_weights(graph: onnx.GraphProto) -> None:
    """Store them as bytes, with a scale for each row. They are widened on loading, and summed in 32 bits."""
    for weights in list(graph.initializer):
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.size < LARGE_WEIGHTS or values.ndim < 2 or values.dtype != np.float32:
            continue
        scale = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True) / LARGEST_LEVEL + np.float32(1e-12)
        weights.CopyFrom(onnx.numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.int8"))
        graph.initializer.append(onnx.numpy_helper.from_array(scale, f"{name}.scale"))
        graph.node.insert(0, onnx.helper.make_node("Mul", [f"{name}.wide", f"{name}.scale"], [name]))
        graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [f"{name}.wide"], to=onnx.TensorProto.FLOAT))


def write_onnx(net: nn.Module, inputs: Tensor, path: Path) -> onnx.ModelProto:
    net.eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    exported = io.BytesIO()
    names = {"input_names": ["input"], "output_names": ["logits"]}
    torch.onnx.export(net, (inputs,), exported, dynamo=False, opset_version=17, **names)  # type: ignore[arg-type]
    model = onnx.load_from_string(exported.getvalue())
    shrink_large_weights(model.graph)
    draft = path.with_name(f".{path.name}")
    onnx.save(model, draft)
    draft.replace(path)
    return model


def export(name: str, net: nn.Module, pixels: np.ndarray, inputs: Tensor) -> None:
    model = write_onnx(net, inputs.contiguous(), ROOT / "models" / f"{name}.onnx")
    [logits] = ReferenceEvaluator(model).run(None, {"input": inputs.contiguous().numpy()})
    outputs = np.asarray(logits).flatten().tolist()
    step = len(outputs) // SAMPLE_VALUES | 1
    sample = {"step": step, "logits": [round(value, 4) for value in outputs[::step]]}
    (PARITY / f"{name}.json").write_text(json.dumps(sample) + "\n")
    cv2.imwrite(str(PARITY / f"{name}.png"), pixels[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 9])


def export_roles(judge: nn.Module, shard: Shard) -> None:
    """Its sample is of what the exported digit model sees."""
    exported, pixels = nn.ModuleDict({"digits": DigitReader()}), shard["cells"].tiles[:9]
    load_exported(exported)
    tiles = planes(torch.from_numpy(pixels))
    cells = cell_inputs(exported["digits"](normalised(tiles)), tiles, torch.zeros(9, 7))
    export("roles", judge, np.concatenate(pixels), nn.functional.pad(cells, (0, 0, 0, 72))[None])


@torch.no_grad()
def export_all(nets: nn.ModuleDict, shard: Shard) -> None:
    for lesson in (lesson for lesson in LESSONS if lesson.models[0] in nets):
        name, pixels = lesson.models[0], shard[lesson.samples].tiles[:1]
        inputs = normalised(planes(torch.from_numpy(pixels)))
        if name == "marks":
            inputs = with_sum_masks(inputs, torch.full((1, 3), 0.2))
        export(name, nets[name], pixels[0], inputs)
    if "roles" in nets:
        export_roles(nets["roles"], shard)


def load_exported(nets: nn.ModuleDict) -> None:
    """Gives each network the weights that it has in models/."""
    for name, net in nets.items():
        graph = onnx.load(ROOT / "models" / f"{name}.onnx").graph
        stored = {weights.name: torch.tensor(onnx.numpy_helper.to_array(weights)) for weights in graph.initializer}
        for shrunk in [key.removesuffix(".int8") for key in stored if key.endswith(".int8")]:
            stored[shrunk] = stored[f"{shrunk}.int8"] * stored[f"{shrunk}.scale"]
        # Equal weights are stored once.
        stored |= {node.output[0]: stored[node.input[0]] for node in graph.node if node.op_type == "Identity"}
        net.load_state_dict({key: stored[key] for key in net.state_dict()})
