"""Concealment of infantry and command posts that stay still in forest, swamp or town (2.08)."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game.events import MarkerSet, Moved
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.infantry import group_of
from pbem.rules.combat.sight import obstacle
from pbem.rules.engine.play import Play
from pbem.rules.movement.steps import enter
from pbem.rules.turn.sequence import end_phase
from pbem.rules.variants.getgen.geometry import BLOCKING

_OPTIONS = {"infantry": "getgen-concealment", "cp": "getgen-concealed-cp"}


def _stirred_key(side: str) -> str:
    """Return the marker key for the side's infantry and CPs that moved in its last movement phase."""
    return f"getgen stirred {side}"


def _stirred(state: State, side: str) -> tuple[str, ...]:
    ids = state.markers.get(_stirred_key(side))
    return ids if isinstance(ids, tuple) else ()


def _can_hide(state: State, unit: Unit) -> bool:
    return _OPTIONS.get(state.type_of(unit).kind) in state.scenario.options


@end_phase.modify("getgen-concealment")
def _note_who_moved(rule: Callable[[Play], None], play: Play) -> None:
    state, key = play.state, _stirred_key(play.side)
    if state.phase == "movement":
        stirred = tuple(
            sorted(
                unit.id
                for unit in state.force(play.side)
                if unit.hex and not unit.hidden and _can_hide(state, unit)
                if unit.activity.spent or unit.activity.handled or unit.riding
            )
        )
        if stirred != state.markers.get(key, ()):
            play.emit(MarkerSet(key, stirred or None))
    rule(play)


@enter.modify("getgen-concealment")
def _note_free_step(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    """End the concealment of a unit that takes a free step, which comes after the movement phase."""
    unit = play.unit(advance.unit)
    if not advance.cost and _can_hide(play.state, unit):
        play.emit(
            MarkerSet(_stirred_key(unit.side), tuple(sorted({*_stirred(play.state, unit.side), unit.id})))
        )
    rule(play, advance)


def is_concealed(state: State, unit: Unit) -> bool:
    """Whether the unit is concealed. Squads that defend together are concealed only if none of them moved."""
    if not (unit.hex and _can_hide(state, unit)) or unit.riding or state.terrain_at(unit.hex) not in BLOCKING:
        return False
    group = group_of(state, unit) if unit.squads else (unit.id,)
    return set(group).isdisjoint(_stirred(state, unit.side))


@obstacle.modify("getgen-concealment")
def _obstacle(
    rule: Callable[..., str], state: State, viewer: Unit, hex: Hex, target: Unit | None = None
) -> str:
    found = rule(state, viewer, hex, target)
    if found or not (target and viewer.hex) or state.type_of(viewer).kind == "ogre":
        return found
    if state.board.distance(viewer.hex, hex) > 1 and is_concealed(state, target):
        return f"it is concealed in the {state.terrain_at(hex)} in {hex}"
    return ""
