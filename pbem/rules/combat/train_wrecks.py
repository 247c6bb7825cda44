"""Ramming the train, and what is left when it is destroyed (9.03, 9.05, 9.07)."""

from collections.abc import Callable

from pbem.game.events import Halted, Rammed, Stuck
from pbem.game.trains import REAR, halves, moving
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import strike, strike_weapons
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import cut
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Play


def crash(play: Play, unit: Unit, half: Unit) -> None:
    """Resolve a collision: a unit rams the train, or the train runs into the unit (9.05, 9.06)."""
    kind = play.state.type_of(unit)
    play.emit(Rammed(unit.id, half.id, on_map(half)))
    if kind.kind == "ogre":
        damage.destroy(play, half.id, by=unit.side)
        if not play.unit(unit.id).fate:
            damage.lose_treads(play, unit.id, -(-unit.treads // 2), by=half.side)
            strike_weapons(play, play.unit(unit.id), "2-1", "crash", by=half.side)
        if not play.unit(unit.id).fate:
            play.emit(Halted(unit.id, "9.05"))
        return
    damage.destroy(play, unit.id, by=half.side)
    odds = "1-1" if kind.mobility in ("gev", "ogre") else "1-2"  # the Superheavy moves as an Ogre
    strike(play, Defender(half, 0), odds, "crash", by=unit.side)


@damage.destroy.modify(None)
def _wreck(rule: Callable[..., None], play: Play, unit_id: str, by: str | None = None) -> None:
    """When half a train is destroyed, throw off its cargo and cut the track.

    If it is the front of a moving train, the rear is destroyed too.
    """
    state, half = play.state, play.unit(unit_id)
    if half.fate or state.type_of(half).kind != "train":
        rule(play, unit_id, by)
        return
    cargo = state.riders(half)
    rule(play, unit_id, by)
    for unit in cargo:
        _thrown_clear(play, play.unit(unit.id), by)
    if moving(half) and not half.id.endswith(REAR):
        for rear in halves(state, half):
            damage.destroy(play, rear.id, by)
    if half.hex:
        cut(play, half.hex)


def _thrown_clear(play: Play, unit: Unit, by: str | None) -> None:
    """Decide what happens to a unit that was aboard a destroyed train (9.07)."""
    if unit.hex is None or play.state.type_of(unit).kind == "transport":
        damage.destroy(play, unit.id, by)
    elif unit.squads:
        for _ in range(unit.squads):
            strike(play, Defender(unit, 0, squads=(unit.id,)), "1-1", "crash", by=by)
    else:
        strike(play, Defender(unit, 0), "1-1", "crash", by=by)
        if not play.unit(unit.id).fate:
            play.emit(Stuck(unit.id))
