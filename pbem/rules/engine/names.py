"""Looking up the units and hexes that an order names."""

from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.errors import suggestion
from pbem.game.state import State
from pbem.game.trains import REAR, all_halves, halves, train_id
from pbem.game.units import Unit, id_order
from pbem.rules.engine.hiding import as_seen, uncovered_name
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.text import listed


def hex_named(state: State, text: str) -> Hex:
    """Return the hex with this number. Raise Illegal if the map has none."""
    if hex := state.board.find(text):
        return hex
    column = [hex for hex in state.board.spots if hex[:-2] == text[:-2]] or [*state.board.spots]
    what = "that column runs" if column[0][:-2] == text[:-2] else "its hexes run"
    raise Illegal("2.00", f"{text} is not on this map: {what} from {column[0]} to {column[-1]}.")


def unit_named(play: Play, name: str, own: bool | None = None) -> Unit:
    """Return the unit with this id, or the only unit of this type. Raise Illegal if there is none.

    A type is looked for among the sender's units if `own` is True, the enemy's if False, and both if None.
    """
    if (unit := play.state.units.get(name)) and not (unit.hidden or unit.fate or play.renamed):
        return unit
    if unit := by_id(play, play.renamed.get(name, name)):
        return unit
    if unit := _by_other_stem(play, name, own):
        return unit
    if (unit := by_id(play, name.rpartition("-")[2])) and uncovered_name(play.state, unit) == name:
        return unit
    if " " in name:
        return _half_named(play, name, own)
    state = play.start  # so that the dice cannot change what a name means
    mine = state.force(play.side) if own is not False else ()
    units = [as_seen(play, unit) for unit in (*mine, *(() if own else state.enemies(play.side)))]
    units = [unit for unit in units if not unit.id.endswith(REAR) or state.units[train_id(unit)].fate]
    codes = types_named(state, name)
    ids = [u.id for u in units if u.type in codes] or [u.id for u in units if is_title(name, u.title)]
    if len(ids) > 1:
        named = [*sorted(ids, key=id_order)[:20], *["another"] * (len(ids) > 20)]
        raise Ambiguous(None, f"{name} could be {listed(named, 'or')}. Write the id.")
    if ids and (unit := by_id(play, ids[0])):
        return unit
    known = sorted((unit.id for unit in units if by_id(play, unit.id)), key=id_order)
    hint = suggestion(name, known) if name.replace("0", "O", 1) not in known else " Write the letter O."
    if not hint and any(state.type_of(unit).kind == "ogre" for unit in units):
        hint = suggestion(name.lower(), ("main", "secondary", "missile", "treads"))
    if not hint and known:
        hint = f" The units are {', '.join(known[:20])}{' and more' if len(known) > 20 else ''}."
    raise Illegal(None, f"There is no unit {name}.{hint}")


def types_named(state: State, word: str) -> set[str]:
    """Return the types that a word means: one, or a whole class for `ogre`, `armor` or `tank`."""
    tables, singular = state.scenario.tables, word.removesuffix("S")
    if code := tables.type_named(word):
        return {code}
    if singular == "TANK":
        return {code for code, kind in tables.units.items() if kind.name.endswith("Tank")}
    wanted = {"OGRE": "ogre", "ARMOR": "armor", "ARMOUR": "armor"}.get(singular)
    return {code for code, kind in tables.units.items() if kind.kind == wanted}


def is_title(word: str, title: str) -> bool:
    """Return whether a typed name is this title from a scenario, such as "CP Alpha"."""
    return bool(title) and word.replace("-", " ") == title.upper().replace("-", " ")


def id_stems(play: Play, word: str, units: Iterable[Unit]) -> set[str]:
    """Return the starts of ids that a word can stand for: HEAVY for HVY, GEV for JEEP, H for HVY or HWZ."""
    tables, stems = play.scenario.tables, {id_order(unit.id)[0] for unit in units}
    meant = {word}
    for code in types_named(play.state, word):
        meant |= {code, tables.units[code].stem, *["O"] * (tables.units[code].kind == "ogre")}
    initial = len(word) == 1 and word not in stems
    return {stem for stem in stems if stem in meant or (initial and stem.startswith(word))}


def _by_other_stem(play: Play, name: str, own: bool | None) -> Unit | None:
    """Look a unit up by its number and another word for its type: HEAVY1 and H1 are HVY1."""
    word, number, _ = id_order(name)
    if word == name:
        return None
    seen = [as_seen(play, unit) for unit in play.state.units.values()]
    ids = {f"{stem}{number}" for stem in id_stems(play, word, seen)}
    found = [unit for unit in seen if unit.id in ids]
    found = [unit for unit in found if own in (None, unit.side == play.side)] or found
    if len(found) > 1:
        raise Ambiguous(None, f"{name} could be {listed((unit.id for unit in found), 'or')}. Write the id.")
    return by_id(play, found[0].id) if found else None


def _half_named(play: Play, name: str, own: bool | None) -> Unit:
    """Return the half of a train that a name such as `TRAIN1 front` or `TRAIN1 rear` means."""
    whole, _, half = name.partition(" ")
    unit = unit_named(play, whole, own)
    if play.state.type_of(unit).kind != "train":
        raise Illegal("9.01", f"{unit.id} is not a train. Leave out `{half}`.")
    if half != "rear":
        return all_halves(play.state, unit)[0]
    return old_rear(play.state, unit) or all_halves(play.state, unit)[-1]


@hook
def old_rear(state: State, front: Unit) -> Unit | None:
    """Return the train that split off from this one, which `rear` still means (9.031)."""
    return next((unit for unit in state.units.values() if unit.rear_of == front.id), None)


def by_id(play: Play, name: str) -> Unit | None:
    """Return the unit that the sheet's sender knows by this id or alias, or None.

    A face-down enemy is found only by its alias. If a train's front is gone, its id means the rear.
    """
    state = play.state
    unit = state.units.get(name)
    if unit and not (unit.hidden or unit.fate):
        return unit
    if unit and as_seen(play, unit).id == name:
        return next(iter(halves(state, unit)), unit) if unit.fate and name + REAR in state.units else unit
    return next((as_seen(play, unit) for unit in state.units.values() if unit.alias == name), None)


def own_unit(play: Play, name: str) -> Unit:
    """Return the named unit. Raise Illegal unless it belongs to the sheet's sender."""
    unit = unit_named(play, name, True)
    if unit.side != play.side:
        raise Illegal(
            "4.01", f"{unit.id} belongs to {unit.side}. You can give orders only to your own units."
        )
    return unit


def active_unit(play: Play, name: str, verb: str) -> Unit:
    """Return the named unit of the sender's. Raise Illegal if it is out of the game or cannot act."""
    return able_to(play, own_unit(play, name), verb)


@hook
def able_to(play: Play, unit: Unit, verb: str) -> Unit:
    """Return the unit. Raise Illegal if it is gone, disabled or a dummy; `verb` is for the message."""
    play.unsure(unit.id, "health")
    if not (unit.fate or unit.disabled or play.state.type_of(unit).kind == "dummy"):
        return unit
    if unit.fate == "escaped":
        raise Illegal("5.12", f"{unit.id} has left the map, and cannot {verb}.")
    if unit.fate:
        raise Illegal(None, f"{unit.id} has been destroyed, and cannot {verb}.")
    if play.state.type_of(unit).kind == "dummy":
        raise Illegal("13.06", f"{unit.id} is a dummy, and cannot {verb}.")
    if unit.asleep:
        raise Illegal("1.02", f"{unit.id} has not been alerted, and cannot {verb}.")
    if unit.crippled:
        raise Illegal("11.043", f"{unit.id} is disabled for good, and cannot {verb}.")
    raise Illegal("7.11", f"{unit.id} is disabled, and cannot {verb} until it recovers.")


def on_map(unit: Unit) -> Hex:
    """Return the unit's hex. Raise Illegal if the unit is not on the map."""
    if unit.hex is None:
        raise Illegal(None, f"{unit.id} is not on the map yet. Move it on first.")
    return unit.hex
