"""Measure the coach on JSON Lines puzzle files: soundness, the share solved by logic, length, speed and grades.

Each puzzle needs its "solution". Grades were fitted on the odd lines of dailykiller.jsonl and krazydad.jsonl, so they
are judged on the even lines (the second, the fourth and so on). Words are counted between spaces.
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FLOORS = {"dailykiller": 1, "janko": 1, "krazydad": 1, "assassins": 1, "killer-x": 1, "solo-x": 1, "zero": 10 / 13}
EVERYDAY = {"dailykiller", "janko", "krazydad"}
PUBLISHERS = ["dailykiller", "krazydad"]
KRAZYDAD_GRADES = ["intermediate", "challenging", "tough", "super-tough", "insane"]
LEAST_CORRELATION = 0.75
MOST_WITH_ONE_GRADE = 0.08
LEAST_BELOW_THE_MEDIAN_ASSASSIN = 0.85
# Targets that the grade is known to miss, each with the figure that it reaches.
KNOWN_SHORTFALLS = {"dailykiller": 0.62, "krazydad": 0.74, "assassins": 0.82}
MOST_STEPS_IN_A_STAGE = 4
MOST_SINGLES_IN_A_PASSAGE = 8
HINTS_FOLLOWED = 12
FEW_STEPS = 5
MOST_LONG_HINTS = 0.07
MOST_WORDS_IN_A_HINT = 40
MOST_WORDS_IN_A_SUMMARY = 600
MOST_MS_FOR_A_HINT = 50
# A known shortfall: the slowest hint takes up to 95 ms. The rest is room for slower machines.
KNOWN_MS_FOR_A_HINT = 150
TIMED_PUZZLES = 50
AREAS = ["r1", "c4", "b3", "r1-2", "c6-9", "b1 b2 b4", "r3 r7", "r6 c6", "r1 b2", "r1 c1 b1"]
Json = dict[str, Any]


@dataclass
class Figures:
    lines: list[str] = field(default_factory=list)
    passes: bool = True
    allows_known: bool = False

    def add(self, line: str, *, is_met: bool = True) -> None:
        self.lines.append(line if is_met else f"{line}  <- short of the target")
        self.passes &= is_met


def answers(command: list[str], puzzles: list[Json]) -> list[Json]:
    """What a command says of each puzzle, which it reads from standard input."""
    text = "\n".join(map(json.dumps, puzzles))
    output = subprocess.run([*command, "--json"], input=text.encode(), capture_output=True, check=False).stdout
    results = [json.loads(line) for line in output.splitlines()]
    if len(results) != len(puzzles):
        sys.exit(f"{' '.join(command)} gave {len(results)} answers for {len(puzzles)} puzzles")
    return results


def read_puzzles(file: Path) -> list[Json]:
    return [json.loads(line) for line in file.read_text().splitlines()]


def cpu_seconds() -> float:
    """The time of the processes that have ended so far."""
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))


def cpu_ms(command: list[str], puzzles: list[Json]) -> list[float]:
    """Whole processes, one for each puzzle."""
    times = []
    for puzzle in puzzles:
        before = cpu_seconds()
        answers(command, [puzzle])
        times.append((cpu_seconds() - before) * 1000)
    return times


def digit(puzzle: Json, cell: str) -> int:
    return int(puzzle["solution"][int(cell[1]) * 9 + int(cell[3]) - 10])


def holds(equation: Json, puzzle: Json) -> bool:
    return bool(sum(digit(puzzle, cell) * factor for cell, factor in equation["terms"].items()) == equation["total"])


def is_sound(step: Json, puzzle: Json) -> bool:
    return (
        all(digit(puzzle, cell) == placed for cell, placed in step["placed"].items())
        and all(digit(puzzle, cell) not in removed for cell, removed in step["removed"].items())
        and all(digit(puzzle, cell) in left for cell, left in step.get("candidates", {}).items())
        and all(holds(equation, puzzle) for equation in step.get("sums", []))
    )


def unsound_steps(pairs: list[tuple[Json, Json]]) -> int:
    return sum(not is_sound(step, puzzle) for puzzle, answer in pairs for step in answer.get("steps", []))


def ranks(values: list[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def published_grade(puzzle: Json) -> int:
    return KRAZYDAD_GRADES.index(puzzle["grade"]) + 1 if puzzle["grade"] in KRAZYDAD_GRADES else int(puzzle["grade"])


def spearman(puzzles: list[Json], grades: list[float]) -> float:
    return statistics.correlation(ranks([published_grade(puzzle) for puzzle in puzzles]), ranks(grades))


def is_tangled(sentence: str) -> bool:
    """Whether it makes more than one claim with one reason."""
    return len(re.findall(r", (?:and so|so|as|which) ", sentence)) > 1 or ";" in sentence or "({" in sentence


def is_staged(hint: Json) -> bool:
    spans = [range(stage["steps"]["start"], stage["steps"]["end"]) for stage in hint.get("stages", [])]
    covers_the_steps = [at for span in spans for at in span] == list(range(len(hint["steps"])))
    return covers_the_steps and all(len(span) <= MOST_STEPS_IN_A_STAGE for span in spans)


def words(parts: list[Json]) -> int:
    return sum(len(part["text"].split()) for part in parts)


def followed_hints(binary: str, puzzles: list[Json]) -> list[tuple[Json, Json]]:
    """Each position and its hint, for a player who enters the digit and keeps no pencil marks."""
    pairs = []
    positions = [{**puzzle, "entries": {}} for puzzle in puzzles]
    for _ in range(HINTS_FOLLOWED):
        hints = answers([binary, "hint", "-", "--level", "step"], positions) if positions else []
        led = [(position, hint) for position, hint in zip(positions, hints, strict=True) if "steps" in hint]
        pairs += led
        positions = [{**old, "entries": old["entries"] | hint["steps"][-1]["placed"]} for old, hint in led]
    return pairs


def measure_hints(binary: str, pairs: list[tuple[Json, Json]], figures: Figures, *, has_targets: bool) -> None:
    steps = [hint["steps"] for _, hint in pairs]
    long_share = sum(len(hint) > FEW_STEPS for hint in steps) / len(steps)
    mean_words = statistics.mean(map(words, steps))
    with_ideas = mean_words + words([hint for _, hint in pairs]) / len(pairs)
    letters = statistics.mean(sum(len(step["text"]) for step in hint) for hint in steps)
    figures.add(
        f"{long_share:.1%} of {len(steps)} hints take over {FEW_STEPS} steps; the longest takes {max(map(len, steps))}",
        is_met=long_share <= MOST_LONG_HINTS or not has_targets,
    )
    figures.add(
        f"a hint's steps have {mean_words:.1f} words ({letters:.0f} characters), or {with_ideas:.1f} with its idea",
        is_met=mean_words <= MOST_WORDS_IN_A_HINT or not has_targets,
    )
    long_hints = [hint for _, hint in pairs if len(hint["steps"]) > FEW_STEPS]
    staged = sum(map(is_staged, long_hints))
    figures.add(f"{staged} of those {len(long_hints)} long hints come in stages", is_met=staged == len(long_hints))
    if has_targets:
        longest = sorted(pairs, key=lambda pair: len(pair[1]["steps"]))[-TIMED_PUZZLES:]
        sample = pairs[:: max(1, len(pairs) // (HINTS_FOLLOWED * TIMED_PUZZLES))] + longest
        times = cpu_ms([binary, "hint", "-", "--level", "step"], [position for position, _ in sample])
        line = f"hint: median {statistics.median(times):.1f} ms, longest {max(times):.1f} ms, of {len(times)}"
        if figures.allows_known and MOST_MS_FOR_A_HINT <= max(times) < KNOWN_MS_FOR_A_HINT:
            figures.add(f"{line}  <- a known shortfall; the target is {MOST_MS_FOR_A_HINT} ms")
        else:
            figures.add(line, is_met=max(times) < MOST_MS_FOR_A_HINT)


def measure_lessons(name: str, pairs: list[tuple[Json, Json]], figures: Figures) -> None:
    solved = sum(lesson["solved_by_logic"] for _, lesson in pairs)
    figures.add(f"{solved}/{len(pairs)} by logic", is_met=solved >= int(FLOORS.get(name, 0) * len(pairs)))
    steps = [step for _, lesson in pairs for step in lesson["steps"]]
    if lines := [len(step["lines"]) for step in steps if "supposed" in step]:
        figures.add(
            f"{len(lines)} contradictions, of a median {statistics.median(lines):.0f} lines and at most {max(lines)}"
        )
    tangled = sum(is_tangled(sentence) for step in steps for sentence in step["text"].split(". "))
    singles = max((passage["singles"] for _, lesson in pairs for passage in lesson["passages"]), default=0)
    figures.add(
        f"{tangled} sentences make several claims; a passage has at most {singles} singles",
        is_met=tangled == 0 and singles <= MOST_SINGLES_IN_A_PASSAGE,
    )
    if name in EVERYDAY:
        lessons = [lesson for _, lesson in pairs]
        length = statistics.median(words(lesson["passages"]) + len(lesson["overview"].split()) for lesson in lessons)
        passages = statistics.median(len(lesson["passages"]) for lesson in lessons)
        figures.add(
            f"the median summary has {length:.0f} words in {passages:.0f} passages",
            is_met=length <= MOST_WORDS_IN_A_SUMMARY or name != "dailykiller",
        )


def equations(binary: str, positions: list[Json]) -> list[tuple[Json, Json]]:
    """Each position and an equation of it, with the areas dealt out among the positions."""
    pairs = []
    for turn, area in enumerate(AREAS):
        dealt = positions[turn :: len(AREAS)]
        results = answers([binary, "rule45", "-", *area.split()], dealt) if dealt else []
        for position, result in zip(dealt, results, strict=True):
            pairs += [(position, equation) for equation in result["equations"]]
    return pairs


def measure(binary: str, file: Path, every: int, *, allows_known: bool) -> bool:
    puzzles = read_puzzles(file)[::every]
    figures = Figures(allows_known=allows_known)
    lessons = list(zip(puzzles, answers([binary, "explain", "-", "--summary"], puzzles), strict=True))
    measure_lessons(file.stem, lessons, figures)
    # Where logic needs contradictions, each hint is a search of its own, and a lesson has checked the same steps.
    hints = followed_hints(binary, puzzles) if FLOORS.get(file.stem) == 1 else []
    if file.stem in EVERYDAY:
        times = cpu_ms([binary, "explain", "-", "--summary"], puzzles[:: max(1, len(puzzles) // TIMED_PUZZLES)])
        figures.add(f"explain: median {statistics.median(times):.1f} ms")
        measure_hints(binary, hints, figures, has_targets=file.stem == "dailykiller")
    sums = equations(binary, [position for position, _ in hints] or puzzles)
    unsound = unsound_steps(lessons + hints) + sum(not holds(equation, position) for position, equation in sums)
    step_count = sum(len(answer["steps"]) for _, answer in lessons + hints)
    figures.add(f"{unsound} unsound, of {step_count} steps and {len(sums)} equations", is_met=unsound == 0)
    print(file.stem, *figures.lines, sep="\n  ", flush=True)
    return figures.passes


def grades_of(binary: str, puzzles: list[Json]) -> list[float]:
    return [record["grade"] for record in answers([binary, "validate", "-", "--grade"], puzzles)]


def measure_grades(binary: str, files: dict[str, Path], shortfalls: dict[str, float]) -> bool:
    figures, held_out = Figures(), []

    def judge(name: str, line: str, figure: float, target: float) -> None:
        if shortfalls.get(name, target) <= figure < target:
            figures.add(f"{line}  <- a known shortfall; the target is {target}")
        else:
            figures.add(line, is_met=figure >= target)

    for name in filter(files.__contains__, PUBLISHERS):
        puzzles = read_puzzles(files[name])[1::2]
        grades = grades_of(binary, puzzles)
        correlation, (commonest, count) = spearman(puzzles, grades), Counter(grades).most_common(1)[0]
        judge(name, f"{name}: Spearman {correlation:.3f} on the even lines", correlation, LEAST_CORRELATION)
        share = count / len(grades)
        figures.add(
            f"{name}: {share:.1%} of them have the commonest grade, {commonest}", is_met=share <= MOST_WITH_ONE_GRADE
        )
        held_out += grades
    if held_out and "assassins" in files:
        median = statistics.median(grades_of(binary, read_puzzles(files["assassins"])))
        below = sum(grade < median for grade in held_out) / len(held_out)
        line = f"the median Assassin, at {median:.2f}, stands above {below:.1%} of those"
        judge("assassins", line, below, LEAST_BELOW_THE_MEDIAN_ASSASSIN)
    if figures.lines:
        print("grades", *figures.lines, sep="\n  ", flush=True)
    return figures.passes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="teach only every Nth puzzle, for a quick look"
    )
    parser.add_argument("--allow-known", action="store_true", help="pass the known shortfalls, unless they grow")
    arguments = parser.parse_args()
    results = [
        measure(arguments.binary, file, arguments.every, allows_known=arguments.allow_known) for file in arguments.files
    ]
    shortfalls = KNOWN_SHORTFALLS if arguments.allow_known else {}
    results.append(measure_grades(arguments.binary, {file.stem: file for file in arguments.files}, shortfalls))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
