"""Time whole processes against their yardsticks. It needs djpeg and tesseract, and an otherwise idle machine."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "fixtures"
Command = list[str | Path]


def measure(command: Command) -> tuple[float, float]:
    """Milliseconds and peak megabytes."""
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command[:3]} failed")
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss * 1024 / 1e6


def race(ours: Command, theirs: Command, runs: int) -> tuple[float, float, float]:
    """The two median times and our peak memory. The runs alternate, so that both meet the same load."""
    pairs = [(measure(ours), measure(theirs)) for _ in range(runs)]
    our_ms, their_ms = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    return our_ms, their_ms, max(pair[0][1] for pair in pairs)


def write_book(path: Path, pages: int) -> None:
    """A PDF of A4 pages, each with its own copy of a scanned puzzle."""
    scan = (FIXTURES / "photos" / "newspaper.jpg").read_bytes()
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(pages))
    drawing = b"400 0 0 400 100 250 cm /Scan Do"
    image = b"/Subtype/Image/Width 936/Height 936/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
    offsets = []
    with path.open("wb") as pdf:

        def add(body: bytes) -> None:
            offsets.append(pdf.tell())
            pdf.write(b"%d 0 obj\n%b\nendobj\n" % (len(offsets), body))

        pdf.write(b"%PDF-1.4\n")
        add(b"<</Type/Catalog/Pages 2 0 R>>")
        add(f"<</Type/Pages/Kids[{kids}]/Count {pages}/MediaBox[0 0 595 842]>>".encode())
        add(b"<</Length %d>>\nstream\n%b\nendstream" % (len(drawing), drawing))
        for page in range(pages):
            add(b"<</Type/Page/Parent 2 0 R/Contents 3 0 R/Resources<</XObject<</Scan %d 0 R>>>>>>" % (5 + 2 * page))
            add(b"<<%b/Length %d>>\nstream\n%b\nendstream" % (image, len(scan), scan))
        table, size = pdf.tell(), len(offsets) + 1
        pdf.write(b"xref\n0 %d\n0000000000 65535 f \n" % size + b"".join(b"%010d 00000 n \n" % at for at in offsets))
        pdf.write(b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, table))


def bench_pictures(binary: str, pictures: Path) -> bool:
    phone, screenshot = pictures / "12-megapixels" / "phone.jpg", pictures / "screenshots" / "cody-4.png"
    ours, djpeg, memory = race([binary, "solve", phone], ["djpeg", "-outfile", os.devnull, phone], 21)
    print(f"12 MP photo: {ours:.0f} ms, {memory:.0f} MB; djpeg {djpeg:.0f} ms; {ours / djpeg:.2f}x (aim 1.25x, 100 MB)")
    passes = ours <= 1.25 * djpeg and memory <= 100
    ours, tesseract, _ = race([binary, "solve", screenshot], ["tesseract", screenshot, "-"], 21)
    print(f"screenshot: {ours:.0f} ms; tesseract {tesseract:.0f} ms; {ours / tesseract:.3f}x (aim 0.12x)")
    return passes and ours <= 0.12 * tesseract


def bench_jobs(binary: str, pictures: Path) -> bool:
    folders = (pictures / name for name in ("screenshots", "newspaper-photos", "classic-photos"))
    files = [file for folder in folders for file in sorted(folder.iterdir()) if file.suffix != ".json"][:200]
    two, one, _ = race([binary, "validate", "-j2", *files], [binary, "validate", "-j1", *files], 3)
    print(
        f"200 pictures: {one / 1000:.1f} s with one job, {two / 1000:.1f} s with two; {one / two:.2f}x (at least 1.8x)"
    )
    return one >= 1.8 * two


def bench_size(binary: str, _pictures: Path) -> bool:
    in_the_wheel = ROOT / "target" / "dist" / "cagescan"
    if not in_the_wheel.exists():
        print(f"binary: {in_the_wheel} is missing; run `maturin build` first")
        return False
    ours, wheels = (path.stat().st_size / 1e6 for path in (Path(binary), in_the_wheel))
    print(f"binary: {ours:.1f} MB; in the wheel {wheels:.1f} MB (at most 30 MB)")
    return wheels <= 30


def bench_first_release(binary: str, pictures: Path, first_release: str) -> bool:
    passes = True
    for folder, least in (("newspaper-photos", 1.5), ("misprints", 2)):
        work: Command = ["validate", "-j1", *sorted((pictures / folder).glob("*.jpg"))]
        ours, theirs, _ = race([binary, *work], [first_release, *work], 5)
        print(f"{folder}: {ours:.0f} ms; first release {theirs:.0f} ms; {theirs / ours:.2f}x faster (aim: {least}x)")
        passes &= theirs >= least * ours
    return passes


def bench_browser(_binary: str, pictures: Path) -> bool:
    """It needs the app in target/web."""
    command: Command = ["node", ROOT / "tests" / "browser" / "bench.js", pictures / "12-megapixels" / "phone.jpg"]
    figures = json.loads(subprocess.check_output(command))
    print(f"browser: {figures['photo_ms']:.0f} ms for 12 MP; {figures['frames_per_second']:.1f} frames a second")
    return True


def bench_books(binary: str, _pictures: Path) -> bool:
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        for pages in (100, 1000):
            write_book(Path(folder, "book.pdf"), pages)
            milliseconds, memory = measure(
                [binary, "validate", "--book", "-j2", f"{folder}/book.pdf", "--report", f"{folder}/r.html"]
            )
            print(f"{pages} pages: {milliseconds / 1000:.1f} s, {memory:.0f} MB (under 500 MB)")
            peaks.append(memory)
    return max(peaks) < 500


def main() -> int:
    benches = {
        "pictures": bench_pictures, "size": bench_size, "jobs": bench_jobs, "books": bench_books,
        "browser": bench_browser,
    }  # fmt: skip
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("pictures", type=Path, help="the folder of the picture sets")
    parser.add_argument("--only", choices=benches, nargs="*")
    parser.add_argument("--first-release", metavar="BINARY", help="also race the binary of commit aad53b1")
    arguments = parser.parse_args()
    chosen = [bench for name, bench in benches.items() if arguments.only is None or name in arguments.only]
    results = [bench(arguments.binary, arguments.pictures) for bench in chosen]
    if arguments.first_release:
        results.append(bench_first_release(arguments.binary, arguments.pictures, arguments.first_release))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
