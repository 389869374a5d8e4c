"""Puts the page and a built engine together as the static app. scripts/build-web runs it."""

import base64
import gzip
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path

from web_licences import licence_page

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "src/web/page"
SAMPLE = ROOT / "fixtures/photos/newspaper.jpg"
OWN_FOLDER = (ROOT / "target").resolve() / "web"
LARGEST_GZIPPED = 13_000_000
# A cut connection loses only the pieces that are on their way: a second or so each, at 1.6 Mbit/s.
PIECE_BYTES = 256 << 10
WORKER_BUILD = "const BUILD = (.*);"

# A static host sends no policy, so the page carries its own. It forbids any request to another origin.
HEAD = """<meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' 'wasm-unsafe-eval' 'sha256-{script_hash}'; img-src 'self' data: blob:; \
base-uri 'none'; form-action 'self'">
  <script>{script}</script>
  <link rel="manifest" href="app.webmanifest">
  <link rel="apple-touch-icon" href="icon-192.png">
  <title>"""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def replace_once(content: bytes, pattern: str, replacement: str) -> bytes:
    text, count = re.subn(pattern, lambda _: replacement, content.decode())
    if count != 1:
        sys.exit(f"build-web: expected {pattern} once in the page, and found it {count} times")
    return text.encode()


def head(script: bytes) -> str:
    """The script stands in the page itself, since it must run when no other file arrives."""
    script_hash = base64.b64encode(hashlib.sha256(script).digest()).decode()
    return HEAD.format(script=script.decode(), script_hash=script_hash)


def pieces_of(module: bytes) -> dict[str, bytes]:
    """The module, gzipped and cut up. The names say nothing of gzip, or some hosts would have each piece unpacked."""
    packed = gzip.compress(module, compresslevel=9, mtime=0)
    pieces = [packed[start : start + PIECE_BYTES] for start in range(0, len(packed), PIECE_BYTES)]
    return {f"engine/{digest(piece)}.bin": piece for piece in pieces}


def app_files(engine: Path, licences: str) -> tuple[dict[str, bytes], set[str]]:
    """Every file of the app, by its path, and the paths of those that a first photo does not wait for."""
    paths = sorted(path for path in PAGE.rglob("*") if path.is_file() and not path.name.startswith("."))
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    files["sample.jpg"] = SAMPLE.read_bytes()
    files["licences.html"] = licences.encode()
    files["index.html"] = replace_once(files["index.html"], "<title>", head(files.pop("start.js")))
    # Some hosts redirect index.html to its folder, and a redirected answer cannot serve a navigation.
    stored = ["./", *(name for name in files if name not in ("index.html", "service-worker.js"))]

    rest = engine.with_suffix(".rest.wasm")
    modules = {"engine": pieces_of(engine.read_bytes()), "rest": pieces_of(rest.read_bytes()) if rest.exists() else {}}
    pieces = modules["engine"] | modules["rest"]
    files |= pieces
    version = digest(json.dumps({name: digest(content) for name, content in files.items()}).encode())
    listed = {key: [{"name": name, "size": len(pieces[name])} for name in names] for key, names in modules.items()}
    files["engine/build.js"] = f"export const build = {json.dumps({'version': version, **listed})};\n".encode()
    for_worker = {"version": version, "files": stored, "pieces": list(pieces)}
    files["service-worker.js"] = replace_once(
        files["service-worker.js"], WORKER_BUILD, f"const BUILD = {json.dumps(for_worker)};"
    )
    return files, {*modules["rest"], "sample.jpg", "licences.html"}


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def earlier_build(out: Path) -> set[str]:
    """The files that an earlier build wrote here, as its service worker lists them."""
    worker = out / "service-worker.js"
    listing = re.search(WORKER_BUILD, worker.read_text(encoding="utf-8")) if worker.exists() else None
    if not listing:
        return set()
    build = json.loads(listing[1])
    return files_in(out) & {*build["files"], *build.get("pieces", []), build.get("engine")}


def write(files: dict[str, bytes], out: Path) -> None:
    """Our own folder is emptied first. In any other, what is not the app's stays, such as a host's settings."""
    if out.parent.resolve() / out.name == OWN_FOLDER and out.exists() and not out.is_symlink():
        shutil.rmtree(out)
    for name in earlier_build(out) - files.keys():
        (out / name).unlink()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    if others := sorted({name.split("/")[0] for name in files_in(out) - files.keys()}):
        print(f"build-web: {out} also holds what is not the app's: {', '.join(others)}", file=sys.stderr)


def main() -> None:
    engine, out, *selection = sys.argv[1:]
    files, later = app_files(Path(engine), licence_page(selection))
    sizes = {name: len(data if name.endswith(".bin") else gzip.compress(data, 6)) for name, data in files.items()}
    size, first = sum(sizes.values()), sum(sizes[name] for name in sizes.keys() - later)
    if size > LARGEST_GZIPPED:
        sys.exit(f"build-web: the app is {size / 1e6:.1f} MB gzipped, past its limit of {LARGEST_GZIPPED / 1e6:.0f} MB")
    write(files, Path(out))
    print(f"{out}: {len(files)} files, {size / 1e6:.1f} MB gzipped, of which a first photo needs {first / 1e6:.1f}")


if __name__ == "__main__":
    main()
