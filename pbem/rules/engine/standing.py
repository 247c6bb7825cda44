"""Standing orders: the choices that a side makes in advance for the enemy's turn."""

from collections.abc import Callable

from pbem.errors import suggestion
from pbem.game.events import StandingSet
from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Standing
from pbem.orders.words import part_named
from pbem.rules.engine.hiding import as_seen
from pbem.rules.engine.names import own_unit, unit_named
from pbem.rules.engine.play import Illegal, Play
from pbem.text import listed

_Words = tuple[str, ...]
_SIZES = {"1": "1", "ONES": "1", "SINGLY": "1", "2": "2", "TWOS": "2", "PAIRS": "2", "3": "3", "THREES": "3"}
_YES, _NO = ("YES", "ON", "ALL"), ("NO", "OFF", "NONE")

OptionReader = Callable[[Play, _Words], dict[str, _Words]]
"""A function that reads the words after the subject of an option's standing order.

It returns the words to store under each key. An empty tuple cancels the order with that key.
"""
_OF_OPTIONS: dict[str, OptionReader] = {}


def option_subject(name: str) -> Callable[[OptionReader], OptionReader]:
    """Return a decorator that registers the reader of an option's standing order.

    The option must list `name` under `standing` in the option catalogue.
    """
    return lambda reader: _OF_OPTIONS.setdefault(name, reader)


def set_standing(play: Play, order: Standing) -> None:
    """Carry out a `standing` line: read its subject and choice, and store them in secret."""
    words = [
        word for word in " ".join(order.words).replace(",", " ").replace("+", " ").split() if word != "AND"
    ]
    if words[:1] == ["OVERRUN"]:
        words = words[1:] if words[1:2] and _subject(words[1]) else ["TARGETS", *words[1:]]
    subject, choice = _subject(words[0]) if words else None, tuple(words[1:])
    orders = _read(play, subject, choice) if subject else _of_option(play, "".join(words[:1]).lower(), choice)
    for key, chosen in orders.items():
        play.emit_secret(play.side, StandingSet(play.side, key, chosen))


def _of_option(play: Play, typed: str, choice: _Words) -> dict[str, _Words]:
    """Read an option's standing order. Raise Illegal if it is unknown or its option is off."""
    owners = {name: id for id, option in catalogue().items() for name in option.standing}
    known = [*_READERS, *(name for name, id in owners.items() if id in play.scenario.options)]
    if typed in known:
        return _OF_OPTIONS[typed](play, choice)
    if typed in owners:
        raise Illegal(
            None, f"`standing {typed}` needs the option {owners[typed]}, which is off in this game."
        )
    hint = suggestion(typed, known) or f" They are {listed(known)}."
    raise Illegal(None, f"There is no standing order `{typed}`.{hint}")


def _read(play: Play, subject: str, choice: _Words) -> dict[str, _Words]:
    """Read a standing order of the base rules, and return the words to store under each key."""
    keys = [subject]
    if subject == "intercept" and len(choice) > 1:
        keys, choice = [f"intercept {own_unit(play, name).id}" for name in choice[:-1]], choice[-1:]
    return dict.fromkeys(keys, () if choice == ("DEFAULT",) else _READERS[subject](play, choice))


def _subject(word: str) -> str | None:
    return next((name for name in _READERS if word.lower().rstrip("s") == name.rstrip("s")), None)


def _groups(play: Play, words: _Words) -> _Words:
    if not words or not set(words) <= set(_SIZES):
        raise Illegal("7.121", "Say how many squads defend together: standing groups 1, 2 or 3.")
    if play.scenario.rules != "gev":
        play.note(
            "This changes nothing here: with no stacking, the squads in a hex always defend together.",
            lasting=True,
        )
    return tuple(_SIZES[word] for word in words)


def priorities(play: Play, words: _Words) -> _Words:
    """Read a list of targets, first choice first: enemy ids, unit types and Ogre parts.

    An Ogre's id followed by a part becomes one item, such as "O1 main".
    """
    found: list[str] = []
    typed = " ".join(words).split()
    for before, word in zip(["", *typed], typed, strict=False):
        if _completes_part(play, before, word):
            continue
        if part := _part(play, word):
            ogre = found and _may_be_ogre(play, found[-1])
            found.append(f"{found.pop()} {part}" if ogre else part)
        elif word.removesuffix("S") == "OGRE":
            found.append("OGRE")
        else:
            found.append(play.scenario.tables.type_named(word) or unit_named(play, word, own=False).id)
    return tuple(found)


def _part(play: Play, word: str) -> str | None:
    """Return the Ogre part that a word names, or None. A unit type called "SB" or "leg" is not a part."""
    part = part_named(word) or part_named(word.removesuffix("S"))
    is_own_name = word.lower().removesuffix("s") == (part or "").removesuffix("s")
    return part if is_own_name or not play.scenario.tables.type_named(word) else None


def _completes_part(play: Play, before: str, word: str) -> bool:
    """Return whether the word only finishes a part's name, as in "main battery" or "tread units"."""
    if not before or play.scenario.tables.type_named(word) or not (part := _part(play, before)):
        return False
    return part_named(f"{before} {word}") == part and not part_named(word)


def _may_be_ogre(play: Play, name: str) -> bool:
    seen = (as_seen(play, unit) for unit in play.state.units.values())
    return any(unit.id == name and play.state.type_of(unit).kind in ("ogre", "unknown") for unit in seen)


def _targets(play: Play, words: _Words) -> _Words:
    if not words:
        raise Illegal("8.04", "List what to shoot first, as in: standing overrun targets HWZ, INF")
    return priorities(play, words)


def _ram(play: Play, words: _Words) -> _Words:
    if not words:
        raise Illegal("8.052", "List what your Ogres ram in an overrun, or write: standing overrun ram none")
    return ("NONE",) if words[0] in _NO else priorities(play, words)


def _one_of(rule: str, subject: str, choices: dict[str, _Words]) -> Callable[[Play, _Words], _Words]:
    """Return a reader for a standing order that takes one of these choices, each with its other spellings."""

    def read(play: Play, words: _Words) -> _Words:
        for choice, spellings in choices.items():
            if len(words) == 1 and words[0] in (choice, *spellings):
                return (choice,)
        raise Illegal(
            rule, f"Write standing {subject} and then {listed([*map(str.lower, choices), 'default'], 'or')}."
        )

    return read


def _track(play: Play, words: _Words) -> _Words:
    if words and words[-1] in _NO:
        return ()
    names = [word for word in words if word not in _YES]
    return tuple(own_unit(play, name).id for name in names) or ("ALL",)


def _allies(play: Play, words: _Words) -> _Words:
    return ("YES",) if _one_of("4.03", "allies", {"YES": _YES, "NO": _NO})(play, words) == ("YES",) else ()


_READERS: dict[str, Callable[[Play, _Words], _Words]] = {
    "groups": _groups,
    "targets": _targets,
    "ram": _ram,
    "riders": _one_of("8.061", "riders", {"STAY": ("ON",), "DISMOUNT": ("OFF",)}),
    "intercept": _one_of(
        "10.03", "intercept", {"NONE": (*_NO, "HOLD"), "CRUISE": (), "EARLY": (), "ALL": _YES}
    ),
    "track": _track,
    "allies": _allies,
    "alert": lambda play, words: tuple(own_unit(play, name).id for name in words),
}


def interception(state: State, unit: Unit) -> str:
    """Return the unit's standing order on firing at missiles: NONE, CRUISE, EARLY, ALL or DEFAULT.

    A face-down unit holds its fire unless an order names it or says ALL.
    """
    own, general = (state.standing.get((unit.side, key)) for key in (f"intercept {unit.id}", "intercept"))
    if unit.hidden and not own and general != ("ALL",):
        return "NONE"
    return (own or general or ("DEFAULT",))[0]


def on_the_track(state: State, unit: Unit) -> bool:
    """Return whether a standing order puts the unit on the track, in the train's way (9.06)."""
    return bool({"ALL", unit.id} & set(state.standing.get((unit.side, "track"), ())))
