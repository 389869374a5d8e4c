"""The app's page of licence notices: ours, the font's, the training data's, and those of the engine's crates."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGET = "wasm32-unknown-unknown"
NOTICE_FILE = re.compile(r"(^|[-_.])(licen[cs]e|unlicense|copying|copyright|notice|ofl)", re.IGNORECASE)
NOT_LINKED = {"tests", "examples", "benches"}
DATA_HEADING = "## Data and licences"

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Licences · cagescan</title>
<link rel="icon" href="icon.svg">
<style>
body {{ max-width: 46rem; margin: auto; padding: 1rem; font: 16px/1.4 sans-serif; overflow-wrap: anywhere; }}
summary, li {{ padding-block: 0.4rem; }}
pre {{ font-size: 0.8rem; white-space: pre-wrap; }}
</style>
<main>
<p><a href="./">Back to cagescan</a></p>
<h1>Licences</h1>
<p>cagescan may be used under the MIT License or the Apache License 2.0, as may the Rust standard library
(copyright The Rust Project Developers), parts of which it holds.</p>
{ours}
<h2>Font</h2>
{font}
<h2>What the models learnt from</h2>
{data}
<h2>Libraries, and the fonts and tables within them</h2>
{crates}
</main>
</html>
"""


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(selection: list[str]) -> list[dict[str, Any]]:
    """Cargo's description of each crate in the engine. `selection` is the flags that chose its features."""
    tree = cargo("tree", *selection, "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    packages = json.loads(cargo("metadata", *selection, "--filter-platform", TARGET, "--format-version", "1"))[
        "packages"
    ]
    return [package for package in packages if f"{package['name']} v{package['version']}" in linked]


def notices(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    paths = [path for path in sorted(folder.rglob("*")) if NOTICE_FILE.search(path.name) and path.suffix != ".rs"]
    paths = [path for path in paths if path.is_file() and NOT_LINKED.isdisjoint(path.relative_to(folder).parts)]
    if paths:
        return [path.read_text(encoding="utf-8", errors="replace") for path in paths]
    authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    source = f" Its source is at {crate['repository']}." if crate["repository"] else ""
    return [f"By {authors}, under {crate['license']}. The crate has no licence file.{source}"]


def section(title: str, text: str) -> str:
    return f"<details><summary>{escape(title)}</summary><pre>{escape(text.strip())}</pre></details>"


def crate_sections(crates: list[dict[str, Any]]) -> str:
    """One section for each text, which many crates may share."""
    holders: dict[str, list[str]] = defaultdict(list)
    layouts: dict[str, str] = {}
    for crate in crates:
        for text in notices(crate):
            words = " ".join(text.split())
            layouts.setdefault(words, text)
            holders[words].append(f"{crate['name']} {crate['version']}")
    return "\n".join(section(", ".join(names), layouts[words]) for words, names in holders.items())


def training_data() -> str:
    """The table of sources that is kept beside the models."""
    _, _, rest = (ROOT / "models/README.md").read_text(encoding="utf-8").partition(DATA_HEADING)
    rows = [line for line in rest.split("\n## ")[0].splitlines() if line.startswith("| ")]
    if len(rows) < 2:
        sys.exit(f"build-web: models/README.md has no table under {DATA_HEADING!r}")
    cells = [[cell.strip().rstrip(".") for cell in row.replace("`", "").strip("|").split("|")] for row in rows[1:]]
    return "<ul>\n" + "\n".join(f"<li>{escape('. '.join(row))}.</li>" for row in cells) + "\n</ul>"


def licence_page(selection: list[str]) -> str:
    def of_file(title: str, path: str) -> str:
        return section(title, (ROOT / path).read_text(encoding="utf-8"))

    return PAGE.format(
        ours=of_file("MIT License", "LICENSE-MIT") + of_file("Apache License 2.0", "LICENSE-APACHE"),
        font=of_file("Inter", "src/base/inter-OFL.txt"),
        data=training_data(),
        crates=crate_sections(linked_crates(selection)),
    )
