"""Putting off modules that libraries import, and that a turn uses nothing in."""

from collections.abc import Callable
from types import ModuleType

UNUSED = {
    *("calendar", "difflib", "heapq", "ipaddress", "linecache", "shutil", "socket", "tempfile", "textwrap"),
    *("tokenize", "traceback", "font_roboto", "lark", "msgspec.inspect"),  # a turn needs little of Lark
    *("PIL.ExifTags", "PIL.ImageColor", "PIL.TiffTags"),
}
_waiting: dict[ModuleType, Callable[[ModuleType], None]] = {}


def put_off(module: ModuleType, run: Callable[[ModuleType], None]) -> None:
    """Run the module only when something in it is asked for. `LazyLoader` would at its next import."""

    def look_up(name: str) -> object:
        _finish(module)
        return getattr(module, name)

    _waiting[module], vars(module)["__getattr__"] = run, look_up


def stop_putting_off() -> None:
    """Run all that was put off. Call this before starting threads, which could see a module half run."""
    UNUSED.clear()
    while _waiting:
        _finish(next(iter(_waiting)))


def _finish(module: ModuleType) -> None:
    if run := _waiting.pop(module, None):
        del vars(module)["__getattr__"]
        run(module)
