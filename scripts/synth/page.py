"""Whole pages: boards among clutter, as a camera or a screenshot shows them."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from .board import MARGIN_CELLS, Board
from .brush import new_canvas
from .camera import MAP_STEP, print_on_paper, random_pose, slanted
from .chance import Chance
from .clutter import draw_clutter, draw_crossword


@dataclass
class Page:
    pixels: np.ndarray
    grids: list[np.ndarray]
    """The nodes of each grid, as [row, col, (x, y)]."""


def paste(page: np.ndarray, board: Board, left: int, top: int, cell: tuple[int, int], margin: float) -> np.ndarray:
    """Put the grid's top left corner at (left, top), with `cell` pixels across and down. Returns its nodes."""
    cells = board.content.size + 2 * MARGIN_CELLS
    scaled = cv2.resize(board.pixels, (cells * cell[0], cells * cell[1]), interpolation=cv2.INTER_AREA)
    trim = round((MARGIN_CELLS - margin) * min(cell))
    x, y = left - MARGIN_CELLS * cell[0], top - MARGIN_CELLS * cell[1]
    x0, y0 = max(x + trim, 0), max(y + trim, 0)
    x1, y1 = min(x + scaled.shape[1] - trim, len(page)), min(y + scaled.shape[0] - trim, len(page))
    if x0 < x1 and y0 < y1:
        page[y0:y1, x0:x1] = scaled[y0 - y : y1 - y, x0 - x : x1 - x]
    return np.asarray(board.nodes() / board.cell_px * cell + (x, y))


def within(nodes: np.ndarray, side: int) -> np.ndarray:
    """The rows and columns of an upright grid that lie on the page."""
    x, y = nodes[0, :, 0], nodes[:, 0, 1]
    return nodes[(y >= 0) & (y <= side)][:, (x >= 0) & (x <= side)]


def compose(rng: Chance, boards: list[Board], side: int, cell_px: int, crossword: bool) -> Page:
    """The first board in the middle of a page, and the others beside it."""
    look, span = boards[0].look, boards[0].content.size * cell_px
    rgba, canvas = new_canvas(side, side, look.palette.paper if rng.flip(0.8) else rng.colour((0, 0.5), (0.1, 1)))
    draw_clutter(canvas, rng, side, look)
    origin, grids = (side - span) // 2, []
    places = rng.sample([(1, 0), (0, 1), (-1, 0), (0, -1)], 4)
    if crossword:
        places = [place for place in places if min(place) < 0]
        gap = cell_px * rng.log_uniform(0.2, 3)
        grids.append(draw_crossword(canvas, rng, origin + span + gap, origin, cell_px * rng.uniform(0.5, 1.1), look))
    pixels = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB)
    down = round(cell_px * rng.uniform(0.75, 1.1)) if len(boards) == 1 and rng.flip(0.15) else cell_px
    margin = 1 if boards[0].content.clued_sides else rng.uniform(0.15, 1)
    grids.insert(0, paste(pixels, boards[0], origin, origin, (cell_px, down), margin))
    for board, place in zip(boards[1:], places, strict=False):
        cell = cell_px if rng.flip(0.6) else max(2, round(cell_px * rng.uniform(0.35, 1)))
        gap = rng.log_uniform(0.25, 2.5)
        offsets = {0: 0, 1: span + gap * cell_px, -1: -gap * cell_px - board.content.size * cell}
        left, top = (origin + round(offsets[step]) for step in place)
        grids.append(paste(pixels, board, left, top, (cell, cell), min(1, gap / 2)))
    on_page = (within(nodes, side) for nodes in grids)
    return Page(pixels, [nodes for nodes in on_page if min(nodes.shape[:2]) > 1])


def view(rng: Chance, page: Page, side: int, cell_px: float, printed: bool, drift: float, lean: float = 0) -> Page:
    """A square picture of about `side` pixels, whose centre is up to `drift` pixels from the page's.

    The camera leans by `lean` degrees.
    """
    side -= side % MAP_STEP
    centre = np.round(len(page.pixels) / 2 + rng.arrays.uniform(-drift, drift, 2))
    angle = rng.gauss(0, 0.12) if rng.flip(0.7) else rng.uniform(-math.pi, math.pi)
    tilt = rng.weighted({0.05: 0.3, 0.2: 0.45, 0.4: 0.25})
    pose = random_pose(rng, centre, side, cell_px, *((angle, 0.05 if lean else tilt) if printed else (0, 0)))
    if lean:
        pose = slanted(pose, side, lean, rng.choice([0, 0, 0, math.pi / 2]) + rng.gauss(0, 0.15))
    flat = print_on_paper(rng, page.pixels, cell_px) if printed else page.pixels
    pixels = pose.shoot(flat, side, rng.colour((0, 0.6), (0.1, 0.8)))
    return Page(pixels, [pose.to_picture(nodes) for nodes in page.grids])
