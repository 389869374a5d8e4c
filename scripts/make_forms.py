"""Write one small pattern in the forms that scanners and cameras use, with other people's encoders.

It needs Debian's libtiff-tools, libjpeg-turbo-progs and libavif-bin. The decoders' tests compare each form with
colour.png, grey.png, one-bit.png or clear.png.
"""

import math
import shlex
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

# Blocks and bytes do not come out even, and an AVIF grid has room for two tiles.
WIDTH, HEIGHT = 132, 66
FORMS = Path(__file__).resolve().parent.parent / "fixtures" / "forms"

# IN is a scratch folder. The first word of each name is that of the picture that it shows.
COMMANDS = """
ppm2tiff -c none IN/colour.ppm IN/colour.tif
ppm2tiff -c none IN/one-bit.pbm IN/one-bit.tif
tiffcp -c g3:1d IN/one-bit.tif one-bit-group3.tif
tiffcp -c g3:2d:fill -f lsb2msb -r 20 IN/one-bit.tif one-bit-group3-2d-reversed.tif
tiffcp -c g4 -t -w 48 -l 32 IN/one-bit.tif one-bit-group4-tiles.tif
tiffcp -c lzw -f lsb2msb IN/one-bit.tif one-bit-lzw-reversed.tif
tiffcp -c jpeg:90 -r 16 IN/colour.tif colour-jpeg-ycbcr.tif
tiffcp -c jpeg:90:r -r 16 IN/colour.tif colour-jpeg-rgb.tif
tiffcp -c zip:2 -p separate -B -8 IN/colour.tif colour-planes-bigtiff.tif
cjpeg -quality 90 -sample 2x2 -outfile colour-420.jpg IN/colour.ppm
cjpeg -quality 90 -sample 2x1 -restart 5B -optimize -outfile colour-422-restarts.jpg IN/colour.ppm
cjpeg -quality 90 -sample 1x2 -outfile colour-440.jpg IN/colour.ppm
cjpeg -quality 100 -sample 1x1 -outfile colour-444.jpg IN/colour.ppm
cjpeg -quality 90 -grayscale -outfile grey-baseline.jpg IN/grey.ppm
cjpeg -quality 90 -progressive -outfile colour-progressive.jpg IN/colour.ppm
cjpeg -quality 90 -arithmetic -outfile arithmetic.jpg IN/colour.ppm
cjpeg -quality 90 -sample 3x1 -outfile thirds.jpg IN/colour.ppm
avifenc --min 8 --max 8 -y 420 -r limited --cicp 1/13/1 colour.png colour-420.avif
avifenc --min 8 --max 8 -y 422 -d 10 colour.png colour-10-bit.avif
avifenc --min 8 --max 8 -y 444 --cicp 1/13/0 --grid 2x1 colour.png colour-grid-rgb.avif
avifenc --min 8 --max 8 -y 400 grey.png grey-400.avif
avifenc --min 8 --max 8 clear.png clear-alpha.avif
avifenc --min 8 --max 8 --irot 1 colour.png turned.avif
avifenc --min 8 --max 8 --crop 60,10,50,40 colour.png cropped.avif
"""

Pixel = tuple[int, ...]


def wave(phase: float) -> int:
    return round(128 + 90 * math.sin(phase))


def is_ink(x: int, y: int) -> bool:
    return x % 23 < 2 or y % 17 < 3 or (x - 90) ** 2 + (y - 30) ** 2 < 200


def rows(pixel: Callable[[int, int], Pixel]) -> list[bytes]:
    return [bytes(level for x in range(WIDTH) for level in pixel(x, y)) for y in range(HEIGHT)]


def png(picture: list[bytes]) -> bytes:
    def chunk(name: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))

    colour_type = 6 if len(picture[0]) == 4 * WIDTH else 2
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, colour_type, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in picture), 9))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def pbm() -> bytes:
    length = math.ceil(WIDTH / 8)
    bits = ("".join("01"[is_ink(x, y)] for x in range(WIDTH)).ljust(length * 8, "0") for y in range(HEIGHT))
    return f"P4\n{WIDTH} {HEIGHT}\n".encode() + b"".join(int(row, 2).to_bytes(length) for row in bits)


def main() -> None:
    pictures = {
        "colour": rows(lambda x, y: (wave(x / 25), wave(y / 20), wave((x + y) / 30))),
        "grey": rows(lambda x, y: (wave(x / 5 + y / 3),) * 3),
        "one-bit": rows(lambda x, y: (0 if is_ink(x, y) else 255,) * 3),
        "clear": rows(lambda x, y: (0, 0, 0, 255 if is_ink(x, y) else 0)),
    }
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "one-bit.pbm").write_bytes(pbm())
        for name, picture in pictures.items():
            (FORMS / f"{name}.png").write_bytes(png(picture))
        for name in ("colour", "grey"):
            Path(scratch, f"{name}.ppm").write_bytes(f"P6\n{WIDTH} {HEIGHT}\n255\n".encode() + b"".join(pictures[name]))
        for command in COMMANDS.strip().splitlines():
            words = [word.replace("IN/", f"{scratch}/") for word in shlex.split(command)]
            subprocess.run(words, cwd=FORMS, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()
