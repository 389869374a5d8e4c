"""The role model, which judges each cell beside the other eighty, and its training."""

import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .nets import GLYPH_FEATURES
from .shards import normalised
from .tiles import TONES, cell_tiles, tones

LOGITS = 20
SEEN = LOGITS + GLYPH_FEATURES
WIDTH, HEADS, HEAD_WIDTH = 64, 4, 10
TWIN_KINDS = 4
CELL_INPUTS = SEEN + TONES + 2
"""The digit model's output, the cell's tones, whether it is in a cage, and whether it was read at all."""
READ_SHARES = {Role.BLANK: 0.06, Role.GHOST: 0.5}
"""The reader skips cells in which the board model sees no ink, so it meets only some of these."""
BATCH = 24


class Comparison(nn.Module):
    """Attention by distance. Each cell learns how many others are like it, and how it differs from them."""

    def __init__(self) -> None:
        super().__init__()
        self.places = nn.Linear(WIDTH, HEADS * HEAD_WIDTH, bias=False)
        self.values = nn.Linear(WIDTH, HEADS * HEAD_WIDTH, bias=False)
        self.weights = nn.Linear(WIDTH, HEADS)
        self.own = nn.Linear(WIDTH, 2 * WIDTH)
        self.others = nn.Linear(HEADS * (2 * HEAD_WIDTH + 1), 2 * WIDTH, bias=False)
        self.out = nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, cells: Tensor, pairs: Tensor) -> Tensor:
        places = self.places(cells).view(-1, 81, HEADS, HEAD_WIDTH).transpose(1, 2)
        values = self.values(cells).view(-1, 81, HEADS, HEAD_WIDTH).transpose(1, 2)
        squares = (places * places).sum(3, keepdim=True)
        weights = torch.sigmoid(self.weights(cells)).transpose(1, 2).unsqueeze(3)
        likeness = torch.exp(2 * places @ places.transpose(2, 3) - squares - squares.transpose(2, 3)) * pairs
        count = likeness @ weights + 0.01
        difference = (likeness @ (values * weights)) / count - values
        found = torch.cat([difference, difference.abs(), torch.log(count) * 0.5], 3).transpose(1, 2).flatten(2)
        mixed: Tensor = self.out(F.relu(self.own(cells) + self.others(found)))
        return cells + mixed


class Twins(nn.Module):
    """How many others show a cell's digit, and how many have its very shape. A printed 7 is the twin of every other."""

    def __init__(self) -> None:
        super().__init__()
        self.log_sharpness = nn.Parameter(torch.tensor([2.3, 3.5]).view(1, 2, 1, 1))
        self.weights = nn.Linear(WIDTH, TWIN_KINDS)
        self.out = nn.Linear(3 * TWIN_KINDS, WIDTH)

    def forward(self, cells: Tensor, inputs: Tensor, pairs: Tensor) -> Tensor:
        digits, features = inputs[:, None, :, :10].softmax(3)[..., 1:], inputs[:, None, :, LOGITS:SEEN]
        shapes = features / ((features * features).sum(3, keepdim=True) + 1e-6).sqrt()
        same_shape = torch.exp((shapes @ shapes.transpose(2, 3) - 1) * self.log_sharpness.exp())
        likeness = torch.cat([digits @ digits.transpose(2, 3), same_shape], 1) * pairs
        counts = likeness @ torch.sigmoid(self.weights(cells))[:, None] + 0.003
        found: Tensor = self.out((torch.log(counts) * 0.5).transpose(1, 2).flatten(2))
        return cells + found


class RoleJudge(nn.Module):
    others: Tensor
    scales: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(CELL_INPUTS, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.first, self.twins, self.second = Comparison(), Twins(), Comparison()
        self.head = nn.Linear(WIDTH, len(Role))
        self.register_buffer("others", 1 - torch.eye(81))
        # These bring each input to about one.
        scales = [0.15] * 17 + [0.7] * 3 + [0.35] * GLYPH_FEATURES + [1.5] * TONES + [1, 1]
        self.register_buffer("scales", torch.tensor(scales))

    def forward(self, inputs: Tensor) -> Tensor:
        pairs = inputs[:, None, None, :, -1] * self.others
        cells = self.first(self.embed(inputs * self.scales), pairs)
        out: Tensor = self.head(self.second(self.twins(cells, inputs, pairs), pairs))
        return out


def board_inputs(
    digits: nn.Module, board: np.ndarray, levels: np.ndarray, caged: np.ndarray, read: np.ndarray
) -> Tensor:
    inputs = torch.zeros(81, CELL_INPUTS)
    if read.any():
        tiles = cell_tiles(board)[read]
        with torch.no_grad():
            seen = digits(normalised(tiles, levels[read]))
        rest = np.column_stack([tones(tiles), caged[read], np.ones(len(tiles))])
        inputs[read] = torch.cat([seen, torch.from_numpy(rest).float()], 1)
    return inputs


def shard_inputs(digits: nn.Module, folder: Path) -> tuple[Tensor, Tensor]:
    """The inputs and roles of each board that shows a large digit."""
    boards, levels = np.load(folder / "board.npy"), np.load(folder / "digits_levels.npy").reshape(-1, 81, 4)
    caged = np.load(folder / "board_targets.npy")[:, 2].reshape(-1, 81)
    targets = np.load(folder / "digits_targets.npy").reshape(-1, 81, 5)
    roles = targets[..., 1].astype(int)
    shares = np.array([READ_SHARES.get(role, 1) for role in Role])[roles]
    read = np.random.default_rng(0).random(roles.shape) < shares
    kept = np.flatnonzero(read.any(1))
    inputs = [board_inputs(digits, boards[at], levels[at], caged[at], read[at]).half() for at in kept]
    return torch.stack(inputs), torch.from_numpy(roles[kept])


def disguise(inputs: Tensor, roles: Tensor) -> None:
    """Lend some handwriting part of a given's shape, so that its ink, size and place must tell."""
    shape = torch.zeros(CELL_INPUTS, dtype=torch.bool)
    shape[10 : 10 + len(Role)], shape[LOGITS:SEEN] = True, True
    shares = torch.rand(len(inputs), 1) * 0.4 * (torch.rand(len(inputs), 1) < 0.25)
    chosen = (torch.rand(roles.shape) < shares) & (roles == Role.WRITTEN)
    givens = inputs[roles == Role.GIVEN]
    if len(givens):
        lent = givens[torch.randint(len(givens), (int(chosen.sum()),))]
        inputs[chosen] = inputs[chosen].lerp(lent, shape * torch.rand(len(lent), 1))


def varied(inputs: Tensor, roles: Tensor) -> Tensor:
    """The same boards at other stages of play, seen by a digit model that is less sure of itself."""
    boards = len(inputs)
    shares = torch.where(torch.rand(boards, len(Role)) < 0.3, torch.rand(boards, len(Role)) ** 2, 1)
    is_classic = inputs[..., -2].sum(1) == 0
    shares[is_classic, Role.GIVEN] = 1
    kept = torch.rand(boards, 81) < shares.gather(1, roles)
    disguise(inputs, roles)
    # A real typeface or hand can lean the digit model one way in every cell, which the comparison must outweigh.
    inputs[..., 10 : 10 + len(Role)] += torch.randn(boards, 1, len(Role)) * 0.8
    inputs[..., LOGITS:SEEN] *= F.dropout(torch.ones(boards, 1, GLYPH_FEATURES), 0.25)
    return inputs * (kept * inputs[..., -1])[..., None]


def role_loss(net: nn.Module, inputs: Tensor, roles: Tensor) -> Tensor:
    read = inputs[..., -1] > 0
    return F.cross_entropy(net(inputs)[read], roles[read])


def fit_roles(inputs: Tensor, roles: Tensor, steps: int) -> RoleJudge:
    net, start = RoleJudge(), time.monotonic()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, betas=(0.9, 0.98), fused=True)
    total = 0.0
    for step in range(1, steps + 1):
        picks = torch.randint(len(inputs), (BATCH,))
        loss = role_loss(net, varied(inputs[picks].float(), roles[picks]), roles[picks])
        net.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimiser.param_groups[0]["lr"] = 0.004 * min(step / 100, (steps - step + 1) / steps)
        optimiser.step()
        total += loss.item()
        if step % 500 == 0:
            print(f"roles {step}/{steps} {time.monotonic() - start:.0f} s: role {total / 500:.4f}", flush=True)
            total = 0
    return net.eval()
