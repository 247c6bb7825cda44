"""What each part of the Ogre is worth to the defense, in treads."""

from pbem.bot.strong.ogre_route import Siege
from pbem.game.figures import armament

_GUNNERY = 0.25  # for each point of a gun's attack, and each turn that it has left to fire
_AP = 0.3  # as a share of that
_RANGE = 2.0  # for each hex that the Ogre would have to come nearer to the CP
_DECISIVE = 20.0  # shared by the weapons that could hit the CP next turn, where no ram could
_THRESHOLD = 1.5  # times its worth, for a tread that may slow the Ogre this turn


def part_worths(siege: Siege, strength: int) -> dict[str, float]:
    """For one of each weapon, and for one tread. `strength` is what the defense can fire this turn."""
    ogre, hex = siege.ogre, siege.ogre.hex or ""
    arms, speed = armament(siege.view, ogre), siege.speed(ogre.treads)
    turns = len(siege.course(hex, ogre.treads)) - 1
    gap = siege.to_go[hex] - speed
    deadly = sum(count for name, count in arms.items() if siege.weapons[name].range >= gap)
    worths = {}
    for name in arms:
        gun = siege.weapons[name]
        shots = min(turns, 1) if name == "missile" else turns * (_AP if name == "ap" else 1)
        shorter = max((other.range for other in siege.weapons.values() if other.range < gun.range), default=0)
        peers = sum(count for other, count in arms.items() if siege.weapons[other].range >= gun.range)
        worths[name] = _GUNNERY * gun.attack * shots + _RANGE * (gun.range - shorter) / peers**2
        if 0 < gap <= gun.range:
            worths[name] += _DECISIVE / deadly**2
    left = ogre.treads - strength // 3
    slowed = left <= 0 or siege.speed(left) < speed
    return worths | {"treads": _THRESHOLD if slowed else 1}
