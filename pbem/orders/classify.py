"""Guesses what a line is when it is not a whole order: part of an order, a mistyped order, or talk.

"Talk" is any text that is not meant as an order, such as a greeting.
"""

import functools
import re
from itertools import pairwise

from lark.exceptions import UnexpectedInput

from pbem.lazy_regex import lazy_regex
from pbem.orders.building.line_parser import line_parser
from pbem.orders.model import Order, OrderError
from pbem.orders.parser import keywords, parse_line
from pbem.orders.typos import latin, nearest
from pbem.orders.words import SPECIAL, VERBS

LOOSE = "loose"
"""What `verb_of` gives for an order that does not begin with its verb, or with one unit and then its verb."""

# A sentence that begins with one of these is talk, unless it names something in the game.
_EVERYDAY = {"if", "second", "pass", "end", "orders", "join", "place", "speed", "reserve", "mount"}
_EVERYDAY |= {"schedule", "arm", "ceasefire", *SPECIAL}
_IDIOM = lazy_regex(
    r"(?:fire away|standing by|moves? (?:attached|below|enclosed|follows?))\W*$|salt lake\b", re.I
)
_ORDERS_TALK = lazy_regex(
    r"orders:? (?:are |as )?(?:attached|below|above|follows?|enclosed|inside|here|again|sent|now)\W*$", re.I
)
_TYPES = {
    *("hvy", "msl", "lt", "shvy", "hwz", "mhwz", "gev", "lgev", "gevpc", "mc", "inf", "cp", "mcp", "ht"),
    *("heavy", "light", "tank", "howitzer", "infantry", "truck", "train", "crater", "mine", "dummy", "jeep"),
}
# With `_TYPES`, the words for units in a line that does not begin with a verb.
_TYPE_WORDS = {
    "ogre",
    "armor",
    "armour",
    "superheavy",
    "mobile",
    "command",
    "post",
    "marine",
    "crawler",
    "mark",
}
_TYPE_WORDS |= {"heavie", "dummie", "super", "iii", "iv", "v", "launcher", "laser", "tower", *_TYPES}
_STREETS = {"street", "st", "road", "rd", "avenue", "ave", "lane", "drive", "close", "cottage", "house"}
_FILLERS = {"none", "intercept", "groups", "track", "the", "hex"}
_PARTS = ("main", "secondary", "missile", "treads", "squads", "ap", "legs", "flamethrowers")
_TAILS = (*_PARTS, "else", "off", "lost", "ram", "south", "north", "east", "west", "through", "targets")

# The words that can come straight after `standing`, and the choices that can follow them.
_SUBJECTS = {"groups", "targets", "riders", "intercept", "track", "allies", "alert", "react", "shelter"}
_CHOICES = {"yes", "no", "hold", "stay", "early", "cruise", "default", "range", "ones", "twos", "threes"}
# The verbs that act on a unit or a hex.
_ACTS = {word: verb for word, verb in VERBS.items() if verb not in ("if", "end", "say", "orders")}
# Verbs that a player might expect the judge to know, and the order that each would mean.
_GUESSED = {
    **dict.fromkeys(("retreat", "withdraw", "advance", "go", "enter", "exit", "leave", "escape"), "move"),
    **dict.fromkeys(("load", "embark", "board", "ride"), "mount"),
    **dict.fromkeys(("unload", "disembark"), "dismount"),
    **dict.fromkeys(("kill", "destroy", "hit", "target"), "fire"),
    **_ACTS,
}

_WORD = lazy_regex(r"[\w\ufffd]+")
_ID = lazy_regex(r"[a-z]{1,11}\d{1,3}[a-z]?")
_LIKELY_HEX = lazy_regex(r"[0-4]?\d[0-4]\d")
_OPENING = lazy_regex(r"[a-z0-9]+(?![\w'-])", re.IGNORECASE)
_UNIT_FIRST = lazy_regex(
    r"[a-z]+[ -]?\d*[ :,]+(?:(?:second|2nd) )?(move|mv|fire|shoot|attack)s?\b", re.I | re.A
)
_PUNCTUATION = lazy_regex(r"[\w ,.!+&()<=>/;-]*", re.ASCII)
# No sentence ends on one of these, so the line goes on.
_DANGLING = lazy_regex(
    r"(?:\b(?:then|second|to|will|shall|should|would|could|might|may|must|can|cannot|not|never|just|and|or|but"
    r"|the|a|an|my|your|i|we|please|write|send|type|if)|['’]ll|['’]d|n['’]t)$",
    re.IGNORECASE,
)


def words_of(text: str) -> list[str]:
    """Return a line's words in lower case, with look-alike and accented letters made plain."""
    return _WORD.findall(latin(text).lower())


def verb_of(text: str) -> str | None:
    """Return the standard verb of the order that a line begins, or `LOOSE` if the line implies one."""
    return stated_verb(text) or (LOOSE if _is_loose_order(text) else None)


def stated_verb(text: str) -> str | None:
    """Return the standard verb that a line has as its first word, or straight after a unit."""
    first = _OPENING.match(text)
    if first and (verb := VERBS.get(first[0].lower())):
        return verb
    unit_first = _UNIT_FIRST.match(text)
    if unit_first and _names_unit(words_of(text[: unit_first.start(1)])):
        return VERBS[unit_first[1].lower()]
    return None


def is_all_known(text: str) -> bool:
    """Whether the grammar knows every word of a line, and takes none but a type of unit for a name."""
    try:
        names = (token.lower() for token in line_parser().lex(text) if token.type == "WORD")
        words = (word for name in names for word in name.split("-"))
        return all(word in _TYPE_WORDS or word.removesuffix("s") in _TYPE_WORDS for word in words)
    except UnexpectedInput:
        return False


def _is_loose_order(text: str) -> bool:
    """Whether a line such as "both heavies to 0614" is an order, with no stray word taken for a name."""
    if not is_all_known(text):
        return False
    parsed = parse_line(text.rstrip(",; "))
    return isinstance(parsed, Order) or (isinstance(parsed, OrderError) and parsed.kind == "ambiguous")


def _names_unit(words: list[str]) -> bool:
    return bool(_ID.fullmatch(words[0])) or words[0] in _TYPES or (words[0] == "o" and len(words) > 1)


def is_small_talk(text: str) -> bool:
    """Whether a line is a set phrase that only happens to begin with a verb, such as "fire away"."""
    return bool(_IDIOM.match(text) or _ORDERS_TALK.match(text))


def is_like_an_address(text: str) -> bool:
    """Whether a line looks like a postal address: a short list of names, or one with a street in it."""
    parts = [part.split() for part in text.split(",")]
    if len(parts) < 2 or any(not 0 < len(words) <= 3 for words in parts):
        return False
    return text.istitle() or any(len(words) > 1 and words[-1].lower() in _STREETS for words in parts)


def dangles(text: str) -> bool:
    """Whether a line ends in a word, such as "the" or "and", that shows its sentence to be unfinished."""
    return bool(_DANGLING.search(text[-20:].rstrip()))


@functools.cache
def _vocabulary() -> frozenset[str]:
    return keywords() - {"a", "an"} | _TYPES | _FILLERS | {"2b", "2bs", "anti", "personnel"}


def _known(word: str) -> bool:
    """Whether a word could appear in an order: a keyword, a unit type, a number or a unit's id."""
    return word in _vocabulary() or word.isdigit() or bool(_ID.fullmatch(word))


def _named(word: str) -> bool:
    """Whether a word looks like a unit's id or a hex."""
    return bool(_ID.fullmatch(word) or _LIKELY_HEX.fullmatch(word))


def is_fragment(text: str) -> bool:
    """Whether a line holds only words and punctuation that appear in orders, so could be part of one."""
    words = words_of(text)
    if not _PUNCTUATION.fullmatch(text) or words[:1] in (["turn"], ["for"]) or words == ["the", "end"]:
        return False
    if is_small_talk(text) or (text.endswith("!") and not text[0].isdigit()):
        return False
    if not words:
        return text in ("->", "-->", "=>", ",", "&", "(", ")", "<", "<=", "=")
    return all(_known(word) and not (word.isdigit() and len(word) > 4) for word in words)


def is_broken_fragment(order: str, text: str) -> bool:
    """Whether `text`, the line just below `order`, could be the rest of that order with a typo in it."""
    words = words_of(text)
    if not words or text[0] == "+":
        return False
    first = words[0]
    digits = sum(letter.isdigit() for letter in first)
    if first in ("else", "otherwise", "ram") or (digits >= 2 and digits >= len(first) - 2):
        return True
    if len(words) > 1 and first in _vocabulary() and _named(words[1]) and "!" not in text:
        return True
    unknown = [word for word in words if not _known(word)]
    if len(unknown) != 1:
        return is_fragment(text)
    meant = nearest(unknown[0], _TAILS, strict=True)
    mended = " ".join(word if _known(word) else meant or word for word in words)
    return meant is not None and isinstance(parse_line(f"{order} {mended}"), Order)


def is_mistyped(text: str) -> bool:
    """Whether a line that does not parse was probably meant as an order."""
    words = words_of(text)
    if len(words) > 1 and words[0].isdigit() and len(words[0]) < 3:
        del words[0]  # its number in a list
    if not words or is_small_talk(text):
        return False
    if is_verb_with_name(words):
        return True
    verb = VERBS.get(words[0])
    about_game = any(_named(word) or word in _TYPES or word in _PARTS for word in words[1:5])
    if verb == "orders":
        return "code" in words[1:6] or (
            text.lower().split()[2:3] == ["turn"] and words[1] not in ("for", "this", "my")
        )
    if verb == "if":
        return words[-1] == "then" or (about_game and bool({"then", "destroyed", "disabled"} & set(words)))
    if verb in _EVERYDAY:
        return len(words) == 1 or about_game or bool(nearest(words[1], ("move", "movement", "overrun")))
    return bool(verb) or _is_slip(words, about_game) or _is_shaped_like_order(words, text)


def names_something(text: str) -> bool:
    """Whether a line has a unit, a hex, a type of unit or a weapon in it."""
    return any(_named(word) or word in _TYPES or word in _PARTS for word in words_of(text))


def may_name_units(text: str) -> bool:
    """Whether a line names a unit, a hex, a type of unit or a weapon, in the singular or the plural."""
    return names_something(text) or names_something(
        re.sub(r"(?:(ies)|s)\b", lambda end: "y" if end[1] else "", text.lower())
    )


def is_nearly_an_order(text: str) -> bool:
    """Whether a line is a verb, perhaps mistyped, and then words of an order with at most one unknown.

    The words must name a unit, a hex, a type of unit or a weapon.
    """
    first, *rest = words_of(text) or [""]
    acts = verb_of(text) not in (None, "say", "orders", "end") or (first and nearest(first, _ACTS, True))
    return bool(acts) and names_something(" ".join(rest)) and sum(not _known(word) for word in rest) <= 1


def lacks_standing(text: str) -> bool:
    """Whether a line is a standing order with the word `standing` left out, such as "react HVY1 hold"."""
    first, *rest = words_of(text) or [""]
    return first in _SUBJECTS and bool(rest) and all(_known(word) or word in _CHOICES for word in rest)


def guessed_verb(text: str) -> str | None:
    """Return the verb probably meant by a line such as "unload INF1" or "O1 exits", or None."""
    words = words_of(text)
    if len(words) < 2 or "!" in text:
        return None
    act, name = words[1::-1] if _ID.fullmatch(words[0]) else words[:2]
    verb = _GUESSED.get(act) or _GUESSED.get(act.removesuffix("s"))
    return verb if _ID.fullmatch(name) and all(map(_known, words[2:])) else None


def has_a_verb(text: str) -> bool:
    """Whether any word of a line could tell a unit to move, fire or hold."""
    words = (word.removesuffix("s") for word in words_of(text))
    verbs = {*_GUESSED, "hold", "stay", "ram", "toward"} - {"hit"}  # the blank sheet says "can hit"
    return not verbs.isdisjoint(words)


def is_verb_with_name(words: list[str]) -> bool:
    """Whether a unit or a hex follows a verb anywhere in the line, or a misspelt verb at its start."""
    pairs = pairwise(words)
    if any(_named(name) and word in _ACTS for word, name in pairs):
        return True
    return (
        len(words) > 2 and _named(words[1]) and words[0] not in keywords() and bool(nearest(words[0], VERBS))
    )


def _is_slip(words: list[str], about_game: bool) -> bool:
    """Whether a line begins with a mistyped verb, or looks like a mistyped `orders` line.

    Names such as Paul, Walt and Ray are close to verbs, and must not count.
    """
    first = words[0]
    if "code" in words[1:6] and "turn" in words[1:4]:
        return True
    if about_game and len(words) > 1 and _named(words[1]) and nearest(first, VERBS):
        return True
    meant = nearest(first, VERBS, strict=True)
    if meant is None:
        return False
    if sorted(meant) == sorted(first) or "\ufffd" in first or about_game:
        return True
    lengths = {"pass": 1, "pause": 1, "second": 2, "resign": 2, "standing": 4}
    return len(words) <= lengths.get(meant, 0)


def _is_shaped_like_order(words: list[str], text: str) -> bool:
    """Whether a line is mostly units, hexes and the grammar's words, whatever is in the verb's place."""
    names = sum(map(_named, words))
    unknown = sum(not _known(word) for word in words)
    if not names or "@" in text or "://" in text:
        return False
    if "\ufffd" in text and unknown <= 3:
        return True
    numbers = [word for word in words if word.isdigit()]
    has_unit = any(_ID.fullmatch(word) for word in words)
    if not has_unit and any(not _LIKELY_HEX.fullmatch(number) and len(number) > 2 for number in numbers):
        return False  # a telephone number
    if names == 1 and not set(words) & {"at", "to", *_PARTS[1:], "off", "ram", "then"}:
        return not unknown and len(words) == 1 and not has_unit
    return unknown <= 1 or (has_unit and names >= 2 and unknown <= names)
