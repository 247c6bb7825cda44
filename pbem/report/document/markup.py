"""Escaping text so that HTML, Markdown and BBCode show it literally."""

import re

from markupsafe import Markup, escape

from pbem.lazy_regex import lazy_regex

# Forums look for links, mentions and emoji after undoing any escapes, so an invisible character breaks them.
_INVISIBLE = "\u2060"
_LIVE = lazy_regex(r"@|:(?=//)|/(?=/)|\w(?=\.[^\W\d])|(?<=\w)\.(?=[^\W\d])")
# Each alternative matches the first character of a smiley, whatever stands before it: "(rule 7.08)" has one.
_SMILEY = lazy_regex(
    r"""
      :(?!//)(?=\S) | ;(?=\S)                             # :) :smile: ;)
    | =(?=['-]?(?:[)(\][|/\\*$@]|[DPOSXpo]\b))            # =) =D
    | [8B](?=\)|-[|DPOpo](?!\w)) | \b8(?=[DPOo]\b|\|)     # 8) B) 8-O 8D
    | [^\s\u2060](?=-[)(])                                # 8-) B-) %-)
    | \b[xX](?=-?[DPdp]+\b|[)(])                          # xD X(
    | [oO0xXT^>*@-](?=_+[oO0xXT^<>*@-])                   # o_O ^_^ -_-
    | [oO^>-](?=\.[oO^<-]) | \^(?=-?\^)                   # o.O >.< ^^
    | <(?=/?3) | \\(?=[om]/) | \?(?=\?[?)])               # <3 \o/ ???
    | \((?=[A-Za-z*^]\)|-?[:;=])                          # (y) (:
    """,
    re.VERBOSE,
)
_MARKDOWN = lazy_regex(r"[\\`*_\[\]<&~|$]|^[#>+=-]|#$")
_NUMBERED = lazy_regex(r"^(\d+)([.)])(?= |$)")
_REFERENCE = lazy_regex(r"#(?=\w)")  # GitHub would link "die #3" to an issue
# A browser would break G1-0822, HVY-X2 or 2-1 at the hyphen.
_HYPHENATED = lazy_regex(r"(?<![\w-])[A-Z0-9]{1,12}(?:-[A-Z0-9]{1,6}){1,3}(?![\w-])")


def html_text(text: str) -> Markup:
    """Return the text escaped for HTML, with each hyphenated name kept on one line."""
    return Markup(_HYPHENATED.sub(r'<span style="white-space:nowrap">\g<0></span>', str(escape(text))))


def with_whole_names(text: str) -> str:
    """Return a forum's text with an invisible joiner after the hyphens of a name, to keep it on one line."""
    return _HYPHENATED.sub(lambda name: name[0].replace("-", f"-{_INVISIBLE}"), text)


def markdown_text(text: str) -> str:
    """Return the text escaped for Markdown, with links, mentions and emoji disabled."""
    text = without_smileys(text.replace("\u00a0", " ").strip())
    text = _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))
    return _REFERENCE.sub(f"#{_INVISIBLE}", _defused(text))


def code_span(text: str) -> str:
    """Return the text as inline Markdown code, whatever backticks it holds."""
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def code_fence(lines: list[str]) -> str:
    """Return the lines as a fenced Markdown code block, whatever backticks they hold."""
    text = "\n".join(lines)
    fence = _ticks(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def bbcode_text(text: str) -> str:
    """Return the text with BBCode tags, links, mentions and emoji disabled.

    BBCode has no escapes, even inside [code], so an invisible character breaks up each tag. A look-alike
    replaces `<`, after which BoardGameGeek would drop the rest of a post.
    """
    text = _defused(without_smileys(text.replace("\u00a0", " ")))
    return re.sub(r"<(?! )", "＜", text).replace("[", f"[{_INVISIBLE}")


def without_smileys(text: str) -> str:
    """Return the text with an invisible character inside each smiley, so that no forum draws it."""
    return _SMILEY.sub(rf"\g<0>{_INVISIBLE}", text)


def _defused(text: str) -> str:
    return _LIVE.sub(rf"\g<0>{_INVISIBLE}", text)


def _ticks(text: str, least: int) -> str:
    """Return a run of at least `least` backticks that is longer than any run in the text."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
