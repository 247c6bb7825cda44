"""Corrections to the ground: damage done or mended, and a map that was entered wrongly.

set 0608 crater          cut road 0611            mend bridge 0611-0612
set 0505 0506 forest     add road 0501 0502       remove ridge 0707-0708
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import cast, get_args

from pbem.board.amending import HEXSIDE_FEATURES, HexsideFeature, hexsides_of
from pbem.board.hexes import Hex
from pbem.board.map import Damage, Terrain, hexside_name
from pbem.errors import InputError, suggestion
from pbem.game import ground
from pbem.game.events import GroundAmended, HexsideAmended, MarkerSet
from pbem.game.markers import ROAD_DAMAGE, marker_key, words_at
from pbem.game.state import State
from pbem.judge.policy.corrections.editor import HEX, PositionEditor, words_in
from pbem.judge.policy.corrections.units import can_enter
from pbem.text import listed

_TERRAINS = get_args(Terrain)
_SYNONYMS = {
    "": "set make change terrain hex hexes hexside ground at in on to the a as is are between and from of "
    "into now back over along through",
    "add": "place put lay",
    "remove": "delete no",
    "mend": "mended repair repaired restore restored fix rebuild uncut undamaged ok intact whole up standing",
    "cut": "destroy destroyed down fallen break broken",
    "damaged": "damage",
    "block": "blocked",
    "railroad": "rail rails railroads railway track tracks",
    "road": "roads",
    "bridge": "bridges",
    "ridge": "ridges",
    "stream": "streams",
    "forest": "woods",
    "water": "river lake",
    "crater": "craters cratered",
    "rubble": "rubbled",
}
_MEANS = {word: word for word in _TERRAINS} | {
    word: meaning for meaning, words in _SYNONYMS.items() for word in (*words.split(), meaning) if word
}
_FEATURES = (*HEXSIDE_FEATURES, "bridge")
MOST_CHANGES = 200
_BLOCKING = "peters-road-blocking"
FORMS = "set 0608 crater, cut road 0611, mend bridge 0611-0612 or add road 0501 0502"


def is_about_ground(line: str) -> bool:
    """Return whether the line's subject is a hex or something on the ground."""
    first, _, rest = line.partition(" ")
    subject = next((word for word in rest.split() if _MEANS.get(word) != ""), "")
    names_ground = _MEANS.get(first) in (*_TERRAINS, *_FEATURES, "cut", "damaged", "block") or re.match(
        HEX, first
    )
    return bool(names_ground or (first in _MEANS and (subject in _MEANS or re.match(HEX, subject))))


def read(editor: PositionEditor, line: str) -> None:
    """Carry out a line about the ground. Its words may come in any order."""
    typed = words_in(line)
    if unknown := [word for word in typed if word not in _MEANS]:
        hint = suggestion(unknown[0], _MEANS) or f" A hex can be {listed((*_TERRAINS, 'damaged'), 'or')}."
        raise InputError(f"`{unknown[0]}` is no terrain, and nothing that is done to it.{hint}")
    words, hexes = {_MEANS[word] for word in typed} - {""}, editor.hexes_in(line)
    if "bridge" in words:  # "the road bridge over the stream"
        words -= {*HEXSIDE_FEATURES, "water"}
    features = [name for name in _FEATURES if name in words]
    feature, rest = "".join(features), words.difference(features)
    if not hexes or features[1:]:
        raise InputError(f"Write it as: {FORMS}")
    if rest in ({"add"}, {"remove"}, set()) and feature in HEXSIDE_FEATURES:
        _set_hexsides(editor, feature, hexes, "remove" not in rest)
    elif rest in ({"cut"}, {"add", "cut"}, {"mend"}, {"remove", "cut"}) and feature not in (
        "ridge",
        "stream",
    ):
        mends = bool(rest & {"mend", "remove"})
        for place in _places(editor.state, feature, hexes, bool(re.search(f"{HEX} ?[-–/] ?{HEX}", line))):
            (_mend if mends else _cut)(editor, place, feature)
    elif rest == {"block"} and feature in ("", "road"):
        for hex in hexes:
            _block(editor, hex)
    elif feature == "bridge":
        raise InputError(
            "Write `cut bridge` or `mend bridge`. A bridge is where a road or railroad crosses water."
        )
    elif feature:
        can = "added or removed" if feature in ("ridge", "stream") else "cut, mended, added or removed"
        raise InputError(f"A {feature} can be {can}.")
    else:
        for hex in dict.fromkeys(hexes):
            _set_hex(editor, hex, rest - {"add"})


def _set_hex(editor: PositionEditor, hex: Hex, words: set[str]) -> None:
    state = editor.state
    terrains = [name for name in _TERRAINS if name in words]
    terrain, rest = cast(Terrain, terrains[0]) if terrains else None, words.difference(terrains[:1])
    printed = state.board.terrain[hex]
    if rest == {"remove", "damaged"} or (rest == {"mend"} and terrain in (printed, state.damage_at(hex))):
        _mend(editor, hex, "")
    elif terrain and rest in ({"remove"}, {"mend"}):
        if (now := state.terrain_at(hex)) != terrain or rest == {"mend"}:
            raise InputError(f"{hex} is {now}, not {terrain}.")
        _change(editor, hex, None, "clear" if printed == terrain else None)
    elif rest == {"damaged"}:
        if (terrain or printed) not in ("town", "forest"):
            raise InputError(
                f"Only a town or a forest can be damaged (13.01), and {hex} is {terrain or printed}."
            )
        _change(editor, hex, "damaged", terrain)
    elif not terrain or rest:
        raise InputError(f"Write it as: {FORMS}")
    elif terrain in ("rubble", "crater") and printed not in ("water", "rubble", "crater"):
        _change(editor, hex, cast(Damage, terrain))  # as play leaves it, so that it can be mended
    else:
        _change(editor, hex, None, terrain)


def _places(state: State, feature: str, hexes: list[Hex], paired: bool) -> list[str]:
    """Return the hexes, or the stream bridges, that a line cuts or mends."""
    pairs = list(zip(hexes[::2], hexes[1::2], strict=False))
    spans = len(hexes) % 2 == 0 and all(frozenset(pair) in state.board.stream_bridges() for pair in pairs)
    if spans and (paired or feature == "bridge"):
        return [*dict.fromkeys(map(hexside_name, pairs))]
    for hex in hexes if feature else ():
        if hex not in _hexes_with(state, feature):
            near = sorted(hexside_name(one) for one in state.board.stream_bridges() if hex in one)
            hint = f" Did you mean bridge {listed(near, 'or')}?" * bool(near and feature == "bridge")
            raise InputError(f"{hex} has no {feature}.{hint}")
    return [*dict.fromkeys(hexes)]


def _hexes_with(state: State, feature: str) -> frozenset[Hex]:
    board = state.board
    if feature == "bridge":
        return frozenset(board.river_bridges())
    return {"road": board.road_hexes, "railroad": board.rail_hexes}[feature]


def _cut(editor: PositionEditor, place: str, feature: str) -> None:
    state = editor.state
    if place in state.board.spots and place not in state.board.road_hexes | state.board.rail_hexes:
        raise InputError(f"{place} has no road or railroad to cut. Did you mean: set {place} rubble?")
    if state.damage_at(place) or (place in state.board.spots and ground.is_cut(state, place)):
        raise InputError(f"The {feature or 'way'} at {place} is cut already.")
    _change(editor, place, "cut")


def _mend(editor: PositionEditor, place: str, feature: str) -> None:
    state = editor.state
    damage, printed = state.damage_at(place), state.board.terrain.get(place)
    if printed in ("rubble", "crater") and (feature or not damage):
        raise InputError(f"The map shows {place} as {printed}. Give it another terrain: set {place} clear")
    if feature and damage not in (None, "cut"):
        now = "a crater" if damage == "crater" else damage
        raise InputError(f"The {feature} is cut because {place} is {now}. To mend both, write: mend {place}")
    if blocked := (key := marker_key(ROAD_DAMAGE, place)) in state.markers:
        editor.emit(MarkerSet(key))
    if not damage and not blocked:
        raise InputError(f"{place} has no damage to mend.")
    _emit(editor, GroundAmended(place))


def _block(editor: PositionEditor, hex: Hex) -> None:
    """Put one more pile of rubble on a road, in a game whose rules know of that."""
    state = editor.state
    if _BLOCKING not in state.scenario.options:
        raise InputError(f"Only the option `{_BLOCKING}` blocks roads. Did you mean: cut road {hex}?")
    if hex not in state.board.road_hexes or ground.is_cut(state, hex):
        raise InputError(f"{hex} has no road that is open.")
    editor.emit(MarkerSet(marker_key(ROAD_DAMAGE, hex), (*words_at(state, ROAD_DAMAGE, hex), "rubble")))
    _emit(editor, GroundAmended(hex))


def _change(
    editor: PositionEditor, place: str, damage: Damage | None, terrain: Terrain | None = None
) -> None:
    """Leave the place with just this damage, on this terrain or else the one that the map gives it."""
    state = editor.state
    terrain = None if terrain == state.board.terrain.get(place) else terrain
    if not terrain and damage == state.damage_at(place):
        raise InputError(f"{place} is {damage or state.terrain_at(place)} already.")
    _emit(editor, GroundAmended(place, damage, terrain))


def _set_hexsides(editor: PositionEditor, feature: HexsideFeature, hexes: list[Hex], present: bool) -> None:
    """Add or remove a road or railroad along these hexes, or a ridge or stream between each two."""
    board, runs = editor.state.board, feature in ("road", "railroad")
    pairs = list(pairwise(hexes) if runs else zip(hexes[::2], hexes[1::2], strict=False))
    if not pairs or (len(hexes) % 2 and not runs):
        how = (
            f"the hexes that it joins, as: {feature} 0501 0502" if runs else f"pairs, as: {feature} 0707-0708"
        )
        cut = f". To cut it, write: cut {feature} {hexes[0]}" * (runs and not present)
        raise InputError(f"Name {how}{cut}")
    if apart := [(a, b) for a, b in pairs if board.distance(a, b) != 1]:
        raise InputError(f"{listed(apart[0])} do not touch.")
    wrong = [pair for pair in pairs if (frozenset(pair) in hexsides_of(board, feature)) != present]
    if not wrong:
        there = f"a {feature} already" if present else f"no {feature}"
        raise InputError(f"Between {listed(pairs[0])} there is {there}.")
    for a, b in dict.fromkeys(tuple(sorted(pair)) for pair in wrong):
        _emit(editor, HexsideAmended(a, b, feature, present))
        state, board = editor.state, editor.state.board
        # Nothing stays cut that is no longer there.
        bare = [hex for hex in (a, b) if hex not in board.road_hexes | board.rail_hexes]
        for place in bare + [hexside_name((a, b))] * (frozenset((a, b)) not in board.stream_bridges()):
            if state.damage_at(place) == "cut":
                _emit(editor, GroundAmended(place))


def _emit(editor: PositionEditor, event: GroundAmended | HexsideAmended) -> None:
    if len(editor.ground) >= MOST_CHANGES:
        raise InputError(f"One correction can change the ground in {MOST_CHANGES} places.")
    editor.ground.append(
        event.place if isinstance(event, GroundAmended) else hexside_name((event.a, event.b))
    )
    editor.emit(event)


def faults(editor: PositionEditor) -> Iterator[str]:
    """Yield a fault for each unit that the changed ground cannot bear.

    A unit may stay in rubble, forest or swamp that it could not enter, as it does in play.
    """
    state, before = editor.state, editor.before
    for unit in state.units.values() if editor.ground else ():
        if not (hex := unit.hex) or unit.riding or _footing(state, hex) in ("land", _footing(before, hex)):
            continue
        footing, kind = _footing(state, hex), state.type_of(unit)
        floats = unit.under or (kind.move and kind.kind != "train" and can_enter(state, unit, hex))
        if footing == "a crater" or not (floats or footing == "a bridge"):
            yield f"{unit.id} cannot be in {hex}, which would be {footing}. Move it, or set it destroyed."


def _footing(state: State, hex: Hex) -> str:
    if ground.fallen_bridge(state, hex):
        return "a fallen bridge"
    if ground.river_bridge(state, hex):
        return "a bridge"
    return {"crater": "a crater", "water": "water"}.get(state.terrain_at(hex), "land")
