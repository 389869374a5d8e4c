"""Fit the priors and limits of models/decision.json to the pictures of calibrate.py, from their stored evidence.

    cargo build --release --features fitting --example replay
    scripts/python scripts/fit_decision.py target/release/examples/replay --handwriting DIR

Each weight in turn moves towards the cheapest of its values, as far as that lessens the cost by more than chance would.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from calibrate import generate
from synth.assets import CACHE
from synth.judge import STATUS_OF_VERDICT, Json, claims, judge

WEIGHTS = Path(__file__).resolve().parent.parent / "models" / "decision.json"
Weights = dict[str, float]
Tally = Counter[str]

COSTS = {"wrong": 100, "flagged": 1, "false claim": 2, "named mistake": -0.5, "stated": -0.5, "unclear cell": 0.01}
"""What each thing costs a user, against a picture that is not read exactly."""
# The generator's misprints are no sample of real ones, so four guards against them may only be tightened: `wrong_sum`,
# `swapped_sums`, `something_else` and `most_doubt`.
VALUES: dict[str, list[float]] = {
    "written_mistake": [0.0005, 0.001, 0.002, 0.003, 0.005, 0.01],
    "unseen_mistake": [0.003, 0.005, 0.01, 0.02, 0.03, 0.05],
    "unseen_given": [0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.07],
    "entry": [0.02, 0.03, 0.05, 0.07, 0.1],
    "empty": [0.03, 0.05, 0.1, 0.2],
    "shared_doubt": [3e-5, 1e-4, 3e-4, 1e-3, 3e-3],
    "wrong_sum": [7e-5, 1e-4, 1.5e-4, 2e-4, 3e-4],
    "swapped_sums": [4e-5, 8e-5, 1.6e-4],
    "something_else": [3e-7, 5e-7, 1e-6],
    "solves_anyway": [0.1, 0.25, 0.35, 0.5, 0.7, 1],
    "unreached_works": [0.01, 0.02, 0.05, 0.1],
    "agreement": [2, 3, 4, 6],
    "most_ink": [9, 10, 11, 12],
    "most_doubt": [0.3, 0.5, 0.7, 1],
    "illegible": [0.15, 0.2, 0.3, 0.4, 0.5],
}
BOLD = ["wrong_sum", "swapped_sums", "something_else", "solves_anyway", "unreached_works", "most_ink"]
"""The lower these are, the more pictures are stated."""


def tally(truth: Json, record: Json) -> Tally:
    counts = Counter([judge(truth, [record])[0]])
    if record["status"] in STATUS_OF_VERDICT.values():
        made = list(claims(truth, [record]))
        counts["stated"] = 1
        counts["unclear cell"] = len(record["unclear"])
        counts["named mistake"] = made.count(("mistake", True))
        counts["false claim"] = int(not all(is_true for _, is_true in made))
    return counts


@dataclass
class Case:
    evidence: Path
    truth: Json
    known: dict[int, Tally] = field(default_factory=dict)
    """By the record's hash, since most are the same from one trial to the next."""

    def tally(self, line: str) -> Tally:
        if hash(line) not in self.known:
            self.known[hash(line)] = tally(self.truth, json.loads(line))
        return self.known[hash(line)]


def lines(paths: Iterable[Path]) -> str:
    return "\n".join(map(str, paths))


def stored_cases(seed: int, arguments: argparse.Namespace) -> list[Case]:
    folder = CACHE / "calibration" / str(seed)
    evidence = folder / "evidence"
    if not arguments.stored:
        generate(folder, seed, arguments.count, arguments.handwriting)
        shutil.rmtree(evidence, ignore_errors=True)
        evidence.mkdir()
        pictures = sorted((folder / "pictures").iterdir())[: arguments.count]
        subprocess.run([arguments.replay, "store", evidence], input=lines(pictures), text=True, check=True)
    files = sorted(evidence.iterdir())
    return [Case(file, json.loads((folder / "truth" / f"{file.name}.json").read_text())) for file in files]


def replayed(binary: str, cases: list[Case], weights: Weights) -> list[Tally]:
    paths, trial = lines(case.evidence for case in cases), {"CAGESCAN_DECISION": json.dumps(weights)}
    records = subprocess.check_output([binary, "decide"], input=paths, text=True, env=os.environ | trial)
    return [case.tally(record) for case, record in zip(cases, records.splitlines(), strict=True)]


def cost(counts: Tally) -> float:
    return sum(price * counts[name] for name, price in COSTS.items())


def is_better(trial: list[Tally], best: list[Tally]) -> bool:
    """By more than the deviation of the difference, so that no one picture moves a weight."""
    gains = [cost(before) - cost(after) for before, after in zip(best, trial, strict=True)]
    return sum(gains) > math.hypot(*gains)


def summary(tallies: list[Tally]) -> str:
    return ", ".join(f"{name} {sum(counts[name] for counts in tallies)}" for name in ["exact", *COSTS])


def hopeful(binary: str, cases: list[Case], weights: Weights) -> list[Case]:
    """Those that the boldest weights state. The others would take most of the time."""
    boldest = weights | {name: VALUES[name][0] for name in BOLD} | {"most_doubt": VALUES["most_doubt"][-1]}
    return [case for case, counts in zip(cases, replayed(binary, cases, boldest), strict=True) if counts["stated"]]


def swayed_by(name: str, binary: str, cases: list[Case], weights: Weights) -> list[Case]:
    """Those that come out otherwise at a weight's least value than at its most."""
    least, most = (replayed(binary, cases, weights | {name: VALUES[name][end]}) for end in (0, -1))
    return [case for case, one, other in zip(cases, least, most, strict=True) if one != other]


def best_value(name: str, binary: str, cases: list[Case], weights: Weights) -> float:
    """The nearest to the present one of those that cost no more than the cheapest, but for chance."""
    trials = {value: replayed(binary, cases, weights | {name: value}) for value in VALUES[name]}
    for value, trial in trials.items():
        print(f"  {name} {value}: {summary(trial)}", flush=True)
    cheapest = min(trials.values(), key=lambda trial: sum(map(cost, trial)))
    as_good = [value for value, trial in trials.items() if not is_better(cheapest, trial)]
    return min(as_good, key=lambda value: abs(math.log(value / weights[name])))


def fitted(binary: str, cases: list[Case], first: Weights) -> Weights:
    swayed = {name: swayed_by(name, binary, cases, first) for name in VALUES}
    weights, before = dict(first), None
    while weights != before:
        before = dict(weights)
        for name, those in swayed.items():
            if those:
                weights[name] = best_value(name, binary, those, weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("replay", help="the binary of scripts/replay.rs")
    parser.add_argument("--seeds", type=int, nargs="+", default=[71, 81], help="never that of calibrate.py")
    parser.add_argument("--count", type=int, default=10_000, help="of pictures from each seed")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--handwriting", type=Path, metavar="FOLDER", help="as for scripts/train")
    source.add_argument("--stored", action="store_true", help="use the last run's evidence, if no model has changed")
    arguments = parser.parse_args()
    weights = json.loads(WEIGHTS.read_text())
    cases = [case for seed in arguments.seeds for case in stored_cases(seed, arguments)]
    cases = hopeful(arguments.replay, cases, weights)
    print("Before:", summary(replayed(arguments.replay, cases, weights)), flush=True)
    weights = fitted(arguments.replay, cases, weights)
    print("After:", summary(replayed(arguments.replay, cases, weights)))
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
