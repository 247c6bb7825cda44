"""Land mines (Moriya VII), which work like the rulebook's except that roads make no difference."""

from collections.abc import Callable

from pbem.game.events import Moved
from pbem.orders.model import Special
from pbem.rules.engine.names import hex_named
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.mines import step_on_mines
from pbem.rules.movement.steps import enter
from pbem.rules.setup.placement import lay_mine

_OPTION = "moriya-mines"


@verb("mines", _OPTION, "setup")
def _lay(play: Play, order: Special) -> None:
    for word in (word for word in order.words if word != "AND"):
        if not word[-3:].isdigit():
            raise Illegal("Moriya VII", f"{word} is not a hex. List only hexes, as in: mines 0611 0712")
        lay_mine(play, hex_named(play.state, word))


@enter.modify(_OPTION)
def _enter(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    rule(play, advance)
    step_on_mines(play, advance, roads=False)
