"""AP guns attack each target once a turn, and each group of infantry is a target (7.051, 7.121).

Squads regroup before every attack, so what is kept is how many of each counter's squads have been attacked.
"""

from collections import Counter
from collections.abc import Mapping

from pbem.game.events import Strafed
from pbem.game.state import State
from pbem.rules.combat.attack import Force, attack
from pbem.rules.combat.defense import Defender
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.play import Play


def is_strafed(state: State, target: Defender, attacked: Mapping[str, int]) -> bool:
    """Whether any part of the target has been attacked. `attacked` is as in `Activity.ap_targets`."""
    squads = _squads(target)
    touched = (id for id in target.counters if attacked.get(id))
    return any(id not in squads or squads[id] > state.units[id].squads - attacked[id] for id in touched)


@hook
def strafe(play: Play, force: Force, target: Defender) -> None:
    """An attack with AP guns in it. The squads that it spares in other groups stay open to them."""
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
