"""Write a model as ONNX, beside a sample that the Rust tests hold tract's output against."""

import json
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from .fit import normalised
from .tiles import levels

ROOT = Path(__file__).resolve().parents[2]
SAMPLE_VALUES = 400


def export(name: str, net: nn.Module, tile: np.ndarray) -> None:
    net.eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    inputs = normalised(np.array(tile[None]), levels(tile[None])).contiguous()
    draft = ROOT / "models" / f".{name}.onnx"
    draft.parent.mkdir(exist_ok=True)
    torch.onnx.export(
        net, (inputs,), draft, dynamo=False, opset_version=17, input_names=["tile"], output_names=["logits"]
    )
    draft.replace(ROOT / "models" / f"{name}.onnx")
    with torch.no_grad():
        outputs = net(inputs).flatten().tolist()
    step = len(outputs) // SAMPLE_VALUES | 1
    folder = ROOT / "fixtures" / "parity"
    folder.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / f"{name}.png"), tile[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 9])
    sample = {"step": step, "logits": [round(value, 4) for value in outputs[::step]]}
    (folder / f"{name}.json").write_text(json.dumps(sample) + "\n")
