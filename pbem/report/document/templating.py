"""The Jinja environment that every report and map is laid out in."""

from contextlib import suppress
from functools import cache

import jinja2
from jinja2.bccache import Bucket

from pbem.cache_folder import cache_folder


def template(name: str) -> jinja2.Template:
    """Return a template by its path below `templates/`. HTML and SVG templates escape their values."""
    return _environment().get_template(name)


class _Cache(jinja2.FileSystemBytecodeCache):
    """Jinja's cache, except that a file which cannot be read or written does not cost a player a report."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> jinja2.Environment:
    folder = cache_folder()
    return jinja2.Environment(
        loader=jinja2.PackageLoader("pbem.templates", ""),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(("html.j2", "svg.j2")),
        # Jinja notices a changed template or Python, but not a new Jinja or a change to these settings.
        bytecode_cache=_Cache(str(folder), f"%s-{jinja2.__version__}.jinja") if folder else None,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
