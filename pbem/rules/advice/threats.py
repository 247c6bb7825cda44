"""Which enemies could hit each of a side's units in their next turn, after moving."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.events import Paused, Played, Shot, TurnBegan
from pbem.game.figures import weapon_of
from pbem.game.state import State
from pbem.game.units import RESTED, Unit, id_order
from pbem.rules.advice.aiming import as_target, could_hurt, ready_shots
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.ruling import Check
from pbem.rules.movement.routes import affordable, allowance, routes
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.movement.train import ahead
from pbem.rules.turn.sequence import recover


def threats(side: str, check: Check) -> dict[str, list[str]] | None:
    """Return, for each of the side's units that the sheet leaves in danger, the enemies that could hit it.

    An enemy counts unless the sheet is sure to put it out of action. Face-down counters and cruise missiles
    are left out. Returns None if the side is to play again before any enemy does.
    """
    after, kinds = check.state, set(map(type, check.events))
    if not after or Played not in kinds or Paused in kinds or (not after.turn and after.order[0] == side):
        return None
    found: dict[str, set[str]] = {unit.id: set() for unit in after.force(side)}
    for enemy in after.order:
        if not after.scenario.allied(side, enemy):
            for unit_id, attacker in _attacks(_next_turn(after, side, enemy), side):
                found[unit_id].add(attacker)
    return {unit_id: sorted(enemies, key=id_order) for unit_id, enemies in found.items() if enemies}


def _next_turn(after: State, side: str, enemy: str) -> Play:
    """Return the enemy's next turn at its start, with every roll to recover gone the enemy's way."""
    state = after.copy()
    for unit in after.force(side):  # what can hurt a unit does not depend on its being face down
        state.put(replace(unit, hidden=False))
    for unit in after.force(enemy):
        state.put(replace(unit, bogged=False, activity=RESTED))
    play = Play(state, enemy, None)
    play.emit(TurnBegan(enemy, max(1, state.turn + (state.order.index(enemy) < state.order.index(side)))))
    recover(play, enemy)
    return play


def _attacks(play: Play, side: str) -> Iterator[tuple[str, str]]:
    """Yield each of the side's units with each unit of the side in play that could hit it."""
    state = play.state
    targets = {unit.id: target for unit in list(state.force(side)) if (target := as_target(play, unit))}
    shots: dict[str, list[Shot]] = {unit_id: [] for unit_id in targets}
    for unit in list(state.force(play.side)):
        hexes = _hexes_open_to(play, state.units[unit.riding] if unit.riding else unit)
        stands = [(hex, ready_shots(play, replace(unit, hex=hex, under=False))) for hex in sorted(hexes)]
        for unit_id, target in targets.items():
            shots[unit_id] += _shots_at(play, unit, stands, target)
            if target.unit.hex in hexes and state.type_of(unit).kind == "ogre" and len(hexes) > 1:
                yield unit_id, unit.id  # it needs no weapon to ram
    for unit_id, target in targets.items():
        if could_hurt(play, shots[unit_id], target):
            yield from ((unit_id, shot.unit) for shot in shots[unit_id])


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
    found = routes(state, unit, points + 1, open=lambda hex: kind == "ogre")
    return hexes | {route.path[-1] for route in found if route.path and affordable(points, unit, route)}


def _down_the_line(state: State, train: Unit, steps: int) -> Iterator[Hex]:
    for hex in ahead(state, train) if steps and train.hex else ():
        yield hex
        yield from _down_the_line(state, replace(train, hex=hex, behind=train.hex), steps - 1)


def _shots_at(play: Play, unit: Unit, stands: list[tuple[Hex, list[Shot]]], target: Defender) -> list[Shot]:
    """Return the unit's shots that could hit the target from any of the hexes in which it could stand."""
    state, able = play.state, dict[str, Shot]()
    for hex, shots in stands:
        distance = state.board.distance(hex, on_map(target.unit))
        for shot in shots:
            # The rules are asked only within range, as they word each refusal at some cost.
            if shot.weapon not in able and distance <= weapon_of(state, unit, shot.weapon).range:
                state.put(replace(unit, hex=hex, under=False))
                if not cannot_hit(play, shot, target):
                    able[shot.weapon] = shot
                state.put(unit)
    return list(able.values())
