"""Tiles with their targets, cut from generated pictures and stored in shards."""

import math
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from synth.board import Board
from synth.cages import label_box
from synth.camera import MAP_STEP, cover, print_on_paper, random_pose
from synth.capture import damage, slight_angle, smallest_text
from synth.chance import Chance
from synth.content import NO_CAGE
from synth.shown import Role

from .boards import BOARD_KINDS, ordinary_board
from .tiles import CLOSE_TILE_HEIGHTS, SUM_TILE_HEIGHTS, cell_tiles, cut_board, cut_glyphs, grid_to_picture, levels
from .views import locator_view

SHARD_BOARDS = 250
LOCATOR_SEEDS = range(2000, 3000)
"""These shards hold views of whole pages, and the others close-ups of one board."""
IGNORED = -100
NO_SUM, NUMBER, OTHER_MARK = 0, 1, 2
Samples = dict[str, list[np.ndarray]]


def sum_slot(board: Board) -> tuple[float, float, float]:
    """Where a two-digit sum stands in its cell: centre x, centre y and height."""
    box = label_box(board.look.sums, (0, 0), "28")
    return box.centerX(), box.centerY(), box.height()


def board_targets(board: Board) -> np.ndarray:
    """Channels as `models/README.md` lists them, less the turn."""
    content, shown, targets = board.content, board.shown, np.zeros((15, 9, 9), np.float32)
    cage_of = content.cage_of
    targets[0, :, :8] = cage_of[:, 1:] != cage_of[:, :-1]
    targets[1, :8] = cage_of[1:] != cage_of[:-1]
    targets[2] = cage_of != NO_CAGE
    inked = [cell for cell, role in shown.roles.items() if role != Role.GHOST]
    flags = {3: board.labels, 4: inked, 7: shown.signs, 8: shown.covered, 12: shown.marks, 13: shown.regions}
    for channel, cells in flags.items():
        for row, col in cells:
            targets[channel, row, col] = 1
    if content.diagonals:
        targets[5], targets[6] = np.eye(9), np.eye(9)[::-1]
    targets[14] = bool(shown.signs or shown.marks or shown.regions)
    x, y, height = sum_slot(board)
    targets[9], targets[10], targets[11] = x, y, math.log(height / 0.2)
    return targets


def cell_targets(board: Board) -> np.ndarray:
    """For each cell: its digit or 0, its role, and the digit's offset right and down and ln(height / 0.5 cells)."""
    content, shown, targets = board.content, board.shown, np.zeros((9, 9, 5), np.float32)
    for cell, role in shown.roles.items():
        targets[cell][1] = role
    for cell, digit in (content.givens | content.entries).items():
        x, y, height = shown.boxes[cell]
        targets[cell] = digit, shown.roles[cell], x - 0.5, y - 0.5, math.log(height / 0.5)
    for cell in shown.covered:
        targets[cell] = 0, Role.OTHER, 0, 0, 0
    return targets.reshape(81, 5)


def sum_target(text: str | None) -> list[float]:
    if text is not None and text.isdigit() and len(text) < 3:
        return [NUMBER, int(text) // 10, int(text) % 10]
    return [NO_SUM if text is None else OTHER_MARK, IGNORED, IGNORED]


def add_sums(samples: Samples, rng: Chance, board: Board, picture: np.ndarray, nodes: np.ndarray) -> None:
    """Tiles that are off by as much as the board model may be. The targets end with the correction."""
    content, (x, y, height) = board.content, sum_slot(board)
    boxes, targets = [], []
    for cell in content.cells():
        row, col = cell
        is_inked, text = cell in board.shown.roles, board.labels.get(cell)
        if text is None:
            share = 0.1 if cell in content.notes else 0.025
        else:
            share = 1 if is_inked or not text.isdigit() or (content.diagonals and row == col) else 0.6
        if not rng.flip(share) or cell in board.shown.covered:
            continue
        spread = 2.2 if rng.flip(0.25) else 1
        zoom = rng.gauss(0.03 * spread, 0.1 * spread)
        side = height * SUM_TILE_HEIGHTS * math.exp(zoom)
        right, down = rng.gauss(0, height * 0.12 * spread), rng.gauss(0, height * 0.1 * spread)
        boxes.append([col + x + right, row + y + down, side * rng.gauss(1, 0.04), side])
        targets.append([*sum_target(text), -right / side, -down / side, -zoom])
    if boxes:
        samples["sums"].append(cut_glyphs(picture, nodes, np.array(boxes), board.cell_px))
        samples["sums_targets"].append(np.array(targets, np.float32))


def add_close_digits(samples: Samples, rng: Chance, board: Board, picture: np.ndarray, nodes: np.ndarray) -> None:
    """Tiles that a digit fills, off by as much as the digit model's box may be. Type is easy, so most is left out."""
    roles = (Role.WRITTEN, Role.GIVEN, Role.TYPED) if rng.flip(0.4) else (Role.WRITTEN,)
    first_cell = (len(samples["board"]) - 1) * 81
    boxes, targets, cells = [], [], []
    for (row, col), digit in (board.content.givens | board.content.entries).items():
        role, (x, y, height) = board.shown.roles[row, col], board.shown.boxes[row, col]
        if role not in roles or (row, col) in board.shown.covered:
            continue
        side = height * CLOSE_TILE_HEIGHTS * math.exp(rng.gauss(0.01, 0.08))
        right, down = rng.gauss(0, height * 0.05), rng.gauss(0, height * 0.045)
        boxes.append([col + x + right, row + y + down, side, side])
        targets.append([digit, role, -right / side, -down / side, math.log(height / side / 0.5)])
        cells.append(first_cell + row * 9 + col)
    if boxes:
        samples["close"].append(cut_glyphs(picture, nodes, np.array(boxes), board.cell_px))
        samples["close_targets"].append(np.array(targets, np.float32))
        samples["close_cells"].append(np.array(cells))


def obscure(rng: Chance, picture: np.ndarray, board: Board, nodes: np.ndarray) -> None:
    """Smudge some sums and hide some cells."""
    x, y, height = sum_slot(board)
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


def foreshorten(rng: Chance, picture: np.ndarray) -> np.ndarray:
    """The detail that is lost along one axis when the camera leans."""
    height, width = picture.shape[:2]
    share = math.cos(math.radians(rng.uniform(35, 60)))
    size = (width, round(height * share)) if rng.flip(0.75) else (round(width * share), height)
    return cv2.resize(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), (width, height))


def clip_frame(rng: Chance, picture: np.ndarray, nodes: np.ndarray, cell_px: float) -> tuple[np.ndarray, np.ndarray]:
    """Crop the picture to about the frame, as people crop screenshots."""
    slack = rng.arrays.uniform(-0.06, 0.1, (2, 2)) * cell_px
    left, top = np.maximum(nodes.min((0, 1)) - slack[0], 0).astype(int)
    right, bottom = (nodes.max((0, 1)) + slack[1]).astype(int)
    return picture[top:bottom, left:right], nodes - (left, top)


def close_up(rng: Chance, board: Board) -> tuple[np.ndarray, np.ndarray]:
    """A picture of the board, and its nodes as the locator might give them."""
    picture, nodes, cell_px = board.pixels, board.nodes(), board.cell_px
    if board.look.printed:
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
    if rng.flip(0.12) and not board.content.has_outer_clues:
        picture, nodes = clip_frame(rng, picture, nodes, cell_px)
    error = rng.arrays.normal(0, rng.log_uniform(0.003, 0.02), nodes.shape) + rng.arrays.normal(0, 0.01, 2)
    return picture, nodes + error * cell_px


def close_ups(seed: int, held_out: bool, handwriting: Path) -> Samples:
    rng = Chance(seed)
    samples: Samples = defaultdict(list)
    for _ in range(SHARD_BOARDS):
        board = rng.weighted(BOARD_KINDS)(rng, held_out, handwriting)
        picture, nodes = close_up(rng, board)
        straight = cut_board(picture, nodes, board.cell_px)
        samples["board"].append(straight[None])
        samples["board_targets"].append(board_targets(board)[None])
        samples["digits_targets"].append(cell_targets(board))
        samples["digits_levels"].append(levels(cell_tiles(straight)))
        add_sums(samples, rng, board, picture, nodes)
        add_close_digits(samples, rng, board, picture, nodes)
    return samples


def page_views(seed: int, held_out: bool, handwriting: Path) -> Samples:
    rng = Chance(seed)
    samples: Samples = defaultdict(list)
    recent: list[Board] = []
    for number in range(SHARD_BOARDS):
        # Drawing is the dearer half of a view, so each board is seen twice.
        if number % 2 == 0:
            size = rng.choice([4, 6, 6, 8, 12, 16]) if rng.flip(0.05) else 9
            recent = [ordinary_board(rng, held_out, handwriting, size), *recent[:4]]
        pixels, targets = locator_view(rng, recent)
        samples["locator"].append(pixels[None])
        samples["locator_targets"].append(targets[None])
    return samples


def write_shard(folder: Path, seed: int, held_out: bool, handwriting: Path) -> None:
    samples = (page_views if seed in LOCATOR_SEEDS else close_ups)(seed, held_out, handwriting)
    arrays = {name: np.concatenate(parts) for name, parts in samples.items()}
    for name in arrays.keys() & {"locator", "board", "sums", "close"}:
        batches = np.array_split(arrays[name], 125)
        arrays[f"{name}_levels"] = np.concatenate([levels(batch) for batch in batches])
    draft = folder.with_name(f".{folder.name}")
    draft.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(draft / name, array)
    draft.rename(folder)
