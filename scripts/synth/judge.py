"""Whether the records of a picture are exact, flagged or wrong. A player's digits count as much as the puzzle."""

from typing import Any

Json = dict[str, Any]
STATUS_OF_VERDICT = {"unique": "unique", "multiple": "multiple", "none": "invalid"}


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
    # In a grid with typed entries, a right one can look exactly like a given, and the reverse. Handwriting cannot.
    is_harmless = read_entry or (not truth["printed"] and read_given == (right or entry))
    if truth["entries"] and (read_given or read_entry) == (given or entry) and is_harmless:
        return "exact", ""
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
    cells = [f"r{row}c{col}" for row in range(1, 10) for col in range(1, 10)]
    outcomes = {cell: judge_cell(truth, stated[0], cell) for cell in cells}
    for worst in ("wrong", "flagged"):
        if reasons := [f"{cell} {reason}" for cell, (outcome, reason) in outcomes.items() if outcome == worst]:
            return worst, ", ".join(reasons)
    return "exact", ""
