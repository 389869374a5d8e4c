"""Weights read back from ONNX files."""

import subprocess

import onnx
import torch
from torch import nn

from .export import ROOT
from .nets import PLACE_GAIN

START = "9d90f74"
"""Training starts from this commit's weights. It has the recipe that made them."""


def load_weights(name: str, net: nn.Module, saved: bytes) -> None:
    stored = {
        weights.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(weights)).float()
        for weights in onnx.load_from_string(saved).graph.initializer
    }
    if name == "board":
        # The export has multiplied the positional bias out, under a name of its own.
        [places] = stored.keys() - net.state_dict().keys()
        stored["places"] = stored.pop(places) / PLACE_GAIN
    net.load_state_dict(stored)


def load_start(name: str, net: nn.Module) -> None:
    load_weights(name, net, subprocess.check_output(["git", "show", f"{START}:models/{name}.onnx"], cwd=ROOT))


def load_exported(name: str, net: nn.Module) -> None:
    load_weights(name, net, (ROOT / "models" / f"{name}.onnx").read_bytes())
