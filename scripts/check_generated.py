"""Have CP-SAT confirm the puzzles that `generate` makes, time it, and proof-read their booklet.

Run it with scripts/python. Each puzzle is made by a process of its own, whose CPU time is what is timed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench_logic import Figures, Json, answers, cpu_seconds
from synth.content import NO_CAGE, Cell, Content
from synth.puzzles import find_solution

MOST_MEDIAN_SECONDS = {"easy": 0.3, "moderate": 0.3, "hard": 3.0, "fiendish": 3.0}
MOST_ONE_CELL_CAGES = 2


def cells_of(cage: Json) -> frozenset[Cell]:
    return frozenset((int(name[1]) - 1, int(name[3]) - 1) for name in cage["cells"])


def has_one_solution(puzzle: Json) -> bool:
    content = Content(np.full((9, 9), NO_CAGE), diagonals=puzzle["diagonals"])
    for number, cage in enumerate(puzzle["cages"]):
        content.labels[number] = str(cage["sum"])
        for cell in cells_of(cage):
            content.cage_of[cell] = number
    solution = find_solution(content)
    return solution is not None and find_solution(content, unlike=solution) is None


def faults(puzzle: Json, graded: Json, word: str) -> Iterator[str]:
    cages = {cells_of(cage) for cage in puzzle["cages"]}
    if puzzle["givens"] or sum(map(len, cages)) != 81:
        yield "it has givens, or cells in no cage"
    if sum(len(cage) == 1 for cage in cages) > MOST_ONE_CELL_CAGES:
        yield "it has too many cages of one cell"
    if {frozenset((8 - row, 8 - column) for row, column in cage) for cage in cages} != cages:
        yield "it is not symmetric"
    if not graded["solved_by_logic"] or graded["difficulty"] != word:
        yield f"it is {graded['difficulty']}"
    if not has_one_solution(puzzle):
        yield "CP-SAT does not find exactly one solution"


def generated(binary: str, word: str, seed: int) -> tuple[Json, float]:
    before = cpu_seconds()
    output = subprocess.check_output([binary, "generate", "--grade", word, "--seed", str(seed), "--jobs", "1"])
    return json.loads(output), cpu_seconds() - before


def check_grade(binary: str, word: str, count: int, figures: Figures) -> list[Json]:
    made = [generated(binary, word, seed) for seed in range(count)]
    puzzles, times = [puzzle for puzzle, _ in made], [seconds for _, seconds in made]
    grades = answers([binary, "validate", "-", "--grade"], puzzles)
    found = [list(faults(puzzle, graded, word)) for puzzle, graded in zip(puzzles, grades, strict=True)]
    figures.add(f"{word}: {found.count([])} of {count} confirmed", is_met=not any(found))
    figures.lines += [f"  seed {seed}: {fault}" for seed, its_faults in enumerate(found) for fault in its_faults]
    figures.add(
        f"{word}: median {statistics.median(times):.3f} s, longest {max(times):.2f} s",
        is_met=statistics.median(times) < MOST_MEDIAN_SECONDS[word],
    )
    return puzzles


def check_booklet(binary: str, puzzles: list[Json], figures: Figures) -> None:
    with tempfile.TemporaryDirectory() as folder:
        listing, booklet = Path(folder, "puzzles.jsonl"), Path(folder, "booklet.pdf")
        listing.write_text("".join(json.dumps({**puzzle, "title": None}) + "\n" for puzzle in puzzles))
        subprocess.run([binary, "convert", listing, "-o", booklet, "--per-page", "4", "--answers"], check=True)
        done = subprocess.run([binary, "validate", "--book", booklet, "--json"], capture_output=True, check=False)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    read_back = [record["puzzle"]["cages"] for record in records if "number" in record]
    is_sound = done.returncode == 0 and read_back == [puzzle["cages"] for puzzle in puzzles]
    figures.add(f"validate --book exits {done.returncode}, and reads {len(read_back)} puzzles", is_met=is_sound)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--count", type=int, default=50, help="puzzles of each grade")
    parser.add_argument("--in-booklet", type=int, default=50, metavar="N", help="how many of each go in the booklet")
    arguments = parser.parse_args()
    figures, printed = Figures(), []
    for word in MOST_MEDIAN_SECONDS:
        printed += check_grade(arguments.binary, word, arguments.count, figures)[: arguments.in_booklet]
    if printed:
        check_booklet(arguments.binary, printed, figures)
    print(*figures.lines, sep="\n")
    return int(not figures.passes)


if __name__ == "__main__":
    sys.exit(main())
