"""Putting a page's markup, styles, scripts and data into one file.

The scripts go in unchanged, each as a `data:` URL in an import map, and the browser links them. A page
that is to be mailed is packed: it loses its comments and is compressed, and the browser unpacks it.
"""

import json
import re
import zlib
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from typing import Any

from markupsafe import Markup

from pbem.report.document.templating import template, templates_folder
from pbem.report.pages.squeezing import squeezed_source, with_relative_paths

_PAGES = templates_folder("pages")
# Escaping only what a URL needs keeps the scripts readable, and smaller than in base64.
_UNSAFE = "%#?<\t\n"
_IMPORT = re.compile(r'\nimport [^;]*?"(.+)";$', re.M)  # with ^, every character would be tried
_GZIP = 31  # zlib's name for that format, which anyone can open. Its header then holds no time.
_LARGE = 170_000  # characters, from which a pad comes near its limit in a mail
_PACKED_LINE = 900  # a mail can carry lines of up to 998 characters unencoded (RFC 5322)


def bundle(
    folder: str, data: object, title: str, packed: bool = False, shares: tuple[str, ...] = (), **parts: Any
) -> str:
    """Return the page that runs `templates/pages/FOLDER/main.js`, in ASCII.

    A folder such as "pad/turn" takes its markup, and more styles, from "pad". The page also has the styles
    of "common", and of the folders that it `shares`.
    """
    name = folder.partition("/")[0]
    folders = tuple(dict.fromkeys(("common", *shares, name, folder)))
    style, main = "".join(map(_source, _styles_in(folders))), f"{folder}/main.js"
    render = partial(
        template(f"pages/{name}/page.html.j2").render,
        style=Markup(squeezed_source(style) if packed else style),
        import_map=_import_map(main, packed),
        main=main,
        data=embedded(json.dumps(data, separators=(",", ":"))),
        title=title,
        **parts,
    )
    # No text in the page can hold the page's own hash. Unlike a random nonce, it keeps the file reproducible.
    nonce = sha256(_ascii(render(nonce=""))).hexdigest()
    contents = _ascii(render(nonce=nonce))
    page = template("pages/shell.html.j2").render(
        title=title,
        preview=parts.get("preview"),
        nonce=nonce,
        contents=Markup(_packed(contents.decode()) if packed else contents.decode()),
        unpacker=packed and Markup(squeezed_source(_source("unpack.js"))),
    )
    return _ascii(page).decode()


def embedded(json_text: str) -> Markup:
    """Return ASCII JSON for the inside of a script element, with no `<` that could end the element."""
    return Markup(json_text.replace("<", "\\u003c"))


def _packed(contents: str) -> str:
    level = 5 if len(contents) < _LARGE else 9  # the second takes twice as long, and saves 1.5%
    text = b64encode(zlib.compress(with_relative_paths(contents).encode(), level=level, wbits=_GZIP)).decode()
    return "\n".join(text[at : at + _PACKED_LINE] for at in range(0, len(text), _PACKED_LINE))


@cache
def _import_map(main: str, packed: bool) -> Markup:
    """Return the import map of a script and of all that it imports."""
    urls, paths = {}, [main]
    for path in paths:
        source = _source(path)
        paths += [one for one in _IMPORT.findall(f"\n{source}") if one not in paths]
        # `sourceURL` names a script in a stack trace, which would else quote the URL.
        script = squeezed_source(source) if packed else f"{source}//# sourceURL={path}"
        for mark in _UNSAFE:
            script = script.replace(mark, f"%{ord(mark):02X}")
        urls[path] = f"data:text/javascript,{script}"
    return embedded(json.dumps({"imports": urls}, indent=None if packed else 0))


def _styles_in(folders: tuple[str, ...]) -> list[str]:
    return [
        f"{folder}/{name}"
        for folder in folders
        for name in sorted(file.name for file in _PAGES.joinpath(folder).iterdir())
        if name.endswith(".css")
    ]


def _ascii(page: str) -> bytes:
    return page.encode("ascii", "xmlcharrefreplace")


def _source(path: str) -> str:
    return _PAGES.joinpath(path).read_text(encoding="ascii")
