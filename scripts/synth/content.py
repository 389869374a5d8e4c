"""What a board shows, apart from how it looks."""

from dataclasses import dataclass, field

import numpy as np

from .chance import Chance

Cell = tuple[int, int]
NO_CAGE = -1


@dataclass
class Content:
    cage_of: np.ndarray
    """The cage number of each cell, or NO_CAGE."""
    labels: dict[int, str] = field(default_factory=dict)
    givens: dict[Cell, int] = field(default_factory=dict)
    entries: dict[Cell, int] = field(default_factory=dict)
    notes: dict[Cell, list[int]] = field(default_factory=dict)
    diagonals: bool = False
    wall_signs: bool = False

    @property
    def size(self) -> int:
        return len(self.cage_of)

    def cells(self) -> list[Cell]:
        return [(row, col) for row in range(self.size) for col in range(self.size)]

    def cages(self) -> dict[int, list[Cell]]:
        cages: dict[int, list[Cell]] = {}
        for cell in self.cells():
            if self.cage_of[cell] != NO_CAGE:
                cages.setdefault(int(self.cage_of[cell]), []).append(cell)
        return cages


def neighbours(cell: Cell, size: int) -> list[Cell]:
    row, col = cell
    around = ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
    return [(r, c) for r, c in around if 0 <= r < size and 0 <= c < size]


def grow_cages(rng: Chance, size: int, mean_cells: float, digits: np.ndarray | None = None) -> np.ndarray:
    """Cover the grid with connected cages, which repeat none of `digits` if those are given."""
    cage_of = np.full((size, size), NO_CAGE)
    seeds = [(row, col) for row in range(size) for col in range(size)]
    if rng.flip(0.5):
        rng.shuffle(seeds)
    for number, seed in enumerate(seeds):
        if cage_of[seed] != NO_CAGE:
            continue
        cage, wanted = [seed], min(9, max(2, round(rng.gauss(mean_cells, mean_cells / 3))))
        cage_of[seed] = number
        while len(cage) < wanted:
            free = [near for cell in cage for near in neighbours(cell, size) if cage_of[near] == NO_CAGE]
            if digits is not None:
                free = [near for near in free if all(digits[near] != digits[cell] for cell in cage)]
            if not free:
                break
            cage.append(rng.choice(free))
            cage_of[cage[-1]] = number
    return cage_of


def random_label(rng: Chance, kenken: bool) -> str:
    number = rng.randint(*rng.weighted({(1, 9): 0.24, (10, 19): 0.36, (20, 45): 0.37, (46, 99): 0.03}))
    if not kenken:
        return str(number)
    return f"{number}{rng.choice('+-×÷x/')}" if rng.flip(0.9) else str(rng.randint(100, 600))


def add_notes(rng: Chance, content: Content) -> None:
    share, most = rng.uniform(0.1, 1), rng.choice([3, 4, 4, 6, 9])
    for cell in content.cells():
        if cell not in content.givens and cell not in content.entries and rng.flip(share):
            content.notes[cell] = sorted(rng.sample(range(1, 10), rng.randint(1, most)))


def random_content(rng: Chance, size: int = 9) -> Content:
    """Sums and digits that obey no rule, so that the models learn to read and not to guess."""
    classic = rng.flip(0.13)
    cage_of = np.full((size, size), NO_CAGE) if classic else grow_cages(rng, size, rng.log_uniform(2.2, 5.5))
    if rng.flip(0.05):
        cage_of[np.isin(cage_of, rng.sample(range(size * size), size * size // 3))] = NO_CAGE
    content = Content(cage_of, diagonals=rng.flip(0.15), wall_signs=not classic and rng.flip(0.04))
    kenken, unlabelled = rng.flip(0.015), 0.4 if content.wall_signs else 0.02
    content.labels = {cage: random_label(rng, kenken) for cage in content.cages() if not rng.flip(unlabelled)}
    given_share = rng.uniform(0.2, 0.6) if classic else rng.weighted({0: 0.6, rng.uniform(0.03, 0.6): 0.36, 1: 0.04})
    entry_share = rng.uniform(0.05, 1) if rng.flip(0.38) else 0
    for cell in content.cells():
        if rng.flip(given_share):
            content.givens[cell] = rng.randint(1, 9)
        elif rng.flip(entry_share):
            content.entries[cell] = rng.randint(1, 9)
    if rng.flip(0.6 if entry_share else 0.08):
        add_notes(rng, content)
    return content
