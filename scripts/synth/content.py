"""What a board shows, apart from how it looks."""

from dataclasses import dataclass, field

import numpy as np

from .chance import Chance

Cell = tuple[int, int]
NO_CAGE = -1
TRAINED_VARIANTS = [
    "greater than", "dots", "dots", "xv", "xv", "bars", "thermometers", "arrows", "arrows", "lines", "odd and even",
    "odd and even", "odd and even", "little killer", "little killer", "little killer", "quadruples", "quadruples",
    "windoku", "windoku", "windoku", "jigsaw", "jigsaw", "jigsaw", "jigsaw", "sandwich", "sandwich", "sandwich",
    "frame totals", "skyscrapers", "thermometers", "lines", "shapes", "shapes", "shapes", "joined shapes",
    "joined shapes",
]  # fmt: skip
"""Those whose marks are easiest to overlook stand more often."""
HELD_OUT_VARIANTS = ["diamonds", "between lines"]
TOP, RIGHT, BOTTOM, LEFT = SIDES = range(4)
CLUED_SIDES = {"sandwich": (TOP, LEFT)} | dict.fromkeys(["little killer", "frame totals", "skyscrapers"], tuple(SIDES))
"""Where each variant's clues stand outside the frame."""


@dataclass
class Content:
    cage_of: np.ndarray
    """The cage number of each cell, or NO_CAGE."""
    labels: dict[int, str] = field(default_factory=dict)
    givens: dict[Cell, int] = field(default_factory=dict)
    entries: dict[Cell, int] = field(default_factory=dict)
    notes: dict[Cell, list[int]] = field(default_factory=dict)
    diagonals: bool = False
    variant: str | None = None
    """The kind of marks of a rule that cagescan does not know."""
    struck: dict[Cell, int] = field(default_factory=dict)
    """Digits that the player crossed out."""
    is_answer: bool = False
    """Whether the entries are a printed solution."""
    spare_labels: dict[Cell, str] = field(default_factory=dict)
    """The sums of cages that a missing wall has joined to another."""

    @property
    def size(self) -> int:
        return len(self.cage_of)

    @property
    def clued_sides(self) -> tuple[int, ...]:
        return CLUED_SIDES.get(self.variant or "", ())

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


def drop_wall(rng: Chance, content: Content) -> set[Cell]:
    """Leave out the wall between two cages, the shorter the likelier. Gives the cells that stood beside it."""
    walls: dict[tuple[int, int], set[Cell]] = {}
    for cell in content.cells():
        for near in neighbours(cell, content.size):
            pair = int(content.cage_of[cell]), int(content.cage_of[near])
            if pair[0] < pair[1] and all(cage in content.labels for cage in pair):
                walls.setdefault(pair, set()).update((cell, near))
    if not walls:
        return set()
    pair, cages = rng.weighted({pair: 1 / len(cells) ** 2 for pair, cells in walls.items()}), content.cages()
    kept, joined = sorted(pair, key=lambda cage: cages[cage][0])
    content.spare_labels[cages[joined][0]] = content.labels.pop(joined)
    content.cage_of[content.cage_of == joined] = kept
    return walls[pair]


def random_label(rng: Chance, kenken: bool) -> str:
    number = rng.randint(*rng.weighted({(1, 9): 0.24, (10, 19): 0.36, (20, 45): 0.37, (46, 99): 0.03}))
    if not kenken:
        return str(number)
    if rng.flip(0.3):
        return rng.choice(["?", "?", "?", "??", f"<{number}", f">{number}", "x", "A"])
    return f"{number}{rng.choice('+-×÷x/')}" if rng.flip(0.9) else str(rng.randint(100, 600))


def add_notes(rng: Chance, content: Content, least_share: float = 0.04) -> None:
    share, most = rng.log_uniform(least_share, 1), rng.choice([3, 4, 4, 6, 9])
    # Apps can fill in every candidate.
    if rng.flip(0.1):
        share, most = 1, 9
    for cell in content.cells():
        if cell not in content.givens and cell not in content.entries and rng.flip(share):
            content.notes[cell] = sorted(rng.sample(range(1, 10), rng.randint(1, most)))


def random_givens(rng: Chance, content: Content, classic: bool) -> None:
    few = rng.log_uniform(0.015, 0.55)
    share = rng.weighted({rng.uniform(0.22, 0.5): 0.95, 1: 0.05} if classic else {0: 0.58, few: 0.42})
    content.givens = {cell: rng.randint(1, 9) for cell in content.cells() if rng.flip(share)}


def random_play(rng: Chance, content: Content, classic: bool) -> None:
    share = rng.weighted({1: 0.17, rng.uniform(0.1, 1): 0.55, rng.log_uniform(0.015, 0.15): 0.28})
    share *= rng.flip(0.72 if classic else 0.45)
    content.is_answer = share == 1 and rng.flip(0.3)
    for cell in content.cells():
        if cell not in content.givens and rng.flip(share):
            content.entries[cell] = rng.randint(1, 9)
    if rng.flip(0.55 if share else 0.1):
        add_notes(rng, content)


def random_content(
    rng: Chance, size: int = 9, *, classics: float = 0.27, variants: float = 0.2, largest_cages: float = 5.5
) -> Content:
    """Sums and digits that obey no rule, so that the models learn to read and not to guess.

    `classics` and `variants` are the chances of those.
    """
    classic, mean_cells = rng.flip(classics), rng.log_uniform(2.2, largest_cages)
    cage_of = np.full((size, size), NO_CAGE) if classic else grow_cages(rng, size, mean_cells)
    if rng.flip(0.05):
        cage_of[np.isin(cage_of, rng.sample(range(size * size), size * size // 3))] = NO_CAGE
    content = Content(cage_of, diagonals=rng.flip(0.12))
    if size == 9 and rng.flip(variants):
        content.variant = rng.choice(TRAINED_VARIANTS)
    odd_labels = rng.weighted({0: 0.88, 0.1: 0.105, 1: 0.015})
    unlabelled = 0.4 if content.variant == "greater than" else 0.02
    labelled = [cage for cage in content.cages() if not rng.flip(unlabelled)]
    content.labels = {cage: random_label(rng, rng.flip(odd_labels)) for cage in labelled}
    random_givens(rng, content, classic)
    if not content.variant or rng.flip(0.5):
        random_play(rng, content, classic)
    return content
