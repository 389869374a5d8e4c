"""Show-through: the back of the page, mirrored, or the next sheet, the right way round."""

import cv2
import numpy as np
import skia

from .brush import draw_centred, draw_text, new_canvas, stroke
from .chance import Chance
from .clutter import draw_paragraph
from .handwriting import Hand
from .look import Look, Type
from .shown import Role, Shown

BLACK, WHITE = (0.0, 0.0, 0.0), (255.0, 255.0, 255.0)


def draw_other_grid(canvas: skia.Canvas, rng: Chance, size: int, look: Look) -> list[tuple[float, float]]:
    """Returns where its digits stand."""
    for place in range(size + 1):
        paint = stroke(BLACK, look.lines.cell_width if place % 3 else look.lines.box_width)
        canvas.drawLine(0, place, size, place, paint)
        canvas.drawLine(place, 0, place, size, paint)
    printed, written, summed = rng.choice([0, 0.35, 0.35, 0.35, 1]), rng.choice([0, 0, 0.6]), rng.choice([0, 0.35])
    digits = Type(look.givens.font, max(look.givens.height, 0.4), BLACK, 1, rng.uniform(0, 0.08))
    sums, hand, places = Type(look.sums.type.font, look.sums.type.height, BLACK, 1, 0), Hand(rng, look), []
    for row, col in np.ndindex(size, size):
        if rng.flip(summed):
            draw_text(canvas, sums, str(rng.randint(3, 30)), col + look.sums.left, row + look.sums.top)
        if rng.flip(printed):
            draw_centred(canvas, digits, str(rng.randint(1, 9)), col + 0.5, row + 0.5)
        elif rng.flip(written):
            hand.write(canvas, rng.randint(1, 9), col + 0.5, row + 0.5, hand.height)
        else:
            continue
        places.append((col + 0.5, row + 0.5))
    return places


def show_through(rng: Chance, page: np.ndarray, size: int, look: Look, shown: Shown) -> np.ndarray:
    """A board with a cell of margin, and what lies behind it."""
    # Drawn small and enlarged, since paper blurs it.
    cell_px = rng.randint(14, 34)
    pixels, canvas = new_canvas((size + 2) * cell_px, (size + 2) * cell_px, WHITE)
    is_mirrored = rng.flip(0.65)
    # In a book, the grids on the two sides of a page nearly coincide.
    shift_x, shift_y = rng.arrays.normal(0, rng.choice([0.03, 0.12, 0.5]), 2).tolist()
    canvas.scale(cell_px, cell_px)
    canvas.translate(1 + shift_x + size * is_mirrored, 1 + shift_y)
    canvas.scale(-1 if is_mirrored else 1, 1)
    if rng.flip(0.2):
        canvas.scale(1 / 20, 1 / 20)
        text = Type(look.givens.font, 20 * rng.log_uniform(0.2, 0.9), BLACK, 1, 0)
        draw_paragraph(canvas, rng, skia.Rect(0, 0, 20 * size, 20 * size), text)
    else:
        for x, y in draw_other_grid(canvas, rng, size, look):
            row, col = int(y + shift_y), int((size - x if is_mirrored else x) + shift_x)
            if 0 <= row < size and 0 <= col < size:
                shown.roles.setdefault((row, col), Role.GHOST)
    ink_strength = abs(sum(look.givens.colour) - sum(look.palette.paper)) / 765
    strength = rng.uniform(0.04, 0.32 if is_mirrored else 0.17) * max(ink_strength, 0.5)
    light = cv2.convertScaleAbs(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), alpha=strength, beta=255 * (1 - strength))
    return cv2.multiply(page, cv2.resize(light, page.shape[1::-1]), scale=1 / 255)
