"""The Jinja environment that every report and map is laid out in."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from platformdirs import user_cache_path

_MARKUP = (".html.j2", ".svg.j2")
_LAYOUT: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True, "keep_trailing_newline": True}


def template(name: str) -> jinja2.Template:
    """A template by its path below `templates/`. HTML and SVG ones escape what they are given."""
    return _environment().get_template(name)


class _OptionalCache(jinja2.BytecodeCache):
    """Compiling a template takes longer than a turn does. But no report may fail for want of a cache.

    Damaged bytecode can crash the interpreter, so each file opens with a checksum. That also makes
    a half-written file harmless.
    """

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, RuntimeError):  # RuntimeError: the user has no home directory
            stored = _cache_file(bucket).read_bytes()
            checksum, code = stored[:32], stored[32:]
            if checksum == sha256(code).digest():
                bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        code = bucket.bytecode_to_string()
        with suppress(OSError, RuntimeError):
            file = _cache_file(bucket)
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.write_bytes(sha256(code).digest() + code)


def _cache_file(bucket: Bucket) -> Path:
    # Jinja notices a changed template or Python, but not a new Jinja or other settings.
    build = sha256(repr((jinja2.__version__, _MARKUP, _LAYOUT)).encode()).hexdigest()[:12]
    return user_cache_path("pbem") / f"{bucket.key}-{build}.jinja"


def _source(name: str) -> str | None:
    file = files("pbem.templates").joinpath(name)
    return file.read_text(encoding="utf-8") if file.is_file() else None


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        undefined=jinja2.StrictUndefined,
        autoescape=lambda name: bool(name and name.endswith(_MARKUP)),
        bytecode_cache=_OptionalCache(),
        **_LAYOUT,
    )
