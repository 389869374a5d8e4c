"""Train the two heading models from random weights, and write them to models/.

    scripts/python -m headings

It goes on from headings.pt in $CAGESCAN_CACHE, if that is there.
"""

import argparse

import torch
from torch import nn

from synth.assets import CACHE
from training.export import write_onnx

from .fit import fit, held_out_losses
from .nets import finder, speller
from .samples import FINDER_HEIGHT, FINDER_WIDTH, SPELLER_HEIGHT, SPELLER_WIDTH
from .wording import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=5200)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    nets = nn.ModuleDict({"finder": finder(), "speller": speller()})
    fit(nets, arguments.steps, CACHE / "headings.pt")
    print("losses of the finder and the speller on held-out faces:", held_out_losses(nets).tolist())
    write_onnx(nets["finder"], torch.zeros(1, 1, FINDER_HEIGHT, FINDER_WIDTH), ROOT / "models" / "heading-lines.onnx")
    write_onnx(nets["speller"], torch.zeros(1, 1, SPELLER_HEIGHT, SPELLER_WIDTH), ROOT / "models" / "headings.onnx")


main()
