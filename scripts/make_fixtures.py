"""Draw the pictures under fixtures/, each beside its truth."""

import json
import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import skia

from synth.assets import SYSTEM_FONTS, load_font
from synth.board import Board, draw_board
from synth.brush import draw_text, fill, new_canvas
from synth.camera import add_grain, cover, print_on_paper, random_pose, smooth_noise
from synth.chance import Chance
from synth.clutter import draw_paragraph
from synth.content import Content, grow_cages, random_label
from synth.look import Lines, Look, Outline, Palette, Sums, Tint, Type
from synth.page import paste
from synth.puzzles import Puzzle, misprinted, played, random_puzzle

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
INK, PAPER, WHITE = (28.0, 26.0, 30.0), (244.0, 240.0, 230.0), (255.0, 255.0, 255.0)
REFUSED = {"refuse": True}


def face(name: str, height: float, colour: tuple[float, float, float] = INK) -> Type:
    return Type(load_font(Path(SYSTEM_FONTS[0]) / f"texgyre{name}.otf"), height, colour, 1, 0)


def newsprint() -> Look:
    sums = Sums(face("heros-bold", 0.19), 0.07, 0.07, "top left", "gap", PAPER, 0.02, 0, True)
    outline = Outline(0.1, 0.02, INK, "dashes", 0.11, 0.55, 0, "no", False)
    lines = Lines(0.016, INK, False, 0.05, INK, 0.06)
    return Look(True, False, Palette(PAPER, INK, False), lines, outline, None, sums, face("heros-regular", 0.5))


def dark_app() -> Look:
    paper, ink = (22.0, 26.0, 34.0), (225.0, 230.0, 240.0)
    look = replace(
        newsprint(), printed=False, palette=Palette(paper, ink, True), givens=face("heros-regular", 0.5, ink)
    )
    look.lines = Lines(0.015, (70.0, 76.0, 90.0), False, 0.04, ink, 0.04)
    look.sums.type = face("heros-regular", 0.17, ink)
    look.outline = Outline(0.09, 0.02, (150.0, 160.0, 180.0), "dots", 0.06, 0.5, 0.1, "no", False)
    return look


def tinted() -> Look:
    colours = [(255.0, 228.0, 225.0), (222.0, 240.0, 222.0), (222.0, 232.0, 255.0), (255.0, 246.0, 205.0), WHITE]
    look = replace(newsprint(), printed=False, palette=Palette(WHITE, INK, False), outline=None)
    return replace(look, tint=Tint(colours, 0, 0))


def newspaper_page(rng: Chance, board: Board, title: str) -> tuple[np.ndarray, np.ndarray]:
    cell = board.cell_px
    rgba, canvas = new_canvas(16 * cell, 16 * cell, PAPER)
    canvas.drawRect(skia.Rect(3.5 * cell, 2.4 * cell, 12.5 * cell, 3.3 * cell), fill((170.0, 30.0, 40.0)))
    draw_text(canvas, face("heros-bold", 0.48 * cell, PAPER), title, 3.75 * cell, 2.6 * cell)
    for box in ((0, 0, 3.1, 16), (12.9, 0, 16, 16), (3.5, 0, 12.5, 2.1), (3.5, 13, 12.5, 16)):
        draw_paragraph(canvas, rng, skia.Rect(*(edge * cell for edge in box)), face("termes-regular", 0.22 * cell))
    pixels = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB)
    return pixels, paste(pixels, board, round(3.5 * cell), round(3.6 * cell), (cell, cell), 0.06)


def photo(seed: int, content: Content, degrees: float = -4, thumb: bool = False, blur: float = 0.7) -> np.ndarray:
    rng, cell = Chance(seed), 72
    page, nodes = newspaper_page(rng, draw_board(rng, content, newsprint(), cell), "KILLER SUDOKU")
    if thumb:
        row, col = content.cages()[int(content.cage_of[4, 4])][0]
        cover(rng, page, nodes[row, col] + 0.19 * cell, 0.2 * cell)
    side = 13 * cell
    pose = random_pose(rng, np.full(2, 8.0 * cell), side, cell, math.radians(degrees), 0.15)
    light = np.exp(smooth_noise(rng, 3, side) * 0.09)[..., None] * (0.92, 0.9, 0.86)
    lit = np.clip(pose.shoot(print_on_paper(rng, page, cell), side) * light + 8, 0, 255).astype(np.uint8)
    return add_grain(rng, cv2.GaussianBlur(lit, (0, 0), blur), 2.5)


def scan(seed: int, puzzles: list[Puzzle]) -> np.ndarray:
    """Four puzzles on a page, at one bit a pixel."""
    rng, cell = Chance(seed), 66
    page = np.full((23 * cell, 23 * cell, 3), PAPER, np.uint8)
    for number, puzzle in enumerate(puzzles):
        left, top = (round((1.5 + 11 * step) * cell) for step in (number % 2, number // 2))
        paste(page, draw_board(rng, puzzle.content, newsprint(), cell), left, top, (cell, cell), 0.06)
    pose = random_pose(rng, np.full(2, len(page) / 2), 1512, cell, math.radians(1.2), 0)
    return np.where(cv2.cvtColor(pose.shoot(page, 1512), cv2.COLOR_RGB2GRAY) > 160, 255, 0).astype(np.uint8)


def flat(seed: int, content: Content, look: Look) -> np.ndarray:
    return draw_board(Chance(seed), content, look, 56).pixels


def foreign(seed: int, size: int, kenken: bool = False, signs: bool = False) -> Content:
    rng = Chance(seed)
    content = Content(grow_cages(rng, size, 2.6), wall_signs=signs)
    content.labels = {cage: random_label(rng, kenken) for cage in content.cages() if not (signs and rng.flip(0.4))}
    return content


def save(name: str, pixels: np.ndarray, truth: dict[str, Any]) -> None:
    path = FIXTURES / name
    path.parent.mkdir(parents=True, exist_ok=True)
    settings = [cv2.IMWRITE_JPEG_QUALITY, 78] if path.suffix == ".jpg" else [cv2.IMWRITE_PNG_COMPRESSION, 9]
    cv2.imwrite(str(path), pixels[..., ::-1] if pixels.ndim == 3 else pixels, settings)
    path.with_suffix(".json").write_text(json.dumps(truth) + "\n")


def main() -> None:
    rng = Chance(1)
    killers = [random_puzzle(rng) for _ in range(6)]
    crossed, with_givens = random_puzzle(rng, diagonals=True), random_puzzle(rng, givens=14)
    classic, misprint = random_puzzle(rng, classic=True, givens=26), misprinted(rng, killers[1])
    by_pen, typed = played(rng, killers[2], 0.4, 2), played(rng, with_givens, 0.25, 1)

    save("photos/newspaper.jpg", photo(1, killers[0].content), killers[0].truth())
    save("photos/played.jpg", photo(2, by_pen.content, 7), by_pen.truth())
    save("photos/sideways-x.jpg", photo(3, crossed.content, 100), crossed.truth())
    save("photos/classic.jpg", photo(4, classic.content, -11), classic.truth())
    save("photos/misprint.jpg", photo(5, misprint.content), misprint.truth())
    save("photos/thumb.jpg", photo(6, killers[3].content, thumb=True), killers[3].truth())
    save("screenshots/dark-played.png", flat(7, typed.content, dark_app()), typed.truth())
    save("screenshots/tinted.png", flat(21, killers[4].content, tinted()), killers[4].truth())
    page = [killers[5], killers[3], killers[0].transformed(5), killers[4]]
    save("scans/upside-down.png", scan(9, page)[::-1, ::-1], {"puzzles": [puzzle.truth() for puzzle in page]})
    save("negatives/blurred.jpg", photo(10, killers[0].content, blur=4.2), REFUSED)
    save("negatives/cut-off.jpg", photo(11, killers[0].content)[:, :640], REFUSED)
    save("negatives/6x6.png", flat(12, foreign(12, 6), newsprint()), REFUSED)
    save("negatives/kenken.png", flat(13, foreign(13, 9, kenken=True), newsprint()), REFUSED)
    save("negatives/greater-than.png", flat(14, foreign(14, 9, signs=True), newsprint()), REFUSED)
    (FIXTURES / "puzzles").mkdir(exist_ok=True)
    lines = (json.dumps(puzzle.truth()) + "\n" for puzzle in [*killers, crossed, with_givens, classic])
    (FIXTURES / "puzzles" / "unique.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
