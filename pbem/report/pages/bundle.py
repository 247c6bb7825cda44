"""Putting a page's markup, styles, scripts and data into one file.

The scripts go in unchanged, each as a `data:` URL in an import map, and the browser links them.
"""

import base64
import json
from hashlib import sha256
from importlib.resources import files
from string import punctuation
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from pbem.report.templating import template

# Escaping only what a URL needs keeps the scripts readable, and smaller than in base64.
_UNESCAPED = " " + "".join(mark for mark in punctuation if mark not in "%#?<")


def bundle(folder: str, data: object, **parts: Any) -> str:
    """The page that runs `templates/pages/FOLDER/main.js`, in ASCII.

    A folder such as "pad/turn" takes its markup, and more scripts, from "pad".
    """
    name = folder.partition("/")[0]
    urls = {path: _data_url(path) for each in ("common", name, folder) for path in _scripts_in(each)}
    urls["main"] = urls.pop(f"{folder}/main.js")
    import_map, start = embedded(json.dumps({"imports": urls}, indent=0)), Markup(_source("start.js"))
    page = template(f"pages/{name}/page.html.j2").render(
        style=Markup(_source("page.css")),
        import_map=import_map,
        start=start,
        hashes=Markup(f"{_policy_hash(import_map)} {_policy_hash(start)}"),
        data=embedded(json.dumps(data, separators=(",", ":"))),
        **parts,
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def embedded(json_text: str) -> Markup:
    """ASCII JSON for the inside of a script element. With no `<` in it, nothing can end the element."""
    return Markup(json_text.replace("<", "\\u003c"))


def _scripts_in(folder: str) -> list[str]:
    found = files("pbem.templates").joinpath(f"pages/{folder}").iterdir()
    return sorted(f"{folder}/{file.name}" for file in found if file.name.endswith(".js"))


def _data_url(path: str) -> str:
    """`sourceURL` gives the script its name in a stack trace, which would otherwise quote the whole URL."""
    return "data:text/javascript," + quote(f"{_source(path)}//# sourceURL={path}", safe=_UNESCAPED)


def _policy_hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(script.encode()).digest()).decode()}'"


def _source(path: str) -> str:
    return files("pbem.templates").joinpath(f"pages/{path}").read_text(encoding="ascii")
