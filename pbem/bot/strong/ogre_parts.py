"""Works out what destroying each part of the Ogre is worth to the defense, measured in treads."""

from pbem.bot.strong.ogre_route import Siege
from pbem.game.figures import armament

_GUNNERY = 0.25  # the worth of each point of a gun's attack, for each turn that it has left to fire
_AP = 0.3  # the share of `_GUNNERY` that an AP gun gets
_RANGE = 2.0  # the worth of each hex that the Ogre, without the gun, must come nearer to the CP
_DECISIVE = 20.0  # a bonus shared by the weapons that could hit the CP next turn, if no ram could
_THRESHOLD = 1.5  # the worth of a tread if this turn's fire may slow the Ogre


def part_worths(siege: Siege, strength: int) -> dict[str, float]:
    """Return the worth of one of each kind of weapon, and of one tread.

    `strength` is the attack strength that the defense can fire this turn.
    """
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
