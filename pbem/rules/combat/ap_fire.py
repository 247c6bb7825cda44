"""The limit on antipersonnel (AP) guns: one attack a turn on each target (7.051, 7.121).

Each group of infantry is a target. Squads regroup before every attack, so the state records not the groups
but how many of each counter's squads have been attacked.
"""

from collections import Counter
from collections.abc import Mapping

from pbem.game.events import Strafed
from pbem.game.state import State
from pbem.rules.combat.attack import AttackStrength, attack
from pbem.rules.combat.defense import Defender
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play


def is_strafed(state: State, target: Defender, attacked: Mapping[str, int]) -> bool:
    """Return whether an Ogre's AP guns have already attacked any part of the target this turn.

    `attacked` is that Ogre's `Activity.ap_targets`.
    """
    squads = _squads(target)
    touched = (id for id in target.counters if attacked.get(id))
    return any(id not in squads or squads[id] > state.units[id].squads - attacked[id] for id in touched)


@hook
def strafe(play: Play, force: AttackStrength, target: Defender) -> None:
    """Make an attack that includes AP guns, and record which squads those guns have attacked.

    The guns may still attack the same counters' squads in other groups.
    """
    firers = [play.unit(shot.unit) for shot in force.shots if shot.weapon == "ap"]
    spared = {id: play.unit(id).squads - squads for id, squads in _squads(target).items()}
    attack(play, force, target)
    for firer in firers:
        for id, others in spared.items():
            left = play.unit(id).squads
            attacked = min(left, left - others + firer.activity.ap_targets.get(id, 0))
            if attacked != min(left, play.unit(firer.id).activity.ap_targets.get(id, 0)):
                play.emit(Strafed(firer.id, id, attacked))


def _squads(target: Defender) -> Counter[str]:
    return Counter(id for member in target.members for id in member.squads)
