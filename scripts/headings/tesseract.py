"""Tesseract's figures on the strips in which we look for headings, beside ours.

    scripts/python -m headings.tesseract BINARY captions.jsonl

Each line of the list has a picture's `file` and the grid's `index`, `words` and `printed_number`. Documents are left
out. Tesseract is not asked which number is the puzzle's: it is right if that number is anywhere in what it reads.
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np

# Twice the finder's, since Tesseract wants larger letters. The reaches are those of src/read/heading, in cells.
CELL = 80
BESIDE, ABOVE, BELOW = 1.9, 3.0, 1.5


def strips(picture: Path, corners: list[list[float]]) -> bytes:
    """The strip above the grid and the one below it, as one PNG."""
    square = (np.array([[0, 0], [9, 0], [9, 9], [0, 9]]) + (BESIDE, ABOVE)) * CELL
    straighten = cv2.getPerspectiveTransform(np.array(corners, np.float32), square.astype(np.float32))
    size = round((9 + 2 * BESIDE) * CELL), round((9 + ABOVE + BELOW) * CELL)
    pixels = np.asarray(cv2.imread(str(picture), cv2.IMREAD_GRAYSCALE))
    page = cv2.warpPerspective(pixels, straighten, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    both = np.vstack([page[: round(ABOVE * CELL)], page[round((ABOVE + 9) * CELL) :]])
    return cv2.imencode(".png", both)[1].tobytes()


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", text.casefold()))


def score(truth: dict[str, Any], text: str, numbers: list[int]) -> Counter[str]:
    read = words(" ".join(truth["words"])) & words(text)
    return Counter(words=read.total(), numbers=int(truth["printed_number"] in numbers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("labels", type=Path)
    arguments = parser.parse_args()
    totals: dict[str, Counter[str]] = {"printed": Counter(), "cagescan": Counter(), "tesseract": Counter()}
    for truth in map(json.loads, arguments.labels.read_text().splitlines()):
        picture = arguments.labels.parent / truth["file"]
        if picture.suffix not in (".png", ".jpg") or not truth["words"]:
            continue
        printed = {truth["printed_number"]} - {None}
        totals["printed"] += score(truth, " ".join(truth["words"]), list(printed))
        lines = subprocess.run([arguments.binary, "solve", "--json", picture], capture_output=True).stdout.splitlines()
        for record in map(json.loads, lines):
            if record["index"] == truth["index"] and "corners" in record:
                command, png = ["tesseract", "-", "-", "--psm", "11"], strips(picture, record["corners"])
                text = subprocess.run(command, input=png, capture_output=True, check=True).stdout.decode()
                totals["tesseract"] += score(truth, text, [int(digits) for digits in re.findall(r"[0-9]+", text)])
                totals["cagescan"] += score(truth, record.get("caption", ""), [record.get("printed_number", 0)])
    for name, counts in totals.items():
        print(f"{name}: {counts['numbers']} numbers, {counts['words']} words")


main()
