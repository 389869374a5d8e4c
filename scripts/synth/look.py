"""A publisher's look, drawn at random. Lengths are in cell widths."""

from dataclasses import dataclass
from pathlib import Path

from .assets import Font, pick_font
from .chance import Chance, Colour, hsv, mix

TRAINED_PATTERNS = {"dashes": 0.42, "dots": 0.22, "solid": 0.2, "banded": 0.09, "beads": 0.07}
HELD_OUT_PATTERNS = {"dash-dot": 1.0, "double": 1.0, "wavy": 1.0}
DOUBLE_LINE_GAP = 2.2
"""From one line of a double outline to the other, in line widths."""


@dataclass
class Palette:
    paper: Colour
    ink: Colour
    dark: bool

    def faded(self, strength: float) -> Colour:
        return mix(self.paper, self.ink, strength)

    def accent(self, rng: Chance) -> Colour:
        return rng.colour((0.3, 0.8), (0.7, 1)) if self.dark else rng.colour((0.6, 1), (0.35, 0.9))

    def any_ink(self, rng: Chance, faintest: float, accent_share: float) -> Colour:
        if rng.flip(accent_share):
            return self.accent(rng)
        return self.ink if rng.flip(0.6) else self.faded(rng.uniform(faintest, 1))


@dataclass
class Lines:
    cell_width: float
    cell_colour: Colour
    cell_dashed: bool
    box_width: float
    box_colour: Colour
    frame_width: float


@dataclass
class Outline:
    inset: float
    """Zero where the outline runs on the grid lines."""
    width: float
    colour: Colour | None
    """None gives each cage a colour of its own."""
    pattern: str
    period: float
    duty: float
    rounding: float
    broken: str
    """Whether it is one path (no), or restarts in each cell, with or without a gap."""
    skips_frame: bool
    round_ends: bool = False


@dataclass
class Tint:
    colours: list[Colour]
    inset: float
    rounding: float


@dataclass
class Type:
    font: Font
    height: float
    colour: Colour
    stretch: float
    embolden: float
    slant: float = 0


@dataclass
class Sums:
    type: Type
    left: float
    top: float
    corner: str
    backing: str
    backing_colour: Colour
    padding: float
    rounding: float
    in_first_cell: bool


@dataclass
class Look:
    printed: bool
    held_out: bool
    palette: Palette
    lines: Lines
    outline: Outline | None
    tint: Tint | None
    sums: Sums
    givens: Type
    handwriting: Path
    """The folder of handwritten digits."""
    selected_cage: Colour | None = None
    """The colour in which an app picks out the cage under the cursor."""
    givens_ground: str | None = None
    """A shaded "cell" or a "disc" behind each given."""
    neat_hand: bool = False
    """Whether the player writes almost like the print."""
    is_hand_drawn: bool = False
    """Whether the puzzle itself was drawn or copied with a pen."""
    has_pale_marks: bool = False
    """Whether a rule is shown in a grey that a one-bit scan would lose."""
    last_entry: tuple[int, int] | None = None
    """Where the player has just typed. The cursor is still there, and often the digit is shown to be wrong."""


def random_palette(rng: Chance, printed: bool) -> Palette:
    if rng.flip(0.02 if printed else 0.2):
        return Palette(rng.colour((0, 0.4), (0, 0.25)), rng.colour((0, 0.15), (0.5, 1)), dark=True)
    paper = (255.0, 255.0, 255.0) if rng.flip(0.55) else rng.colour((0, 0.2), (0.82, 1))
    return Palette(paper, (0.0, 0.0, 0.0) if rng.flip(0.55) else rng.colour((0, 0.6), (0.05, 0.4)), dark=False)


def random_lines(rng: Chance, palette: Palette, cue: str) -> Lines:
    width = rng.log_uniform(0.008, 0.035)
    colour = palette.ink if rng.flip(0.45) else palette.faded(rng.uniform(0.12, 0.8))
    box_width = max(width * rng.uniform(1, 2), rng.log_uniform(0.02, 0.09))
    box_colour = palette.any_ink(rng, 0.35, 0.06)
    if cue == "thick walls" or rng.flip(0.05):
        box_width, box_colour = width, colour
    if palette.dark and rng.flip(0.15):
        box_colour = (0.0, 0.0, 0.0)
    elif cue != "thick walls" and rng.flip(0.05):
        # Cells and boxes as tiles, parted by gaps that show the page.
        colour = box_colour = palette.faded(rng.uniform(0.1, 0.4)) if rng.flip(0.6) else palette.accent(rng)
        width, box_width = rng.uniform(0.02, 0.06), rng.uniform(0.07, 0.14)
    frame = rng.weighted({box_width: 0.68, box_width * rng.uniform(1, 2.2): 0.22, width: 0.05, 0: 0.05})
    return Lines(width, colour, rng.flip(0.05), box_width, box_colour, frame)


def random_outline(rng: Chance, palette: Palette, lines: Lines, cue: str, held_out: bool) -> Outline:
    pattern = rng.weighted(HELD_OUT_PATTERNS if held_out else TRAINED_PATTERNS)
    width, colour = rng.log_uniform(0.009, 0.038), palette.any_ink(rng, 0.35, 0.2)
    inset = rng.uniform(0.15, 0.22) if not held_out and rng.flip(0.06) else rng.triangular(0.03, 0.17, 0.08)
    inset = max(inset, lines.cell_width / 2 + width / 2 + 0.015)
    if cue == "thick walls":
        pattern, inset, width = "solid", 0, max(lines.cell_width * 2.5, rng.uniform(0.04, 0.1))
    elif cue == "on the lines":
        inset, width = 0, max(lines.cell_width * 1.8, rng.uniform(0.03, 0.09))
        colour = palette.accent(rng) if pattern == "solid" else colour
    period = width * rng.uniform(1.8, 4) if pattern == "dots" else max(width * 2.5, rng.log_uniform(0.06, 0.25))
    return Outline(
        inset=inset,
        width=width,
        colour=None if inset and rng.flip(0.06) else colour,
        pattern=pattern,
        period=period,
        duty=rng.uniform(0.4, 0.75),
        rounding=rng.uniform(0.04, 0.2) if inset and rng.flip(0.18) else 0,
        broken=rng.weighted({"no": 0.7, "restarts": 0.18, "gaps": 0.12}),
        skips_frame=rng.flip(0.07),
        round_ends=rng.flip(0.4 if pattern == "dots" else 0.15),
    )


def random_tint(rng: Chance, palette: Palette, printed: bool) -> Tint:
    count, start = rng.choice([4, 4, 5, 5, 6, 8, 12]), rng.random()
    kind = rng.weighted({"pastel": 0.52, "faint": 0.05 if printed else 0.2, "strong": 0.26, "one hue": 0.08})
    hues = [start + (step + rng.uniform(-0.25, 0.25)) / count for step in range(count)]
    if kind == "one hue":
        deepest = hsv(start, rng.uniform(0, 1), rng.uniform(0.5, 0.8))
        colours = [mix(palette.paper, deepest, (step + 0.3) / 5) for step in range(5)]
    elif kind == "strong":
        value = (0.2, 0.55) if palette.dark else (0.5, 1)
        colours = [hsv(hue, rng.uniform(0.35, 1), rng.uniform(*value)) for hue in hues]
    else:
        share = rng.uniform(0.08, 0.15) if kind == "faint" else rng.uniform(0.15, 0.42)
        colours = [mix(palette.paper, hsv(hue, 1, rng.uniform(0.65, 1)), share) for hue in hues]
    if rng.flip(0.15):
        colours[0] = palette.paper
    tiles = rng.flip(0.14)
    return Tint(colours, rng.uniform(0.03, 0.1) if tiles else 0, rng.uniform(0, 0.2) if tiles else 0)


def random_type(rng: Chance, font: Font, height: float, colour: Colour) -> Type:
    stretch = rng.uniform(0.8, 1.15) if rng.flip(0.4) else 1
    embolden = rng.triangular(0, 0.13, 0) if rng.flip(0.3) else 0
    return Type(font, height, colour, stretch, embolden, 0.2 if rng.flip(0.03) else 0)


def random_sums(rng: Chance, palette: Palette, outline: Outline | None, held_out: bool) -> Sums:
    inset = outline.inset + outline.width / 2 if outline else 0.02
    if outline and outline.pattern == "double":
        inset += DOUBLE_LINE_GAP * outline.width
    height = rng.triangular(0.11, 0.32, 0.17)
    place = rng.weighted({"inside": 0.41, "breaking": 0.25, "astride": 0.14, "struck": 0.08, "on the corner": 0.12})
    if place == "inside":
        left, top = inset + rng.uniform(0.01, 0.09), inset + rng.uniform(0.01, 0.09)
    elif place == "on the corner":
        left, top = rng.uniform(-0.05, 0.04), rng.uniform(-0.05, 0.04)
    elif place == "astride":
        left, top = max(0.0, inset - rng.uniform(0, 0.08)), max(0.0, inset - height * rng.uniform(0.25, 0.6))
    else:
        left, top = (max(0.025, inset - rng.uniform(-0.02, 0.07)) for _ in range(2))
    backing = "patch" if place == "on the corner" or rng.flip(0.15) else "none"
    if place in ("breaking", "astride"):
        backing = "gap"
    if backing != "patch" and rng.flip(0.1):
        backing = "halo"
    colour, backing_colour = palette.any_ink(rng, 0.45, 0.17), palette.paper
    if backing == "patch" and rng.flip(0.75 if palette.dark else 0.35):
        colour, backing_colour = palette.paper, palette.any_ink(rng, 0.6, 0.3)
    if held_out and rng.flip(0.2):
        backing = "badge"
    elif not held_out and rng.flip(0.09):
        backing = "box"
    elif backing == "halo" and rng.flip(0.35):
        colour, backing_colour = rng.colour((0, 1), (0.75, 1)), rng.colour((0, 0.5), (0, 0.2))
        backing = rng.choice(["halo", "edge"])
    return Sums(
        type=random_type(rng, pick_font(rng, held_out), height, colour),
        left=left,
        top=top,
        corner=rng.weighted({"top left": 0.82, "top right": 0.08, "bottom right": 0.05, "bottom left": 0.05}),
        backing=backing,
        backing_colour=backing_colour,
        padding=rng.uniform(0.005, 0.045),
        rounding=rng.uniform(0.03, 0.15) if backing == "patch" and rng.flip(0.3) else 0,
        in_first_cell=rng.flip(0.94),
    )


def random_look(rng: Chance, printed: bool, held_out: bool, handwriting: Path) -> Look:
    palette = random_palette(rng, printed)
    cue = rng.weighted({"inset": 0.7, "tint": 0.1 if printed else 0.24, "on the lines": 0.06, "thick walls": 0.04})
    lines = random_lines(rng, palette, cue)
    outline = None if cue == "tint" else random_outline(rng, palette, lines, cue, held_out)
    tinted = cue == "tint" or rng.flip(0.5 if cue == "on the lines" else 0.18)
    sums = random_sums(rng, palette, outline, held_out)
    font = sums.type.font if rng.flip(0.6) else pick_font(rng, held_out)
    height = rng.uniform(0.17, 0.3) if rng.flip(0.07) else rng.triangular(0.27, 0.76, 0.5)
    is_in_the_sums_ink = sums.backing_colour == palette.paper and rng.flip(0.25)
    colour = sums.type.colour if is_in_the_sums_ink else palette.any_ink(rng, 0.55, 0.025)
    givens = random_type(rng, font, height, colour)
    tint = random_tint(rng, palette, printed) if tinted else None
    selected_cage = palette.accent(rng) if outline and not printed and rng.flip(0.15) else None
    ground = None if tinted else rng.weighted({None: 0.86, "cell": 0.11, "disc": 0.03})
    return Look(printed, held_out, palette, lines, outline, tint, sums, givens, handwriting, selected_cage, ground)


def hand_drawn_look(rng: Chance, held_out: bool, handwriting: Path) -> Look:
    look = random_look(rng, True, held_out, handwriting)
    look.outline = random_outline(rng, look.palette, look.lines, "inset", False)
    look.outline.inset = rng.uniform(0.06, 0.13)
    left, top = (look.outline.inset + rng.uniform(0.03, 0.09) for _ in range(2))
    style = Type(look.sums.type.font, rng.uniform(0.18, 0.34), look.palette.any_ink(rng, 0.6, 0.2), 1, 0)
    look.sums = Sums(style, left, top, "top left", "none", look.palette.paper, 0, 0, True)
    look.tint, look.givens_ground, look.is_hand_drawn = None, None, True
    return look
