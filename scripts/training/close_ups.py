"""Pictures of one board, as the locator hands them on."""

import math

import cv2
import numpy as np

from synth.board import Board
from synth.camera import MAP_STEP, cover, print_on_paper, random_pose, smooth_noise
from synth.capture import damage, slight_angle, smallest_text
from synth.chance import Chance

from .tiles import grid_to_picture

FADED_SHARE = 0.15
MARGINS = {(-0.06, 0.1): 0.12, (0, 1): 0.2, (1, 1): 0.68}
"""The least and the most of the page, in cells, that is left round the frame."""


def obscure(rng: Chance, picture: np.ndarray, board: Board, nodes: np.ndarray) -> None:
    """Smudge some sums and hide some cells."""
    x, y, height = board.sum_slot()
    for row, col in rng.sample(sorted(board.labels), min(len(board.labels), rng.randint(0, 2))):
        spot = np.array([rng.gauss(col + x, height * 0.4), rng.gauss(row + y, height * 0.3)])
        cover(rng, picture, grid_to_picture(nodes, *spot), board.cell_px * height * rng.uniform(0.25, 1.2))
    for _ in range(rng.choice([0, 1, 1, 2])):
        spot, radius = rng.arrays.integers(0, 9, 2) + rng.arrays.normal(0.5, 0.2, 2), rng.log_uniform(0.3, 1.2)
        cover(rng, picture, grid_to_picture(nodes, *spot), board.cell_px * radius)
        hidden = (cell for cell in board.content.cells() if math.dist(cell, spot[::-1] - 0.5) < radius * 1.2)
        board.shown.covered.update(hidden)


def dazzle(rng: Chance, picture: np.ndarray, board: Board, nodes: np.ndarray) -> None:
    row, col = rng.choice(board.content.cells())
    spot = rng.arrays.normal((col + 0.5, row + 0.5), 0.08)
    cover(rng, picture, grid_to_picture(nodes, *spot), board.cell_px * rng.uniform(0.28, 0.5), dim=True)
    board.shown.covered.add((row, col))


def faded(rng: Chance, page: np.ndarray) -> np.ndarray:
    """Ink that is paler in places, from the press or from a sheen. It is still print."""
    paper = np.full_like(page, np.median(page[::16, ::16], (0, 1)))
    patches = np.clip(smooth_noise(rng, rng.randint(3, 8), 64) - rng.uniform(0, 0.6), 0, 1) * rng.uniform(0.25, 0.6)
    lost = cv2.resize(patches.astype(np.float32), page.shape[1::-1])
    return cv2.blendLinear(page, paper, 1 - lost, lost)


def foreshorten(rng: Chance, picture: np.ndarray) -> np.ndarray:
    """The detail that is lost along one axis when the camera leans."""
    height, width = picture.shape[:2]
    share = math.cos(math.radians(rng.uniform(35, 60)))
    size = (width, round(height * share)) if rng.flip(0.75) else (round(width * share), height)
    return cv2.resize(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), (width, height))


def cropped(picture: np.ndarray, nodes: np.ndarray, slack: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """To so many pixels before and after the frame, as people crop screenshots."""
    left, top = np.maximum(nodes.min((0, 1)) - slack[0], 0).astype(int)
    right, bottom = (nodes.max((0, 1)) + slack[1]).astype(int)
    return picture[top:bottom, left:right], nodes - (left, top)


def close_up(rng: Chance, board: Board) -> tuple[np.ndarray, np.ndarray]:
    """A picture of the board, and its nodes as the locator might give them."""
    picture, nodes, cell_px = board.pixels, board.nodes(), board.cell_px
    if board.look.printed:
        picture = faded(rng, picture) if rng.flip(FADED_SHARE) else picture
        side = len(picture) - len(picture) % MAP_STEP
        pose = random_pose(rng, np.full(2, len(picture) / 2), side, cell_px, slight_angle(rng), 0.08)
        picture, nodes = pose.shoot(print_on_paper(rng, picture, cell_px), side), pose.to_picture(nodes)
    if board.look.printed and not board.look.palette.dark and rng.flip(0.09):
        dazzle(rng, picture, board, nodes)
    elif rng.flip(0.2 if board.look.printed else 0.03):
        obscure(rng, picture, board, nodes)
    text_px = smallest_text(board.content, board.look) * cell_px
    if text_px > 9 and rng.flip(0.08):
        picture = foreshorten(rng, picture)
    picture = damage(rng, picture, board.look, text_px, 1.9 if rng.flip(0.05) else 1)
    least, most = (0.8, 1) if board.content.clued_sides else rng.weighted(MARGINS)
    picture, nodes = cropped(picture, nodes, rng.arrays.uniform(least, most, (2, 2)) * cell_px)
    error = rng.arrays.normal(0, rng.log_uniform(0.003, 0.02), nodes.shape) + rng.arrays.normal(0, 0.01, 2)
    return picture, nodes + error * cell_px
