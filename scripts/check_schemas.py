"""Check that real records and puzzle files meet the schemas that `cagescan schema` prints, and use no other key."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
PLAYED = "releases/0.1.0-7451d06/played.json"
BROKEN = '{"cages": [{"sum": 18, "cells": ["r1c1", "r1c2"]}], "allow_repeats": "often", "author": "Ann"}'
COMMANDS: dict[str, list[tuple[str, ...]]] = {
    "record": [
        ("solve", "--json", "photos/played.jpg", "traps/glare.png", "variants/dots.png", "missing.png", BROKEN),
        ("solve", "--json", PLAYED, "--set", "r1c1=44"),
        ("validate", "--json", "--grade", "--book", "puzzles/unique.jsonl", PLAYED),
    ],
    "puzzle": [
        ("convert", "puzzles/unique.jsonl", "releases/0.1.0-7451d06/unsure.jsonl", BROKEN),
        ("convert", PLAYED, "--progress", "--solution"),
    ],
}
# Each breaks one rule, to show that the schemas can refuse.
WRONG: dict[str, list[dict[str, Any]]] = {
    "record": [{"status": "solved"}, {"solution": "123"}, {"entries": {"r1c1": 0}}],
    "puzzle": [{"cages": [{"cells": ["r0c1"]}]}, {"givens": {"a1": 1}}, {"version": 3}],
}


def closed(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema, refusing any key that it does not describe. As printed, it allows those of later releases."""
    for part in (schema, *schema["$defs"].values()):
        if "properties" in part:
            part["additionalProperties"] = False
    return schema


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    binary = parser.parse_args().binary.resolve()

    def output(*arguments: str) -> str:
        return subprocess.run([binary, *arguments], cwd=FIXTURES, capture_output=True, text=True, check=False).stdout

    faults, count = [], 0
    for kind, commands in COMMANDS.items():
        schema = json.loads(output("schema", kind))
        Draft202012Validator.check_schema(schema)
        validator = Draft202012Validator(closed(schema))
        for command in commands:
            lines = [json.loads(line) for line in output(*command).splitlines()]
            count += len(lines)
            errors = (error for line in lines for error in validator.iter_errors(line))
            faults += [f"{kind}, {error.json_path}: {error.message}" for error in errors]
            if not lines:
                faults.append(f"no output from {command}")
            else:
                faults += [f"{kind} allows {wrong}" for wrong in WRONG[kind] if validator.is_valid(lines[0] | wrong)]
    print("\n".join(faults) or f"schemas: {count} records and puzzle files meet them")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
