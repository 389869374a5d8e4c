"""The weights with which `src/read/assemble/likeness.rs` reads a digit beside the grid's others of its kind."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from synth.shown import Role

from .shards import normalised
from .tiles import cell_tiles

CLEAR_TYPE, DEAREST_SAMPLE = -0.2, 4
FEWEST_DIGITS = 8
LEGIBLE_SHARE = 0.85
"""A grid whose digits are read less well than this is seldom solved."""
NO_SAMPLE = -1


def read_digits(digits: nn.Module, folder: Path, role: Role) -> Iterator[tuple[Tensor, Tensor]]:
    """For each board with digits of this role, the outputs after a second look, and the true digits, from 0."""
    levels = np.load(folder / "digits_levels.npy").reshape(-1, 81, 4)
    targets = np.load(folder / "digits_targets.npy").reshape(-1, 81, 5)
    close, close_levels = np.load(folder / "close.npy"), np.load(folder / "close_levels.npy")
    boards, cells = np.divmod(np.load(folder / "close_cells.npy"), 81)
    for number, board in enumerate(np.load(folder / "board.npy")):
        rows = (boards == number) & (targets[boards, cells, 1] == role)
        if rows.sum() >= FEWEST_DIGITS:
            with torch.no_grad():
                whole = digits(normalised(cell_tiles(board)[cells[rows]], levels[number, cells[rows]]))
                outputs = (whole + digits(normalised(close[rows], close_levels[rows]))) / 2
            yield outputs, torch.from_numpy(targets[number, cells[rows], 0]).long() - 1


def sampled_digits(odds: Tensor, truth: Tensor, role: Role) -> Tensor:
    """The digit of which each cell is a sample. Handwriting is compared only once the solution is known."""
    if role != Role.WRITTEN:
        return odds.argmax(1).where(odds.amax(1) > CLEAR_TYPE, NO_SAMPLE)
    return truth.where(odds.amax(1) - odds.gather(1, truth[:, None])[:, 0] <= DEAREST_SAMPLE, NO_SAMPLE)


def nearest_likenesses(features: Tensor, samples: Tensor) -> Tensor:
    """How like each cell is to the nearest other sample of each digit."""
    shapes = F.normalize(features, dim=1)
    likenesses = (shapes @ shapes.T).fill_diagonal_(NO_SAMPLE)
    return torch.stack([likenesses.where(samples == digit, NO_SAMPLE).amax(1) for digit in range(9)], 1)


def fit_likeness(digits: nn.Module, folders: list[Path], role: Role) -> str:
    boards = []
    for outputs, truth in (board for folder in folders for board in read_digits(digits, folder, role)):
        odds = outputs[:, 1:10].log_softmax(1)
        if (odds.argmax(1) == truth).float().mean() > LEGIBLE_SHARE:
            boards.append((odds, nearest_likenesses(outputs[:, 20:], sampled_digits(odds, truth, role)), truth))
    odds, nearest, truth = map(torch.cat, zip(*boards, strict=True))
    weights = torch.tensor([1, 3, 0.5], requires_grad=True)

    def scores() -> Tensor:
        return weights[0] * odds + weights[1] * nearest.where(nearest != NO_SAMPLE, weights[2])

    def loss() -> Tensor:
        weights.grad = None
        entropy = F.cross_entropy(scores(), truth)
        entropy.backward()  # type: ignore[no-untyped-call]
        return entropy

    torch.optim.LBFGS([weights], max_iter=60, line_search_fn="strong_wolfe").step(loss)  # type: ignore[no-untyped-call]
    before, after = (float((logits.argmax(1) != truth).float().mean()) for logits in (odds, scores()))
    own, likeness, unknown = weights.tolist()
    fitted = f"own {own:.2f}, likeness {likeness:.1f}, unknown {unknown:.2f}"
    return f"{fitted}; of {len(truth)} digits, {before:.2%} are misread alone and {after:.2%} when compared"
