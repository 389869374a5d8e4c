"""Small drawing helpers over Skia."""

import numpy as np
import skia

from .chance import Colour
from .look import Type


def fill(colour: Colour, opacity: float = 1) -> skia.Paint:
    red, green, blue = (round(channel) for channel in colour)
    return skia.Paint(AntiAlias=True, Color=skia.Color(red, green, blue, round(opacity * 255)))


def stroke(colour: Colour, width: float, opacity: float = 1) -> skia.Paint:
    paint = fill(colour, opacity)
    paint.setStyle(skia.Paint.kStroke_Style)
    paint.setStrokeWidth(width)
    return paint


def text_width(style: Type, text: str) -> float:
    return float(style.font.outline(text).getBounds().width()) * style.height * style.stretch


def draw_text(canvas: skia.Canvas, style: Type, text: str, left: float, top: float) -> None:
    path, paint = style.font.outline(text), fill(style.colour)
    if style.embolden:
        paint.setStyle(skia.Paint.kStrokeAndFill_Style)
        paint.setStrokeWidth(style.embolden)
    canvas.save()
    canvas.translate(left + style.slant * style.height / 2, top)
    canvas.skew(-style.slant, 0)
    canvas.scale(style.height * style.stretch, style.height)
    canvas.translate(-path.getBounds().left(), 0)
    canvas.drawPath(path, paint)
    canvas.restore()


def draw_centred(canvas: skia.Canvas, style: Type, text: str, x: float, y: float) -> None:
    draw_text(canvas, style, text, x - text_width(style, text) / 2, y - style.height / 2)


def new_canvas(width: int, height: int, paper: Colour) -> tuple[np.ndarray, skia.Canvas]:
    """RGBA pixels and a canvas that draws into them."""
    pixels = np.empty((height, width, 4), np.uint8)
    canvas = skia.Canvas(pixels, colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kPremul_AlphaType)
    canvas.clear(fill(paper).getColor())
    return pixels, canvas
