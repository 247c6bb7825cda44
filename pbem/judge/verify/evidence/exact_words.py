"""Finding the judge's words in a report to the last sign, although it was wrapped, quoted or marked up.

At a dice table signs matter: `12d6>=5` is not `12d6<=5`, and the result `DR*` is not `DR`.
"""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

# What the forums' formats add inside a line, and what is put between the parts of a divided post.
_UNSEEN = re.compile("[\\\\`…\u00ad\u200b-\u200d\u2060\ufeff]")
_TAGS = r"\[/?[bic]\]|\[/?(?:code|quote|q)(?:=[^\]]{0,200})?\]"
_NOTES = (
    r"\(part \d{1,4} of \d{1,4}\)"
    r"|that line has marks added to keep it from being read as markup\. the transcript has it exactly\."
)
_ADDED = re.compile(_TAGS + "|" + _NOTES.replace(" ", r"[\s>|]+"))
_FENCE = re.compile(r"(?:```+|~~~+)text(?=\s)")
_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile(r"(?:[\s>|]|[-–•*](?=\s)){0,400}")  # of quoting and of lists


def plain(text: str) -> str:
    """Return the text in lower case, without markup. The judge's words are put through this as well."""
    text = re.sub("&(?:amp;)+", "&", _FENCE.sub("", text).replace("\\", "").replace("\u2060", ""))
    text = html.unescape(html.unescape(text))
    text = unicodedata.normalize("NFC", text).lower().replace("\r", "\n").replace("＜", "<")
    return _ADDED.sub("", _UNSEEN.sub("", text))


def letters(text: str) -> str:
    """Return only the letters and digits of a plain text."""
    return "".join(_WORD.findall(text))


class Wording:
    """A report's text, in which to look for the judge's words."""

    def __init__(self, text: str) -> None:
        self.text = plain(text)
        self._starts = [word.start() for word in _WORD.finditer(self.text)]
        self._counts = [0, *accumulate(map(len, words := _WORD.findall(self.text)))]
        self._letters = "".join(words)

    def places(self, lines: Iterable[str], start: int = 0) -> Iterator[range]:
        """Yield each place from `start` on that has just these lines, from their first letter or digit."""
        wanted = "\n".join(" ".join(plain(line).split()) for line in lines if line)
        if not (first := _WORD.search(wanted)):
            return
        sought, at = letters(wanted), self._counts[bisect_left(self._starts, start)]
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
        text, places, is_new_line = self.text, {start}, False
        for sign in wanted:
            if sign.isspace():
                is_new_line = is_new_line or sign == "\n"
                continue
            places = {at + 1 for one in places for at in self._past(one, is_new_line) if text[at] == sign}
            if not places:
                return None
            is_new_line = False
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
