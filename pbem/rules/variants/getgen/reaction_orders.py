"""What each side decides in advance about reaction fire: `standing react`, and `bail` (3.03, 3.055)."""

import re
from typing import NamedTuple

from pbem.game.events import MarkerSet
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.rules.engine.names import own_unit, unit_named
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import option_subject
from pbem.text import with_article

OPTION = "getgen-reaction-fire"
ODDS = ("1-2", "1-1", "2-1", "3-1", "4-1", "5-1")

_RULE = "Getgen 3.03"
_HOLD = ("HOLD", "NONE", "NO", "OFF", "NEVER")
_FIRE = ("FIRE", "YES", "ON", "ALL")
_FILLERS = (
    "AT",
    "LEAST",
    "MIN",
    "ODDS",
    "OR",
    "BETTER",
    "ONLY",
    "TARGET",
    "TARGETS",
    "TYPES",
    "HEX",
    "HEXES",
)
_FORM = "Write: standing react HVY1 hold, or with any of these limits: standing react HVY1 1-1, range 2, GEV"


class ReactionOrders(NamedTuple):
    """A unit's standing order for reaction fire: the odds, range and targets at which it fires."""

    odds: str = ODDS[0]  # the worst odds at which it fires
    range: int = 99
    targets: tuple[str, ...] = ()  # types and ids; with none, any


def orders_of(state: State, unit: Unit) -> ReactionOrders | None:
    """Return the unit's standing order for reaction fire, or None if it holds its fire.

    A face-down unit holds its fire unless an order names it.
    """
    own, general = (state.standing.get((unit.side, key), ()) for key in (f"react {unit.id}", "react"))
    if (unit.hidden and not own) or (own or general) == ("hold",):
        return None
    orders = ReactionOrders()
    for word in own or general:
        if word in ODDS:
            orders = orders._replace(odds=word)
        elif word.startswith("range "):
            orders = orders._replace(range=int(word.split()[1]))
        elif word != "fire":
            orders = orders._replace(targets=(*orders.targets, word))
    return orders


@option_subject("react")
def _read(play: Play, typed: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Read a `standing react` order into the words to store for each unit named, or for the whole side."""
    words, keys = list(typed), []
    while words and _is_own(play, words[0]):
        keys.append(f"react {own_unit(play, words.pop(0)).id}")
    return dict.fromkeys(keys or ["react"], _choice(play, words))


def _is_own(play: Play, word: str) -> bool:
    """Whether the word is the id of one of the sender's units. The name of a type means a target instead."""
    if play.scenario.tables.type_named(word) or not re.fullmatch(r"[A-Z][A-Z0-9]*[0-9]", word):
        return word in play.state.units and play.unit(word).side == play.side
    return unit_named(play, word).side == play.side


def _choice(play: Play, words: list[str]) -> tuple[str, ...]:
    """Return the words after the units' ids in their stored form, or () for `default`."""
    if words == ["DEFAULT"]:
        return ()
    if not words or set(words) & set(_HOLD):
        if not words or not set(words) <= {*_HOLD, "FIRE", "ALL"}:
            raise Illegal(_RULE, _FORM)
        return ("hold",)
    found = []
    rest = (word for word in words if word not in (*_FILLERS, *_FIRE))
    for word in rest:
        if word in ("RANGE", "WITHIN"):
            if not re.fullmatch("[1-9][0-9]?", hexes := next(rest, "")):
                raise Illegal(_RULE, f"Give the range in hexes. {_FORM}")
            found.append(f"range {hexes}")
        elif word[0].isdigit():
            if (odds := word.replace("/", "-")) not in ODDS:
                raise Illegal(_RULE, f"{word} is none of the odds {', '.join(ODDS)}. {_FORM}")
            found.append(odds)
        else:
            found.append(_target(play, word))
    return tuple(found) or ("fire",)


def _target(play: Play, word: str) -> str:
    if code := play.scenario.tables.type_named(word):
        return code
    if not word[-1].isdigit() and word not in play.state.units:
        raise Illegal(_RULE, f"{word} is not a type of unit. {_FORM}")
    if play.scenario.allied((unit := unit_named(play, word, own=False)).side, play.side):
        raise Illegal(_RULE, f"{unit.id} is on your side. Name the units that fire first. {_FORM}")
    return unit.id


@verb("bail", OPTION, "movement", first=True)
def _bail(play: Play, order: Special) -> None:
    """Carry out `bail`: in this turn, the riders jump off if their carrier is fired at.

    The order names riders, or their carrier.
    """
    state = play.state
    for unit in (own_unit(play, name) for name in order.words if name not in ("AND", "OUT")):
        kind = state.type_of(state.units[unit.riding] if unit.riding else unit)
        if kind.inside or kind.kind == "train":
            raise Illegal("Getgen 3.055", f"Infantry cannot bail out of {with_article(kind.name)}.")
        if not (unit.squads or kind.carries):
            raise Illegal("Getgen 3.055", f"{unit.id} is not infantry, and carries none.")
        play.emit_secret(play.side, MarkerSet(_bail_key(unit.id), state.turn))


def _bail_key(unit_id: str) -> str:
    return f"getgen bail {unit_id}"


def bailing(state: State, carrier: Unit) -> list[Unit]:
    """The riders that jump off when the carrier is fired at."""
    if state.type_of(carrier).inside:
        return []
    return [
        rider
        for rider in state.riders(carrier)
        if any(state.markers.get(_bail_key(id)) == state.turn for id in (rider.id, carrier.id))
    ]
