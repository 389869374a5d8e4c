"""Check each line of the README in a folder of ordinary files: links, notations and documents as people bring them."""

import argparse
import json
import os
import resource
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Checks = Iterator[tuple[str, bool]]

CLASSIC_SOLUTION = "685417329491632578327589641756943182938251467142768953814325796269174835573896214"
TEXT_FORMATS = ("json", "text", "jsudoku", "sumocue", "sudokuwiki", "iss", "iss-short", "solo")
LINK_FORMATS = ("fpuzzles", "sudokupad", "penpa")
READ_AS_PLAIN = (
    *("link-in-sentence", "link-no-scheme", "link-plus-as-space", "link-sudocle", "iss-then-word"),
    *("fpuzzles-message-cage", "fpuzzles-success-message", "fpuzzles-metadata", "scl-videos"),
)
REFUSED_FOR = {
    "link-sudokumaker.txt": "SudokuMaker",
    "fpuzzles-shading.txt": "shaded cells",
    "scl-given-marks.txt": "pencil marks",
    "penpa-no-boxes.txt": "no boxes",
    "scl-no-regions.txt": "no boxes",
    "nested-forms.pdf": "nested forms",
    "picture.jxl": "JPEG XL",
    "jpeg-arithmetic.jpg": "arithmetic",
}


def within_2_gib_and_10_seconds() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@dataclass
class Program:
    binary: Path
    folder: Path
    scratch: Path

    def run(self, *arguments: str | Path, limited: bool = False) -> subprocess.CompletedProcess[str]:
        limits = within_2_gib_and_10_seconds if limited else None
        command = [self.binary, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False, preexec_fn=limits)

    def records(self, *arguments: str | Path, limited: bool = False) -> list[Record]:
        return [json.loads(line) for line in self.run(*arguments, "--json", limited=limited).stdout.splitlines()]

    def record(self, *arguments: str | Path) -> Record:
        (only,) = self.records("solve", *arguments)
        return only


def cages(puzzle: Record | None) -> set[tuple[int, frozenset[str]]]:
    return {(cage["sum"], frozenset(cage["cells"])) for cage in (puzzle or {}).get("cages", [])}


def codes(record: Record) -> list[str]:
    return [problem["code"] for problem in record["problems"]]


def texts(program: Program) -> Checks:
    plain = json.loads((program.folder / "plain.json").read_text())
    for path in sorted((program.folder / "classic").iterdir()):
        yield f"classic/{path.name}", program.record(path).get("solution") == CLASSIC_SOLUTION
    for name in READ_AS_PLAIN:
        yield name, cages(program.record(f"{name}.txt").get("puzzle")) == cages(plain)
    for name in ("fpuzzles-entries.txt", "penpa-entries.txt"):
        entries = program.record(name).get("entries", {})
        right = {cell: int(plain["solution"][9 * int(cell[1]) + int(cell[3]) - 10]) for cell in entries}
        said = program.run("check", name).stdout
        yield name, len(entries) == 2 and all((cell in said) == (entries[cell] != right[cell]) for cell in entries)
    yield "penpa-diagonals-erased", program.record("penpa-diagonals-erased.txt")["puzzle"]["diagonals"] is False
    kept = cages(program.record("penpa-cage-erased.txt").get("puzzle"))
    yield "penpa-cage-erased", len(kept) == 2 and not any("r7c3" in cells for _, cells in kept)
    yield "penpa-freehand", [total for total, _ in cages(program.record("penpa-freehand.txt").get("puzzle"))] == [15]


def refusals(program: Program) -> Checks:
    for name, cause in REFUSED_FOR.items():
        record = program.record(name)
        yield name, record["status"] == "error" and cause in record["problems"][0]["message"]


def repeats(program: Program) -> Checks:
    picture = ("needs-repeats.png", "--allow-repeats")
    yield "needs-repeats: the record", program.record(*picture)["puzzle"].get("allow_repeats") is True
    for name in TEXT_FORMATS + LINK_FORMATS:
        export = program.run("convert", *picture, "--to", name)
        is_refused = export.returncode == 2 and "repeat" in export.stderr and not export.stdout
        yield (
            f"needs-repeats: {name}",
            is_refused or program.record(export.stdout)["puzzle"].get("allow_repeats", False),
        )


def documents(program: Program) -> Checks:
    for name in ("form-no-appearance.pdf", "ink-no-appearance.pdf"):
        check = program.run("check", name)
        yield name, "not_drawn" in codes(program.record(name)) and "not be drawn" in check.stdout + check.stderr
    records = program.records("validate", "many-lines.pdf", "plain.json", limited=True)
    yield "many-lines.pdf", [record["source"] for record in records] == ["many-lines.pdf", "plain.json"]
    sheet = program.scratch / "sheet.pdf"
    program.run("convert", "sheet.jsonl", "-o", sheet)
    typed = [cages(json.loads(line)) for line in (program.folder / "sheet.jsonl").read_text().splitlines()]
    yield "sheet.jsonl", [cages(record.get("puzzle")) for record in program.records("solve", sheet)] == typed


def folders(program: Program) -> Checks:
    folder = program.scratch / "folder"
    folder.mkdir()
    shutil.copy(program.folder / "plain.json", folder)
    for name in (".DS_Store", "._plain.json", "Thumbs.db", "desktop.ini"):
        (folder / name).write_bytes(b"\0\1\2")
    yield "a folder's own files", [record["status"] for record in program.records("validate", folder)] == ["unique"]


def outputs(program: Program) -> Checks:
    target, link = program.scratch / "target.json", program.scratch / "link.json"
    target.touch(0o640)
    link.symlink_to(target)
    program.run("convert", "plain.json", "-o", link)
    yield "-o through a link", link.is_symlink() and "cages" in target.read_text()
    yield "-o keeps the mode", stat.S_IMODE(target.stat().st_mode) == 0o640
    yield "-o to a pipe", "cages" in program.run("convert", "plain.json", "-o", "/dev/stdout").stdout
    yield "-o to a device", program.run("convert", "plain.json", "-o", os.devnull).returncode == 0
    target.write_text("kept")
    target.chmod(0o444)
    refusal = program.run("convert", "plain.json", "-o", target)
    yield "-o refuses a read-only file", refusal.returncode == 2 and target.read_text() == "kept"
    for extension, start in {"pdf": b"%PDF", "png": b"\x89PNG", "svg": b"<", "jpg": b"\xff\xd8"}.items():
        named = program.scratch / f"named.{extension}"
        is_refused = program.run("convert", "plain.json", "-o", named).returncode == 2 and not named.exists()
        yield f"-o named.{extension}", is_refused or named.read_bytes().startswith(start)
    for name in LINK_FORMATS:
        usual, solved = (program.run("convert", "plain.json", "--to", name, *flag) for flag in ([], ["--solution"]))
        yield f"the solution in {name}", solved.returncode == 0 and solved.stdout == usual.stdout


def run_checks(title: str, description: str | None, *groups: Callable[[Program], Checks]) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        program = Program(arguments.binary.resolve(), arguments.folder.resolve(), Path(scratch))
        results = [result for group in groups for result in group(program)]
    failed = [name for name, is_right in results if not is_right]
    for name in failed:
        print(f"wrong: {name}")
    print(f"{title}: {len(results) - len(failed)}/{len(results)} checks pass")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(run_checks("ordinary files", __doc__, texts, refusals, repeats, documents, folders, outputs))
