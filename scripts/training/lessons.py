"""What each model learns from, and how."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor, nn

from . import augment, losses, nets
from .cell_exercise import CellExercise
from .inputs import with_sum_masks
from .losses import Losses
from .pool import Batch
from .precision import forward
from .roles import RoleJudge

NETS: dict[str, Callable[[], nn.Module]] = {
    "locator": nets.Locator,
    "board": nets.BoardReader,
    "sums": nets.sum_reader,
    "sums-close": nets.CloseSumReader,
    "digits": nets.DigitReader,
    "roles": RoleJudge,
    "writing": nets.writing_reader,
    "marks": nets.MarksReader,
}
Outcome = tuple[Losses, Tensor | None]
"""The losses, and how likely each output is to be wrong by its own account."""
Exercise = Callable[[nn.ModuleList, Batch], Outcome]


def reading(
    changed: Callable[[Batch], Tensor],
    losses_of: Callable[[Tensor, Tensor, Tensor], Losses],
    doubts_of: Callable[[Tensor], Tensor] | None = None,
) -> Exercise:
    """For one model that sees nothing but its tiles."""

    def exercise(models: nn.ModuleList, batch: Batch) -> Outcome:
        out = forward(models[0], augment.roughly_normalised(changed(batch)))
        return losses_of(out, batch.targets, batch.boards), doubts_of(out) if doubts_of else None

    return exercise


def reading_marks(models: nn.ModuleList, batch: Batch) -> Outcome:
    inputs = augment.roughly_normalised(augment.nudged_marks(batch))
    out = forward(models[0], with_sum_masks(inputs, batch.targets[:, :3]))
    return losses.marks_losses(out, batch.targets), losses.marks_doubts(out)


@dataclass
class Lesson:
    models: list[str]
    samples: str
    exercise: Exercise
    runs: int
    """In a batch."""
    run_length: int
    minutes: int
    """Of the core that learns, in the whole recipe."""


LESSONS = [
    Lesson(["locator"], "views", reading(augment.turned_views, losses.locator_losses), 8, 1, 45),
    Lesson(["board"], "boards", reading(augment.turned_boards, losses.board_losses, losses.board_doubts), 12, 1, 140),
    Lesson(["sums"], "sums", reading(augment.nudged_sums, losses.sum_losses), 10, 40, 9),
    Lesson(["sums-close"], "sums", reading(augment.nudged_sums, losses.sum_losses, losses.sum_doubts), 8, 40, 45),
    Lesson(["digits", "roles"], "cells", CellExercise(), 6, 81, 80),
    Lesson(
        ["writing"], "writing", reading(augment.bent_writing, losses.writing_losses, losses.writing_doubts), 3, 81, 45
    ),
    Lesson(["marks"], "marks", reading_marks, 64, 1, 12),
]
