"""How tiles are cut and scaled. `src/read` does the same, and its tests compare the two."""

import cv2
import numpy as np

VIEW_SIDE = 320
BOARD_CELL = 32
BOARD_SIDE = 10 * BOARD_CELL
SUM_SIDE = 32
SUM_TILE_HEIGHTS = 2.8
"""A sum's tile spans this many times the height of its digits."""
DIGIT_SIDE, DIGIT_SPAN = 48, 4 / 3
"""A digit's tile spans more than its cell, since handwriting crosses the lines."""
USUAL_HEIGHT = 0.68
"""A second look at handwriting zooms until the digit seems so many cells tall."""
MARKS_SIDE, MARKS_SPOTS = 64, 8
SUM_REACH = (0.8, 0.55)
"""How far a sum reaches from its centre, across and down, in its heights."""
LOCATOR_STRIDE = 8
TONES = 24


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
    # Resizing puts each node in the middle of a cell-sized block; the board starts half a cell before the frame.
    places = cv2.resize(ringed, None, fx=BOARD_CELL, fy=BOARD_CELL)[BOARD_CELL:-BOARD_CELL, BOARD_CELL:-BOARD_CELL]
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


def levels(tiles: np.ndarray) -> np.ndarray:
    """For each tile, the mean of each channel and the gain that follows their subtraction.

    The gain is negative for light ink on dark, which thin strokes betray by the skew of their curvature.
    """
    count, pixels = len(tiles), tiles.astype(np.float32)
    luma = (pixels[..., 0] + pixels[..., 1] + pixels[..., 2]) / 3
    middle = luma[:, 2:-2, 2:-2]
    curvature = (luma[:, :-4, 2:-2] + luma[:, 4:, 2:-2] + luma[:, 2:-2, :-4] + luma[:, 2:-2, 4:]) / 4 - middle
    squared = curvature * curvature
    spread = (luma.std((1, 2)) + np.sqrt(squared.mean((1, 2)))) / 2 + 2
    sign = np.where((squared * curvature).mean((1, 2)) < 0, -1, 1)
    means = np.array([cv2.mean(tile)[:3] for tile in tiles]).reshape(count, 3)
    return np.column_stack([means, sign / spread]).astype(np.float32)


def sum_masks(slots: np.ndarray) -> np.ndarray:
    """For each row of centre x, centre y and height: the pixels of a marks tile that a sum there may take up."""
    centres = (np.arange(MARKS_SIDE) + 0.5) / MARKS_SIDE
    across, down = (np.abs(centres - slots[:, [axis]]) < slots[:, [2]] * SUM_REACH[axis] for axis in (0, 1))
    return np.asarray(down[:, :, None] & across[:, None, :])


def tones(tiles: np.ndarray) -> np.ndarray:
    """What `levels` takes away from each digit's tile: its paper, and against that its ink, outlines and lines."""
    steps = np.minimum(np.arange(DIGIT_SIDE), np.arange(DIGIT_SIDE)[::-1])
    depths = np.minimum.outer(steps, steps)

    def by_lightness(least: int, most: int) -> np.ndarray:
        pixels = tiles[:, (depths >= least) & (depths < most)]
        order = np.argsort(pixels.sum(2, dtype=np.uint16), axis=1, kind="stable")
        return np.take_along_axis(pixels, order[..., None], 1)

    def tone(band: np.ndarray) -> np.ndarray:
        """Lightness, and two differences of colour, in logarithms so that they hold in any light."""
        red, green, blue = np.log((band.mean(1) + 8) / 128).T
        return np.column_stack([(red + green + blue) / 3, 2 * (red - green), 2 * (blue - green)])

    lines, outlines, middle = by_lightness(4, 8), by_lightness(8, 13), by_lightness(13, DIGIT_SIDE)
    paper = tone(middle[:, 220:300])
    bands = [middle[:, :16], middle[:, 16:64], middle[:, -16:], outlines[:, :24], outlines[:, -24:]]
    bands += [lines[:, :48], lines[:, -48:]]
    return np.column_stack([paper, *(tone(band) - paper for band in bands)]).astype(np.float32)
