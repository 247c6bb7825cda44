"""Who may enter an enemy's hex (Moriya IV). The damage that a ram does is in the option's tables."""

from collections.abc import Callable

from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.ramming import cannot_ram
from pbem.rules.movement.routes import armed
from pbem.text import capital, with_article

_OPTION = "moriya-ramming"


@cannot_ram.modify(_OPTION)
def _cannot_ram(rule: Callable[..., Illegal | None], play: Play, unit: Unit, target: Unit) -> Illegal | None:
    kind = play.state.type_of(unit)
    if kind.kind == "armor" and play.state.type_of(target).kind not in ("ogre", "unknown"):
        advice = "Fire at it instead."
        return Illegal(
            "Moriya IV",
            f"{capital(with_article(kind.name))} can ram only an Ogre, which {target.id} is not. {advice}",
        )
    return rule(play, unit, target)


@armed.modify(_OPTION)
def _armed(rule: Callable[[State, Unit], bool], state: State, unit: Unit) -> bool:
    """A command post bars the way like any other enemy."""
    return rule(state, unit) or (state.type_of(unit).kind == "cp" and not state.scenario.uses_overruns)
