"""How tiles are cut. `src/read` does the same."""

import cv2
import numpy as np

VIEW_SIDE = 320
BOARD_CELL = 32
SUM_SIDE = 32
SUM_TILE_HEIGHTS = 2.8
"""A sum's tile spans this many times the height of its digits."""
DIGIT_SIDE, DIGIT_SPAN = 48, 4 / 3
"""A digit's tile spans more than its cell, since handwriting crosses the lines."""
USUAL_HEIGHT = 0.68
"""Handwriting is zoomed until the digit seems so many cells tall."""
MARKS_SIDE, MARKS_SPOTS = 64, 8
LOCATOR_STRIDE = 8


def grid_to_picture(nodes: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Bilinear within each cell of the mesh, continued beyond the frame."""
    col, row = np.clip(np.floor(x), 0, 8).astype(int), np.clip(np.floor(y), 0, 8).astype(int)
    u, v = (x - col)[..., None], (y - row)[..., None]
    top = nodes[row, col] * (1 - u) + nodes[row, col + 1] * u
    return np.asarray(top * (1 - v) + (nodes[row + 1, col] * (1 - u) + nodes[row + 1, col + 1] * u) * v)


def sample(picture: np.ndarray, places: np.ndarray, step: float) -> np.ndarray:
    """Read a picture at `places`, which lie `step` pixels apart, without aliasing."""
    if step > 1.25:
        picture = cv2.GaussianBlur(picture, (0, 0), step * 0.3)
    return cv2.remap(picture, places.astype(np.float32) - 0.5, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def cut_board(picture: np.ndarray, nodes: np.ndarray, cell_px: float) -> np.ndarray:
    steps = np.arange(-1, 11, dtype=float)
    ringed = grid_to_picture(nodes, *np.meshgrid(steps, steps)).astype(np.float32)
    # Resizing puts each node in the middle of a cell-sized block; the board starts a cell before the frame.
    inner = slice(BOARD_CELL // 2, -BOARD_CELL // 2)
    places = cv2.resize(ringed, None, fx=BOARD_CELL, fy=BOARD_CELL)[inner, inner]
    return sample(picture, places, cell_px / BOARD_CELL)


def cut_glyphs(picture: np.ndarray, nodes: np.ndarray, boxes: np.ndarray, cell_px: float, side: int) -> np.ndarray:
    """One tile for each row of `boxes`: centre x, centre y, width and height, in cells."""
    corners = np.array([-0.5, 0.5])
    x = boxes[:, 0, None, None] + boxes[:, 2, None, None] * corners[None, None, :]
    y = boxes[:, 1, None, None] + boxes[:, 3, None, None] * corners[None, :, None]
    quads = grid_to_picture(nodes, *np.broadcast_arrays(x, y))
    share = (np.arange(side) + 0.5) / side
    blend = np.stack([1 - share, share], 1)
    places = (blend @ quads.transpose(0, 3, 1, 2) @ blend.T).transpose(0, 2, 3, 1).reshape(-1, side, 2)
    tiles = sample(picture, places, float(boxes[:, 2].mean()) * cell_px / side)
    return tiles.reshape(-1, side, side, 3)
