"""The folder that `pbem site` writes to, which may hold other people's files too."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from pbem.cli.shared.output_files import write_whole
from pbem.club.club import FILE_NAME, ClubFile
from pbem.errors import InputError
from pbem.store import home
from pbem.text import counted

_LIST = ".pbem-site"
_HEADING = "# The files that `pbem site` wrote here, and so may replace or remove.\n"
_LINE = re.compile(rf"^([0-9a-f]{{64}}) (\S*) ({FILE_NAME})$", re.M)  # a file's hash, its key and its name


class SiteFolder:
    """A folder with a list of what pbem wrote there. A file is pbem's only while it is as the list says.

    Each file joins the list before it is written, so a run that is cut short leaves none unaccounted for.
    """

    def __init__(self, folder: Path, own_home: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give a folder for the pages.")
        if folder.resolve() == own_home.resolve() or (folder / home.FILE_NAME).exists():
            raise InputError(f"{folder} is a home, whose secrets would be published. Give another folder.")
        self._folder, self._list = folder, folder / _LIST
        text = self._list.read_text("ascii", "replace") if self._list.is_file() else _HEADING
        if self._list.is_symlink() or not text.startswith(_HEADING):
            raise InputError(f"{self._list} is not pbem's list of its files. Give another folder.")
        lines = _LINE.findall(text)
        found = {name: self._hash(name) for name in {name for _, _, name in lines}}
        self._own = {name: (hash, key) for hash, key, name in lines if found[name] == hash}
        self._edited = {name for name, hash in found.items() if hash and name not in self._own}
        self._wanted: set[str] = set()
        self._written = self._removed = 0

    @property
    def has_games(self) -> bool:
        return any(name.startswith("game-") for name in self._own)

    def begin(self, names: Iterable[str]) -> None:
        """Remove what is no longer wanted. Raises `InputError` first if another's file is in the way."""
        wanted = set(names)
        others = (name for name in wanted - self._own.keys() if self._is_taken(name))
        if taken := sorted({*others, *self._edited}):
            more = f", and {counted(len(taken) - 1, 'other file')}" * bool(taken[1:])
            raise InputError(
                f"{self._folder / taken[0]} is in the way{more}: pbem did not write it, or it has been "
                "changed since. Move it away, or give another folder. Nothing was written."
            )
        self._folder.mkdir(parents=True, exist_ok=True)
        self._keep_only(wanted)

    def put(self, name: str, file: ClubFile) -> None:
        """Write a file, unless it is there already."""
        hash, key = self._own.get(name, ("", ""))
        if not (file.key and file.key == key):
            data = file.make()
            entry = (sha256(data).hexdigest(), file.key)
            if entry[0] != hash:
                with self._list.open("a", encoding="ascii") as listing:
                    listing.write(_line(name, *entry))
                try:
                    write_whole(self._folder / name, data)
                except InputError as error:  # a full disk is no fault of one game's
                    raise OSError(str(error).rstrip(".")) from None
                self._written += 1
            self._own[name] = entry
        self._wanted.add(name)

    def finish(self) -> None:
        """Remove the old copy of any file that could not be made."""
        self._keep_only(self._wanted)

    def account(self) -> str:
        removed = f", and removed {self._removed}" * bool(self._removed)
        return f"Wrote {counted(self._written, 'file')}{removed}."

    def _keep_only(self, names: set[str]) -> None:
        for name in self._own.keys() - names:
            (self._folder / name).unlink(missing_ok=True)
            del self._own[name]
            self._removed += 1
        lines = (_line(name, *entry) for name, entry in sorted(self._own.items()))
        write_whole(self._list, "".join((_HEADING, *lines)).encode())

    def _is_taken(self, name: str) -> bool:
        return (self._folder / name).is_symlink() or (self._folder / name).exists()

    def _hash(self, name: str) -> str | None:
        path = self._folder / name
        return sha256(path.read_bytes()).hexdigest() if path.is_file() and not path.is_symlink() else None


def _line(name: str, hash: str, key: str) -> str:
    return f"{hash} {key} {name}\n"
