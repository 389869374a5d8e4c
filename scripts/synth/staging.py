"""The fixed looks and settings in which the fixtures are drawn."""

import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import skia

from .assets import SYSTEM_FONTS, load_font
from .board import Board, draw_board
from .brush import draw_centred, draw_text, fill, new_canvas, stroke
from .camera import add_grain, cover, print_on_paper, random_pose, slanted, smooth_noise
from .chance import Chance
from .clutter import draw_paragraph
from .content import Cell, Content
from .look import Lines, Look, Outline, Palette, Sums, Tint, Type
from .page import paste
from .puzzles import Puzzle

INK, PAPER, WHITE = (28.0, 26.0, 30.0), (244.0, 240.0, 230.0), (255.0, 255.0, 255.0)
FLAT_CELL = 56


def face(name: str, height: float, colour: tuple[float, float, float] = INK) -> Type:
    return Type(load_font(Path(SYSTEM_FONTS[0]) / f"texgyre{name}.otf"), height, colour, 1, 0)


def newsprint(handwriting: Path) -> Look:
    sums = Sums(face("heros-bold", 0.19), 0.07, 0.07, "top left", "gap", PAPER, 0.02, 0, True)
    outline = Outline(0.1, 0.02, INK, "dashes", 0.11, 0.55, 0, "no", False)
    lines = Lines(0.016, INK, False, 0.05, INK, 0.06)
    return Look(
        True, False, Palette(PAPER, INK, False), lines, outline, None, sums, face("heros-regular", 0.5), handwriting
    )


def light_app(print_look: Look) -> Look:
    return replace(print_look, printed=False, palette=Palette(WHITE, INK, False))


def dark_app(print_look: Look) -> Look:
    paper, ink = (22.0, 26.0, 34.0), (225.0, 230.0, 240.0)
    look = replace(print_look, printed=False, palette=Palette(paper, ink, True), givens=face("heros-regular", 0.5, ink))
    look.lines = Lines(0.015, (70.0, 76.0, 90.0), False, 0.04, ink, 0.04)
    look.sums = replace(look.sums, type=face("heros-regular", 0.17, ink))
    look.outline = Outline(0.09, 0.02, (150.0, 160.0, 180.0), "dots", 0.06, 0.5, 0.1, "no", False)
    return look


def tinted(print_look: Look) -> Look:
    colours = [(255.0, 228.0, 225.0), (222.0, 240.0, 222.0), (222.0, 232.0, 255.0), (255.0, 246.0, 205.0), WHITE]
    look = replace(light_app(print_look), outline=None)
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


def photo(
    seed: int, content: Content, look: Look, degrees: float = -4, *,
    thumb: bool = False, blur: float = 0.7, lean: float = 0, see_through: bool = False, cell: int = 72,
) -> np.ndarray:  # fmt: skip
    rng = Chance(seed)
    page, nodes = newspaper_page(rng, draw_board(rng, content, look, cell, see_through=see_through), "KILLER SUDOKU")
    if thumb:
        row, col = content.cages()[int(content.cage_of[4, 4])][0]
        cover(rng, page, nodes[row, col] + 0.19 * cell, 0.2 * cell)
    side = 13 * cell
    pose = random_pose(rng, np.full(2, 8.0 * cell), side, cell, math.radians(degrees), 0.15)
    pose = slanted(pose, side, lean, 0) if lean else pose
    light = np.exp(smooth_noise(rng, 3, side) * 0.09)[..., None] * (0.92, 0.9, 0.86)
    lit = np.clip(pose.shoot(print_on_paper(rng, page, cell), side) * light + 8, 0, 255).astype(np.uint8)
    return add_grain(rng, cv2.GaussianBlur(lit, (0, 0), blur), 2.5)


def scan(seed: int, puzzles: list[Puzzle], look: Look) -> np.ndarray:
    """Four puzzles on a page, at one bit a pixel."""
    rng, cell = Chance(seed), 66
    page = np.full((23 * cell, 23 * cell, 3), PAPER, np.uint8)
    for number, puzzle in enumerate(puzzles):
        left, top = (round((1.5 + 11 * step) * cell) for step in (number % 2, number // 2))
        paste(page, draw_board(rng, puzzle.content, look, cell, see_through=0), left, top, (cell, cell), 0.06)
    pose = random_pose(rng, np.full(2, len(page) / 2), 1512, cell, math.radians(1.2), 0)
    return np.where(cv2.cvtColor(pose.shoot(page, 1512), cv2.COLOR_RGB2GRAY) > 160, 255, 0).astype(np.uint8)


def flat(seed: int, content: Content, look: Look, toast: bool = False) -> np.ndarray:
    return draw_board(Chance(seed), content, look, FLAT_CELL, toast, see_through=0).pixels


def window(pixels: np.ndarray, cell: Cell, inset: float = 0) -> np.ndarray:
    """A view of one cell of a flat board."""
    top, left = (round((place + 1 + inset) * FLAT_CELL) for place in cell)
    side = round((1 - 2 * inset) * FLAT_CELL)
    return pixels[top : top + side, left : left + side]


def highlighted(pixels: np.ndarray, cells: list[Cell]) -> np.ndarray:
    """Some cells' digits in white on blue."""
    for cell in cells:
        middle = window(pixels, cell, 0.2)
        paper = middle.mean(2, keepdims=True) / 255
        middle[:] = paper * (40, 90, 220) + (1 - paper) * 255
    return pixels


def split_colours(pixels: np.ndarray, cells: list[Cell]) -> np.ndarray:
    is_upper = np.tri(FLAT_CELL, dtype=bool)[::-1, :, None]
    for cell in cells:
        window(pixels, cell)[:] = window(pixels, cell) * np.where(is_upper, (1, 0.75, 0.75), (0.7, 0.95, 0.7))
    return pixels


def crossed_out(pixels: np.ndarray) -> np.ndarray:
    for ends in (((1.2, 1.1), (9.9, 9.8)), ((9.8, 1.2), (1.1, 9.9))):
        start, end = ([round(place * FLAT_CELL) for place in point] for point in ends)
        cv2.line(pixels, start, end, (40, 50, 150), 2, cv2.LINE_AA)
    return pixels


def laid_on(rgba: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """A flat board's grid, with other margins."""
    sheet, grid = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB), slice(FLAT_CELL - 2, 10 * FLAT_CELL + 2)
    sheet[grid, grid] = pixels[grid, grid]
    return sheet


def with_headers(pixels: np.ndarray) -> np.ndarray:
    """A spreadsheet's lettered row and numbered column, which touch the frame."""
    rgba, canvas = new_canvas(10 * FLAT_CELL + 8, 10 * FLAT_CELL + 8, WHITE)
    canvas.scale(FLAT_CELL, FLAT_CELL)
    for step in range(1, 10):
        for (left, top), text in (((step, 0), "ABCDEFGHI"[step - 1]), ((0, step), str(step))):
            box = skia.Rect.MakeXYWH(left, top, 1, 1)
            for paint in (fill((235.0, 235.0, 235.0)), stroke(INK, 0.016)):
                canvas.drawRect(box, paint)
            draw_centred(canvas, face("heros-regular", 0.25), text, left + 0.5, top + 0.5)
    return laid_on(rgba, pixels)


def with_names(pixels: np.ndarray) -> np.ndarray:
    """Lettered rows and numbered columns, which stand where a sandwich's totals would."""
    rgba, canvas = new_canvas(len(pixels), len(pixels), WHITE)
    canvas.scale(FLAT_CELL, FLAT_CELL)
    for line, letter in enumerate("ABCDEFGHJ"):
        draw_centred(canvas, face("heros-regular", 0.3), letter, 0.6, line + 1.5)
        draw_centred(canvas, face("heros-regular", 0.3), str(line + 1), line + 1.5, 0.6)
    return laid_on(rgba, pixels)


def cut_from_a_sheet(pixels: np.ndarray) -> np.ndarray:
    """A spreadsheet's grid, cropped so that its lines run on for a few pixels to the picture's edge."""
    sheet, grid = np.full_like(pixels, 255), slice(FLAT_CELL, 10 * FLAT_CELL + 1)
    sheet[::FLAT_CELL], sheet[:, ::FLAT_CELL] = 150, 150
    sheet[grid, grid] = pixels[grid, grid]
    return sheet[FLAT_CELL - 6 : 10 * FLAT_CELL + 6, FLAT_CELL - 6 : 10 * FLAT_CELL + 6]


def long_page(boards: list[np.ndarray], height: int) -> np.ndarray:
    page = np.full((height, len(boards[0]), 3), 255, np.uint8)
    for board, top in zip(boards, np.linspace(300, height - 1200, len(boards)).astype(int), strict=True):
        page[top : top + len(board)] = board
    return page


def samurai(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Two flat boards that share a corner box."""
    page, grid = np.full((17 * FLAT_CELL, 17 * FLAT_CELL, 3), 255, np.uint8), slice(FLAT_CELL - 2, 10 * FLAT_CELL + 2)
    moved = slice(grid.start + 6 * FLAT_CELL, grid.stop + 6 * FLAT_CELL)
    page[moved, moved], page[grid, grid] = second[grid, grid], first[grid, grid]
    return page
