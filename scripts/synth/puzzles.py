"""Real puzzles, whose verdicts come from OR-Tools and so owe nothing to the program under test."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from .chance import Chance
from .content import NO_CAGE, Cell, Content, grow_cages

CELLS = [(row, col) for row in range(9) for col in range(9)]


def houses(diagonals: bool) -> list[list[Cell]]:
    found = [[(line, step) for step in range(9)] for line in range(9)]
    found += [[(step, line) for step in range(9)] for line in range(9)]
    found += [[(box // 3 * 3 + step // 3, box % 3 * 3 + step % 3) for step in range(9)] for box in range(9)]
    return found + diagonals * [[(step, step) for step in range(9)], [(step, 8 - step) for step in range(9)]]


def find_solution(content: Content, unlike: np.ndarray | None = None) -> np.ndarray | None:
    model = cp_model.CpModel()
    digit = {cell: model.new_int_var(1, 9, str(cell)) for cell in CELLS}
    for house in houses(content.diagonals):
        model.add_all_different(digit[cell] for cell in house)
        model.add(sum(digit[cell] for cell in house) == 45)
    for cage, cells in content.cages().items():
        model.add_all_different(digit[cell] for cell in cells)
        model.add(sum(digit[cell] for cell in cells) == int(content.labels[cage]))
    for cell, given in content.givens.items():
        model.add(digit[cell] == given)
    if unlike is not None:
        differs = {cell: model.new_bool_var(f"differs {cell}") for cell in CELLS}
        for cell in CELLS:
            model.add(digit[cell] != int(unlike[cell])).only_enforce_if(differs[cell])
        model.add_bool_or(differs.values())
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    if solver.solve(model) == cp_model.INFEASIBLE:
        return None
    return np.array([solver.value(digit[cell]) for cell in CELLS]).reshape(9, 9)


def name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


@dataclass
class Puzzle:
    content: Content
    digits: np.ndarray
    """The grid that it was made from, which is its solution if it has exactly one."""
    verdict: str = "unique"

    def truth(self) -> dict[str, Any]:
        """A puzzle file with the verdict, the solution and the entries."""
        content = self.content
        cages = content.cages().items()
        return {
            "cages": [{"sum": int(content.labels[cage]), "cells": list(map(name, cells))} for cage, cells in cages],
            "givens": {name(cell): digit for cell, digit in sorted(content.givens.items())},
            "diagonals": content.diagonals,
            "verdict": self.verdict,
            "solution": "".join(map(str, self.digits.flat)) if self.verdict == "unique" else None,
            "entries": {name(cell): digit for cell, digit in sorted(content.entries.items())},
        }

    def transformed(self, symmetry: int) -> "Puzzle":
        def moved(grid: np.ndarray) -> np.ndarray:
            return np.rot90(grid.T if symmetry & 4 else grid, symmetry & 3).copy()

        source = moved(np.arange(81).reshape(9, 9))
        givens = {cell: given for cell in CELLS if (given := self.content.givens.get(CELLS[source[cell]]))}
        content = replace(self.content, cage_of=moved(self.content.cage_of), givens=givens, entries={}, notes={})
        return Puzzle(content, moved(self.digits), self.verdict)


def random_grid(rng: Chance, diagonals: bool) -> np.ndarray:
    while True:
        seeds = dict(zip(rng.sample(CELLS, 14), [*range(1, 10), *rng.sample(range(1, 10), 5)], strict=True))
        grid = find_solution(Content(np.full((9, 9), NO_CAGE), givens=seeds, diagonals=diagonals))
        if grid is not None:
            return grid


def random_puzzle(rng: Chance, classic: bool = False, diagonals: bool = False, givens: int = 0) -> Puzzle:
    digits = random_grid(rng, diagonals)
    cage_of = np.full((9, 9), NO_CAGE) if classic else grow_cages(rng, 9, rng.uniform(2.4, 3.4), digits)
    content = Content(cage_of, givens={cell: int(digits[cell]) for cell in rng.sample(CELLS, givens)})
    content.diagonals = diagonals
    while True:
        content.labels = {cage: str(sum(digits[cell] for cell in cells)) for cage, cells in content.cages().items()}
        other = find_solution(content, unlike=digits)
        if other is None:
            return Puzzle(content, digits)
        if givens:
            cell = rng.choice([cell for cell in CELLS if other[cell] != digits[cell]])
            content.givens[cell] = int(digits[cell])
        else:
            content.cage_of = grow_cages(rng, 9, rng.uniform(2.3, 3), digits)


def misprinted(rng: Chance, puzzle: Puzzle) -> Puzzle:
    """The puzzle with one sum a little off, or with two swapped."""
    while True:
        labels = dict(puzzle.content.labels)
        first, second = rng.sample(sorted(labels), 2)
        if rng.flip(0.3):
            labels[first], labels[second] = labels[second], labels[first]
        else:
            labels[first] = str(max(1, int(labels[first]) + rng.choice([-10, -5, -3, -2, -1, 1, 2, 3, 5, 6, 10])))
        content = replace(puzzle.content, labels=labels)
        if sum(map(int, labels.values())) != 405 or find_solution(content) is None:
            return Puzzle(content, puzzle.digits, "none")


def played(rng: Chance, puzzle: Puzzle, share: float, mistakes: int) -> Puzzle:
    empty = [cell for cell in CELLS if cell not in puzzle.content.givens]
    entries = {cell: int(puzzle.digits[cell]) for cell in rng.sample(empty, max(mistakes, round(len(empty) * share)))}
    for cell in rng.sample(sorted(entries), mistakes):
        entries[cell] = (entries[cell] + rng.randrange(8)) % 9 + 1
    notes = {cell: sorted(rng.sample(range(1, 10), rng.randint(2, 3))) for cell in empty if rng.flip(0.15)}
    notes = {cell: digits for cell, digits in notes.items() if cell not in entries}
    return replace(puzzle, content=replace(puzzle.content, entries=entries, notes=notes))
