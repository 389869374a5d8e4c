"""Draw the pictures that fixtures/ lacks, each beside its truth. Delete one to draw it again."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from synth import staging
from synth.camera import crumple
from synth.chance import Chance
from synth.content import HELD_OUT_VARIANTS, TRAINED_VARIANTS, Content, drop_wall, grow_cages, random_label
from synth.look import Look
from synth.puzzles import Puzzle, find_solution, misprinted, name, played, random_puzzle
from synth.staging import flat, photo

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
REFUSED = {"refuse": True}


def foreign(seed: int, size: int, kenken: bool = False, signs: bool = False) -> Content:
    rng = Chance(seed)
    content = Content(grow_cages(rng, size, 2.6), variant="greater than" if signs else None)
    content.labels = {cage: random_label(rng, kenken) for cage in content.cages() if not (signs and rng.flip(0.4))}
    return content


def save(file: str, pixels: np.ndarray, truth: dict[str, Any]) -> None:
    path = FIXTURES / file
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    settings = [cv2.IMWRITE_JPEG_QUALITY, 78] if path.suffix == ".jpg" else [cv2.IMWRITE_PNG_COMPRESSION, 9]
    cv2.imwrite(str(path), pixels[..., ::-1] if pixels.ndim == 3 else pixels, settings)
    path.with_suffix(".json").write_text(json.dumps(truth) + "\n")


class Cast:
    """The puzzles that the fixtures show."""

    def __init__(self) -> None:
        rng = Chance(1)
        self.killers = [random_puzzle(rng) for _ in range(6)]
        self.crossed, self.with_givens = random_puzzle(rng, diagonals=True), random_puzzle(rng, givens=14)
        self.classic, self.misprint = random_puzzle(rng, classic=True, givens=26), misprinted(rng, self.killers[1])
        self.by_pen, self.typed = played(rng, self.killers[2], 0.4, 2), played(rng, self.with_givens, 0.25, 1)


def draw_clean(cast: Cast, paper: Look) -> None:
    killers = cast.killers
    save("photos/newspaper.jpg", photo(1, killers[0].content, paper), killers[0].truth())
    save("photos/played.jpg", photo(2, cast.by_pen.content, paper, 7), cast.by_pen.truth())
    save("photos/sideways-x.jpg", photo(3, cast.crossed.content, paper, 100), cast.crossed.truth())
    save("photos/classic.jpg", photo(4, cast.classic.content, paper, -11), cast.classic.truth())
    save("photos/misprint.jpg", photo(5, cast.misprint.content, paper), cast.misprint.truth())
    save("photos/thumb.jpg", photo(8, killers[3].content, paper, thumb=True), killers[3].truth())
    save("screenshots/dark-played.png", flat(7, cast.typed.content, staging.dark_app(paper)), cast.typed.truth())
    save("screenshots/tinted.png", flat(21, killers[4].content, staging.tinted(paper)), killers[4].truth())
    page = [killers[5], killers[3], killers[0].transformed(5), killers[4]]
    truth = {"puzzles": [puzzle.truth() for puzzle in page]}
    save("scans/upside-down.png", staging.scan(9, page, paper)[::-1, ::-1], truth)


def draw_negatives(cast: Cast, paper: Look) -> None:
    save("negatives/blurred.jpg", photo(10, cast.killers[0].content, paper, blur=4.2), REFUSED)
    save("negatives/cut-off.jpg", photo(11, cast.killers[0].content, paper)[:, :640], REFUSED)
    save("negatives/6x6.png", flat(12, foreign(12, 6), paper), REFUSED)
    save("negatives/kenken.png", flat(13, foreign(13, 9, kenken=True), paper), REFUSED)
    save("negatives/greater-than.png", flat(14, foreign(14, 9, signs=True), paper), REFUSED)


def draw_used(cast: Cast, paper: Look) -> None:
    """Pictures that must be read exactly, whatever else is on them."""
    rng, app, killer, spare = Chance(2), staging.light_app(paper), cast.killers[1], cast.with_givens
    for number, (seed, puzzle) in enumerate([(30, cast.classic), (31, cast.classic), (35, spare), (33, killer)], 1):
        used = played(rng, puzzle, 0.7, 2)
        pixels = photo(seed, used.content, paper, 3, see_through=seed % 2 == 1, cell=56)
        save(f"used/written-{number}.jpg", pixels, used.truth())
    for label, puzzle in (("classic", cast.classic), ("killer", killer)):
        save(
            f"used/show-through-{label}.jpg",
            photo(37, puzzle.content, paper, see_through=True, cell=56),
            puzzle.truth(),
        )
    save("used/mirrored.jpg", photo(42, killer.content, paper, cell=56)[:, ::-1], killer.truth())
    save("used/steep.jpg", photo(43, killer.content, paper, 0, lean=55), killer.truth())
    small = replace(app, givens=staging.face("heros-regular", 0.3))
    save("used/small-givens.png", flat(44, spare.content, small), spare.truth())
    lit = [cell for cell in spare.content.givens if spare.content.givens[cell] == max(spare.content.givens.values())]
    save("used/highlighted.png", staging.highlighted(flat(45, spare.content, app), lit), spare.truth())
    coloured = rng.sample(killer.content.cells(), 14)
    save("used/split-colours.png", staging.split_colours(flat(46, killer.content, app), coloured), killer.truth())
    right = replace(app, sums=replace(app.sums, corner="top right"))
    save("used/sums-top-right.png", flat(47, killer.content, right), killer.truth())
    save("used/headers.png", staging.with_headers(flat(48, killer.content, app)), killer.truth())
    save("used/named-rows.png", staging.with_names(flat(58, killer.content, app)), killer.truth())
    frameless = replace(staging.tinted(paper), lines=replace(paper.lines, frame_width=paper.lines.cell_width))
    sheet = staging.cut_from_a_sheet(flat(56, killer.content, frameless))
    save("used/cut-from-a-sheet.png", sheet, killer.truth())
    save("used/crumpled.jpg", crumple(Chance(57), photo(57, cast.classic.content, paper), 72), cast.classic.truth())
    three = cast.killers[:3]
    page = staging.long_page([flat(49, puzzle.content, app) for puzzle in three], 15_000)
    save("used/long-page.png", page, {"puzzles": [puzzle.truth() for puzzle in three]})


def with_too_few_givens(classic: Puzzle) -> Puzzle:
    content = replace(classic.content, givens=dict(list(classic.content.givens.items())[:22]))
    assert find_solution(content, unlike=classic.digits) is not None
    return Puzzle(content, classic.digits, "multiple")


def draw_traps(cast: Cast, paper: Look) -> None:
    """Pictures that tempt the reader to state too much."""
    app, killer = staging.light_app(paper), cast.killers[1]
    save("traps/toast.png", flat(50, cast.classic.content, app, toast=True), cast.classic.truth())
    cell, glare = next(iter(cast.with_givens.content.givens)), flat(51, cast.with_givens.content, paper)
    cv2.circle(glare, [round((place + 1.55) * staging.FLAT_CELL) for place in cell[::-1]], 34, staging.WHITE, -1)
    save("traps/glare.png", glare, cast.with_givens.truth() | {"hidden": [name(cell)]})
    given_up = played(Chance(3), cast.with_givens, 0.3, 1)
    save("traps/crossed-out.png", staging.crossed_out(flat(55, given_up.content, paper)), given_up.truth())
    asking = replace(killer.content, labels=killer.content.labels | {max(killer.content.labels): "?"})
    save("traps/question-mark.png", flat(52, asking, app), REFUSED)
    few = with_too_few_givens(cast.classic)
    save("traps/too-few-givens.png", flat(53, few.content, app), few.truth())
    open_cage = replace(killer.content, cage_of=killer.content.cage_of.copy(), labels=dict(killer.content.labels))
    open_cage.spare_labels = {}
    beside = sorted(drop_wall(Chance(54), open_cage))
    save("traps/missing-wall.png", flat(54, open_cage, paper), killer.truth() | {"wall": list(map(name, beside))})


def draw_variants(cast: Cast, paper: Look) -> None:
    app = staging.light_app(paper)
    for seed, variant in enumerate(sorted({*TRAINED_VARIANTS, *HELD_OUT_VARIANTS} - {"greater than"}), 160):
        content = replace((cast.classic if seed % 3 == 0 else cast.killers[0]).content, variant=variant)
        save(f"variants/{variant.replace(' ', '-')}.png", flat(seed, content, app), REFUSED)
    grids = (flat(80, puzzle.content, app) for puzzle in (cast.classic, cast.classic.transformed(1)))
    save("variants/samurai.png", staging.samurai(*grids), REFUSED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--handwriting", type=Path, required=True, metavar="FOLDER", help="as for scripts/train")
    cast, paper = Cast(), staging.newsprint(parser.parse_args().handwriting)
    draw_clean(cast, paper)
    draw_negatives(cast, paper)
    # The hands that training never saw.
    draw_used(cast, replace(paper, held_out=True))
    draw_traps(cast, paper)
    draw_variants(cast, paper)
    puzzles = [*cast.killers, cast.crossed, cast.with_givens, cast.classic]
    (FIXTURES / "puzzles" / "unique.jsonl").write_text("".join(json.dumps(puzzle.truth()) + "\n" for puzzle in puzzles))


if __name__ == "__main__":
    main()
