"""An Ogre's AP guns as flamethrowers (Moriya V)."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from pbem.game.events import Shot
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat.ap_fire import is_strafed
from pbem.rules.combat.defense import Defender, defender
from pbem.rules.combat.demolition import Ground
from pbem.rules.combat.targets import cannot_hit
from pbem.rules.engine.play import Illegal, Play

_OPTION = "moriya-flamethrowers"


@cannot_hit.modify(_OPTION)
def _cannot_hit(
    rule: Callable[..., Illegal | None], play: Play, shot: Shot, target: Defender | Ground
) -> Illegal | None:
    """Allow only one AP attack on an infantry unit in a turn, from all Ogres together."""
    if (fault := rule(play, shot, target)) or shot.weapon != "ap" or not isinstance(target, Defender):
        return fault
    attacked: Counter[str] = Counter()
    for unit in play.state.units.values():
        attacked.update(unit.activity.ap_targets)
        if attacked and any(is_strafed(play.state, one, attacked) for one in target.members if one.squads):
            once = f"{unit.id}'s AP guns have attacked {target.name}, and no others may in this turn."
            return Illegal("Moriya V", f"{once} Put all the AP guns for one target in one line.")
    return None


@defender.modify(_OPTION)
def _defender(
    rule: Callable[..., Defender], state: State, unit: Unit, part: str | None = None, cover: bool = True
) -> Defender:
    """Let AP guns hurt any command post, even a fortified one."""
    found = rule(state, unit, part, cover)
    return replace(found, soft=True) if state.type_of(found.unit).kind == "cp" else found
