"""Finding the judge's words in a report to the last sign, although it was wrapped, quoted or marked up.

At a dice table signs and case matter: `12d6>=5` is not `12d6<=5`, and the result `DR` is not `DR*` or `Dr`.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from pbem.judge.verify.evidence.feet import unescaped

# What the forums' formats add inside a line, and what is put between the parts of a divided post.
_UNSEEN = re.compile("[\\\\`…\u00ad\u200b-\u200d\u2060\ufeff]")
# A tag that names an author can hold any words, so it is passed over only where a quoted part begins.
_TAGS = r"\[/?(?:[bicq]|code|quote)\]|\[(?:quote|q)=[^\[\]]{0,200}\](?=\s*\(part \d)"
_NOTES = (
    r"\(part \d{1,4} of \d{1,4}\)"
    r"|that line has marks added to keep it from being read as markup\. the transcript has it exactly\."
)
_ADDED = re.compile(_TAGS + "|" + _NOTES.replace(" ", r"[\s>|]+"), re.I)
_FENCE = re.compile(r"(?:```+|~~~+)text(?![^\s\[])", re.I)
_LINK = re.compile(r"<(?:https?://|mailto:)([^\s<>]{1,500}?)/?>", re.I)
_SIGNS = str.maketrans("\r＜“”„‘’", '\n<"""\'\'')
# A forum's typography is undone, and never imitated, since a line may be wrapped inside `--`.
_TYPESET = str.maketrans({"—": "---", "–": "--", "©": "(c)", "®": "(r)", "™": "(tm)", "±": "+-"})
_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile(r"(?:[\s>|]|(?:--?|[•·◦▪*])(?=\s)){0,400}")  # of quoting and of lists


def plain(text: str) -> str:
    """Return the text in lower case, without markup. The judge's words are put through this as well."""
    return _lower(_unmarked(text))


def _lower(text: str) -> str:
    """Return the text in lower case, with each character in its place."""
    return text.replace("İ", "i").lower().replace("ς", "σ")


def _unmarked(text: str) -> str:
    text = re.sub("(?i)&(?:amp;)+", "&", _FENCE.sub("", text).replace("\\", "").replace("\u2060", ""))
    text = unescaped(unescaped(text))
    text = unicodedata.normalize("NFC", text).translate(_SIGNS).translate(_TYPESET)
    return _LINK.sub(_unless_repeated, _ADDED.sub("", _UNSEEN.sub("", text)))


def _unless_repeated(link: re.Match[str]) -> str:
    """Drop the copy of an address that a mail program puts after it: `a.org <http://a.org/>`."""
    before = link.string[max(0, link.start() - 600) : link.start()]
    return "" if before.rstrip("\n >/").endswith(link[1]) else link[0]


def letters(text: str) -> str:
    """Return only the letters and digits of a plain text."""
    return "".join(_WORD.findall(text))


class Wording:
    """A report's text, in which to look for the judge's words."""

    def __init__(self, text: str) -> None:
        self._cased = _unmarked(text)
        self.text = _lower(self._cased)
        self._has_case = not (text.isupper() or text.islower())  # it may all have been put in one case
        self._starts = [word.start() for word in _WORD.finditer(self.text)]
        self._counts = [0, *accumulate(map(len, words := _WORD.findall(self.text)))]
        self._letters = "".join(words)

    def places(self, lines: Iterable[str], start: int = 0) -> Iterator[range]:
        """Yield each place from `start` on that has just these lines, from their first letter or digit."""
        wanted = "\n".join(" ".join(_unmarked(line).split()) for line in lines if line)
        if not (first := _WORD.search(wanted)):
            return
        sought, at = letters(_lower(wanted)), self._counts[bisect_left(self._starts, start)]
        while (at := self._letters.find(sought, at)) >= 0:
            word = bisect_left(self._counts, at)
            is_word = self._counts[word] == at
            if is_word and (stop := self._end(wanted[first.start() :], self._starts[word])):
                yield range(self._starts[word], stop)
                at += len(sought)
            else:
                at += 1

    def _end(self, wanted: str, start: int) -> int | None:
        """Return where the wanted words end, if they begin at `start`."""
        text, wanted = (self._cased, wanted) if self._has_case else (self.text, _lower(wanted))
        places, is_new_line = {start}, False
        dots = {at for run in re.finditer(r"\.{3,}", wanted) for at in range(*run.span())}
        for index, sign in enumerate(wanted):
            if sign.isspace():
                is_new_line = is_new_line or sign == "\n"
                continue
            past = {at + 1 for one in places for at in self._past(one, is_new_line) if text[at] == sign}
            if index in dots:  # they may have become an ellipsis, which is unseen
                places |= past
            elif past:
                places, is_new_line = past, False
            else:
                return None
        return next((at for at in sorted(places) if not text[at : at + 1].strip()), None)

    def _past(self, start: int, is_new_line: bool) -> Iterator[int]:
        """Yield each place at which the next sign may be. Marks may be passed only where a line begins."""
        marks = _MARKS.match(self.text, start)
        for at in range(start, min(marks.end() + 1 if marks else 0, len(self.text))):
            if not self.text[at].isspace():
                yield at
                if not is_new_line:
                    return
            is_new_line = is_new_line or self.text[at] == "\n"
