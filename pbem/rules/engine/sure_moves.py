"""The moves that a check has already played for certain, which need not be played again with dice.

Until a rule asks whether it is in a check, or asks for dice, a check and play do just the same. Most turns
begin with moves that never ask. `Play.asked` keeps watch, so no rule or option has to know of this.
"""

from collections.abc import Sequence

from pbem.game.events import Moved
from pbem.orders.model import Move, Order
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import SureMoves


def note_sure_moves(play: Play, lines: Sequence[Order], told: int) -> None:
    """Record the first phase's lines, just run, if they only moved units and no rule has asked anything.

    `told` is the count of events before them. In a game with secrets a check has only a view, and so
    proves nothing.
    """
    if play.asked or not play.checking or play.claimed or play.scenario.has_secrets:
        return
    if not {Move, Moved}.issuperset(map(type, (*lines, *play.events[told:]))):
        return
    places = {id(line): place for place, line in enumerate(lines)}
    movers = {unit_id: places[id(line)] for unit_id, line in play.moved_by.items()}
    texts, events = [line.text for line in lines], tuple(play.events)
    play.sure = SureMoves(play.start, play.side, texts, play.state.copy(), events, movers, play.steps_ahead)


def take_sure_moves(play: Play, lines: Sequence[Order]) -> bool:
    """If the check was sure of these very lines, put the game where they left it, and return True."""
    sure = play.sure
    if sure is None or play.asked or play.checking:
        return False
    if (sure.side, sure.texts) != (play.side, [line.text for line in lines]) or sure.start != play.start:
        return False
    play.state, play.events, play.steps_ahead = sure.state.copy(), [*sure.events], sure.steps_ahead
    play.moved_by = {unit_id: lines[place] for unit_id, place in sure.movers.items()}
    return True
