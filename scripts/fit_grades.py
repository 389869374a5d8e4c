"""Fit the weights of the grade, and print them as src/explain/grade.rs holds them.

Only the odd lines (the first, the third and so on) of each file are used; bench_logic.py scores the even ones.
Run it with scripts/python.
"""

import argparse
from pathlib import Path

import numpy as np

from bench_logic import KRAZYDAD_GRADES, Json, answers, published_grade, read_puzzles, spearman

# Krazydad's easiest puzzles take about the work of dailykiller's grade 5, so its five grades stand for 5 to 9.
KRAZYDAD_OFFSET = 4
# The terms overlap. This much ridge, for each puzzle, shares the weight among them.
RIDGE = 2.0


def target(puzzle: Json) -> int:
    return published_grade(puzzle) + KRAZYDAD_OFFSET * (puzzle["grade"] in KRAZYDAD_GRADES)


def fit(terms: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    """The base and the weights, stretched so that the grades spread as widely as the published ones."""
    mean, spread = terms.mean(axis=0), terms.std(axis=0)
    scaled = (terms - mean) / spread
    penalty = RIDGE * len(terms) * np.eye(terms.shape[1])
    weights = np.linalg.solve(scaled.T @ scaled + penalty, scaled.T @ (targets - targets.mean()))
    weights *= targets.std() / (scaled @ weights).std() / spread
    return float(targets.mean() - mean @ weights), weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("files", nargs="+", type=Path, help="dailykiller.jsonl and krazydad.jsonl")
    arguments = parser.parse_args()
    sets = [read_puzzles(file)[::2] for file in arguments.files]
    works = [[answer["work"] for answer in answers([arguments.binary, "explain", "-"], puzzles)] for puzzles in sets]
    names = list(works[0][0])
    terms = [np.array([[work[name] for name in names] for work in of_a_set]) for of_a_set in works]
    base, weights = fit(np.vstack(terms), np.array([target(puzzle) for puzzles in sets for puzzle in puzzles]))

    print(f"const BASE: f32 = {base:.3f};")
    for name, weight in zip(names, weights, strict=True):
        print(f"const FOR_{name.upper()}: f32 = {weight:.3f};")
    for file, puzzles, of_a_set in zip(arguments.files, sets, terms, strict=True):
        print(f"// {file.stem}: Spearman {spearman(puzzles, list(of_a_set @ weights)):.3f} on the odd lines")


if __name__ == "__main__":
    main()
