"""The two heading models, from random weights to models/."""

import torch
from torch import nn

from synth.assets import CACHE
from training.export import write_onnx

from .fit import fit, held_out_losses
from .nets import finder, speller
from .samples import FINDER_HEIGHT, FINDER_WIDTH, SPELLER_HEIGHT, SPELLER_WIDTH
from .wording import ROOT

STEPS = 5200


def train_headings() -> None:
    torch.manual_seed(0)
    nets = nn.ModuleDict({"finder": finder(), "speller": speller()})
    fit(nets, STEPS, CACHE / "headings.pt")
    print("losses of the finder and the speller on held-out faces:", held_out_losses(nets).tolist())
    write_onnx(nets["finder"], torch.zeros(1, 1, FINDER_HEIGHT, FINDER_WIDTH), ROOT / "models" / "heading-lines.onnx")
    write_onnx(nets["speller"], torch.zeros(1, 1, SPELLER_HEIGHT, SPELLER_WIDTH), ROOT / "models" / "headings.onnx")
