"""The weapons that could fire in this turn, and that a sheet leaves silent."""

from collections import Counter
from itertools import takewhile

from msgspec import Struct

from pbem.game.apply import apply
from pbem.game.events import Attacked, Fired, GroundAttacked, Paused, PhaseBegan, Played, Shelled
from pbem.game.state import State
from pbem.rules.advice.aiming import as_target, could_hurt, ready_shots
from pbem.rules.combat.firers import describe
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Check


class IdleWeapon(Struct, frozen=True):
    """Some of a unit's weapons of one kind, which no line fires though they have a target."""

    unit: str
    weapon: str
    count: int
    targets: tuple[str, ...]


def idle_weapons(view: State, side: str, check: Check) -> list[IdleWeapon]:
    """Return what could fire after the moves of an accepted sheet, and does not.

    A sheet that leaves the fire phase still to come, or finds it over, has nothing idle.
    """
    after, kinds = check.state, set(map(type, check.events))
    if not after or Played not in kinds or view.phase in ("setup", "second movement"):
        return []
    if Paused in kinds and after.phase != "second movement":
        return []
    play = Play(_before_firing(view, check), side, None)
    state, ordered = play.state, _ordered(play.state, check)
    shots = [shot for unit in list(state.force(side)) for shot in ready_shots(play, unit)]
    spare = {shot: list[str]() for shot in shots if shot.count > ordered[shot.unit, shot.weapon]}
    for enemy in list(state.enemies(side)) if spare else ():
        if not after.units.get(enemy.id, enemy).fate and (target := as_target(play, enemy)):
            able = [shot for shot in shots if not cannot_hit(play, shot, target)]
            for shot in spare.keys() & able if could_hurt(play, able, target) else ():
                spare[shot].append(enemy.id)
    return [
        IdleWeapon(shot.unit, shot.weapon, shot.count - ordered[shot.unit, shot.weapon], tuple(targets))
        for shot, targets in spare.items()
        if targets
    ]


def _before_firing(view: State, check: Check) -> State:
    """Return the position after the sheet's first moves, which is where a GEV fires from."""
    state = view.copy()
    for event in takewhile(lambda event: not isinstance(event, PhaseBegan), check.events):
        if view.phase == "movement":
            apply(state, event)
    return state


def _ordered(state: State, check: Check) -> Counter[tuple[str, str]]:
    """Count the weapons that some line may fire, by unit and kind.

    A check makes a line's attack again on each fallback target, and that uses no more weapons.
    """
    fallbacks = Counter(forecast.attackers for forecast in check.forecasts if forecast.fallback)
    total, most = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for event in check.events:
        if isinstance(event, Attacked | Fired | GroundAttacked | Shelled) and event.kind == "fire":
            fired = Counter({(shot.unit, shot.weapon): shot.count for shot in event.shots})
            most |= fired
            if fallbacks[attackers := describe(state, event.shots)]:
                fallbacks[attackers] -= 1
            else:
                total += fired
    return total | most
