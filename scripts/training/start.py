"""The weights that training starts from: those of the first release, which saw 151,000 boards."""

import subprocess

import onnx
import torch
from torch import nn

from .export import ROOT

FIRST_RELEASE = "aad53b1"
STARTS: dict[str, tuple[str, dict[int, int]]] = {
    "locator": ("locator", {row: row for row in range(6)}),
    "board": ("board", {row: row for row in range(12)} | {12: 7, 14: 12, 15: 13, 16: 14, 17: 15}),
    "sums": ("glyphs", {row: row for row in range(23)}),
    "digits": (
        "glyphs",
        {row: 23 + row for row in range(10)} | {10: 23, 11: 33, 12: 33, 13: 34, 14: 23, 15: 23, 16: 23},
    ),
}
"""Each model's forebear, and the output there from which each of its own outputs starts. The rest start at zero."""


def load_start(name: str, net: nn.Module) -> None:
    forebear, rows = STARTS[name]
    saved = subprocess.check_output(["git", "show", f"{FIRST_RELEASE}:models/{forebear}.onnx"], cwd=ROOT)
    graph = onnx.load_from_string(saved).graph
    stored = {
        weights.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(weights)).float()
        for weights in graph.initializer
    }
    *hidden, head = (layer for layer in net.modules() if isinstance(layer, nn.Conv2d))
    *hidden_nodes, head_node = (node for node in graph.node if node.op_type == "Conv")
    for layer, node in zip(hidden, hidden_nodes, strict=True):
        layer.load_state_dict({"weight": stored[node.input[1]], "bias": stored[node.input[2]]})
    with torch.no_grad():
        for parameter, source in zip(head.parameters(), head_node.input[1:], strict=True):
            parameter.zero_()
            parameter[list(rows)] = stored[source][list(rows.values())]
