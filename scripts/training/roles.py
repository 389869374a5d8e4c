"""The role model, which judges each cell beside the other eighty, and its training."""

import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.assets import CACHE
from synth.shown import Role

from .nets import DIGIT_FEATURES, DIGIT_HEADS, SHAPE
from .samples import SHARD_BOARDS
from .shards import normalised
from .tiles import TONES, tones

OWN_ROLES = slice(9, 9 + len(Role))
SHAPES = slice(sum(DIGIT_HEADS) - SHAPE, sum(DIGIT_HEADS))
FEATURES = slice(SHAPES.stop, SHAPES.stop + DIGIT_FEATURES)
WIDTH, HEADS, HEAD_WIDTH = 64, 4, 10
TWIN_KINDS = 4
CELL_INPUTS = FEATURES.stop + TONES + 2
"""The digit model's output, the cell's tones, whether it is in a cage, and whether it was read at all."""
BATCH = 24
TILES_AT_ONCE = 256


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
        digits, features = inputs[:, None, :, :9].softmax(3), inputs[:, None, :, FEATURES]
        shapes = features / ((features * features).sum(3, keepdim=True) + 1e-6).sqrt()
        same_shape = torch.exp((shapes @ shapes.transpose(2, 3) - 1) * self.log_sharpness.exp())
        likeness = torch.cat([digits @ digits.transpose(2, 3), same_shape], 1) * pairs
        counts = likeness @ torch.sigmoid(self.weights(cells))[:, None] + 0.003
        found: Tensor = self.out((torch.log(counts) * 0.5).transpose(1, 2).flatten(2))
        return cells + found


class RoleJudge(nn.Module):
    others: Tensor
    scales: Tensor

    def __init__(self, scales: Tensor) -> None:
        """The scales bring each input to about one."""
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(CELL_INPUTS, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.first, self.twins, self.second = Comparison(), Twins(), Comparison()
        self.whole_grid = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.head = nn.Linear(WIDTH, len(Role))
        self.register_buffer("others", 1 - torch.eye(81))
        self.register_buffer("scales", scales)

    def forward(self, inputs: Tensor) -> Tensor:
        pairs = inputs[:, None, None, :, -1] * self.others
        cells = self.first(self.embed(inputs * self.scales), pairs)
        cells = cells + self.whole_grid((cells * inputs[..., -1:]).mean(1, keepdim=True))
        out: Tensor = self.head(self.second(self.twins(cells, inputs, pairs), pairs))
        return out


def trained_role_judge() -> RoleJudge:
    judge = RoleJudge(torch.ones(CELL_INPUTS))
    judge.load_state_dict(torch.load(CACHE / "roles.pt"))
    return judge.eval()


def cell_inputs(digits: nn.Module, tiles: np.ndarray, levels: np.ndarray, caged: np.ndarray) -> Tensor:
    with torch.no_grad():
        seen = digits(normalised(tiles, levels))
    rest = np.column_stack([tones(tiles), caged, np.ones(len(tiles))])
    return torch.cat([seen, torch.from_numpy(rest).float()], 1)


def shard_inputs(digits: nn.Module, folder: Path) -> tuple[Tensor, Tensor]:
    """The inputs and roles of each board's cells."""
    parts = ("", "_levels", "_targets", "_boards")
    tiles, levels, targets, boards = (np.load(folder / f"roles{part}.npy") for part in parts)
    inputs, roles = torch.zeros(SHARD_BOARDS, 81, CELL_INPUTS).half(), torch.zeros(SHARD_BOARDS, 81).long()
    cells = targets[:, 5].astype(int)
    roles[boards, cells] = torch.from_numpy(targets[:, 1]).long()
    for start in range(0, len(tiles), TILES_AT_ONCE):
        rows = slice(start, start + TILES_AT_ONCE)
        inputs[boards[rows], cells[rows]] = cell_inputs(digits, tiles[rows], levels[rows], targets[rows, 6]).half()
    return inputs, roles


def disguise(inputs: Tensor, roles: Tensor) -> None:
    """Lend some handwriting part of a given's shape, so that its ink, size and place must tell."""
    shape = torch.zeros(CELL_INPUTS, dtype=torch.bool)
    shape[OWN_ROLES], shape[FEATURES] = True, True
    shares = torch.rand(len(inputs), 1) * 0.3 * (torch.rand(len(inputs), 1) < 0.2)
    chosen = (torch.rand(roles.shape) < shares) & (roles == Role.WRITTEN)
    givens = inputs[roles == Role.GIVEN]
    if len(givens):
        lent = givens[torch.randint(len(givens), (int(chosen.sum()),))]
        inputs[chosen] = inputs[chosen].lerp(lent, shape * torch.rand(len(lent), 1) * 0.8)


def varied(inputs: Tensor, roles: Tensor) -> Tensor:
    """The same boards at other stages of play, seen by a digit model that is less sure of itself."""
    boards = len(inputs)
    shares = torch.where(torch.rand(boards, len(Role)) < 0.3, torch.rand(boards, len(Role)) ** 2, 1)
    is_classic = inputs[..., -2].sum(1) == 0
    shares[is_classic, Role.GIVEN] = 1
    kept = torch.rand(boards, 81) < shares.gather(1, roles)
    disguise(inputs, roles)
    # A real typeface or hand can lean the digit model one way in every cell, which the comparison must outweigh.
    inputs[..., OWN_ROLES] += torch.randn(boards, 1, len(Role)) * 0.8
    inputs[..., FEATURES] *= F.dropout(torch.ones(boards, 1, DIGIT_FEATURES), 0.2)
    return inputs * (kept * inputs[..., -1])[..., None]


def role_loss(net: nn.Module, inputs: Tensor, roles: Tensor) -> Tensor:
    read = inputs[..., -1] > 0
    return F.cross_entropy(net(inputs)[read], roles[read])


def fit_roles(inputs: Tensor, roles: Tensor, steps: int, peak_rate: float) -> RoleJudge:
    read = inputs[:1000][inputs[:1000, :, -1] > 0].float()
    sizes = [*DIGIT_HEADS, DIGIT_FEATURES, TONES, 2]
    scales = torch.cat([part.square().mean().rsqrt().expand(part.shape[1]) for part in torch.split(read, sizes, 1)])
    net, start = RoleJudge(scales), time.monotonic()
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, betas=(0.9, 0.98), fused=True)
    total = 0.0
    for step in range(1, steps + 1):
        picks = torch.randint(len(inputs), (BATCH,))
        loss = role_loss(net, varied(inputs[picks].float(), roles[picks]), roles[picks])
        net.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimiser.param_groups[0]["lr"] = peak_rate * min(step / 100, (steps - step + 1) / steps)
        optimiser.step()
        total += loss.item()
        if step % 500 == 0:
            print(f"roles {step}/{steps} {time.monotonic() - start:.0f} s: role {total / 500:.4f}", flush=True)
            total = 0
    torch.save(net.state_dict(), CACHE / "roles.pt")
    return net.eval()
