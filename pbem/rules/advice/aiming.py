"""Asking the rules of fire what a unit could shoot, and at whom."""

from contextlib import suppress

from pbem.game.events import Shot
from pbem.game.trains import REAR
from pbem.game.units import Unit
from pbem.orders.model import UnitTarget
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.firers import cannot_fire, force_of, unfired
from pbem.rules.combat.targets import find_target
from pbem.rules.engine.names import able_to
from pbem.rules.engine.play import Illegal, Play


def ready_shots(play: Play, unit: Unit) -> list[Shot]:
    """Return a shot for each kind of weapon that the unit may fire from where it is."""
    shots = shots_left(play, unit)
    return shots if shots and unit.hex and not cannot_fire(play.state, unit) else []


def shots_left(play: Play, unit: Unit) -> list[Shot]:
    """Return a shot for each kind of weapon that the unit may still fire in this turn, wherever it is."""
    try:
        able_to(play, unit, "fire")
    except Illegal:
        return []
    if unit.drained == play.state.turn:
        return []
    return [Shot(unit.id, weapon, count) for weapon, count in unfired(play.state, unit).items()]


def as_target(play: Play, unit: Unit) -> Defender | None:
    """Return an enemy as the target of a fire order, or None if it cannot be one.

    An Ogre is aimed at by its treads while it has any, since an attack of any strength can hurt them.
    """
    half = "rear" if unit.id.endswith(REAR) else "front"
    for part in (None, half, "treads", *unit.weapons) if unit.hex else ():
        with suppress(Illegal):
            if isinstance(found := find_target(play, UnitTarget(unit.id, part)), Defender):
                return found
    return None


def could_hurt(play: Play, shots: list[Shot], target: Defender) -> bool:
    """Return whether these shots, fired together, are strong enough to have any effect on the target."""
    force = force_of(play.state, shots, target.unit)
    return bool(shots) and any(map(force.odds_against, target.members))
