"""What paper, lens, light and file formats do to a flat page."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from .chance import Chance

MAP_STEP = 8


@dataclass
class Pose:
    """A mapping between a picture and the flat page that it shows."""

    picture_to_plane: np.ndarray
    waves: np.ndarray
    """Rows of (frequency x, frequency y, phase, shift x, shift y) that bend the paper."""
    fold: np.ndarray
    """A crease: (normal x, normal y, offset, reach, shift x, shift y)."""

    def bend(self, points: np.ndarray) -> np.ndarray:
        shift = np.sin(points @ self.waves[:, :2].T + self.waves[:, 2]) @ self.waves[:, 3:]
        from_fold = np.abs(points @ self.fold[:2] - self.fold[2])
        return np.asarray(shift + np.exp(-from_fold / self.fold[3])[..., None] * self.fold[4:])

    def to_page(self, points: np.ndarray) -> np.ndarray:
        plane = project(self.picture_to_plane, points)
        return np.asarray(plane + self.bend(plane))

    def to_picture(self, points: np.ndarray) -> np.ndarray:
        plane = points
        for _ in range(8):
            plane = points - self.bend(plane)
        return project(np.linalg.inv(self.picture_to_plane), plane)

    def shoot(self, page: np.ndarray, side: int, table: tuple[float, ...] | None = None) -> np.ndarray:
        """The picture, `side` pixels square (a multiple of MAP_STEP), on a table or with the page's edge repeated."""
        # One coarse sample beyond each edge keeps the interpolated map exact up to the border.
        steps = (np.arange(-1, side // MAP_STEP + 1) + 0.5) * MAP_STEP
        coarse = (self.to_page(np.stack(np.meshgrid(steps, steps), -1)) - 0.5).astype(np.float32)
        dense = cv2.resize(coarse, None, fx=MAP_STEP, fy=MAP_STEP)[MAP_STEP:-MAP_STEP, MAP_STEP:-MAP_STEP]
        border = cv2.BORDER_REPLICATE if table is None else cv2.BORDER_CONSTANT
        return cv2.remap(page, dense, None, cv2.INTER_LINEAR, borderMode=border, borderValue=table or (0,))


def project(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def random_pose(rng: Chance, centre: np.ndarray, side: int, cell_px: float, angle: float, tilt: float) -> Pose:
    """A view of `side` page pixels around `centre`. A tilt of zero keeps the page flat and square."""
    cos, sin = math.cos(angle), math.sin(angle)
    to_page = np.array([[cos, -sin, centre[0]], [sin, cos, centre[1]], [0, 0, 1]])
    keystone = np.eye(3)
    keystone[2, :2] = rng.arrays.uniform(-tilt, tilt, 2) / side
    from_centre = np.array([[1, 0, -side / 2], [0, 1, -side / 2], [0, 0, 1]])
    bend = cell_px * rng.uniform(0, 0.1) if tilt and rng.flip(0.7) else 0
    frequencies = rng.arrays.normal(0, 0.35 / cell_px, (2, 2))
    waves = np.hstack([frequencies, rng.arrays.uniform(0, 6.3, (2, 1)), rng.arrays.normal(0, 1, (2, 2)) * bend])
    turn = rng.choice([0, math.pi / 2]) + rng.gauss(0, 0.1)
    normal = np.array([math.cos(turn), math.sin(turn)])
    depth = cell_px * 0.14 if tilt and rng.flip(0.25) else 0
    place = [normal @ centre + rng.uniform(-4, 4) * cell_px, cell_px * rng.uniform(1, 2.5)]
    fold = np.concatenate([normal, place, rng.arrays.normal(0, 1, 2) * depth])
    return Pose(to_page @ keystone @ from_centre, waves, fold)


def slanted(pose: Pose, side: int, degrees: float, direction: float) -> Pose:
    """The same view with the camera leaning by `degrees`."""
    cos, sin, lean = math.cos(direction), math.sin(direction), math.radians(degrees)
    to_axis = np.array([[cos, sin, -side / 2 * (cos + sin)], [-sin, cos, -side / 2 * (cos - sin)], [0, 0, 1]])
    page_to_picture = np.array([[1, 0, 0], [0, math.cos(lean), 0], [0, -math.sin(lean) / (1.8 * side), 1]])
    to_plane = pose.picture_to_plane @ np.linalg.inv(to_axis) @ np.linalg.inv(page_to_picture) @ to_axis
    return Pose(to_plane, pose.waves, pose.fold)


def smooth_noise(rng: Chance, knots: int, side: int) -> np.ndarray:
    noise = rng.arrays.normal(0, 1, (knots, knots)).astype(np.float32)
    return cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC)


def crumple(rng: Chance, page: np.ndarray, cell_px: float) -> np.ndarray:
    """Folds and wrinkles: ridges with a lit side and a shaded one."""
    side = 256
    cell, heights = cell_px * side / len(page), np.zeros((side, side), np.float32)
    for _ in range(round(rng.log_uniform(1, 14))):
        heading = rng.choice([0, math.pi / 2, rng.uniform(0, math.pi)]) + rng.gauss(0, 0.06)
        along = np.linspace(-1, 1, 9)[:, None] * rng.log_uniform(0.7, 12) * cell
        path = rng.arrays.uniform(0, side, 2) + along * (math.cos(heading), math.sin(heading))
        path += rng.arrays.normal(0, cell * rng.uniform(0, 0.08), path.shape).cumsum(0)
        beyond = cv2.polylines(np.ones((side, side), np.uint8), [path.astype(np.int32)], False, (0,))
        reach = cell * rng.log_uniform(0.05, 0.7)
        heights += np.exp(-cv2.distanceTransform(beyond, cv2.DIST_L2, 3) / reach) * reach * rng.uniform(-0.8, 0.8)
    down, right = np.gradient(cv2.GaussianBlur(heights, (0, 0), 0.6))
    towards = rng.uniform(0, 2 * math.pi)
    gain = np.clip((0.95 + down * math.sin(towards) + right * math.cos(towards)) * 200, 110, 210).astype(np.uint8)
    return cv2.multiply(page, cv2.cvtColor(cv2.resize(gain, page.shape[1::-1]), cv2.COLOR_GRAY2RGB), scale=1 / 200)


def print_on_paper(rng: Chance, page: np.ndarray, cell_px: float) -> np.ndarray:
    if rng.flip(0.15) and cell_px > 45:
        spread = cv2.erode(page, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        page = cv2.addWeighted(page, 0.5, spread, 0.5, 0)
    if rng.flip(0.25):
        for _ in range(rng.randint(1, 2)):
            ends = rng.arrays.integers(0, len(page), 2).tolist()
            start, end = ((0, ends[0]), (len(page), ends[1])) if rng.flip(0.5) else ((ends[0], 0), (ends[1], len(page)))
            creased = cv2.line(page.copy(), start, end, (rng.choice([60, 255]),) * 3, rng.randint(1, 4), cv2.LINE_AA)
            page = cv2.addWeighted(page, 0.75, creased, 0.25, 0)
    return crumple(rng, page, cell_px) if rng.flip(0.2) else page


def light(rng: Chance, picture: np.ndarray) -> np.ndarray:
    """Uneven, coloured light with shadows and veiling glare."""
    side = 96
    level = np.exp(smooth_noise(rng, rng.randint(2, 5), side) * rng.uniform(0.02, 0.16))
    if rng.flip(0.4):
        edge = smooth_noise(rng, rng.randint(2, 4), side) * rng.log_uniform(2, 20)
        level *= 1 - rng.uniform(0.2, 0.62) * (0.5 + 0.5 * np.tanh(edge))
    cast = np.exp(rng.arrays.normal(0, rng.choice([0.02, 0.05, 0.12]), 3))
    blotches = np.stack([smooth_noise(rng, 3, side) for _ in range(3)], -1) * rng.uniform(0, 0.04)
    gain = level[..., None] * (cast / cast.max() + blotches) * rng.uniform(0.5, 1.05)
    veil = rng.uniform(0.03, 0.3) if rng.flip(0.8) else rng.uniform(0.3, 0.6)
    gain_map = cv2.resize(np.clip(gain * 200, 0, 255).astype(np.uint8), picture.shape[1::-1])
    return cv2.multiply(cv2.convertScaleAbs(picture, alpha=1 - veil, beta=255 * veil), gain_map, scale=1 / 200)


def blur(rng: Chance, picture: np.ndarray, sigma: float) -> np.ndarray:
    if sigma > 0.7 and rng.flip(0.2):
        reach = math.ceil(sigma * 1.5)
        streak = np.zeros((2 * reach + 1,) * 2, np.float32)
        x, y = rng.choice([(reach, 0), (0, reach), (reach, reach), (reach, -reach), (reach, 1)])
        cv2.line(streak, (reach - x, reach - y), (reach + x, reach + y), (1,))
        picture, sigma = cv2.filter2D(picture, -1, streak / streak.sum()), sigma / 2
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.3 else picture


def add_grain(rng: Chance, picture: np.ndarray, strength: float) -> np.ndarray:
    coarseness = rng.choice([1, 1, 2, 3])
    height, width = picture.shape[:2]
    tile = np.clip(rng.arrays.normal(128, strength, (97, 101)), 0, 255).astype(np.uint8)
    tile = cv2.resize(tile, None, fx=coarseness, fy=coarseness).astype(np.uint8)
    grain = np.tile(tile, (height // len(tile) + 1, width // len(tile) + 1))[:height, :width]
    return cv2.addWeighted(picture, 1, cv2.cvtColor(np.ascontiguousarray(grain), cv2.COLOR_GRAY2RGB), 1, -128)


def compress(picture: np.ndarray, quality: int) -> np.ndarray:
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))


def photograph(rng: Chance, picture: np.ndarray, sigma: float) -> np.ndarray:
    picture = add_grain(rng, blur(rng, light(rng, picture), sigma), rng.log_uniform(0.7, 6))
    if rng.flip(0.3):
        picture = cv2.addWeighted(picture, 1.7, cv2.GaussianBlur(picture, (0, 0), 1.5), -0.7, 0)
    return compress(picture, rng.randint(35, 95))


def add_moire(rng: Chance, picture: np.ndarray) -> np.ndarray:
    """The bands in a photo of a screen."""
    y, x = np.mgrid[: picture.shape[0], : picture.shape[1]].astype(np.float32)
    phase = x * rng.uniform(-0.8, 0.8) + y * rng.uniform(-0.8, 0.8) + x * y * rng.gauss(0, 0.0004)
    bands = (128 + np.sin(phase) * rng.uniform(3, 14)).astype(np.uint8)
    return cv2.addWeighted(picture, 1, cv2.merge([bands, np.roll(bands, 1, 0), np.roll(bands, 2, 1)]), 1, -128)


def add_texture(rng: Chance, picture: np.ndarray) -> np.ndarray:
    """The wood, linen or gradient of an app's theme, or mottled paper."""
    knots = [round(rng.log_uniform(2, 150)) for _ in range(2)]
    noise = np.clip(rng.arrays.normal(128, rng.uniform(2, 9), knots), 0, 255).astype(np.uint8)
    texture = cv2.cvtColor(cv2.resize(noise, picture.shape[1::-1]), cv2.COLOR_GRAY2RGB)
    return cv2.addWeighted(picture, 0.94, texture, 1, -128)


def fax(rng: Chance, picture: np.ndarray) -> np.ndarray:
    """A scan with one bit a pixel."""
    grey = cv2.cvtColor(add_grain(rng, blur(rng, picture, rng.uniform(0.3, 0.8)), 8), cv2.COLOR_RGB2GRAY)
    _, bits = cv2.threshold(grey, float(np.median(grey[::4, ::4])) * rng.uniform(0.58, 0.8), 255, cv2.THRESH_BINARY)
    return cv2.cvtColor(bits, cv2.COLOR_GRAY2RGB)


def cover(rng: Chance, picture: np.ndarray, centre: np.ndarray, radius: float, dim: bool = False) -> None:
    """A thumb, a blot or a spot of glare, opaque within `radius`. Dim glare is little brighter than the paper."""
    kind = rng.weighted({"thumb": 0.4, "glare": 0.35, "blot": 0.25})
    skin = np.array([225, 170, 140]) * rng.uniform(0.35, 1.05)
    colour = {"thumb": skin, "glare": np.full(3, 255), "blot": np.array(rng.colour((0, 0.5), (0.1, 0.8)))}[kind]
    if kind == "glare" and rng.flip(0.7):
        # Glare is brighter than the paper, which the camera then exposes for less.
        cv2.convertScaleAbs(picture, picture, rng.uniform(0.7, 0.95))
    if dim:
        cv2.convertScaleAbs(picture, picture, rng.uniform(0.7, 0.9))
        kind, colour = "glare", np.minimum(np.median(picture[::7, ::7], (0, 1)) * rng.uniform(1.1, 1.4), 255)
    left, top = np.maximum(centre - 2.2 * radius, 0).astype(int)
    patch = picture[top : int(centre[1] + 2.2 * radius) + 1, left : int(centre[0] + 2.2 * radius) + 1]
    y, x = np.mgrid[: patch.shape[0], : patch.shape[1]]
    distance = np.hypot((x + left - centre[0]) / rng.uniform(1, 1.3), (y + top - centre[1]) / rng.uniform(1, 1.3))
    softness = rng.uniform(0.3, 0.6) if kind == "glare" else rng.uniform(0.05, 0.3)
    opacity = np.clip(1 - (distance / radius - 1) / softness, 0, 1)[..., None]
    patch[:] = patch * (1 - opacity) + colour * opacity
