"""Measure the share of a player's digits, in the truth files beside some pictures, that are read as entries."""

import argparse
import json
import subprocess
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--min-share", type=float, default=0.95)
    arguments = parser.parse_args()
    read, total = 0, 0
    for picture in sorted(arguments.folder.rglob("*.*")):
        label = picture.with_suffix(".json")
        entries = json.loads(label.read_text()).get("entries") if picture != label and label.exists() else None
        if not entries:
            continue
        output = subprocess.run([arguments.binary, "solve", "--json", picture], capture_output=True, check=False).stdout
        found = max(len(json.loads(line)["entries"].items() & entries.items()) for line in output.splitlines())
        read, total = read + found, total + len(entries)
        if found < len(entries):
            print(f"  {picture.name}: {found}/{len(entries)}")
    print(f"entries: {read}/{total} read ({read / total:.1%})")
    return int(read < arguments.min_share * total)


if __name__ == "__main__":
    sys.exit(main())
