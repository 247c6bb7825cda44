"""The Jinja environment that every report and map is laid out in."""

import marshal
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from pbem.cache_folder import cache_folder, read_cached, source_version, write_cached


def template(name: str) -> jinja2.Template:
    """Return a template by its path below `templates/`. HTML and SVG templates escape their values."""
    return _environment().get_template(name)


def templates_folder(name: str) -> Path:
    return Path(*import_module("pbem.templates").__path__, name)


class _Cache(jinja2.BytecodeCache):
    """Compiled templates in the cache folder. Jinja's own way of storing them is slow to read."""

    def __init__(self) -> None:
        self._folder = cache_folder()
        self._key = f"{sys.version} {jinja2.__version__} {source_version('report/document/templating.py')}"

    def load_bytecode(self, bucket: Bucket) -> None:
        if data := read_cached(self._folder, f"{bucket.key}.jinja", f"{self._key} {bucket.checksum}"):
            bucket.code = marshal.loads(data)

    def dump_bytecode(self, bucket: Bucket) -> None:
        data = marshal.dumps(bucket.code)
        write_cached(self._folder, f"{bucket.key}.jinja", f"{self._key} {bucket.checksum}", data)


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("pbem.templates", ""),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(("html.j2", "svg.j2")),
        bytecode_cache=_Cache(),
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
