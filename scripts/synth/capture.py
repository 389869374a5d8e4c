"""How a flat board becomes a file: as a screenshot, a scan or a photo."""

import math

import cv2
import numpy as np

from .camera import add_grain, add_moire, add_texture, blur, compress, fax, photograph
from .chance import Chance
from .content import Content
from .look import Look


def smallest_text(content: Content, look: Look) -> float:
    """The height, in cells, of the smallest text that must be read."""
    if content.labels:
        return look.sums.type.height * (0.6 if look.is_hand_drawn else 1)
    # A pen's line is thinner than type of its height.
    return min(look.givens.height * 0.8, 0.27 if content.entries else 0.4)


def pick_cell_px(rng: Chance, content: Content, look: Look) -> int:
    text_px = rng.log_uniform(5.5 if look.printed else 4.8, 18)
    return min(max(round(text_px / smallest_text(content, look)), 28 if content.labels else 20), 84)


def damage(rng: Chance, pixels: np.ndarray, look: Look, text_px: float, harshness: float = 1) -> np.ndarray:
    """A harshness of 1 leaves most text of `text_px` pixels legible."""
    sigma = text_px * rng.triangular(0.01, 0.15, 0.05) * harshness
    if rng.flip(0.07):
        pixels = add_texture(rng, pixels)
    if not look.printed:
        if rng.flip(0.07):
            return photograph(rng, add_moire(rng, pixels), sigma)
        if rng.flip(0.25):
            pixels = blur(rng, pixels, sigma * 0.8)
        elif rng.flip(0.15):
            pixels = cv2.addWeighted(pixels, 1.5, cv2.GaussianBlur(pixels, (0, 0), 1), -0.5, 0)
        return compress(pixels, rng.randint(30, 95)) if rng.flip(0.3) else pixels
    lightest_ink = max(map(sum, [look.sums.type.colour, look.outline.colour or (0,) if look.outline else (0,)]))
    has_greys = look.tint is not None or look.has_pale_marks or lightest_ink >= 200
    survives_one_bit = not has_greys and not look.palette.dark and text_px > 9
    if survives_one_bit and rng.flip(0.18):
        return fax(rng, pixels)
    if rng.flip(0.12):
        return compress(add_grain(rng, blur(rng, pixels, sigma), rng.uniform(1, 6)), rng.randint(40, 90))
    return photograph(rng, pixels, sigma)


def slight_angle(rng: Chance) -> float:
    return math.radians(rng.uniform(-5, 5))
