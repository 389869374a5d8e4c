"""Whether the records of a picture are exact, flagged or wrong. A player's digits count as much as the puzzle."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
STATUS_OF_VERDICT = {"unique": "unique", "multiple": "multiple", "none": "invalid"}
CELLS = [f"r{row}c{col}" for row in range(1, 10) for col in range(1, 10)]


def right_digit(truth: Json, cell: str) -> int | None:
    return int(truth["solution"][int(cell[1]) * 9 + int(cell[3]) - 10]) if truth["solution"] else None


def has_the_puzzle(truth: Json, record: Json) -> bool:
    """Whether the cages, the diagonals, the status and the solution are right."""
    puzzle = record["puzzle"]
    cages = [sorted((cage["sum"] or 0, sorted(cage["cells"])) for cage in side["cages"]) for side in (truth, puzzle)]
    stated = (record["status"], record.get("solution"), puzzle["diagonals"])
    return cages[0] == cages[1] and stated == (
        STATUS_OF_VERDICT[truth["verdict"]],
        truth["solution"],
        truth["diagonals"],
    )


def judge_cell(truth: Json, record: Json, cell: str) -> tuple[str, str]:
    given, entry, right = truth["givens"].get(cell), truth["entries"].get(cell), right_digit(truth, cell)
    read_given, read_entry = record["puzzle"]["givens"].get(cell), record["entries"].get(cell)
    if (read_given, read_entry) == (given, entry):
        return "exact", ""
    if cell in record["unclear"]:
        return "flagged", "unclear"
    if read_given != given:
        return "wrong", "given"
    is_accused, is_mistake = (digit not in (None, right) for digit in (read_entry, entry))
    if right and is_accused != is_mistake:
        return "wrong", "false mistake" if is_accused else "mistake passed over"
    return "flagged", "entry"


def judge(truth: Json, records: list[Json]) -> tuple[str, str]:
    """The outcome, and its reason."""
    stated = [record for record in records if record["status"] in STATUS_OF_VERDICT.values()]
    codes = " ".join(problem["code"] for problem in records[0]["problems"])
    if truth.get("refuse"):
        return ("wrong", "stated") if stated else ("exact", "")
    if not stated:
        return "flagged", codes
    if len(stated) > 1 or not has_the_puzzle(truth, stated[0]):
        return "wrong", f"{stated[0]['status']} {codes}"
    outcomes = {cell: judge_cell(truth, stated[0], cell) for cell in CELLS}
    for worst in ("wrong", "flagged"):
        if reasons := [f"{cell} {reason}" for cell, (outcome, reason) in outcomes.items() if outcome == worst]:
            return worst, ", ".join(reasons)
    return "exact", ""


def claims(truth: Json, records: list[Json]) -> Iterator[tuple[str, bool]]:
    """The kind of each thing that is stated, and whether it is true. A false puzzle's cells are not counted again."""
    for record in (record for record in records if record["status"] in STATUS_OF_VERDICT.values()):
        is_true = not truth.get("refuse") and has_the_puzzle(truth, record)
        yield "clues and verdict", is_true
        for cell in CELLS if is_true else []:
            given, entry = record["puzzle"]["givens"].get(cell), record["entries"].get(cell)
            if given:
                yield "given", given == truth["givens"].get(cell)
            elif entry:
                is_mistake = right_digit(truth, cell) not in (None, entry)
                yield "mistake" if is_mistake else "other entry", entry == truth["entries"].get(cell)
            elif cell not in record["unclear"]:
                yield "empty cell", cell not in truth["givens"] and cell not in truth["entries"]
