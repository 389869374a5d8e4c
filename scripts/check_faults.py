"""Check each line of the README in a folder of small inputs that once failed."""

import json
import sys
from pathlib import Path

from check_ordinary import Checks, Program, Record, cages, codes, run_checks

NEWSPAPER = json.loads((Path(__file__).resolve().parent.parent / "fixtures/photos/newspaper.json").read_text())
SOLUTION = "184579623357126894692843157968257431273614985415398276526781349841935762739462518"
CLASSIC = "700300620000700800600020050100002000078500362000000700060008104010400000300019000"
TITLED_LINKS = (
    *("scl-title-in-metadata", "scl-with-videos", "sudocle-fpuz-query", "sudocle-scl-query", "sudokupad-scheme"),
    *("scl-uncompressed", "penpa-converted-to-sudokupad"),
)


def digits(text: str) -> dict[str, int]:
    return {cell: int(digit) for cell, digit in (pair.split("=") for pair in text.split())}


def only(program: Program, name: str) -> Record:
    """The input's one record, or an empty one if it has several or none."""
    records = program.records("solve", name, limited=name.endswith(".svg"))
    return records[0] if len(records) == 1 else {"status": None, "problems": []}


def prose(program: Program) -> Checks:
    for name in ("prose-knight.json", "rule-in-prose.txt"):
        source, record = json.loads((program.folder / name).read_text()), only(program, name)
        is_quoted = codes(record) == ["unknown_rule"] and "knight's move" in record["problems"][0]["message"]
        yield name, record["status"] == "uncertain" and is_quoted
        for form in ("json", "text", "fpuzzles", "sudokupad", "penpa"):
            copy = program.scratch / "copy"
            copy.write_text(program.run("convert", name, "--to", form).stdout)
            again = only(program, str(copy))
            kept = [again.get("puzzle", {}).get(key) for key in ("author", "rules")]
            yield (
                f"{name} as {form}",
                again["status"] == "uncertain" and kept == [source.get("author"), source["ruleset"]],
            )
    record = only(program, "prose-diagonals.json")
    yield "prose-diagonals.json", record["status"] == "unique" and record["puzzle"]["diagonals"]


def mid_solve(program: Program) -> Checks:
    for name in ("candidates-729.txt", "candidates-grid.txt"):
        record = only(program, name)
        yield name, record.get("solution") == SOLUTION and record.get("marks", {}).get("r1c1") == [1, 6, 9]
    record = only(program, "candidates-sudokuwiki.txt")
    has_digits = record.get("entries") == digits("r9c7=5 r4c6=7 r8c5=3 r5c1=2 r1c3=4 r3c4=8") and "marks" in record
    yield (
        "candidates-sudokuwiki.txt",
        has_digits and record["solution"] == SOLUTION and len(record["puzzle"]["givens"]) == 26,
    )
    record = only(program, "hodoku-library.txt")
    yield "hodoku-library.txt", record["status"] == "unique" and record["entries"] == digits("r1c1=4 r1c2=8")
    record = only(program, "solo-save.sgtp")
    has_moves = record.get("entries") == digits("r6c5=8 r6c9=6 r1c6=9 r4c7=4 r8c3=1")
    wrong = [problem["cells"] for problem in record["problems"]]
    yield "solo-save.sgtp", has_moves and record.get("solution") == SOLUTION and wrong == [["r6c5"]]


def exports(program: Program) -> Checks:
    link = program.run("convert", "classic-to-export.json", "--to", "sudokuwiki").stdout
    yield "a classic as sudokuwiki", link == f"https://www.sudokuwiki.org/sudoku.htm?bd={CLASSIC}\n"
    output = program.scratch / "out.sdm"
    program.run("convert", "classic-to-export.json", "-o", output)
    yield "a classic as .sdm", output.exists() and output.read_text() == f"{CLASSIC}\n"


def links(program: Program) -> Checks:
    for name in TITLED_LINKS:
        puzzle = only(program, f"{name}.txt").get("puzzle", {})
        is_sure = cages(puzzle) == cages(NEWSPAPER) and "doubts" not in puzzle
        yield name, is_sure and puzzle["givens"] == {"r9c9": 8} and puzzle.get("title") == "Tuesday"


def pictures(program: Program) -> Checks:
    record = only(program, "cropped-by-clap.avif")
    is_inside = all(0 <= place <= 936 for corner in record.get("corners", []) for place in corner)
    yield "cropped-by-clap.avif", record["status"] == "unique" and is_inside
    yield "trailer.heic", only(program, "trailer.heic")["status"] == "unique"
    record = only(program, "sampling-3x1.jpg")
    said = " ".join(problem["message"] for problem in record["problems"])
    yield "sampling-3x1.jpg", record["status"] == "unique" or ("sampl" in said and "damaged" not in said)
    for name in ("heavy-use.svg", "heavy-dash.svg"):
        yield name, codes(only(program, name)) == ["too_large"]
    records = program.records("solve", "blot-on-a-corner.pdf")
    is_upright = all(corners[0][1] < corners[3][1] for record in records if (corners := record.get("corners")))
    yield "blot-on-a-corner.pdf", [record["status"] for record in records] == ["unique", "unique"] and is_upright


def checks_and_duplicates(program: Program) -> Checks:
    answers = program.records("check", "wrong-marks.json", "--marks")
    found = [(answer.get("checked"), answer.get("wrong"), answer.get("wrong_marks")) for answer in answers]
    yield "wrong-marks.json", found == [(10, [], ["r7c3", "r7c7"])]
    records = program.records("validate", "disguised-duplicates.jsonl")
    firsts = [record.get("duplicate_of", {}).get("index") for record in records]
    yield "disguised-duplicates.jsonl", firsts == [None, None, 1, 1, 1, 2]


if __name__ == "__main__":
    sys.exit(run_checks("faults", __doc__, prose, mid_solve, exports, links, pictures, checks_and_duplicates))
