"""Putting a page's markup, styles, scripts and data into one file.

The scripts go in unchanged, each as a `data:` URL in an import map, and the browser links them. A page
that is to be mailed is packed: all of that is compressed, and the browser unpacks it.
"""

import json
import zlib
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from string import punctuation
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from pbem.report.document.templating import template

# Escaping only what a URL needs keeps the scripts readable, and smaller than in base64.
_UNESCAPED = " " + "".join(mark for mark in punctuation if mark not in "%#?<")
_GZIP = 31  # zlib's name for that format, which anyone can open. Its header then holds no time.
_PACKED_LINE = 900  # a mail can carry lines of up to 998 characters unencoded (RFC 5322)


def bundle(
    folder: str, data: object, title: str, packed: bool = False, shares: tuple[str, ...] = (), **parts: Any
) -> str:
    """Return the page that runs `templates/pages/FOLDER/main.js`, in ASCII.

    A folder such as "pad/turn" takes its markup, and more scripts, from "pad". The page also has the scripts
    and styles of "common", and of the folders that it `shares`.
    """
    name = folder.partition("/")[0]
    folders = tuple(dict.fromkeys(("common", *shares, name, folder)))
    render = partial(
        template(f"pages/{name}/page.html.j2").render,
        style=Markup("".join(map(_source, _files_in(folders, ".css")))),
        import_map=_import_map(folders),
        main=f"{folder}/main.js",
        data=embedded(json.dumps(data, separators=(",", ":"))),
        title=title,
        **parts,
    )
    # No text in the page can hold the page's own hash. Unlike a random nonce, it keeps the file reproducible.
    nonce = sha256(_ascii(render(nonce=""))).hexdigest()
    contents = _ascii(render(nonce=nonce))
    page = template("pages/shell.html.j2").render(
        title=title,
        nonce=nonce,
        contents=Markup(_packed(contents) if packed else contents.decode()),
        unpacker=packed and Markup(_source("unpack.js")),
    )
    return _ascii(page).decode()


def embedded(json_text: str) -> Markup:
    """Return ASCII JSON for the inside of a script element, with no `<` that could end the element."""
    return Markup(json_text.replace("<", "\\u003c"))


def _packed(contents: bytes) -> str:
    text = b64encode(zlib.compress(contents, level=9, wbits=_GZIP)).decode()
    return "\n".join(text[at : at + _PACKED_LINE] for at in range(0, len(text), _PACKED_LINE))


@cache
def _import_map(folders: tuple[str, ...]) -> Markup:
    urls = {path: _data_url(path) for path in _files_in(folders, ".js")}
    return embedded(json.dumps({"imports": urls}, indent=0))


def _files_in(folders: tuple[str, ...], suffix: str) -> list[str]:
    pages = files("pbem.templates").joinpath("pages")
    return [
        f"{folder}/{name}"
        for folder in folders
        for name in sorted(file.name for file in pages.joinpath(folder).iterdir())
        if name.endswith(suffix)
    ]


def _data_url(path: str) -> str:
    """Return a script as a URL. `sourceURL` names it in a stack trace, which would else quote the URL."""
    return "data:text/javascript," + quote(f"{_source(path)}//# sourceURL={path}", safe=_UNESCAPED)


def _ascii(page: str) -> bytes:
    return page.encode("ascii", "xmlcharrefreplace")


def _source(path: str) -> str:
    return files("pbem.templates").joinpath(f"pages/{path}").read_text(encoding="ascii")
