"""Where a side's enemies could go in their next turn, and what they could then hit."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Paused, Played, Shot, TurnBegan
from pbem.game.figures import weapon_of
from pbem.game.state import State
from pbem.game.units import RESTED, Unit, id_order
from pbem.rules.advice.aiming import as_target, could_hurt, shots_left
from pbem.rules.advice.reaching import payable_routes
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.firers import cannot_fire, force_of
from pbem.rules.combat.lasers import line_fault
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.ruling import Check
from pbem.rules.movement.routes import allowance
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.movement.train import ahead
from pbem.rules.turn.sequence import recover


class Danger(NamedTuple):
    """What some enemies could do in their next turn, by their first move and their fire."""

    reach: set[Hex]  # where they could end that move
    fire: set[Hex]  # what they could then hit, some of which is also in `reach`
    strength: dict[str, float]  # all that they could fire at each of the side's units, if it is any
    rammed: set[str]  # the side's units that an Ogre could run into


class _Menace(NamedTuple):
    """What one enemy unit could do."""

    unit: Unit
    hexes: set[Hex]  # in which it could end its first move
    stands: set[Hex]  # those of them from which it could fire
    ranges: list[tuple[Shot, int, set[Hex]]]  # each shot, its range, and the hexes that near to a stand


def threats(side: str, check: Check) -> dict[str, list[str]] | None:
    """Return, for each of the side's units that the sheet leaves in danger, the enemies that could hit it.

    An enemy counts unless the sheet is sure to put it out of action. Face-down counters and cruise missiles
    are left out. Returns None if the side is to play again before any enemy does.
    """
    after, kinds = check.state, set(map(type, check.events))
    if not after or Played not in kinds or Paused in kinds or (not after.turn and after.order[0] == side):
        return None
    found: dict[str, set[str]] = {unit.id: set() for unit in after.force(side)}
    for play in _next_turns(after, side):
        for target, shots, rammers in _attacks(play, side, _menaces(play)):
            found[target.unit.id].update(rammers)
            if could_hurt(play, shots, target):
                found[target.unit.id].update(shot.unit for shot in shots)
    return {unit_id: sorted(enemies, key=id_order) for unit_id, enemies in found.items() if enemies}


def danger_to(side: str, view: State, only: str | None = None) -> Danger:
    """Return what all the side's enemies could do next, or `only` the unit with this id.

    Face-down counters and cruise missiles are left out.
    """
    found = Danger(set(), set(), {}, set())
    for play in _next_turns(view, side):
        state, menaces = play.state, _menaces(play, only)
        for menace in menaces:
            found.reach.update(menace.hexes if menace.hexes != {menace.unit.hex} else ())
            for _, _, hexes in menace.ranges:
                found.fire.update(_in_sight(state, menace, hexes - found.fire))
        for target, shots, rammers in _attacks(play, side, menaces):
            unit = target.unit
            if strength := max(map(force_of(state, shots, unit).against, target.members)):
                found.strength[unit.id] = found.strength.get(unit.id, 0) + strength
            if rammers:
                found.rammed.add(unit.id)
    return found


def _in_sight(state: State, menace: _Menace, hexes: set[Hex]) -> set[Hex]:
    """Return those of the hexes that the unit has a line of fire to. Only a laser needs one."""
    if not state.type_of(menace.unit).laser:
        return hexes
    places = [replace(menace.unit, hex=stand) for stand in menace.stands]
    return {hex for hex in hexes if not all(line_fault(state, laser, hex) for laser in places)}


def _next_turns(after: State, side: str) -> Iterator[Play]:
    return (_next_turn(after, side, enemy) for enemy in after.order if not after.scenario.allied(side, enemy))


def _next_turn(after: State, side: str, enemy: str) -> Play:
    """Return the enemy's next turn at its start, with every roll to recover gone the enemy's way."""
    state = after.copy()
    for unit in after.force(side):  # what can hurt a unit does not depend on its being face down
        state.put(replace(unit, hidden=False))
    for unit in after.force(enemy):
        state.put(replace(unit, bogged=False, activity=RESTED))
    play = Play(state, enemy, None)
    has_moved = state.order.index(enemy) < state.order.index(state.to_move or side)
    play.emit(TurnBegan(enemy, max(1, state.turn + has_moved)))
    recover(play, enemy)
    return play


def _menaces(play: Play, only: str | None = None) -> list[_Menace]:
    """Return what each unit of the side in play could do."""
    state, menaces = play.state, []
    for unit in [unit for unit in state.force(play.side) if only in (None, unit.id)]:
        hexes = _hexes_open_to(play, state.units[unit.riding] if unit.riding else unit)
        shots = shots_left(play, unit)
        stands = {
            hex for hex in hexes if shots and not cannot_fire(state, replace(unit, hex=hex, under=False))
        }
        ranges = [(shot, weapon_of(state, unit, shot.weapon).range) for shot in shots]
        covered = [(shot, range, state.board.within(stands, range)) for shot, range in ranges]
        menaces.append(_Menace(unit, hexes, stands, covered))
    return menaces


def _attacks(
    play: Play, side: str, menaces: list[_Menace]
) -> Iterator[tuple[Defender, list[Shot], list[str]]]:
    """Yield each of the side's units, with the shots that could hit it and the Ogres that could ram it."""
    state = play.state
    ogres = [one for one in menaces if state.type_of(one.unit).kind == "ogre" and len(one.hexes) > 1]
    for unit in list(state.force(side)):
        if target := as_target(play, unit):
            shots = [shot for menace in menaces for shot in _shots_at(play, menace, target)]
            yield target, shots, [ogre.unit.id for ogre in ogres if unit.hex in ogre.hexes]


def _hexes_open_to(play: Play, unit: Unit) -> set[Hex]:
    """Return the hexes in which the unit could end its first move. Only an Ogre forces its way."""
    state, hexes = play.state, {unit.hex} if unit.hex else set[Hex]()
    try:
        mobile_unit(play, unit.id)
    except Illegal:
        return hexes
    kind, points = state.type_of(unit).kind, allowance(state, unit, False)
    if kind == "train":
        return hexes | set(_down_the_line(state, unit, unit.speed + 1))
    found = payable_routes(state, unit, points, open=lambda _: kind == "ogre")
    return hexes | {route.path[-1] for route in found}


def _down_the_line(state: State, train: Unit, steps: int) -> Iterator[Hex]:
    for hex in ahead(state, train) if steps and train.hex else ():
        yield hex
        yield from _down_the_line(state, replace(train, hex=hex, behind=train.hex), steps - 1)


def _shots_at(play: Play, menace: _Menace, target: Defender) -> list[Shot]:
    """Return the unit's shots that could hit the target from any of the hexes in which it could stand."""
    state, unit, hex = play.state, menace.unit, on_map(target.unit)

    def hits_from(stand: Hex, shot: Shot) -> bool:
        state.put(replace(unit, hex=stand, under=False))
        fault = cannot_hit(play, shot, target)
        state.put(unit)
        return not fault

    # The rules are asked only within range, as they word each refusal at some cost.
    return [
        shot
        for shot, range, covered in menace.ranges
        if hex in covered
        and any(
            hits_from(stand, shot) for stand in menace.stands if state.board.distance(stand, hex) <= range
        )
    ]
