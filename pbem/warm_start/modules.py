"""Importing from one archive. A turn needs hundreds of modules, and finding and opening each takes long.

As with a `.pyc` file, a module's code is used only while its source has the same time and size.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from pbem.warm_start.archive import Archive
from pbem.warm_start.unused import UNUSED, put_off


class _Loader(SourceFileLoader):
    """Python's own loader, except that it may have been given the code."""

    def __init__(self, name: str, path: str, code: CodeType | None) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType | None:
        code, self._code = self._code, None
        if not code:
            stamp, code = _stamp(self.path), super().get_code(fullname)
            _Known.archive.add(self.path, (stamp, code))
        return code

    def exec_module(self, module: ModuleType) -> None:
        if self.name in UNUSED:
            put_off(module, super().exec_module)
        else:
            super().exec_module(module)


class _Known:
    """The finder of a package's modules that are in the archive, which need no search."""

    archive = Archive(None)

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if type(path) is list and path:
            stem = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
            for source, inside in ((f"{stem}{os.sep}__init__.py", [stem]), (f"{stem}.py", None)):
                if code := cls.code_of(source):
                    spec = ModuleSpec(name, _Loader(name, source, code), origin=source)
                    spec.submodule_search_locations, spec.has_location = inside, True
                    spec.cached = cls.archive.name
                    return spec
        return None

    @classmethod
    def code_of(cls, source: str) -> CodeType | None:
        kept: tuple[object, CodeType] | None = cls.archive.get(source)
        return kept[1] if kept and kept[0] == _stamp(source) else None


class _Searcher(PathFinder):
    """Python's own finder, except that the source that it finds is loaded by way of the archive."""

    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        if spec and spec.origin and type(spec.loader) is SourceFileLoader:
            spec.loader = _Loader(fullname, spec.origin, _Known.code_of(spec.origin))
        return spec


def _stamp(source: str) -> tuple[int, int] | None:
    try:
        status = os.stat(source)  # noqa: PTH116 (making a Path takes longer than the call)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def use_archive(archive: Archive) -> None:
    """From now on, take modules from this archive, and add those that it lacks."""
    _Known.archive = archive


def take_over_imports() -> None:
    """From now on, load modules by way of the archive, once there is one, and put off those unused."""
    sys.meta_path[:] = [_Known, *(_Searcher if finder is PathFinder else finder for finder in sys.meta_path)]
