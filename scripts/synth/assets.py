"""Fonts, split into a training part and a held-out part."""

import io
import os
from functools import cache
from pathlib import Path

import skia
from fontTools.ttLib import TTFont

from .chance import Chance

CACHE = Path(os.environ.get("CAGESCAN_CACHE", Path.home() / ".cache" / "cagescan"))
SYSTEM_FONTS = [
    "/usr/share/texmf/fonts/opentype/public/tex-gyre",
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/truetype/liberation2",
]
HANDWRITING = {
    "annie-use-your-telescope", "architects-daughter", "bad-script", "beth-ellen", "bilbo", "calligraffitti", "caramel",
    "caveat", "cedarville-cursive", "chilanka", "comforter-brush", "coming-soon", "covered-by-your-grace",
    "crafty-girls", "dawning-of-a-new-day", "dekko", "delicious-handrawn", "east-sea-dokdo", "edu-nsw-act-foundation",
    "edu-qld-beginner", "edu-vic-wa-nt-beginner", "fuggles", "gaegu", "gamja-flower", "give-you-glory",
    "gloria-hallelujah", "gochi-hand", "grape-nuts", "grechen-fuemen", "gveret-levin", "handlee", "hi-melody",
    "homemade-apple", "indie-flower", "just-another-hand", "just-me-again-down-here", "kalam", "kolker-brush", "kristi",
    "la-belle-aurore", "licorice", "liu-jian-mao-cao", "long-cang", "loved-by-the-king", "mansalva", "marck-script",
    "meddon", "meow-script", "mrs-saint-delafield", "mynerve", "nanum-brush-script", "nanum-pen-script", "neucha",
    "nothing-you-could-do", "oooh-baby", "over-the-rainbow", "patrick-hand", "playwrite-de-sas", "playwrite-nl",
    "qwigley", "reenie-beanie", "rock-salt", "ruthie", "sassy-frass", "schoolbell", "sedgwick-ave",
    "shadows-into-light", "short-stack", "single-day", "slackside-one", "solitreo", "splash", "square-peg",
    "sue-ellen-francisco", "sunshiney", "swanky-and-moo-moo", "the-girl-next-door", "vujahday-script",
    "waiting-for-the-sunrise", "whisper", "zeyada",
}  # fmt: skip
HELD_OUT = {
    "archivo-narrow", "bitter", "cabin", "crimson-text", "fira-sans", "karla", "lora", "manrope",
    "pt-sans", "source-code-pro", "handlee", "gaegu", "schoolbell", "marck-script",
}  # fmt: skip
# The faces that most sites, apps and newspapers use are drawn more often than the rest.
COMMON = ("heros", "termes", "Liberation", "DejaVu", "roboto-latin", "open-sans", "inter-", "noto-sans")


class Font:
    """Outlines scaled so that the digit 8 is one unit tall, with its top at y = 0."""

    def __init__(self, file: Path) -> None:
        self.font = skia.Font(skia.Typeface.MakeFromFile(str(file)), 100)
        eight = self.font.getPath(self.font.textToGlyphs("8")[0]).computeTightBounds()
        self.scale, self.top = 1 / eight.height(), eight.top()
        self.outlines: dict[str, skia.Path] = {}

    def outline(self, text: str) -> skia.Path:
        if text not in self.outlines:
            path, glyphs = skia.Path(), self.font.textToGlyphs(text)
            for glyph, x in zip(glyphs, self.font.getXPos(glyphs), strict=True):
                if shape := self.font.getPath(glyph):
                    path.addPath(shape, x, -self.top)
            path.transform(skia.Matrix.Scale(self.scale, self.scale))
            self.outlines[text] = path
        return self.outlines[text]


def unpacked(web_font: Path) -> Path:
    """Skia does not open WOFF."""
    plain = CACHE / "fonts" / "plain" / f"{web_font.stem}.ttf"
    if not plain.exists():
        plain.parent.mkdir(exist_ok=True)
        font, data = TTFont(web_font), io.BytesIO()
        font.flavor = None
        font.save(data)
        draft = plain.with_suffix(f".{os.getpid()}")
        draft.write_bytes(data.getvalue())
        draft.replace(plain)
    return plain


@cache
def font_files(handwritten: bool, held_out: bool) -> list[Path]:
    files: list[Path] = []
    for family in sorted((CACHE / "fonts" / "node_modules" / "@fontsource").iterdir()):
        if (family.name in HANDWRITING, family.name in HELD_OUT) == (handwritten, held_out):
            for weight in (400,) if handwritten else (300, 400, 500, 700):
                files += (family / "files").glob(f"{family.name}-latin-{weight}-normal.woff")
    if not handwritten and not held_out:
        for folder in SYSTEM_FONTS:
            upright = (
                f for f in Path(folder).iterdir() if not any(w in f.name.lower() for w in ("ital", "obl", "math"))
            )
            files += sorted(upright)
        files += 5 * [file for file in files if any(name in file.name for name in COMMON)]
    return files


@cache
def load_font(file: Path) -> Font:
    return Font(unpacked(file) if file.suffix == ".woff" else file)


def pick_font(rng: Chance, held_out: bool, handwritten: bool = False) -> Font:
    return load_font(rng.choice(font_files(handwritten, held_out)))
