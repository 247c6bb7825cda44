"""Keeping regular expressions compiled, which `re` does only until the process ends.

This needs `re`'s private compiler, so it is done only in the versions of Python that it was tried in.
"""

import re
import sys
from contextvars import ContextVar
from importlib import import_module
from typing import Any

from pbem.warm_start.archive import Archive

_ARE_CONSTANT = ContextVar("patterns are constant", default=False)


class ConstantPatterns:
    """A block whose patterns come from the source alone. No other is kept, as it might quote a game."""

    def __enter__(self) -> None:
        self._before = _ARE_CONSTANT.set(True)

    def __exit__(self, *error: object) -> None:
        _ARE_CONSTANT.reset(self._before)


def keep_patterns(archive: Archive) -> None:
    """From now on, take constant patterns from the archive, and add those that it lacks."""
    if sys.implementation.name != "cpython" or sys.version_info >= (3, 14):
        return
    engine, compiler = import_module("_sre"), import_module("re._compiler")
    compile_afresh = compiler.compile

    def compile(pattern: Any, flags: int = 0) -> Any:
        if type(pattern) is not str or flags & re.DEBUG.value or not _ARE_CONSTANT.get():
            return compile_afresh(pattern, flags)
        if not (program := archive.get((pattern, int(flags)))):
            parsed = compiler._parser.parse(pattern, flags)
            code, state = list(map(int, compiler._code(parsed, flags))), parsed.state
            names = {number: name for name, number in state.groupdict.items()}
            in_order = tuple(map(names.get, range(state.groups)))
            program = (int(flags | state.flags), code, state.groups - 1, state.groupdict, in_order)
            archive.add((pattern, int(flags)), program)
        return engine.compile(pattern, *program)

    compiler.compile = compile  # type: ignore[attr-defined]
