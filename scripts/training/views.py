"""Whole pages with their grids' crossings, for the locator."""

import math

import cv2
import numpy as np

from synth.board import Board
from synth.camera import compress, cover, photograph
from synth.chance import Chance
from synth.page import compose, view

from .tiles import LOCATOR_STRIDE, VIEW_SIDE

# Nodes closer than the first are left to a closer view; between the two they are neither taught nor punished.
NODE_SPACING_PX = (7.5, 9.5)


def locator_targets(grids: list[np.ndarray], visible: np.ndarray) -> np.ndarray:
    """Channels as `models/README.md` lists them, then the weight of the node channel."""
    side = VIEW_SIDE // LOCATOR_STRIDE
    targets = np.zeros((7, side, side), np.float32)
    targets[6] = 1
    for nodes in grids:
        spacing = float(np.linalg.norm(np.diff(nodes, axis=1), axis=-1).mean())
        ring = np.concatenate([nodes[0], nodes[:, -1], nodes[-1, ::-1], nodes[::-1, 0]]) / LOCATOR_STRIDE - 0.5
        area = cv2.fillPoly(np.zeros((side, side), np.uint8), [np.round(ring * 16).astype(np.int32)], (1,), shift=4) > 0
        targets[4, area], targets[5, area] = 1, math.log(spacing / 16)
        if spacing < NODE_SPACING_PX[1]:
            targets[6, area] = spacing < NODE_SPACING_PX[0]
            continue
        for (row, col), x in np.ndenumerate(nodes[..., 0]):
            place = np.array([x, nodes[row, col, 1]]) / LOCATOR_STRIDE
            if (place < visible[0] - 0.4).any() or (place > visible[1] + 0.4).any():
                continue
            inner = 0 < row < nodes.shape[0] - 1 and 0 < col < nodes.shape[1] - 1
            # A node near the border of an output square is claimed by the squares on both sides.
            for across in {math.floor(place[0] - 0.15), math.floor(place[0] + 0.15)}:
                for down in {math.floor(place[1] - 0.15), math.floor(place[1] + 0.15)}:
                    if 0 <= across < side and 0 <= down < side:
                        targets[:4, down, across] = 1, inner, place[0] - across - 0.5, place[1] - down - 0.5
    return targets


def locator_view(rng: Chance, boards: list[Board]) -> tuple[np.ndarray, np.ndarray]:
    """A page as the locator sees it, and its targets. It is drawn larger and then reduced, as real pages are."""
    board, zoom = boards[0], 1.5
    spacing = rng.log_uniform(*rng.weighted({(3, 10): 0.14, (10, 24): 0.4, (24, 38): 0.41, (38, 70): 0.05}))
    cell_px, side = round(spacing * zoom), round(VIEW_SIDE * zoom)
    page = compose(
        rng, boards[: rng.choice([1, 1, 1, 2, 3, 5])], round(side * rng.uniform(1, 1.3)), cell_px, rng.flip(0.15)
    )
    drift = max(side - 9 * cell_px, 0) / 2 + (3 * cell_px if rng.flip(0.2) else 0)
    lean = rng.uniform(25, 62) if rng.flip(0.25) else 0
    page = view(rng, page, side, cell_px, board.look.printed, drift, lean)
    pixels = cv2.resize(page.pixels, (VIEW_SIDE, VIEW_SIDE), interpolation=cv2.INTER_AREA)
    grids = [nodes / zoom for nodes in page.grids]
    if board.look.printed:
        if rng.flip(0.1):
            cover(rng, pixels, rng.arrays.uniform(60, 260, 2), spacing * rng.uniform(0.4, 1.2))
        pixels = photograph(rng, pixels, min(1.8, spacing * rng.triangular(0, 0.06, 0)))
    elif rng.flip(0.2):
        pixels = compress(pixels, rng.randint(60, 95))
    low, high = np.zeros(2, int), np.full(2, VIEW_SIDE)
    if rng.flip(0.4):
        # The picture ends inside the view, often at the very frame, and its edge is repeated.
        slack = rng.arrays.uniform(-0.12, rng.choice([0.1, 0.1, 3]), (2, 2)) * spacing
        low = np.clip(grids[0].min((0, 1)) - slack[0], 0, 140).astype(int)
        high = np.clip(grids[0].max((0, 1)) + slack[1], 180, VIEW_SIDE).astype(int)
        padding = ((low[1], VIEW_SIDE - high[1]), (low[0], VIEW_SIDE - high[0]), (0, 0))
        pixels = np.pad(pixels[low[1] : high[1], low[0] : high[0]], padding, "edge")
    visible = np.array([low, high]) / LOCATOR_STRIDE
    targets = locator_targets(grids, visible)
    centres = np.arange(targets.shape[1]) + 0.5
    across, down = ((centres > visible[0, axis]) & (centres < visible[1, axis]) for axis in (0, 1))
    targets[4] *= np.outer(down, across)
    return pixels, targets.astype(np.float16)
