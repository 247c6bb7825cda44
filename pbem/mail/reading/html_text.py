"""Converting HTML mail to the lines of text that its writer saw, with `>` before the quoted ones."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from pbem.messages.limits import PLAIN_TEXT, TAGS, Unreadable, at_most

_BLOCK = re.compile(
    r"div|p|li|tr|h[1-6r]|[uod]l|d[dt]|table|caption|pre|blockquote|address|article|aside|center|details"
    r"|summary|fieldset|figure|figcaption|footer|form|header|main|nav|section|body"
)
_NOT_SHOWN = ("style", "script", "title", "xml", "template")
# The parser closes whatever is open, so a mark is put at the end to see what still was.
_END_MARK = "pbem-end"
# The parser ends <s> at a <p>, where a browser goes on striking through. It does not end <del>.
_STRIKE_TAG = re.compile(r"(</?)(?:s|strike)(?=[\s>])", re.I)
_HIDDEN = re.compile(r"(?:^|;)(?:display:none|visibility:hidden|mso-hide:all|opacity:0(?:\.0+)?(?:;|!|$))")
_FONT_SIZE = re.compile(r"(?:^|;)font-size:([\d.]*)")

_QUOTE = re.compile(r"yahoo_quoted|moz-forward-container|olk_src_body_section|reference-message-container")
_QUOTE_TO_END = re.compile(r"divrplyfwdmsg")
# These containers may hold the player's own words too, if the earlier mail has a blockquote to itself.
_WRAPPER = re.compile(r"gmail_quote|protonmail_quote")


class HtmlText(NamedTuple):
    """The text of an HTML part, with what was left out of it and whether it seems cut off."""

    text: str
    unseen: tuple[str, ...]  # the writer's own words that were hidden or struck through, and are left out
    unfinished: bool  # the HTML ends with elements still open, so it may be cut off


@dataclass
class _Wrapper:
    """A container that matches `_WRAPPER`. All of it counts as quoted unless it holds a blockquote."""

    has_blockquote: bool = False


@dataclass(frozen=True)
class _Element:
    """An open element, with what it inherits."""

    name: str = ""
    block: bool = False
    hidden: bool = False
    tiny: bool = False
    struck: bool = False
    keeps_lines: bool = False
    quoted: bool = False
    wrapper: _Wrapper | None = None

    def is_quote(self) -> bool:
        return self.quoted or (self.wrapper is not None and not self.wrapper.has_blockquote)


def html_text(html: str) -> HtmlText:
    """Convert HTML to text. Raises `Unreadable` if it has too many tags, or is cut off inside one."""
    from lxml import etree

    at_most(html.count("<"), TAGS, "HTML tags")
    # With no tag at all it is plain text under the wrong label.
    reader = _Reader(keeps_lines=not re.search(r"<[a-zA-Z]", html), has_body_tag="<body" in html.lower())
    parser = etree.HTMLParser(target=reader, huge_tree=True)
    parser.feed(_STRIKE_TAG.sub(r"\1del", html) + f"<{_END_MARK}>")
    page: HtmlText = parser.close()
    return page


class _Reader:
    """The target of lxml's parser, which calls `start`, `end`, `data` and `close`."""

    def __init__(self, keeps_lines: bool, has_body_tag: bool) -> None:
        self.stack = [_Element(keeps_lines=keeps_lines)]
        self.open_names: Counter[str] = Counter()
        self.class_styles: dict[str, str] = {}
        self.style_sheet: list[str] = []
        self.lines: list[tuple[_Element, list[str]]] = []
        self.unseen: list[str] = []
        self.in_line = False
        self.cell_in_row = False
        self.joining_cells = False  # Outlook puts a paragraph in each cell, yet the row is one line
        self.in_history = False
        self.has_body_tag = has_body_tag  # the parser makes one up where there is none
        self.unfinished: bool | None = None  # None until the end mark comes

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if name == _END_MARK:
            in_body = self.has_body_tag and self.open_names["body"] and self.in_line
            self.unfinished = bool(self.open_names["div"] or in_body)
        element = self._element(name, {key: value.lower() for key, value in attributes.items()})
        self.stack.append(element)
        self.open_names[name] += 1
        if element.hidden:
            return
        if name == "br":
            self._break()
        elif name == "tr":
            self.in_line = self.cell_in_row = self.joining_cells = False
        elif name in ("td", "th") and self.cell_in_row:
            self.in_line = self.joining_cells = True
            self.lines[-1][1].append(" ")
        elif element.block and not self.joining_cells:
            self.in_line = False

    def end(self, name: str) -> None:
        element = self.stack.pop()
        self.open_names[name] -= 1
        if name == "style":
            self.class_styles |= _class_styles("".join(self.style_sheet).lower())
            self.style_sheet.clear()
        if name in ("tr", "table"):
            self.cell_in_row = self.joining_cells = False
        if element.block and not element.hidden:
            self.in_line = False

    def data(self, text: str) -> None:
        element = self.stack[-1]
        if element.name == "style":
            self.style_sheet.append(text)
        elif element.hidden or element.tiny or element.struck:
            shown_to_nobody = any(self.open_names[name] for name in _NOT_SHOWN)
            if text.strip() and not (element.quoted or self.in_history or shown_to_nobody):
                self.unseen.append(" ".join(text.split()))
            if element.struck and text != text.strip():
                self._add(" ")
        elif element.keeps_lines:
            for number, line in enumerate(re.split(r"\r\n?|\n", text)):
                if number:
                    self._break()
                self._add(line)
        else:
            self._add(re.sub(r"[ \t\r\n\f]+", " ", text))

    def close(self) -> HtmlText:
        if self.unfinished is None:
            raise Unreadable(
                f"The HTML is cut off in the middle of a tag, so orders may be missing. {PLAIN_TEXT}"
            )
        lines = ("> " * start.is_quote() + "".join(pieces).strip() for start, pieces in self.lines)
        return HtmlText("\n".join(lines), tuple(self.unseen), self.unfinished)

    def _add(self, text: str) -> None:
        if text.strip(" "):
            self._begin_line()
            self.joining_cells = False
            self.cell_in_row = bool(self.open_names["tr"])
        if self.in_line:
            self.lines[-1][1].append(text)

    def _begin_line(self) -> None:
        if not self.in_line:
            self.lines.append((_Element(quoted=True) if self.in_history else self.stack[-1], []))
            self.in_line = True

    def _break(self) -> None:
        self._begin_line()
        self.in_line = False

    def _element(self, name: str, attributes: dict[str, str]) -> _Element:
        parent = self.stack[-1]
        classes = attributes.get("class", "")
        styles = [self.class_styles.get(each, "") for each in classes.split()[:20]]
        style = "".join(";".join([*styles, attributes.get("style", "")]).split())
        marks = f"{classes} {attributes.get('id', '')}"
        # Gmail's indent button makes a blockquote with no border.
        indent = "border:none" in style and "border-left" not in style and "quote" not in marks
        blockquote = name == "blockquote" and (not indent or attributes.get("type") == "cite")
        if blockquote and parent.wrapper:
            parent.wrapper.has_blockquote = True
        if _QUOTE_TO_END.search(marks) and not parent.quoted:
            self.in_history = True
        size = _FONT_SIZE.search(style)
        keeps_lines = name in ("pre", "textarea") or "white-space:pre" in style
        return replace(
            parent,
            name=name,
            block=bool(_BLOCK.fullmatch(name)) or "display:block" in style,
            hidden=parent.hidden
            or name in _NOT_SHOWN
            or "hidden" in attributes
            or bool(_HIDDEN.search(style)),
            tiny=bool(size[1] and not size[1].strip("0.")) if size else parent.tiny,
            struck=parent.struck or name == "del" or "line-through" in style,
            keeps_lines=keeps_lines or (parent.keeps_lines and "white-space:normal" not in style),
            quoted=parent.quoted or blockquote or bool(_QUOTE.search(marks)),
            wrapper=_Wrapper() if _WRAPPER.search(marks) and not blockquote else parent.wrapper,
        )


def _class_styles(sheet: str) -> dict[str, str]:
    """Return the style of each plain class in a style sheet.

    Everything from `@media` on depends on the screen, and is skipped.
    """
    styles = {}
    for rule in sheet.partition("@media")[0].replace("<!--", "").split("}"):
        selectors, _, style = rule.partition("{")
        for selector in selectors.split(","):
            if found := re.fullmatch(r"\w*+\.([\w-]++)", selector.strip()):
                styles[found[1]] = style[:300]
    return styles
