"""What becomes of units that can no longer move: capture, and the stranded Ogre (7.133)."""

from pbem.game.events import Captured, Stranded
from pbem.game.figures import armament, movement_points, weapon_of
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.play import Play
from pbem.rules.turn.victory import can_move, sides_in_play, units_in_play


def strand_ogres(play: Play) -> None:
    """Destroy the Ogres of any side that has only stranded Ogres left (7.133)."""
    state = play.state
    if not state.scenario.victory or state.result:
        return
    ogres = state.scenario.types["ogre"]
    if not [unit for unit in state.units.values() if unit.type in ogres and _stranded(state, unit)]:
        return
    helpless = [
        side for side in state.order if all(_stranded(state, unit) for unit in units_in_play(state, side))
    ]
    sides = [side for side in helpless if side in sides_in_play(state) and not state.offboard[side]]
    for force in [[*units_in_play(state, side)] for side in sides]:
        reveal(play, force)
        for unit in force:
            play.emit(Stranded(unit.id))
            damage.destroy(play, unit.id)


def _stranded(state: State, ogre: Unit) -> bool:
    """Return whether the unit is an immobile Ogre that can hit no enemy, and that no enemy can disarm."""
    if state.type_of(ogre).kind != "ogre" or ogre.hex is None or movement_points(state, ogre):
        return False
    strength, arms = 0, {name: weapon_of(state, ogre, name) for name in armament(state, ogre)}
    hardest = max([0, *[gun.defense for gun in arms.values()]])
    for enemy in state.enemies(ogre.side):
        distance = state.board.distance(ogre.hex, enemy.hex) if enemy.hex else 999
        soft = bool(enemy.squads) or not state.type_of(enemy).defense
        for weapon, gun in arms.items():
            if gun.range >= distance and (soft or weapon != "ap"):
                return False
        for weapon, count in armament(state, enemy).items():
            gun = weapon_of(state, enemy, weapon)
            if weapon != "ap" and (gun.range >= distance or movement_points(state, enemy)):
                strength += gun.attack * count
        if 2 * strength >= hardest:
            return False
    return hardest > 0


def capture_immobile(play: Play) -> None:
    """Capture the remaining units of any team that can no longer move, provided that an enemy still can."""
    state, scenario = play.state, play.scenario
    if state.result or not (scenario.rules == "gev" if scenario.capture is None else scenario.capture):
        return
    mobile = {side.name for side in scenario.sides if state.offboard[side.name] or side.reinforcements}
    for unit in state.units.values():
        if unit.side not in mobile and not unit.fate and can_move(state, unit):
            mobile.add(unit.side)
    if len(mobile) == len(scenario.sides):
        return
    for side in sides_in_play(state):
        team = scenario.team_of(side)
        captors = [name for name in scenario.side_names if name in mobile and name not in team]
        # A team that never had a mobile unit has abandoned nothing, so it is not captured.
        ever = any(unit.side in team and _has_motor(state, unit) for unit in state.units.values())
        if captors and ever and not mobile & set(team) and any(units_in_play(state, side)):
            reveal(play, list(state.force(side)))
            for unit in list(units_in_play(state, side)):
                value = _ransom(state, unit)
                play.emit(Captured(unit.id))
                damage.score(play, unit, value, by=play.side if play.side in captors else captors[0])


def _has_motor(state: State, unit: Unit) -> bool:
    return bool(state.type_of(unit).move) or state.type_of(unit).kind == "train"


def _ransom(state: State, unit: Unit) -> int:
    """Return the victory points for capturing a unit: double its worth.

    For an Ogre they are its listed value, less the points already scored for damaging it.
    """
    kind = state.type_of(unit)
    return (
        kind.points - state.conceded.get(unit.id, 0) if kind.kind == "ogre" else 2 * damage.worth(state, unit)
    )
