"""Losses, and the victory points that the enemy scores for them (7.11, 7.13)."""

from pbem.game.events import Destroyed, Disabled, Scored, SquadsLost, StructureLost, TreadsLost, WeaponLost
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play


def score(play: Play, loser: Unit | str, points: int, by: str | None = None) -> None:
    """Award victory points for a loss by this unit or side.

    They go to the side that did the harm, which is `by` or else the sheet's sender. If that side is no enemy
    of the loser, they go to the loser's first enemy.
    """
    scenario = play.scenario
    side, unit = (loser, "") if isinstance(loser, str) else (loser.side, loser.id)
    if points:
        scorers = (by or play.side, *scenario.side_names)
        play.emit(Scored(next(name for name in scorers if not scenario.allied(name, side)), points, unit))


def worth(state: State, unit: Unit) -> int:
    """Return the victory points for destroying what is left of a unit."""
    kind, weapons = state.type_of(unit), state.scenario.tables.weapons
    if kind.kind == "ogre":
        stored = unit.weapons.get("internal", 0) if unit.weapons.get("rack") else 0  # 3.042
        left = unit.weapons | {"internal": stored}
        parts = ((weapons["missile" if name == "internal" else name], count) for name, count in left.items())
        return unit.treads + sum(weapon.points * count for weapon, count in parts)
    return kind.points * (unit.squads or 1) if unit.points is None else unit.points


@hook
def destroy(play: Play, unit_id: str, by: str | None = None) -> None:
    """Destroy a unit and award the points for it, unless it is already out of the game."""
    unit = play.unit(unit_id)
    if not unit.fate:
        play.emit(Destroyed(unit.id, unit.hex))
        score(play, unit, worth(play.state, unit), by)


def destroy_all(play: Play, units: list[Unit]) -> None:
    """Destroy these units. Riders go first, so that none rolls to escape from its destroyed carrier."""
    for unit in sorted(units, key=lambda unit: unit.riding is None):
        destroy(play, unit.id)


@hook
def disable(play: Play, unit_id: str, by: str | None = None) -> None:
    """Apply a D result to a unit other than infantry or an Ogre. A second D usually destroys it (7.11)."""
    state, unit = play.state, play.unit(unit_id)
    kind = state.type_of(unit)
    if kind.kind == "cp" and not kind.move:  # 3.05
        return
    if unit.disabled and kind.kind != "cp":
        destroy(play, unit.id, by)
        return
    play.emit(Disabled(unit.id, recovery_turn(play, unit)))


@hook
def recovery_turn(play: Play, unit: Unit) -> int:
    """Return the turn in which a unit disabled now recovers: after one whole enemy turn (4.02, 7.11)."""
    return next_turn(play, unit.side) + (unit.side != play.side)


def next_turn(play: Play, side: str) -> int:
    """Return the number of this side's next turn."""
    order = play.state.order
    return play.state.turn + (order.index(side) <= order.index(play.side))


def lose_structure(play: Play, unit_id: str, points: int, by: str | None = None) -> None:
    """Take structure points from a building, and destroy it if none are left (11.03)."""
    unit = play.unit(unit_id)
    if lost := min(points, unit.sp):
        play.emit(StructureLost(unit.id, lost))
        if lost == unit.sp:
            destroy(play, unit.id, by)


def lose_squads(play: Play, unit_id: str, squads: int, by: str | None = None) -> None:
    unit = play.unit(unit_id)
    play.emit(SquadsLost(unit.id, squads))
    if squads == unit.squads:
        play.emit(Destroyed(unit.id, unit.hex))
    score(play, unit, play.state.type_of(unit).points * squads, by)


def lose_treads(play: Play, unit_id: str, treads: int, by: str | None = None) -> None:
    unit = play.unit(unit_id)
    if lost := min(treads, unit.treads):
        play.emit(TreadsLost(unit.id, lost))
        score(play, unit, lost if play.state.type_of(unit).kind == "ogre" else 0, by)
        destroy_if_helpless(play, unit.id, by)


def lose_weapon(play: Play, unit_id: str, weapon: str, by: str | None = None) -> None:
    unit, weapons = play.unit(unit_id), play.scenario.tables.weapons
    play.emit(WeaponLost(unit.id, weapon))
    points = weapons[weapon].points
    if weapon == "rack" and unit.weapons.get("internal"):  # 3.042
        play.emit(WeaponLost(unit.id, "internal"))
        points += weapons["missile"].points
    score(play, unit, points, by)
    destroy_if_helpless(play, unit.id, by)


def destroy_if_helpless(play: Play, unit_id: str, by: str | None = None) -> None:
    """Destroy the unit if it is an Ogre with no treads and no weapon able to fire (7.133)."""
    unit = play.unit(unit_id)
    if play.state.type_of(unit).kind == "ogre" and not (
        unit.fate or unit.treads or armament(play.state, unit)
    ):
        destroy(play, unit.id, by)
