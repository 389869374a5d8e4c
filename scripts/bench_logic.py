"""Measure `explain` on JSON Lines puzzle files: the share solved by logic, soundness, speed, and agreement with grades.

Each puzzle needs its "solution". Grades were fitted on the odd lines of dailykiller.jsonl, so the correlation is
taken over the even lines (the second, the fourth and so on).
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

FLOORS = {"dailykiller": 0.98, "janko": 0.98, "krazydad": 0.9, "assassins": 0.5}
EVERYDAY = {"dailykiller", "janko", "krazydad"}
LEAST_CORRELATION = 0.7
TIMED_PUZZLES = 50
Json = dict[str, Any]


def is_sound(step: Json, solution: str) -> bool:
    def digit(cell: str) -> int:
        return int(solution[int(cell[1]) * 9 + int(cell[3]) - 10])

    placed_right = all(digit(cell) == placed for cell, placed in step["placed"].items())
    return placed_right and all(digit(cell) not in removed for cell, removed in step["removed"].items())


def ranks(values: list[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def median_ms(binary: str, lines: list[str]) -> float:
    """Whole processes, one for each of an even sample of the puzzles."""
    times = []
    for line in lines[:: max(1, len(lines) // TIMED_PUZZLES)]:
        start = time.perf_counter()
        subprocess.run([binary, "explain", "--json", "-"], input=line.encode(), capture_output=True, check=True)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def measure(binary: str, file: Path) -> bool:
    lines = file.read_text().splitlines()
    truths = [json.loads(line) for line in lines]
    output = subprocess.run([binary, "explain", "--json", file], capture_output=True, check=False).stdout
    pairs = list(zip(truths, map(json.loads, output.splitlines()), strict=True))
    solved = sum(result["solved_by_logic"] for _, result in pairs)
    unsound = sum(not is_sound(step, truth["solution"]) for truth, result in pairs for step in result["steps"])
    figures = [f"{solved}/{len(pairs)} by logic", f"{unsound} unsound steps"]
    passes = unsound == 0 and solved >= FLOORS.get(file.stem, 0) * len(pairs)
    if file.stem in EVERYDAY:
        figures.append(f"median {median_ms(binary, lines):.1f} ms")
    if file.stem == "dailykiller":
        published, ours = zip(*((truth["grade"], result["grade"]) for truth, result in pairs[1::2]), strict=True)
        correlation = statistics.correlation(ranks(list(published)), ranks(list(ours)))
        figures.append(f"Spearman {correlation:.3f} on the held-out half")
        passes &= correlation >= LEAST_CORRELATION
    print(f"{file.stem}: {', '.join(figures)}")
    return passes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    results = [measure(arguments.binary, file) for file in arguments.files]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
