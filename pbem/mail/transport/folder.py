"""A folder that serves as the mailbox: mail is read from `in`, moved to `taken`, and written to `out`."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pbem.mail.transport.interfaces import FetchedMail, MailboxMissing, TransportError
from pbem.mail.transport.saved_state import SavedState
from pbem.messages.limits import MAIL_BYTES

SETTLE = 1.0  # seconds for which a file must stay the same before it counts as whole
_HEADERS = 1_000_000  # a mail's headers must end within this many bytes

_Stamp = tuple[int, int]  # the time of the last change in nanoseconds, and the size


class FolderMailbox:
    """A folder of .eml files that acts as both the `Inbox` and the `Outlet`."""

    def __init__(self, folder: Path, memory: SavedState) -> None:
        self._in, self._out, self._taken = folder / "in", folder / "out", folder / "taken"
        self._folder, self._memory, self._key = folder, memory, f"folder {folder.absolute()}"
        self._was_made = False
        self._seen: dict[Path, _Stamp] = {}  # files that were read and left in `in`

    def arrivals(self) -> Iterator[FetchedMail]:
        with self._using():
            waiting = self._waiting()
        # A copy can carry its original's date, so a file's age proves nothing.
        time.sleep(SETTLE if waiting else 0)
        left = []
        for path, stamp in sorted(waiting.items(), key=lambda item: (item[1][0], item[0])):
            try:
                raw = _read_whole(path, stamp)
            except FileNotFoundError:
                continue
            except OSError as error:
                left.append(f"Cannot read {path}: {error.strerror}.")
                continue
            if raw is None:
                left.append(f"{path} is still being written.")
            elif b"" in raw[:_HEADERS].replace(b"\0", b"").splitlines():
                yield FetchedMail(path.name, raw, stamp[0] / 1e9)
            else:
                self._seen[path] = stamp
                left.append(f"{path} is not a whole mail: a blank line must follow its headers.")
        if left:
            raise TransportError(" ".join(left))

    def done(self, arrival: FetchedMail, related: bool) -> None:
        path = self._in / arrival.name
        with self._using():
            if related:
                names = (f"{path.stem}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
                path.rename(next(free for name in names if not (free := self._taken / name).exists()))
            else:
                self._seen[path] = _stamp(path)

    def wait(self, seconds: float) -> bool:
        time.sleep(seconds)
        try:
            return bool(self._waiting())
        except OSError:
            return True  # the fetch says what is wrong

    def send(self, id: int, recipient: str, data: bytes) -> None:
        name = re.sub(r"[^\w.@+-]", "_", recipient, flags=re.ASCII)[:100]
        draft = self._out / f".{id}.tmp"
        with self._using():
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._out / f"{id:05}-{name}.eml")

    def test(self) -> str:
        with self._using(make=True):
            if not all(os.access(folder, os.R_OK | os.W_OK) for folder in (self._in, self._out, self._taken)):
                raise TransportError(f"This user may not write in {self._folder}.")
        return f"The folder works: the judge reads .eml files in {self._in} and writes to {self._out}."

    def close(self) -> None:
        """Nothing is held open."""

    @contextmanager
    def _using(self, make: bool = False) -> Iterator[None]:
        """Make sure that the folders exist, and turn an `OSError` in the block into `TransportError`.

        Only the first use, or `make`, creates the mailbox. Later, a new one would hide that the real one is
        gone.
        """
        self._was_made = self._was_made or bool(self._memory.recall(self._key))
        try:
            if not (make or self._in.is_dir()) and (self._was_made or self._memory.has_running_clocks()):
                raise MailboxMissing(
                    f"The mail folder {self._in} is missing. Put it back, "
                    "or make a new one with `pbem setup --test`."
                )
            for folder in (self._folder, self._in, self._out, self._taken):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._was_made:
                self._memory.remember(self._key, "made")
            yield
        except OSError as error:
            raise TransportError(f"Cannot use {error.filename or self._folder}: {error.strerror}.") from None

    def _waiting(self) -> dict[Path, _Stamp]:
        stamps = {
            path: _stamp(path)
            for path in self._in.iterdir()
            if path.suffix.lower() == ".eml" and not path.name.startswith(".") and path.is_file()
        }
        return {path: stamp for path, stamp in stamps.items() if self._seen.get(path) != stamp}


def _stamp(path: Path) -> _Stamp:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _read_whole(path: Path, stamp: _Stamp) -> bytes | None:
    """Return a file's bytes, or None if it is still being written: half a sheet could be a legal turn."""
    with path.open("rb") as file:
        if _has_a_writer(file.fileno()):
            return None
        raw = file.read(MAIL_BYTES + 1)
    return raw if _stamp(path) == stamp else None


def _has_a_writer(descriptor: int) -> bool:
    """Return whether some process has the file open for writing, in which case Linux refuses a read lease.

    On other systems this is always False, and only the `SETTLE` wait guards against a half-written file.
    """
    if sys.platform != "linux":
        return False
    import fcntl
    import signal

    try:
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # the usual signal of a broken lease is fatal
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
