"""Count right, flagged and wrong readings on generated pictures whose fonts and cage styles training never saw."""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from synth.assets import CACHE
from synth.board import draw_board
from synth.camera import cover
from synth.capture import damage, smallest_text
from synth.chance import Chance
from synth.look import Look, random_look
from synth.page import compose, view
from synth.puzzles import Puzzle, misprinted, played, random_puzzle

POOL = 40
LUMA = (0.3, 0.59, 0.11)
LEAST_CONTRAST = 90
MISPRINTED_SHARE = 0.1
MOST_WRONG = 1 / 2000
STATUS_OF_VERDICT = {"unique": "unique", "multiple": "multiple", "none": "invalid"}
# The share of pictures, the height of the smallest text in pixels, and the harshness of the blur.
QUALITIES = {
    "fair": (0.6, (10, 20), (0.5, 0.9)),
    "poor": (0.25, (6, 10), (0.8, 1.3)),
    "awful": (0.15, (4, 9), (1.5, 3.5)),
}
Json = dict[str, Any]


def puzzle_pool(rng: Chance) -> list[Puzzle]:
    kinds = [(True, False, 26), (False, True, 0), (False, False, 12), *[(False, False, 0)] * 5]
    return [random_puzzle(rng, *kinds[number % len(kinds)]) for number in range(POOL)]


def is_publishable(look: Look) -> bool:
    """Whether the sums stand out from every ground that they may be printed on. Random colours often don't."""
    grounds = look.tint.colours if look.tint else [look.palette.paper]
    if look.sums.backing in ("patch", "badge"):
        grounds = [look.sums.backing_colour]
    return all(abs(np.dot(np.subtract(ground, look.sums.type.colour), LUMA)) >= LEAST_CONTRAST for ground in grounds)


def pick_look(rng: Chance, quality: str) -> Look:
    printed = rng.flip(0.5)
    look = random_look(rng, printed, held_out=True)
    while quality == "fair" and not is_publishable(look):
        look = random_look(rng, printed, held_out=True)
    # Givens in a colour of their own cannot be told from typed entries; the docs name that limit.
    look.givens.colour = look.palette.ink
    return look


def family(puzzle: Puzzle, look: Look) -> str:
    """What is new to the models in this picture, besides its fonts."""
    if puzzle.content.labels and look.sums.backing == "badge":
        return "circled sums"
    return f"{look.outline.pattern} outlines" if puzzle.content.labels and look.outline else "only the fonts"


def picture(rng: Chance, puzzle: Puzzle, look: Look, quality: str) -> np.ndarray:
    text, (_, text_px, harshness) = smallest_text(puzzle.content, look), QUALITIES[quality]
    cell_px = round(np.clip(rng.log_uniform(*text_px) / text, 18, 90))
    board = draw_board(rng, puzzle.content, look, cell_px)
    side = round(cell_px * rng.uniform(13.5, 15) if look.printed else cell_px * rng.uniform(9.6, 14))
    page = view(rng, compose(rng, [board], side + cell_px, cell_px, False), side, cell_px, look.printed, 0)
    if look.printed and board.labels and rng.flip(0.1):
        row, col = rng.choice(sorted(board.labels))
        cover(rng, page.pixels, page.grids[0][row, col] * 0.78 + page.grids[0][row + 1, col + 1] * 0.22, cell_px * 0.22)
    return damage(rng, page.pixels, look, text * cell_px, rng.uniform(*harshness))


def generate(folder: Path, seed: int, count: int) -> None:
    pool: list[Puzzle] = []
    for number in range(count):
        path = folder / "pictures" / f"{number:05}.png"
        truth = folder / "truth" / f"{path.stem}.json"
        if truth.exists():
            continue
        pool = pool or puzzle_pool(Chance(seed))
        rng = Chance(seed * 1_000_000 + number)
        puzzle = rng.choice(pool).transformed(rng.randrange(8))
        if puzzle.content.labels and rng.flip(MISPRINTED_SHARE):
            puzzle = misprinted(rng, puzzle)
        elif rng.flip(0.3):
            puzzle = played(rng, puzzle, rng.uniform(0.1, 0.9), rng.choice([0, 0, 1, 2]))
        quality = rng.weighted({name: share for name, (share, _, _) in QUALITIES.items()})
        look = pick_look(rng, quality)
        for file in (path, truth):
            file.parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(path), picture(rng, puzzle, look, quality)[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 1])
        truth.write_text(json.dumps(puzzle.truth() | {"quality": quality, "family": family(puzzle, look)}))


def is_exact(truth: Json, record: Json) -> bool:
    """Cages, givens, diagonals, status and solution are right. A right entry may pass for a given, and the reverse."""
    puzzle = record.get("puzzle", {"cages": [], "givens": {}})
    cages = [sorted((cage["sum"] or 0, sorted(cage["cells"])) for cage in side["cages"]) for side in (truth, puzzle)]
    givens_agree = puzzle["givens"] == truth["givens"]
    if truth["entries"]:
        seen, solution = record["entries"] | puzzle["givens"], truth["solution"]
        fit = all(int(solution[int(cell[1]) * 9 + int(cell[3]) - 10]) == d for cell, d in puzzle["givens"].items())
        givens_agree = fit and truth["givens"].items() <= seen.items()
    stated = (record["status"], record.get("solution"), puzzle.get("diagonals"))
    expected = (STATUS_OF_VERDICT[truth["verdict"]], truth["solution"], truth["diagonals"])
    return cages[0] == cages[1] and givens_agree and stated == expected


def outcome(truth: Json, records: list[Json]) -> str:
    stated = [record for record in records if record["status"] in STATUS_OF_VERDICT.values()]
    if not stated:
        return "flagged"
    return "exact" if len(stated) == 1 and is_exact(truth, stated[0]) else "wrong"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=8, help="the rules were tuned on seeds 1 to 7")
    parser.add_argument("--list", action="store_true", help="name the flagged pictures too")
    arguments = parser.parse_args()
    folder = CACHE / "calibration" / str(arguments.seed)
    generate(folder, arguments.seed, arguments.count)

    pictures = sorted((folder / "pictures").iterdir())[: arguments.count]
    run = subprocess.run([arguments.binary, "solve", "--json", *pictures], capture_output=True, check=False)
    records: dict[str, list[Json]] = defaultdict(list)
    for record in map(json.loads, run.stdout.splitlines()):
        records[record["source"]].append(record)
    if len(records) != len(pictures):
        sys.exit(f"{len(pictures) - len(records)} pictures have no record")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in pictures:
        truth = json.loads((folder / "truth" / f"{path.stem}.json").read_text())
        result = outcome(truth, records[str(path)])
        kind = (
            "misprinted" if truth["verdict"] == "none" else truth["family"] if truth["quality"] == "fair" else "sound"
        )
        counts[f"{truth['quality']}, {kind}"][result] += 1
        if result == "wrong" or (result == "flagged" and arguments.list):
            first = records[str(path)][0]
            print(result, path, truth["quality"], first["status"], *(problem["code"] for problem in first["problems"]))
    total = sum(counts.values(), Counter())
    for group, count in [*sorted(counts.items()), ("all", total)]:
        shares = f"{count['exact']:5} exact ({count['exact'] / count.total():6.1%})"
        print(f"{group:24} {count.total():5} pictures {shares} {count['flagged']:5} flagged {count['wrong']:3} wrong")
    return int(total["wrong"] > MOST_WRONG * total.total())


if __name__ == "__main__":
    sys.exit(main())
