"""Check that src/ keeps its layers: each folder uses only those before it, and no files use each other in a circle."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
LAYERS = [
    "base",
    "puzzle",
    "options",
    "solve",
    "explain",
    "generate",
    "format",
    "report",
    "input",
    "read",
    "draw",
    "export",
    "errata",
    "web",
    "cli",
]
WITHOUT_CIRCLES = ["base", "puzzle", "solve", "explain", "generate", "format", "report", "read", "cli"]
WITHOUT_PIXELS = ("puzzle", "solve", "explain", "generate", "format", "report", "read/assemble")

# A module or an item, as the names that lead to it from the crate's root.
Name = tuple[str, ...]

NOT_CODE = re.compile(r'//[^\n]*|r#".*?"#|\'\\?"\'|"(?:\\.|[^"\\])*"', re.DOTALL)
TEST_MODULE = re.compile(r"^#\[cfg\(test\)\]\nmod \w+ \{.*", re.DOTALL | re.MULTILINE)
USE = re.compile(r"(pub(?:\(\w+\))? )?\buse ([^;]+);")


def read_modules() -> dict[Name, str]:
    """The code of each file, less its comments, strings and tests."""
    modules = {}
    for path in sorted(SOURCE.rglob("*.rs")):
        name = path.relative_to(SOURCE).with_suffix("").parts
        if not {"tests", "testing", "main"} & set(name):
            modules[() if name == ("lib",) else name] = NOT_CODE.sub("", TEST_MODULE.sub("", path.read_text()))
    return modules


MODULES = read_modules()


def paths_in(tree: str) -> Iterator[tuple[Name, str]]:
    """Each path of a `use` tree, with the name that it brings in."""
    prefixes: list[Name] = [()]
    for token, bracket in re.findall(r"([^{},]*)([{},]|$)", tree):
        path, _, alias = token.strip().partition(" as ")
        name = prefixes[-1] + tuple(part for part in path.split("::") if part)
        if bracket == "{":
            prefixes.append(name)
        elif path:
            yield name, alias or name[-1]
        if bracket == "}":
            prefixes.pop()


def absolute(module: Name, path: Name) -> Name | None:
    """None for another crate's path."""
    if path[0] == "crate":
        return path[1:]
    if path[0] == "super":
        return absolute(module[:-1], ("self", *path[1:]) if path[1:2] != ("super",) else path[1:])
    if path[0] == "self":
        return module + path[1:]
    return module + path if (*module, path[0]) in MODULES else None


def defines(module: Name, item: str) -> bool:
    return re.search(rf"\b(struct|enum|fn|type|const|static|trait|macro_rules!) {item}\b", MODULES[module]) is not None


def home_of(name: Name) -> Name | None:
    """The file that defines an item, through any re-exports."""
    module = next(name[:length] for length in range(len(name), -1, -1) if name[:length] in MODULES)
    item = name[len(module) :][:1]
    if item in [(), ("self",), ("*",)]:
        return module
    for _, tree in USE.findall(MODULES[module]):
        for path, brought in paths_in(tree):
            source = absolute(module, path)
            if source and brought in (item[0], "*"):
                home = home_of(source if brought == item[0] else source[:-1] + item)
                if home:
                    return home
    return module if defines(module, item[0]) else None


def used_by(module: Name) -> set[Name]:
    """The other files whose items this one uses. Re-exporting an item is not using it."""
    code = MODULES[module]
    paths = [path for public, tree in USE.findall(code) if not public for path, _ in paths_in(tree)]
    paths += [tuple(path.split("::")) for path in re.findall(r"(?<![\w:])\w+(?:::\w+)+", USE.sub("", code))]
    names = [absolute(module, path) for path in paths]
    homes = [home_of(name) for name in names if name]
    return {home for home in homes if home and home != module}


def faults() -> Iterator[str]:
    uses = {module: used_by(module) for module in MODULES if module}
    for module, others in uses.items():
        file, code = "/".join(module), MODULES[module]
        for other in sorted(others):
            if LAYERS.index(other[0]) > LAYERS.index(module[0]):
                yield f"{file} uses {'/'.join(other)}, which comes after it"
        if file.startswith(WITHOUT_PIXELS) and re.search(r"\b(image|imageproc)::", code):
            yield f"{file} handles pixels"
        if not file.startswith("read/model") and re.search(r"\btract_\w+::", code):
            yield f"{file} names tract, which only read/model may"
        if module[0] not in ("cli", "web") and re.search(r"\b(e?print(ln)?!|stdout|stderr)", code):
            yield f"{file} prints, which only the front ends may"
    for layer in WITHOUT_CIRCLES:
        try:
            graphlib.TopologicalSorter({name: uses[name] for name in uses if name[0] == layer}).prepare()
        except graphlib.CycleError as error:
            yield "a circle: " + " uses ".join("/".join(module) for module in reversed(error.args[1]))


def main() -> int:
    found = list(faults())
    print("\n".join(found) or f"{len(MODULES)} files keep their layers")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
