"""The weights that training starts from: those of an earlier commit, which has the recipe that made them."""

import subprocess

import onnx
import torch
from torch import nn

from .export import ROOT
from .nets import FOREIGN, PLACE_GAIN

START = "bbec2ac"


def stored_weights(name: str) -> dict[str, torch.Tensor]:
    saved = subprocess.check_output(["git", "show", f"{START}:models/{name}.onnx"], cwd=ROOT)
    return {
        weights.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(weights)).float()
        for weights in onnx.load_from_string(saved).graph.initializer
    }


def load_start(name: str, net: nn.Module) -> None:
    stored = stored_weights(name)
    if name == "board":
        # The export has multiplied the positional bias out, under a name of its own.
        [places] = stored.keys() - net.state_dict().keys()
        stored["places"] = stored.pop(places) / PLACE_GAIN
        # That model has no verdict on the whole grid, so this output starts at zero.
        for key in ("head.weight", "head.bias"):
            rows = stored[key]
            stored[key] = torch.cat([rows[:FOREIGN], torch.zeros_like(rows[:1]), rows[FOREIGN:]])
    net.load_state_dict(net.state_dict() | stored)
