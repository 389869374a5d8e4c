"""What was drawn in each cell: the truth that the models learn from."""

from dataclasses import dataclass, field
from enum import IntEnum

from .content import Cell


class Role(IntEnum):
    """In the order of the models' outputs."""

    BLANK = 0
    GIVEN = 1
    TYPED = 2
    WRITTEN = 3
    NOTES = 4
    GHOST = 5
    OTHER = 6
    """Struck out, scribbled on or hidden."""


@dataclass
class Shown:
    roles: dict[Cell, Role] = field(default_factory=dict)
    boxes: dict[Cell, tuple[float, float, float]] = field(default_factory=dict)
    """Each large digit's centre within its cell, and its height."""
    notes: dict[Cell, list[tuple[int, float, float]]] = field(default_factory=dict)
    """Each pencil mark that was drawn, with its centre in the grid."""
    signs: set[Cell] = field(default_factory=set)
    """Beside a sign on a wall."""
    marks: set[Cell] = field(default_factory=set)
    """Under another variant's mark, or beside its clue outside the frame."""
    regions: set[Cell] = field(default_factory=set)
    """In an extra region, or beside a thick line that is not the nine boxes'."""
    covered: set[Cell] = field(default_factory=set)

    def digit(self, cell: Cell, role: Role, x: float, y: float, height: float) -> None:
        self.roles[cell] = role
        self.boxes[cell] = (x, y, height)

    def note(self, cell: Cell, digit: int, x: float, y: float) -> None:
        self.notes.setdefault(cell, []).append((digit, x, y))
