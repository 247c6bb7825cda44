"""Cleans a typed line for the grammar, by removing odd characters, bullets, markup and the comment."""

import re
import unicodedata

from pbem.lazy_regex import lazy_regex
from pbem.orders.forum_tags import MENTIONS, PICTURE, TAG

_JOINERS = "\u200c\u200d\ufe0f"  # emoji and some scripts need these
_STRAY_JOINERS = lazy_regex(f"(?<![^\\x00-\\x7f])[{_JOINERS}]+")
_BLANKS = "\ufffc\u034f\u2800\u3164\ufe0e"  # invisible, though not in category Cf

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("→⇒⟶⟹➔➜➝➞➡⇨⭢►▶»›\uf0e0\uf0e8", "->")  # the last two are Outlook's, in Wingdings
    | dict.fromkeys("‘’‚‛′`´", "'")
    | dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys(_JOINERS, "")
    | {"≤": "<=", "≥": ">=", "×": "x", "⁄": "/", "、": ",", "。": "."}
)

_HTML = r"</?(?:b|i|u|em|strong|code|kbd|tt|pre|details|h[1-6])>|<br ?/?>$|<summary>[^<]{0,200}</summary>"
_TAGS = lazy_regex(rf"{PICTURE.pattern}|{TAG}|{_HTML}|<tel:[^>]{{0,80}}>|^\|\||\|\|$", re.IGNORECASE)
_ESCAPE = lazy_regex(r"\\(?=[-#>*_.+()\[\]]|$)")  # Markdown's backslash escapes and forced line break
_ENTITY = lazy_regex(r"&(?:gt|lt|amp|nbsp|quot|apos|rarr|ndash|mdash|#\d{1,5}|#x[0-9a-f]{1,4});", re.I)
_BULLET = r"[-+–—•◦▪▫‣⁃·●○■□☐\uf0b7\uf0a7]++(?!>) ?|\[[ x]\] "
_NUMBER = r"\(?\d{1,3}(?:[.):]++| -)? ?|\(?[a-z][.)] |o "  # Outlook's hollow bullet is the letter o
_BULLETS = lazy_regex(rf"(?:{_BULLET}){{0,4}}", re.IGNORECASE)
_NUMBERING = lazy_regex(rf"(?:{_NUMBER})(?=[a-z]|(?<=[.)] )\d\d?[ a-z])", re.IGNORECASE)
_EMPHASIS = lazy_regex(r"""\*+|"|:(?=[ \w*])|(?<=\w)'s\b|'+|(?<!\w)_+|(?<!_)_+(?!\w)""", re.IGNORECASE)
_ODDS = lazy_regex(r"(?:(?<=\b\d)|(?<=\b\d\d)):(?=\d\b)")  # 2:1
_RULE = lazy_regex(r"[-=_*~+. ]*|(?:```+|~~~+) ?(?:text|txt|plain|plaintext|orders|ogre|pbem)?", re.I)
_DECORATION = rf"(?:{_BULLET}|{TAG}|[*_`\"“ ]|(?>{_NUMBER})(?<=[ .)])){{0,12}}+"
_MESSAGE = lazy_regex(rf"({_DECORATION})(say|salt)((?:[*_`:,.]|{TAG}){{0,6}})(?: (.*))?", re.I | re.A)
_PLAIN = lazy_regex(r"[A-Za-z][A-Za-z0-9,]*+(?: [A-Za-z0-9,]++)*+")  # a line that needs no cleaning
_CLOSERS = ("[/code]", "[/pre]", "[/list]", "[/spoiler]", "```")


def visible(text: str) -> str:
    """Return the text with single spaces, and without invisible or terminal control characters."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    return _STRAY_JOINERS.sub("", " ".join("".join(map(_shown, text)).split())).replace("  ", " ").strip()


def _shown(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cs":
        return "\ufffd"
    hidden = category in ("Cc", "Cf") or character in _BLANKS
    return "" if hidden and character not in _JOINERS else character


def message_text(text: str) -> str:
    """Return the words of a `say` or `salt` order, without any mark at the end that closes a code block."""
    text = " ".join(visible(text).split())
    while closer := next((closer for closer in _CLOSERS if text[-12:].lower().endswith(closer)), None):
        text = text[: -len(closer)].rstrip()
    return text


def is_message(text: str) -> bool:
    """Whether a line is a `say` or `salt` order, whose words are free text."""
    return "sa" in text.lower() and bool(_MESSAGE.fullmatch(MENTIONS.sub("", text)))


def clean(text: str, keep_mentions: bool = False) -> tuple[str, str | None]:
    """Return a line's text for the grammar, and its comment or None.

    The line must already have been through `visible`. Mentions at its start, such as "@judge", are dropped.
    """
    if not keep_mentions:
        text = MENTIONS.sub("", text)
    if "sa" in text.lower() and (message := _MESSAGE.fullmatch(text)):
        before, verb, after, words = message.groups(default="")
        if not after.strip(":,."):
            words = _unwrap(before, words)
        return f"{verb} {words}".strip(), None
    if _PLAIN.fullmatch(text):
        return text, None
    if "&" in text:
        import html

        text = visible(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).translate(_PUNCTUATION)
    text, mark, comment = _TAGS.sub(" ", _ESCAPE.sub("", text)).partition("#")
    if _RULE.fullmatch(text):
        text = ""
    text = " ".join(_EMPHASIS.sub(" ", _ODDS.sub("-", text).replace("`", " ")).split())
    return _BULLETS.sub("", text, count=1), comment if mark else None


def unnumbered(text: str) -> str:
    """Return a cleaned line without what may be its number in a list, such as "2." or "b)"."""
    number = _NUMBERING.match(text)
    return text[number.end() :] if number else text


def _unwrap(before: str, words: str) -> str:
    """Remove from the end of a message the marks that close any emphasis opened before its verb."""
    for opener in re.findall(r"\[\w+|[*_`\"“]", re.sub(r"(\[\w+)[^\]]*", r"\1", before)):
        closer = f"[/{opener[1:].lower()}]" if opener[0] == "[" else opener.replace("“", "”")
        if words.lower().endswith(closer):
            words = words[: -len(closer)].rstrip()
    return words
