"""Check that each sample NAME.txt under a folder is read, or refused, as the NAME.json beside it says."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def clues(puzzle: dict[str, Any]) -> tuple[object, ...]:
    cages = {(cage["sum"], frozenset(cage["cells"])) for cage in puzzle["cages"]}
    return cages, puzzle.get("givens", {}), puzzle["diagonals"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    samples, failed = sorted(arguments.folder.rglob("*.txt")), 0
    for sample in samples:
        truth = json.loads(sample.with_suffix(".json").read_text())
        output = subprocess.run([arguments.binary, "solve", "--json", sample], capture_output=True, check=False).stdout
        (record,) = map(json.loads, output.splitlines())
        if "unsupported" in truth:
            is_right = [problem["code"] for problem in record["problems"]] == ["unsupported"]
        else:
            is_right = record["status"] == truth["verdict"] and clues(record["puzzle"]) == clues(truth)
        if not is_right:
            failed += 1
            print(f"{sample}: {record['status']} {record['problems']}")
    print(f"formats: {len(samples) - failed}/{len(samples)} samples read or refused as their truth says")
    return int(failed > 0 or not samples)


if __name__ == "__main__":
    sys.exit(main())
