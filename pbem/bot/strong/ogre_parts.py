"""Works out what each part of an Ogre is worth: in a fight, or on a run for a prize or an edge."""

from collections.abc import Iterator

from pbem.bot.strong.aims import SHOT, Aims
from pbem.bot.strong.going import speed
from pbem.game.figures import armament, weapon_of
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.attack import MISSILES

RUNNING_TREAD = 1.8
"""What a tread is worth when the game hangs on whether the Ogre arrives."""

_FIGHTING_TREAD = 0.8
_FIGHT_TURNS = 4  # the turns for which a gun is expected to fire in a fight
_AP, _IDLE_AP = 0.32, 0.02  # the share of those turns that an AP gun has, with and without infantry to shoot
_STALLED = 0.1  # the share of its worth that an immobile Ogre keeps while another enemy still runs
_RANGE = 3.6  # the worth of each hex that the Ogre, without the gun, must come nearer to its prize
_DECISIVE = 36.0  # a bonus shared by the weapons that could hit the prize next turn, if no ram could
_SHELLING = {"ap": 0, **dict.fromkeys(MISSILES, 0.8)}  # for each point of attack, if the prize is a building
_GUN_SHELLING = 0.25


def part_worths(aims: Aims, ogre: Unit) -> dict[str, float]:
    """Return the worth of one tread, and of one of each kind of weapon that the Ogre has."""
    view, courses = aims.view, aims.rivals.get(ogre.side, aims.own)
    objective = courses.objective(ogre)
    turns = max(len(courses.course(ogre)) - 1, 0.2) if objective else _FIGHT_TURNS
    ap = _AP if any(foe.squads for foe in view.enemies(ogre.side)) else _IDLE_AP
    worths = {"treads": aims.by_points + (RUNNING_TREAD if objective else _FIGHTING_TREAD)}
    for name in armament(view, ogre):
        gun = weapon_of(view, ogre, name)
        shots = {"missile": min(turns, 1), "ap": turns * ap}.get(name, turns)
        worths[name] = aims.by_points * gun.points + SHOT * gun.attack * shots
    if aims.by_points:
        return worths
    if objective and objective.prize:
        worths |= {name: worths[name] + more for name, more in _against(view, ogre, objective.prize)}
    stalled = ogre.side in aims.rivals and aims.runners and not ogre.treads
    return {name: _STALLED * worth for name, worth in worths.items()} if stalled else worths


def _against(view: State, ogre: Unit, prize: Unit) -> Iterator[tuple[str, float]]:
    """Yield what one of each kind of weapon adds to the Ogre's chance at its prize."""
    if not (ogre.hex and prize.hex):
        return
    guns = [(name, weapon_of(view, ogre, name), count) for name, count in armament(view, ogre).items()]
    gap = view.board.distance(ogre.hex, prize.hex) - speed(view, ogre)
    deadly = sum(count for _, gun, count in guns if gun.range >= gap)
    for name, gun, _ in guns:
        if prize.sp:
            yield name, gun.attack * _SHELLING.get(name, _GUN_SHELLING)
            continue
        shorter = max((other.range for _, other, _ in guns if other.range < gun.range), default=0)
        peers = sum(count for _, other, count in guns if other.range >= gun.range)
        decisive = _DECISIVE / deadly**2 if 0 < gap <= gun.range else 0
        yield name, _RANGE * (gun.range - shorter) / peers**2 + decisive
