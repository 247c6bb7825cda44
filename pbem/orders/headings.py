"""Finds the titles and mail subjects that name a turn or a game, such as `**Turn 3 orders**`."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders.clean import clean
from pbem.orders.model import Heading
from pbem.orders.talk import LONGEST, SENTENCES
from pbem.orders.words import VERBS

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_IN_WORDS = {word: number for words in (_NUMBERS, _ORDINALS) for number, word in enumerate(words)}
_TURN = lazy_regex(
    r"(?<![\w-])(?:(?:turn(?: no\b| number)?|(?:spiel)?zug|tour|turno|beurt|tura|ход)\W{0,3}"
    rf"(\d{{1,4}}|{'|'.join(_NUMBERS)})|(\d{{1,3}})(?:st|nd|rd|th) turn"
    rf"|({'|'.join(_ORDINALS)}) turn(?= orders| moves)|^t(\d{{1,2}})(?= orders| moves|:?$))(?!\w)",
    re.I,
)
_GAME = lazy_regex(r"\W*game\W*: ?\W*([\w-]*\w)\W*", re.I)
_TITLE_MARKS = lazy_regex(r"^(?:[#*_=]|-{2}|[\[<](?:b|u|size|color|center|h))|:\W*$|\d ?[:–—-] ", re.I)
_NAME = lazy_regex(r"[\w-]*\w")
_TITLE_WORDS = frozenset(
    """a about again alright amended and are at attached below corrected enclosed final finally fire first
    fixed follow follows for from full game gev goes here heres hi hello i in is it last late latest m move
    movement moves my new next now of ogre ok okay on order orders our pbem phase play quick re real resent
    revised s second sheet so sorry the these this to updated your""".split()  # noqa: SIM905
)


def heading_in(typed: str, text: str, line: int | None) -> Heading | None:
    """Return the heading in a line or in one of its sentences, or None.

    `typed` is the line as it was typed, and `text` is the same line without its markup.
    """
    if len(typed) > LONGEST:
        return None
    if game := _GAME.fullmatch(typed):
        return Heading(line, typed, None, _names_in(game[1]))
    if re.search(r"turn ?#\d", typed, re.I):  # this "#" is a number sign, and starts no comment
        text = clean(typed.replace("#", " "))[0]
    if not _TURN.search(text):
        return None
    found = (_heading("", sentence, line) for sentence in SENTENCES.split(text))
    plain = next((one for one in found if one and not one.names and not one.side), None)
    whole = None if typed.endswith(("!", "?")) else _heading(typed, text, line)
    if whole and not (plain and whole.side.isalpha()):
        return whole
    return plain and Heading(line, typed, plain.turn)


def heading_in_subject(subject: str) -> Heading | None:
    """Return the heading in a mail's subject, with any reply code hidden, or None.

    The subject's `Re:` must already have been removed.
    """
    found = _heading(f"# {subject}", subject[:LONGEST], None)
    return found and Heading(
        None, re.sub(r"\bcode \w+", "code [...]", subject, flags=re.I), found.turn, found.names
    )


def _heading(typed: str, text: str, line: int | None) -> Heading | None:
    if not (found := _TURN.search(text)):
        return None
    before, after = (_names_in(part) for part in (text[: found.start()], text[found.end() :]))
    is_title = bool(_TITLE_MARKS.search(typed))
    too_many = len(before) > 1 or len(after) > 1
    if (too_many and not is_title) or any(word in VERBS for word in before[:1]):
        return None
    if line is not None and len(before) > 3:  # a sentence that ends in a colon
        return None
    plain_name = _word_before(text[: found.start()], is_title)
    names = tuple(name for name in before if name == plain_name or re.search(r"[-_\d]", name))
    return Heading(line, typed, _number(found), names, "" if is_title or not after else after[0])


def _number(found: re.Match[str]) -> int:
    word = next(filter(None, found.groups())).casefold()
    return int(word) if word.isdecimal() else _IN_WORDS.get(word, 0)


def _word_before(text: str, is_title: bool) -> str:
    """Return the last word of `text`, which comes before "turn", if that word could name a game.

    "Hi Bo, here is turn 2" and "Resending turn 2" name no game.
    """
    word = ["", *re.findall(r"[\w-]+|[.,!?]", re.sub("(?i)orders", "", text))][-1]
    return word.lower() if (is_title or word.islower()) and not word.endswith("ing") else ""


def _names_in(text: str) -> tuple[str, ...]:
    """Return the words that could be names, leaving out possessives and the usual words of a title."""
    words = _NAME.findall(re.sub(r"\w+['’]s\b", "", text.lower()))
    return tuple(word for word in words if word not in _TITLE_WORDS)
