"""Camouflage, dummies and unidentified buildings (11.06, 13.05, 13.06)."""

from collections.abc import Iterable

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Destroyed, Placed, Revealed
from pbem.game.scenario.tables import BUILDING, UNKNOWN
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.rules.engine.dice import SHUFFLE
from pbem.rules.engine.play import Play

IDENTIFYING_RANGE = 3  # 11.06


def face_down(state: State, unit: Unit) -> Unit:
    """Return the face-down counter that the enemy sees in place of this unit."""
    type = BUILDING if state.type_of(unit).kind == "building" else UNKNOWN
    return Unit(unit.alias or unit.id, unit.side, type, unit.hex)


def uncovered_name(state: State, unit: Unit) -> str:
    """Return the name, such as HVY-X2, of a unit of known type whose id is only an alias; or else "".

    It keeps the alias, which is on the map's counter, and which no other unit's name can ever clash with.
    """
    kind = state.type_of(unit)
    if unit.id != unit.alias or unit.type in (UNKNOWN, BUILDING) or kind.kind == "dummy":
        return ""
    return f"{kind.stem or unit.type}-{unit.id}"


def as_seen(play: Play, unit: Unit) -> Unit:
    """Return the unit as the sheet's sender knows it: face down, if it is a hidden enemy.

    Orders are always read against what their sender knows, both in a check and in play.
    """
    concealed = unit.hidden and not play.scenario.allied(play.side, unit.side)
    return face_down(play.state, unit) if concealed else unit


def seen_at(play: Play, hex: Hex) -> list[Unit]:
    """Return the enemies in a hex as the sheet's sender knows them, in order of id."""
    enemies = [as_seen(play, unit) for unit in play.state.enemies_at(hex, play.side)]
    return sorted(enemies, key=lambda unit: id_order(unit.id))


def is_unknown(play: Play, unit: Unit) -> bool:
    """Return whether the unit is a face-down counter of unknown type."""
    return play.state.type_of(unit).kind == "unknown"


def place_hidden(play: Play, units: list[Unit], rename: bool) -> None:
    """Place these units face down, each with an alias such as X1 by which the enemy knows it.

    Aliases are given in order of hex, and within a hex by a secret shuffle. With `rename` the alias also
    becomes the id, since an id like HVY3 would give away that there are a HVY1 and a HVY2.
    """
    state = play.state
    draws = {unit.id: [play.dice.secret(SHUFFLE) for _ in range(3)] if play.dice else [] for unit in units}
    taken = {unit.alias or unit.id for unit in (*state.units.values(), *(() if rename else units))}
    free = (alias for number in range(1, 10**6) if (alias := f"X{number}") not in taken)
    for unit in sorted(units, key=lambda u: (u.hex or "", face_down(state, u).type, draws[u.id])):
        alias = next(free)
        hidden = replace(unit, id=alias if rename else unit.id, alias=alias, hidden=True)
        play.emit_secret(unit.side, Placed(hidden), Placed(face_down(state, hidden)))


def reveal(play: Play, units: Iterable[Unit]) -> None:
    """Turn these counters face up, with whatever they ride or carry. A dummy is removed."""
    if not play.scenario.has_secrets:
        return
    state = play.state
    hidden: dict[str, Unit] = {}
    for unit in units:
        carrier = state.units.get(unit.riding or unit.id, unit)
        for one in (carrier, *state.riders(carrier)):
            if one.hidden:
                hidden[one.id] = one
    if not hidden:
        return
    for unit in sorted(
        hidden.values(), key=lambda unit: (unit.riding is not None, id_order(unit.alias or ""))
    ):
        play.emit(Revealed(unit.alias or unit.id, replace(unit, hidden=False)))
        if state.type_of(unit).kind == "dummy":
            play.emit(Destroyed(unit.id, unit.hex))


def reveal_enemies(play: Play, hex: Hex, side: str) -> None:
    """Turn face up the enemies of `side` in a hex that it enters or fires on."""
    if play.scenario.has_secrets and (enemies := play.state.enemies_at(hex, side)):
        reveal(play, enemies)


def identify_buildings(play: Play, unit_id: str) -> None:
    """Turn face up the enemy buildings within three hexes of this unit (11.06)."""
    state = play.state
    if not (state.scenario.has_secrets and (unit := state.units[unit_id]).hex):
        return
    # In a small army it is quicker to look at every unit than to find those that are near.
    around = state.units.values() if len(state.units) < 200 else state.near(unit.hex, IDENTIFYING_RANGE)
    if [other for other in around if other.sp and other.hidden]:
        for enemy in [enemy for enemy in state.enemies(unit.side) if enemy.hidden and enemy.sp]:
            if enemy.hex and state.board.distance(unit.hex, enemy.hex) <= IDENTIFYING_RANGE:
                reveal(play, [enemy])
