"""Tiles with their targets, cut from generated pictures and stored in shards."""

import math
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from synth.board import Board, draw_board
from synth.cages import label_box
from synth.camera import MAP_STEP, compress, cover, photograph, print_on_paper, random_pose
from synth.capture import damage, pick_cell_px, slight_angle, smallest_text
from synth.chance import Chance
from synth.content import NO_CAGE, random_content
from synth.look import random_look
from synth.page import compose, view

from .tiles import (
    DIGIT_TILE_CELLS,
    LOCATOR_STRIDE,
    SUM_TILE_HEIGHTS,
    VIEW_SIDE,
    cut_board,
    cut_glyphs,
    grid_to_picture,
    levels,
)

SHARD_BOARDS = 250
GLYPH_SEEDS = range(400, 1000)
"""These shards hold only glyphs, of which training needs the most."""
IGNORED = -100
NO_SUM, NUMBER, OTHER_MARK = 0, 1, 2
# Nodes closer than the first are left to a closer view; between the two they are neither taught nor punished.
NODE_SPACING_PX = (7.5, 9.5)
Samples = dict[str, list[np.ndarray]]


def sum_slot(board: Board) -> tuple[float, float, float]:
    """Where a two-digit sum stands in its cell: centre x, centre y and height."""
    box = label_box(board.look.sums, (0, 0), "28")
    return box.centerX(), box.centerY(), box.height()


def board_targets(board: Board, covered: np.ndarray) -> np.ndarray:
    """Channels as `models/README.md` lists them, less the turn."""
    content, targets = board.content, np.zeros((12, 9, 9), np.float32)
    cage_of = content.cage_of
    targets[0, :, :8] = cage_of[:, 1:] != cage_of[:, :-1]
    targets[1, :8] = cage_of[1:] != cage_of[:-1]
    targets[2] = cage_of != NO_CAGE
    for channel, cells in ((3, board.labels), (4, content.givens | content.entries), (7, board.signs)):
        for row, col in cells:
            targets[channel, row, col] = 1
    if content.diagonals:
        targets[5], targets[6] = np.eye(9), np.eye(9)[::-1]
    targets[8] = covered
    x, y, height = sum_slot(board)
    targets[9], targets[10], targets[11] = x, y, math.log(height / 0.2)
    return targets


def sum_target(text: str | None) -> list[int]:
    if text is not None and text.isdigit() and len(text) < 3:
        return [NUMBER, int(text) // 10, int(text) % 10, IGNORED, IGNORED]
    return [NO_SUM if text is None else OTHER_MARK, *[IGNORED] * 4]


def add_glyphs(samples: Samples, rng: Chance, board: Board, picture: np.ndarray, nodes: np.ndarray) -> None:
    content, (x, y, height) = board.content, sum_slot(board)
    sums, digits = [], []
    for cell in content.cells():
        row, col = cell
        noted, digit = cell in content.notes, content.givens.get(cell) or content.entries.get(cell, 0)
        # Sums on a patch or a diagonal are the hardest to learn, so they are cut more often.
        cuts = 3 if content.diagonals and row == col else 2 if board.look.sums.backing == "patch" else 1
        share = 0.8 if cell in board.labels else 0.25 if noted else 0.05 if content.labels else 0.01
        for _ in range(sum(rng.flip(share) for _ in range(cuts))):
            side = height * SUM_TILE_HEIGHTS * math.exp(rng.gauss(0, 0.1))
            box = [
                rng.gauss(col + x, height * 0.13),
                rng.gauss(row + y, height * 0.11),
                side * rng.gauss(1, 0.04),
                side,
            ]
            sums.append((box, sum_target(board.labels.get(cell))))
        handwritten = board.look.printed and cell in content.entries
        if rng.flip(0.55 if handwritten else 0.3 if digit else 0.15 if noted else 0.025):
            side = DIGIT_TILE_CELLS * rng.gauss(1, 0.04)
            box = [rng.gauss(col + 0.5, 0.025), rng.gauss(row + 0.5, 0.025), side * rng.gauss(1, 0.05), side]
            digits.append((box, [IGNORED, IGNORED, IGNORED, digit, int(handwritten) if digit else IGNORED]))
    for group in filter(None, (sums, digits)):
        boxes, targets = zip(*group, strict=True)
        samples["glyphs"].append(cut_glyphs(picture, nodes, np.array(boxes), board.cell_px))
        samples["glyphs_targets"].append(np.array(targets, np.int8))


def obscure(rng: Chance, picture: np.ndarray, board: Board, nodes: np.ndarray) -> np.ndarray:
    """Smudge some sums and hide some cells. Returns the cells whose middles are hidden."""
    covered, (x, y, height) = np.zeros((9, 9), bool), sum_slot(board)
    for row, col in rng.sample(sorted(board.labels), min(len(board.labels), rng.randint(0, 3))):
        spot = np.array([rng.gauss(col + x, height * 0.4), rng.gauss(row + y, height * 0.3)])
        cover(rng, picture, grid_to_picture(nodes, *spot), board.cell_px * height * rng.uniform(0.25, 1.2))
    if rng.flip(0.5):
        spot, radius = rng.arrays.uniform(0, 9, 2), rng.log_uniform(0.35, 1.3)
        cover(rng, picture, grid_to_picture(nodes, *spot), board.cell_px * radius)
        rows, cols = np.mgrid[:9, :9] + 0.5
        covered = np.hypot(cols - spot[0], rows - spot[1]) < radius * 1.15
    return covered


def clip_frame(rng: Chance, picture: np.ndarray, nodes: np.ndarray, cell_px: float) -> tuple[np.ndarray, np.ndarray]:
    """Crop the picture to about the frame, as people crop screenshots."""
    slack = rng.arrays.uniform(-0.06, 0.1, (2, 2)) * cell_px
    left, top = np.maximum(nodes.min((0, 1)) - slack[0], 0).astype(int)
    right, bottom = (nodes.max((0, 1)) + slack[1]).astype(int)
    return picture[top:bottom, left:right], nodes - (left, top)


def close_up(rng: Chance, board: Board) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A picture of the board, its nodes as the locator might give them, and the cells that are covered."""
    picture, nodes, cell_px = board.pixels.copy(), board.nodes(), board.cell_px
    if board.look.printed:
        side = len(picture) - len(picture) % MAP_STEP
        pose = random_pose(rng, np.full(2, len(picture) / 2), side, cell_px, slight_angle(rng), 0.08)
        picture, nodes = pose.shoot(print_on_paper(rng, picture, cell_px), side), pose.to_picture(nodes)
    covered = obscure(rng, picture, board, nodes) if rng.flip(0.2 if board.look.printed else 0.03) else np.zeros((9, 9))
    text_px = smallest_text(board.content, board.look) * cell_px
    picture = damage(rng, picture, board.look, text_px, 1.9 if rng.flip(0.07) else 1)
    if rng.flip(0.12):
        picture, nodes = clip_frame(rng, picture, nodes, cell_px)
    error = rng.arrays.normal(0, rng.log_uniform(0.003, 0.02), nodes.shape) + rng.arrays.normal(0, 0.01, 2)
    return picture, nodes + error * cell_px, covered


def add_close_up(samples: Samples, rng: Chance, board: Board) -> None:
    picture, nodes, covered = close_up(rng, board)
    samples["board"].append(cut_board(picture, nodes, board.cell_px)[None])
    samples["board_targets"].append(board_targets(board, covered)[None])
    add_glyphs(samples, rng, board, picture, nodes)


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


def add_view(samples: Samples, rng: Chance, boards: list[Board]) -> None:
    """A page as the locator sees it. It is drawn larger and then reduced, as real pages are."""
    board, zoom = boards[0], 1.5
    spacing = rng.log_uniform(*rng.weighted({(3, 10): 0.14, (10, 24): 0.4, (24, 38): 0.41, (38, 70): 0.05}))
    cell_px, side = round(spacing * zoom), round(VIEW_SIDE * zoom)
    page = compose(
        rng, boards[: rng.choice([1, 1, 1, 2, 3, 5])], round(side * rng.uniform(1, 1.3)), cell_px, rng.flip(0.15)
    )
    drift = max(side - 9 * cell_px, 0) / 2 + (3 * cell_px if rng.flip(0.2) else 0)
    page = view(rng, page, side, cell_px, board.look.printed, drift)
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
    samples["locator"].append(pixels[None])
    samples["locator_targets"].append(targets[None].astype(np.float16))


def random_board(rng: Chance, size: int, held_out: bool) -> Board:
    content, look = random_content(rng, size), random_look(rng, rng.flip(0.5), held_out)
    return draw_board(rng, content, look, pick_cell_px(rng, content, look) if size == 9 else 32)


def samples_for_all(rng: Chance, held_out: bool) -> Samples:
    samples: Samples = defaultdict(list)
    recent: list[Board] = []
    for _ in range(SHARD_BOARDS):
        recent = [random_board(rng, 9, held_out), *recent[:4]]
        add_close_up(samples, rng, recent[0])
        if rng.flip(0.05):
            recent.insert(0, random_board(rng, rng.choice([4, 6, 6, 8, 12, 16]), held_out))
        if rng.flip(0.6):
            add_view(samples, rng, recent)
    return samples


def samples_for_glyphs(rng: Chance, held_out: bool) -> Samples:
    """Drawing is the dearer half of a sample, so each board is captured twice."""
    samples: Samples = defaultdict(list)
    for _ in range(SHARD_BOARDS):
        board = random_board(rng, 9, held_out)
        for picture, nodes, _ in (close_up(rng, board), close_up(rng, board)):
            add_glyphs(samples, rng, board, picture, nodes)
    return samples


def write_shard(folder: Path, seed: int, held_out: bool) -> None:
    cv2.setNumThreads(1)
    samples = (samples_for_glyphs if seed in GLYPH_SEEDS else samples_for_all)(Chance(seed), held_out)
    arrays = {name: np.concatenate(parts) for name, parts in samples.items()}
    for name in arrays.keys() & {"locator", "board", "glyphs"}:
        batches = np.array_split(arrays[name], 50)
        arrays[f"{name}_levels"] = np.concatenate([levels(batch) for batch in batches])
    draft = folder.with_name(f".{folder.name}")
    draft.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(draft / name, array)
    draft.rename(folder)
