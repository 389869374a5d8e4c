"""Digits of straight strokes, as on a display or in a game's pixel face."""

import skia

from .assets import Font
from .brush import stroke
from .chance import Chance

# Ways to draw each digit. A way is strokes split by "|"; a point is x from 0 to 2, then y from 0 to 4.
FORMS = {
    "0": ["00 20 24 04 00"],
    "1": ["10 14", "00 10 14", "00 10 14|04 24", "01 10 14"],
    "2": ["00 20 22 02 04 24", "01 00 20 22 02 04 24"],
    "3": ["00 20 24 04|02 22", "00 20 24 04|12 22"],
    "4": ["00 02 22|20 24", "00 03 23|21 24", "00 02 22|21 24"],
    "5": ["20 00 02 22 24 04", "20 00 02 22 24 04 03"],
    "6": ["20 00 04 24 22 02", "00 04 24 22 02", "10 00 04 24 22 02"],
    "7": ["00 20 24", "01 00 20 24", "00 20 21 12 14", "00 20 14"],
    "8": ["00 20 24 04 00|02 22"],
    "9": ["22 02 00 20 24 04", "22 02 00 20 24", "22 02 00 20 24 14"],
}


class SegmentFont(Font):
    """It has single digits only."""

    def __init__(self, rng: Chance) -> None:
        weight, width = rng.uniform(0.08, 0.2), rng.uniform(0.35, 0.7)
        pen = stroke((0, 0, 0), weight)
        pen.setStrokeCap(skia.Paint.kSquare_Cap)
        pen.setStrokeJoin(rng.choice([skia.Paint.kMiter_Join, skia.Paint.kBevel_Join, skia.Paint.kRound_Join]))
        self.outlines = {}
        for digit, forms in FORMS.items():
            path, self.outlines[digit] = skia.Path(), skia.Path()
            for line in rng.choice(forms).split("|"):
                points = [
                    (int(x) * width / 2, weight / 2 + int(y) * (1 - weight) / 4) for x, y in map(list, line.split())
                ]
                path.addPoly(points, False)
            pen.getFillPath(path, self.outlines[digit], None, 100)
