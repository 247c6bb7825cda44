"""Finding greetings and sign-offs that mention the game. They may be meant as orders, so they are refused."""

import re
from collections.abc import Iterator

from pbem.game.state import State
from pbem.lazy_regex import lazy_regex
from pbem.orders.clean import clean
from pbem.orders.model import Problem, Sheet
from pbem.orders.typos import latin

_ADDRESSES = lazy_regex(
    r"\S*(?:@|://|www\.)\S*|\b\d{1,5} (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|way)\b"
)
_WEAPONS = (
    r"treads?|tracks|secondaries|(?<!\ba )secs?|mains|[ms]bs?|2bs?|ap|anti-?personnel|guns?|cannons?"
    r"|missiles?|weapons?|(?:main|secondary) batter(?:y|ies)|targets?|hex(?:es)?|overrun\w*"
    r"|ram(?:s|ming)? \w+|units?|armou?r|(?:shoot|fire)s? (?:him|it|at|too|again)"
)
_KINDS = {
    "armor": "tanks?|vehicles?",
    "infantry": "squads?|troops|soldiers?|grunts",
    "ogre": "ogres?|cybertanks?",
    "building": "buildings?",
}
# Everyday words, which count as game terms only when used as nouns: "Main Street" does not count.
_EVERYDAY = {"main", "secondary", "heavy", "light", "train", "tower", "mark", "dummy"}
_AS_A_THING = (
    r"(?= ?[^\w\s'-]|$| (?:on|at|to|in|into|and|or|then|else|if|too|first|again|with|will|should|goes|holds?"
    r"|stays?|moves?|fires?|shoots?|attacks?|back|forward|north|south|east|west|\d))"
)
_EVERYONE = r"every(?:one|body|thing)|(?:the )?(?:rest|others|remainder)|all|both|anything"
_ACTS = (
    r"holds?|stays?|waits?|fires?|shoots?|attacks?|advances?|retreats?|moves?|charges?|(?:falls?|pulls?) back"
)
_THE_OTHERS = r"(?:every(?:one|body|thing) else|(?:the )?(?:rest|others))"
_TO_A_GROUP = (
    rf"\b(?:{_EVERYONE})(?: else| others| of them| the rest| will| should| to| just)* (?:{_ACTS})\b"
    r"(?! well| safe| healthy| warm)"
    rf"|\b{_THE_OTHERS} (?:too|as well|likewise|the same|same|ditto|follows?|forward|back)\b"
    rf"|\b(?:same|likewise|ditto) (?:for|with) {_THE_OTHERS}\W*$"
    r"|^\W*(?:together|combined|separately|individually|one at a time|one by one)\W*$"
    r"|\b(?:until|till?) (?:it |they )?(?:is |are )?(?:disabled|destroyed|dead)\b"
)
# "Ogre" as the name of the game or of a player, and not of a unit.
_OGRE_AS_A_NAME = lazy_regex(
    r"(?:game of|games of|play|plays|playing|played|love) ogre\b"
    r"|\bogre (?:game|fan|player|club|mailing|rules|pbem|tournament|league|campaign|is fun)"
    r"|^\W*(?:(?:hi|hello|hey|dear|good luck|cheers|thanks|regards|yours|your move|over to you)\W+)?"
    r"(?:the |mr\W+)?ogre\W*$"
    r"|\bogre\W*(?:s\W+)?(?:orders|moves|turn)\b|turn \d+\W+(?:orders )?(?:for )?(?:the )?ogre\W*$|\(ogre\)"
)
_NUMBERS = lazy_regex(
    r"(?<![\w+#$£€:./-])(\+|\w+ )?((?:[a-z]\d-)?\d+(?:[ ./)-]{1,3}(?:[a-z]\d-)?\d+)*)(?![\w:])"
)
_DATE_WORDS = lazy_regex(
    r"jan|feb|mar(?:ch)? |apr|may|jun|jul|aug|sep|oct|nov|dec|since|year|happy|room|ext|box"
)
_IN_NAMES = ("of", "and", "for", "am", "de", "la", "van", "von", "upon")
_AS_AN_ORDER = rf"\b(?:{_ACTS}|{_EVERYONE}|at|on|to|then|else|back|same|treads?|batter\w+|secondar\w+)\b"
_SHOWN = 300


def stray_lines(view: State, sheet: Sheet) -> Iterator[Problem]:
    """Yield a problem for each line of talk that names this game's units, hexes, weapons or targets."""
    if not sheet.talk:
        return
    things = re.compile(rf"\b(?:{'|'.join(_things(view))})\b|{_TO_A_GROUP}")
    numbers = {line.line for line in sheet.talk}
    for line in sheet.talk:
        text = _ADDRESSES.sub(" ", latin(clean(line.text[:2_000])[0]).lower()).strip()
        text = _OGRE_AS_A_NAME.sub(" ", text)
        if line.line - 1 in numbers and _is_all_names(line.text):  # a signature with no "--" line
            word = _unit_in(view, text)
        else:
            word = found[0] if (found := things.search(text)) else _unit_in(view, text) or _hex_in(view, text)
        if word:
            message = (
                f'This is not an order, but it speaks of the game ("{word}") and may be meant as one. Write '
                'it as an order, or start it with "say" to tell the other side, or delete it.'
            )
            yield Problem(line.line, message, "ambiguous", text=line.text[:_SHOWN])


def _is_all_names(text: str) -> bool:
    """Return whether a line looks like a firm's name or an address: "Intensive Care Unit", "1010 Wien"."""
    words = [word for word in re.findall(r"[^\W\d_]{2,}", text) if word not in _IN_NAMES]
    capitals = all(word[0].isupper() for word in words) and not all(map(str.isupper, words))
    return capitals and not re.search(_AS_AN_ORDER, text.lower())


def _things(view: State) -> Iterator[str]:
    """Yield regexes for the weapons, and for each type of unit that this side can know to be in the game."""
    tables = view.scenario.tables
    codes = {unit.type for unit in view.units.values()} if view.turn else set(tables.units)
    words = {"main", "secondary", *tables.words.values()}
    for code, kind in tables.units.items():
        if code in codes:
            words |= {code, kind.name, kind.stem, *kind.aliases}
            yield from filter(None, [_KINDS.get(kind.kind), "hover\\w*" * (kind.mobility == "gev")])
    for word in sorted(map(str.lower, filter(None, words)), reverse=True):  # "gev-pc" before "gev"
        plural = re.sub("y$", "ies", word) if word.endswith("y") else f"{word}s"
        yield re.escape(plural)
        yield re.escape(word) + _AS_A_THING * (word in _EVERYDAY)
    yield _WEAPONS
    if not view.turn:
        yield "mines|minefields?|craters?|decoys?"


def _unit_in(view: State, text: str) -> str | None:
    """Return the first unit id that the text mentions, or None."""
    for letters, number in re.findall(r"\b([a-z]+)[ -]?(\d{1,3})\b", text):
        if (name := f"{letters}{number}".upper()) in view.units:
            return name
    return None


def _hex_in(view: State, text: str) -> str | None:
    """Return the first run of hex numbers in the text, or None.

    Every number of the run must be a hex, so that a telephone number or a date does not count.
    """
    for before, run in _NUMBERS.findall(re.sub(r"\d,(?= 20\d\d)", "0 ", text)):
        numbers = re.findall(r"(?:[a-z]\d-)?\d+", run)
        led = before.strip() in ("to", "at", "in", "on", "via", "into", "from", "toward", "towards")
        if before == "+" or _DATE_WORDS.match(before) or (len(run) < 4 and not led):
            continue
        if all(len(number) > 2 and view.board.fitting(number.upper()) for number in numbers):
            return str(run)
    return None
