"""The folder that `pbem post` writes in. It holds what is to be pasted now; older posts go to a subfolder."""

import json
import re
from hashlib import sha256
from itertools import count
from pathlib import Path

from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.store.database import Database
from pbem.store.memory import recall, remember

EARLIER = "earlier"
_PART_AND_ENDING = re.compile(r"(?:\.part\d+)?\.\w+$")


class PostFolder:
    """The files that pbem has written in one folder for one game or series. It deletes no others."""

    def __init__(self, db: Database, path: Path, what: str) -> None:
        self.path, self.moved = path, 0
        self._key = f"files of {what} in {str(path.resolve())!a}"
        self._digests: dict[str, str] = json.loads(recall(db, self._key) or "{}")
        self._written: set[str] = set()

    def make(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder {self.path}: {error.strerror}.") from error

    def write(self, name: str, data: bytes, private: bool) -> Path:
        """Write a file, and return its path. Somebody's own file of that name is put aside first."""
        file = self.path / name
        if file.is_file() and not self._is_own(name) and file.read_bytes() != data:
            self._put_aside(name)
        write_output(file, data, private)
        self._digests[name] = sha256(data).hexdigest()
        self._written.add(name)
        return file

    def holds(self, files: dict[str, bytes]) -> bool:
        """Return whether these very files were written here before."""
        return all(self._digests.get(name) == sha256(data).hexdigest() for name, data in files.items())

    def tidy(self, is_new_post: bool) -> None:
        """Delete the other forms of the posts just written. After a new post, put the older ones aside.

        They are kept, since the moderator may not have pasted them yet.
        """
        stems = {_PART_AND_ENDING.sub("", name) for name in self._written}
        for name in self._digests.keys() - self._written:
            is_replaced = _PART_AND_ENDING.sub("", name) in stems
            if is_replaced and self._is_own(name):
                (self.path / name).unlink()
            elif not (is_replaced or is_new_post):
                continue
            elif (self.path / name).is_file():
                self._put_aside(name)
            del self._digests[name]

    def save(self, db: Database) -> None:
        remember(db, self._key, json.dumps(self._digests))

    def _is_own(self, name: str) -> bool:
        file = self.path / name
        return file.is_file() and sha256(file.read_bytes()).hexdigest() == self._digests.get(name)

    def _put_aside(self, name: str) -> None:
        file, aside = self.path / name, self.path / EARLIER
        copies = (aside / (f"{file.stem}~{number}{file.suffix}" if number else name) for number in count())
        try:
            aside.mkdir(exist_ok=True)
            file.rename(next(copy for copy in copies if not copy.exists()))
        except OSError as error:
            raise InputError(f"Cannot move {file} to {aside}: {error.strerror}.") from error
        self.moved += 1
