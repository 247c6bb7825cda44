"""Folders of files that only save time. Any of them may be missing or damaged, and all are safe to delete."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

_MOST_BYTES = 64_000_000  # in one folder
_BLOCK = 4096  # the least that a file takes
_room: dict[Path, int] = {}  # the bytes that this process may add to a folder before it counts them again
_STARTED = time.time()


@cache
def cache_folder() -> Path | None:
    """Return this user's cache folder, or None if it cannot be used. It never holds a game's secrets."""
    from platformdirs import user_cache_path

    try:
        return own_folder(user_cache_path("pbem"))
    except RuntimeError:  # the user has no home directory
        return None


def own_folder(folder: Path) -> Path | None:
    """Make the folder and return it. Return None if that fails, or if another user could write to it.

    Some of what is cached is code, and is run.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except OSError:
        return None
    return (
        None if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022) else folder
    )


@cache
def source_version(*globs: str, in_: Path = Path(__file__).parent) -> str:
    """Return a part of a key, which changes with the source files that these globs match."""
    paths = [path for glob in globs for path in sorted(in_.glob(glob))]
    version = _seal("", b"".join(map(Path.read_bytes, paths)))
    is_upgraded = any(_STARTED < path.stat().st_ctime <= time.time() for path in paths)
    return (os.urandom(32) if is_upgraded else version).hex()  # the files are then not the running code


def read_cached(folder: Path | None, name: str, key: str) -> bytes | None:
    """Return what was written under this name and key, or None if it is not there whole."""
    if folder:
        with suppress(OSError), open(f"{folder}/{name}", "rb") as file:  # noqa: PTH123 (a Path is slower)
            seal, data = file.read(32), file.read()
            return data if seal == _seal(key, data) else None
    return None


def write_cached(folder: Path | None, name: str, key: str, data: bytes) -> None:
    """Keep the data if possible. The key is not stored, and must change whenever the data would."""
    if folder:
        replace_file(folder / name, _seal(key, data) + data)


def replace_file(path: Path, data: bytes) -> None:
    """Write a cache's file at one stroke, for this user alone, or else leave it as it was."""
    draft = path.with_name(f"{os.urandom(8).hex()}.tmp")
    with suppress(OSError):
        try:
            if not path.exists():
                path.parent.mkdir(mode=0o700, exist_ok=True)  # it may have been deleted under a server
                _make_room(path.parent, len(data))
            draft.touch(mode=0o600, exist_ok=False)
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _make_room(folder: Path, size: int) -> None:
    """Delete the oldest files, to leave room within the limit for `size` bytes and some to spare."""
    if _room.get(folder, 0) < size + _BLOCK:
        used = _room[folder] = size + _BLOCK + _MOST_BYTES // 16
        for file in sorted(os.scandir(folder), key=lambda file: -file.stat().st_mtime):
            used += max(_BLOCK, file.stat().st_size)
            if used > _MOST_BYTES:
                Path(file).unlink(missing_ok=True)
    _room[folder] -= size + _BLOCK


def _seal(key: str, data: bytes) -> bytes:
    import hmac

    return hmac.digest(key.encode(), data, "sha256")
