"""Count wrong statements on generated pictures in fonts, hands and styles that training never saw."""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from synth.assets import CACHE
from synth.board import draw_board
from synth.camera import cover
from synth.capture import damage, smallest_text
from synth.chance import Chance
from synth.content import HELD_OUT_VARIANTS, TRAINED_VARIANTS
from synth.judge import Json, claims, judge
from synth.look import Look, random_look
from synth.page import compose, view
from synth.puzzles import Puzzle, misprinted, played, random_puzzle

PICTURES_OF_A_PUZZLE = 20
LUMA = (0.3, 0.59, 0.11)
LEAST_CONTRAST = 90
KINDS = {"clean": 0.5, "played": 0.27, "misprinted": 0.1, "variant": 0.06, "new variant": 0.03, "toast": 0.04}
MOST_WRONG = 5 / 10_000
# The share of pictures, the height of the smallest text in pixels, and the harshness of the blur.
QUALITIES = {
    "fair": (0.6, (10, 20), (0.5, 0.9)),
    "poor": (0.25, (6, 10), (0.8, 1.3)),
    "awful": (0.15, (4, 9), (1.5, 3.5)),
}


@cache
def numbered_puzzle(seed: int, number: int) -> Puzzle:
    kinds = [(True, False, 26), (False, True, 0), (False, False, 12), *[(False, False, 0)] * 5]
    return random_puzzle(Chance(seed * 1_000_000 - number - 1), *kinds[number % len(kinds)])


def is_publishable(look: Look) -> bool:
    """Whether the sums stand out from every ground that they may be printed on. Random colours often don't."""
    grounds = look.tint.colours if look.tint else [look.palette.paper]
    if look.sums.backing in ("patch", "badge"):
        grounds = [look.sums.backing_colour]
    return all(abs(np.dot(np.subtract(ground, look.sums.type.colour), LUMA)) >= LEAST_CONTRAST for ground in grounds)


def pick_look(rng: Chance, quality: str, printed: bool, handwriting: Path) -> Look:
    look = random_look(rng, printed, True, handwriting)
    while quality == "fair" and not is_publishable(look):
        look = random_look(rng, printed, True, handwriting)
    # Givens in a colour of their own cannot be told from typed entries; the docs name that limit.
    look.givens.colour = look.palette.ink
    return look


def picture(rng: Chance, puzzle: Puzzle, look: Look, quality: str, toast: bool) -> np.ndarray:
    text, (_, text_px, harshness) = smallest_text(puzzle.content, look), QUALITIES[quality]
    cell_px = round(np.clip(rng.log_uniform(*text_px) / text, 18, 90))
    board = draw_board(rng, puzzle.content, look, cell_px, toast)
    side = round(cell_px * rng.uniform(13.5, 15) if look.printed else cell_px * rng.uniform(9.6, 14))
    side = max(side, 11 * cell_px) if puzzle.content.clued_sides else side
    page = view(rng, compose(rng, [board], side + cell_px, cell_px, False), side, cell_px, look.printed, 0)
    if look.printed and board.labels and rng.flip(0.1):
        row, col = rng.choice(sorted(board.labels))
        cover(rng, page.pixels, page.grids[0][row, col] * 0.78 + page.grids[0][row + 1, col + 1] * 0.22, cell_px * 0.22)
    pixels = damage(rng, page.pixels, board.look, text * cell_px, rng.uniform(*harshness))
    return pixels[:, ::-1] if look.printed and rng.flip(0.03) else pixels


def of_kind(rng: Chance, puzzle: Puzzle, kind: str) -> Puzzle:
    puzzle = puzzle.transformed(rng.randrange(8))
    if kind == "misprinted":
        return misprinted(rng, puzzle)
    if kind == "played":
        return played(rng, puzzle, rng.uniform(0.1, 0.9), rng.choice([0, 0, 1, 2]))
    if kind.endswith("variant"):
        variant = rng.choice(HELD_OUT_VARIANTS if kind == "new variant" else TRAINED_VARIANTS)
        return replace(puzzle, content=replace(puzzle.content, variant=variant))
    return puzzle


def generate(folder: Path, seed: int, count: int, handwriting: Path) -> None:
    for number in range(count):
        path = folder / "pictures" / f"{number:05}.png"
        truth = folder / "truth" / f"{path.stem}.json"
        if truth.exists():
            continue
        rng = Chance(seed * 1_000_000 + number)
        kind, quality = rng.weighted(KINDS), rng.weighted({name: share for name, (share, _, _) in QUALITIES.items()})
        puzzle = numbered_puzzle(seed, number // PICTURES_OF_A_PUZZLE)
        kind = "clean" if kind == "misprinted" and not puzzle.content.labels else kind
        puzzle = of_kind(rng, puzzle, kind)
        look = pick_look(rng, quality, kind != "toast" and rng.flip(0.5), handwriting)
        for file in (path, truth):
            file.parent.mkdir(parents=True, exist_ok=True)
        pixels = picture(rng, puzzle, look, quality, kind == "toast")
        cv2.imwrite(str(path), pixels[..., ::-1], [cv2.IMWRITE_PNG_COMPRESSION, 1])
        about = {"kind": kind, "quality": quality}
        variant = {"variant": puzzle.content.variant, "refuse": puzzle.content.variant is not None}
        truth.write_text(json.dumps(puzzle.truth() | about | variant))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=101, help="nothing was fitted to seeds from 101 on")
    parser.add_argument("--handwriting", type=Path, required=True, metavar="FOLDER", help="as for scripts/train")
    parser.add_argument("--list", action="store_true", help="name the flagged pictures too")
    arguments = parser.parse_args()
    folder = CACHE / "calibration" / str(arguments.seed)
    generate(folder, arguments.seed, arguments.count, arguments.handwriting)

    pictures = sorted((folder / "pictures").iterdir())[: arguments.count]
    run = subprocess.run([arguments.binary, "solve", "--json", *pictures], capture_output=True, check=False)
    records: dict[str, list[Json]] = defaultdict(list)
    for record in map(json.loads, run.stdout.splitlines()):
        records[record["source"]].append(record)
    if len(records) != len(pictures):
        sys.exit(f"{len(pictures) - len(records)} pictures have no record")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    total: Counter[str] = Counter()
    stated: dict[str, Counter[bool]] = defaultdict(Counter)
    for path in pictures:
        truth = json.loads((folder / "truth" / f"{path.stem}.json").read_text())
        result, reason = judge(truth, records[str(path)])
        total[result] += 1
        counts[truth["kind"]][result] += 1
        for kind, is_true in claims(truth, records[str(path)]):
            stated[kind][is_true] += 1
        if result == "wrong" or (result == "flagged" and arguments.list):
            print(result, path, truth["quality"], truth["variant"] or truth["kind"], reason)
    for group, count in [*sorted(counts.items()), ("all", total)]:
        shares = f"{count['exact']:5} exact ({count['exact'] / count.total():6.1%})"
        print(f"{group:32} {count.total():5} pictures {shares} {count['flagged']:5} flagged {count['wrong']:3} wrong")
    for kind, truths in stated.items():
        print(f"claims of {kind:22} {truths.total():7} stated {truths[True] / truths.total():8.2%} true")
    return int(total["wrong"] > MOST_WRONG * total.total())


if __name__ == "__main__":
    sys.exit(main())
