"""Writing a PNG from bands of rows. Each is compressed alone, so two readers' pictures share the work."""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x9c", b"\x03\x00"


def pixels_of(png: bytes) -> Image.Image:
    """Return the pixels of one of resvg's PNGs, which are all RGBA. Pillow's own reader is slow to import."""
    at, data = len(_SIGNATURE), []
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        data += [png[at + 8 : at + 8 + length]] if kind == b"IDAT" else []
        at += length + 12
    return Image.frombytes("RGBA", struct.unpack_from(">II", png, 16), b"".join(data), "zip", "RGBA")


def rows_of(image: Image.Image) -> bytes:
    """Return an indexed image as a PNG holds it: each row begins with a zero, for no filter."""
    return image.crop((-1, 0, image.width, image.height)).tobytes()


def png_file(bands: Sequence[bytes], width: int, palette: bytes, level: int) -> bytes:
    """Return the PNG whose rows are those of the bands. `level` is zlib's."""
    height, checksum = sum(map(len, bands)) // (width + 1), zlib.adler32(b"")
    for rows in bands:
        checksum = zlib.adler32(rows, checksum)
    blocks = b"".join(_deflated(rows, level) for rows in bands)
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", width, height, _DEPTH, _INDEXED),
        b"PLTE" + palette,
        b"IDAT" + _ZLIB_HEADER + blocks + _LAST_BLOCK + checksum.to_bytes(4),
        b"IEND",
    )
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return _SIGNATURE + b"".join(framed)


@lru_cache(maxsize=16)
def _deflated(rows: bytes, level: int) -> bytes:
    """Return deflate blocks that end on a whole byte, so that others can follow them."""
    packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
