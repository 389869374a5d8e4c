"""The faces that headings are set in: those of the boards, with their italics and heavy weights."""

from functools import cache
from pathlib import Path

import skia

from synth.assets import CACHE, COMMON, HANDWRITING, HELD_OUT, SYSTEM_FONTS, unpacked
from synth.chance import Chance

STYLES = ("300-normal", "400-normal", "600-normal", "700-normal", "900-normal", "400-italic")


class Face:
    def __init__(self, file: Path) -> None:
        self.typeface = skia.Typeface.MakeFromFile(str(unpacked(file) if file.suffix == ".woff" else file))
        font = skia.Font(self.typeface, 100)
        capital, small = (font.getPath(glyph).computeTightBounds().height() for glyph in font.textToGlyphs("Hx"))
        self.size_per_height: float = 100 / capital
        self.has_only_capitals: bool = small > 0.92 * capital

    def font(self, height: float) -> skia.Font:
        """The font whose capitals are this tall."""
        font = skia.Font(self.typeface, height * self.size_per_height)
        font.setSubpixel(True)
        font.setLinearMetrics(True)
        font.setHinting(skia.FontHinting.kNone)
        return font


@cache
def face_files(held_out: bool) -> list[Path]:
    files: list[Path] = []
    for family in sorted((CACHE / "fonts" / "node_modules" / "@fontsource").iterdir()):
        if family.name not in HANDWRITING and (family.name in HELD_OUT) == held_out:
            files += (family / "files" / f"{family.name}-latin-{style}.woff" for style in STYLES)
    if not held_out:
        for folder in SYSTEM_FONTS:
            files += sorted(file for file in Path(folder).iterdir() if "math" not in file.name.lower())
        common = [file for file in files if any(name in file.name for name in COMMON)]
        files += 5 * [file for file in common if not any(word in file.name.lower() for word in ("ital", "obl"))]
    return [file for file in files if file.exists()]


@cache
def load_face(file: Path) -> Face:
    return Face(file)


def pick_face(rng: Chance, held_out: bool) -> Face:
    return load_face(rng.choice(face_files(held_out)))
