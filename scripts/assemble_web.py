"""Puts the page and a built engine together as the static app. scripts/build-web runs it."""

import gzip
import hashlib
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "src/web/page"
SAMPLE = ROOT / "fixtures/photos/newspaper.jpg"
LARGEST_GZIPPED = 12_000_000

# A static host sends no policy, so the page carries its own. It forbids any request to another origin.
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'"
)
HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="manifest" href="app.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">
</head>"""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def replace_once(content: bytes, pattern: str, replacement: str) -> bytes:
    text, count = re.subn(pattern, lambda _: replacement, content.decode())
    if count != 1:
        sys.exit(f"build-web: expected {pattern} once in the page, and found it {count} times")
    return text.encode()


def app_files(engine: bytes) -> dict[str, bytes]:
    """Every file of the app, by its path."""
    paths = sorted(path for path in PAGE.rglob("*") if path.is_file() and not path.name.startswith("."))
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    files["sample.jpg"] = SAMPLE.read_bytes()
    files["index.html"] = replace_once(files["index.html"], "</head>", HEAD)
    # Some hosts redirect index.html to its folder, and a redirected answer cannot serve a navigation.
    stored = ["./", *(name for name in files if name not in ("index.html", "service-worker.js"))]

    engine_name = f"engine-{digest(engine)}.wasm"
    files[engine_name] = engine
    version = digest(json.dumps({name: digest(content) for name, content in files.items()}).encode())
    for_page = {"version": version, "engine": engine_name, "engineBytes": len(engine)}
    files["engine/build.js"] = f"export const build = {json.dumps(for_page)};\n".encode()
    for_worker = {"version": version, "engine": engine_name, "files": stored}
    files["service-worker.js"] = replace_once(
        files["service-worker.js"], "const BUILD = .*", f"const BUILD = {json.dumps(for_worker)};"
    )
    return files


def write(files: dict[str, bytes], out: Path) -> None:
    """Writes over an earlier build. Other files in the folder, such as a host's settings, stay."""
    for earlier in out.glob("engine-*.wasm"):
        earlier.unlink()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


def main() -> None:
    engine, out = map(Path, sys.argv[1:])
    files = app_files(engine.read_bytes())
    size = sum(len(gzip.compress(content, compresslevel=6)) for content in files.values())
    if size > LARGEST_GZIPPED:
        sys.exit(f"build-web: the app is {size / 1e6:.1f} MB gzipped, past its limit of {LARGEST_GZIPPED / 1e6:.0f} MB")
    write(files, out)
    print(f"{out}: {len(files)} files, {size / 1e6:.1f} MB gzipped")


if __name__ == "__main__":
    main()
