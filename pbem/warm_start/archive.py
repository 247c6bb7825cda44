"""One file of many small values, from which a process reads only those that it needs."""

import marshal
import mmap
import struct
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from pbem.cache_folder import replace_file

_HEADER = struct.Struct("<II")  # the size and the checksum of the index, which comes next
_MOST_BYTES = 32_000_000  # a larger archive is begun again, since most of it must be out of date


class Archive:
    """Values that `marshal` can write, by key. Any that is damaged counts as missing.

    With no `path` it is empty, and is not to be saved.
    """

    def __init__(self, path: Path | None) -> None:
        self.name = str(path)
        self._index: dict[Hashable, tuple[int, int, int]] = {}  # start, end and checksum
        self._added: dict[Hashable, bytes] = {}
        if path:
            self._read(path)

    def _read(self, path: Path) -> None:
        with suppress(OSError, ValueError, struct.error), path.open("rb") as file:
            self._mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            size, checksum = _HEADER.unpack_from(self._mapped)
            self._start = _HEADER.size + size
            index = self._mapped[_HEADER.size : self._start]
            if size and crc32(index) == checksum and len(self._mapped) < _MOST_BYTES:
                self._index = marshal.loads(index)

    def get(self, key: Hashable) -> Any:
        """Return the value that an earlier process saved, or None."""
        data = self._bytes(key)
        return data and marshal.loads(data)

    def add(self, key: Hashable, value: Any) -> None:
        self._added[key] = marshal.dumps(value)

    def save(self) -> None:
        """Write the file again if anything was added. Of two processes that race, the last one wins."""
        if not self._added:
            return
        values = {key: data for key in self._index if (data := self._bytes(key))} | self._added
        if self._index:
            self._index = {}
            self._mapped.close()  # Windows replaces no file that is mapped
        places, end = {}, 0
        for key, data in values.items():
            places[key] = (end, end := end + len(data), crc32(data))
        index = marshal.dumps(places)
        replace_file(
            Path(self.name), b"".join((_HEADER.pack(len(index), crc32(index)), index, *values.values()))
        )

    def _bytes(self, key: Hashable) -> bytes | None:
        if key not in self._index:
            return None
        start, end, checksum = self._index[key]
        data = self._mapped[self._start + start : self._start + end]
        return data if crc32(data) == checksum else None
