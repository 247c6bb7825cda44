"""Attacks on buildings (section 11)."""

from collections.abc import Callable

from pbem.game.events import AttackKind, Crippled, Halted, Rammed, Shelled, Shot, Worn
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import spend_missiles
from pbem.rules.combat.firers import strength_of
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.text import capital, with_article

RAM_TREADS = 5  # 11.043


def harm_to(state: State, shots: tuple[Shot, ...], building: Unit, kind: AttackKind = "fire") -> int:
    """Return the structure points (SP) that these shots take from a building (11.041, 11.042).

    That is twice their strength, or four times in an overrun, and half as much in a town or forest.
    """
    harm = sum(strength_of(state, shot) for shot in shots) * (4 if kind == "overrun" else 2)
    halved = [state.terrain_at(on_map(building)) in ("town", "forest"), state.units[shots[0].unit].disabled]
    return min(harm >> sum(halved), building.sp)  # a disabled unit fires only in an overrun, at half (8.02)


def shell(play: Play, shots: tuple[Shot, ...], building: Unit, kind: AttackKind = "fire") -> None:
    """Fire at a building. The damage is automatic, with no roll (11.041)."""
    harm = harm_to(play.state, shots, play.unit(building.id), kind)
    play.emit(Shelled(shots, building.id, on_map(building), kind))
    damage.lose_structure(play, building.id, harm, by=play.unit(shots[0].unit).side)
    spend_missiles(play, shots, building.side)


def ram_building(play: Play, unit: Unit, building: Unit, advance: Callable[[], None]) -> None:
    """Ram a building (11.043). `advance` moves the unit into the building's hex.

    A hovercraft is destroyed in that hex. Any other unit stops short of it, as when ramming a larger Ogre.
    """
    kind = play.state.type_of(unit)
    if not kind.building_dice:
        raise Illegal(
            "11.043",
            f"{capital(with_article(kind.name))} is too slow or too light to ram a building. "
            "Fire at it instead.",
        )
    if kind.mobility == "gev":
        advance()
        if play.unit(unit.id).fate:
            return
    elif unit.hex is None:
        raise Illegal("11.043", f"{unit.id} needs a hex to stop in when it rams. Enter the map next to it.")
    roll = play.roll(kind.building_dice)
    play.emit(Rammed(unit.id, building.id, on_map(building), roll))
    play.doubt(building.id, "health")
    damage.lose_structure(play, building.id, roll.total if roll else 0, by=unit.side)
    if kind.mobility == "gev":
        damage.destroy(play, unit.id, by=building.side)
        return
    if kind.treads:
        damage.lose_treads(play, unit.id, RAM_TREADS, by=building.side)
    else:
        play.emit(Worn(unit.id, RAM_TREADS))
        if play.unit(unit.id).worn >= kind.ramming_treads:
            play.emit(Crippled(unit.id))
    if not play.unit(unit.id).fate:
        play.emit(Halted(unit.id, "11.043"))
