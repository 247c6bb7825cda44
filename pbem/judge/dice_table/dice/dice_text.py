"""A place in the words of a roll, for the readers of dice, with the refusals that they share."""

import re
import unicodedata

from pbem.errors import InputError
from pbem.judge.dice_table.dice.notation import LONGEST_WITH_FACES
from pbem.text import NUMBERS

EXAMPLES = "Write dice as 2d6, d20+5, d%, 4d6kh3 (keep the highest 3), 12d6>=5 (count hits) or 2d6 x3."

NUMBER = rf"(?:\d++|(?:{'|'.join(NUMBERS)})\b)"
ALONE = r"(?!\w|[:/.⁄]\d|,\d{3}\b|%)"  # after a number: it does not begin 2nd, 3:1, 1/502, 1.5 or 1,000
MARK = r" ?(?:$|#|for\b)"  # where the dice surely end
BREAK = rf"(?:{MARK}| ?[,;:+-]|\.(?!\w)| and )"  # where a word of the dice surely ends

_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | {"×": "x", "≥": ">=", "⩾": ">=", "≧": ">=", "≤": "<=", "⩽": "<=", "≦": "<="}
)


def number_in(word: str) -> int:
    """Return the value of a match of `NUMBER`."""
    return NUMBERS.get(word) or int(word)


def short(words: str) -> str:
    """Return typed words cut to a length that a message can quote."""
    words = " ".join(words[:400].split())
    return words if len(words) <= 60 else f"{words[:57]}..."


class DiceText:
    """Typed words, and how far they have been read.

    Patterns are matched against `text`, which has lower case, single spaces and plain signs. The purpose is
    cut from what was typed, so it keeps its own characters.
    """

    def __init__(self, typed: str, has_purpose: bool = True) -> None:
        self.typed, self.has_purpose, self.at = typed.strip(), has_purpose, 0
        plain: list[str] = []
        self._origins: list[int] = []
        end = min(len(self.typed), 2 * LONGEST_WITH_FACES)  # no dice reach further
        for place, character in enumerate(self.typed[:end]):
            if len(plain) >= 2 * LONGEST_WITH_FACES:
                end = place
                break
            for one in _plain(character):
                if one != " " or (plain and plain[-1] != " "):
                    plain.append(one)
                    self._origins.append(place)
        self._origins.append(end)
        self.cased = "".join(plain)
        self.text = "".join(one.lower()[0] for one in plain)

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def between(self, start: int, end: int) -> str:
        """Return what was typed between two places in `text`."""
        return self.typed[self._origins[start] : self._origins[end]].strip()

    def after(self, start: int) -> str:
        return self.typed[self._origins[start] :].strip()

    def words_follow(self, end: str = MARK) -> bool:
        """Whether a purpose may begin here, with nothing to mark its start."""
        return self.has_purpose and not self.sees(end)

    def unreadable(self, advice: str = EXAMPLES) -> InputError:
        rest = short(self.after(self.at))
        where = f", from `{rest}` on" if self.at and rest else ""
        return InputError(f"`{short(self.typed)}` cannot be read as dice{where}. {advice}")

    def two_meanings(self, *meanings: tuple[str, str]) -> InputError:
        """Return the refusal of words with two meanings. Each is given with the way to write it."""
        ways = " ".join(f"For {meaning}, write `{short(way)}`." for meaning, way in meanings)
        return InputError(f"`{short(self.typed)}` cannot be read, because it has two meanings. {ways}")

    def dice_or_purpose(self, start: int, meaning: str, dice: str = "") -> InputError:
        """Return the refusal of the words from `start` to here, which may be dice or begin the purpose."""
        rest = re.sub(r"^[\s,;:#]*(?:for\b\s*)?", "", self.after(self.at)) or "..."
        purpose = self.after(start).lstrip(" ,;-–—")
        return self.two_meanings(
            (meaning, f"{dice or self.between(0, self.at)} for {rest}"),
            ("words that only say what the roll is for", f"{self.between(0, start)} for {purpose}"),
        )


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf":
        return ""
    if character.isdigit() and not character.isdecimal():  # a footnote's mark: d6² is not d62
        return character
    return unicodedata.normalize("NFKC", character).translate(_SIGNS)
