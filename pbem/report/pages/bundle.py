"""Putting a page's markup, styles, scripts and data into one file."""

import base64
import json
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from pbem.report.document.templating import template

_SHARED_SCRIPTS = ("dom", "viewport", "board")


def bundle(name: str, scripts: Iterable[str], data: object, **parts: Any) -> str:
    """`templates/pages/NAME/page.html.j2` with all that it needs, in ASCII."""
    paths = (*_SHARED_SCRIPTS, *(f"{name}/{script}" for script in scripts))
    script = "\n".join(_source(f"{path}.js") for path in paths)
    page = template(f"pages/{name}/page.html.j2").render(
        style=Markup(_source("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(sha256(script.encode()).digest()).decode(),
        data=embedded(json.dumps(data, separators=(",", ":"))),
        **parts,
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def embedded(json_text: str) -> Markup:
    """ASCII JSON for the inside of a script element. With no `<` in it, nothing can end the element."""
    return Markup(json_text.replace("<", "\\u003c"))


def _source(path: str) -> str:
    return files("pbem.templates").joinpath(f"pages/{path}").read_text(encoding="ascii")
