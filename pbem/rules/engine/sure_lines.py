"""The lines that a check has already played for certain, which need not be played again with dice.

Until a rule asks for dice, or whether it is in a check, a check and play of one position do just the same.
Most sheets begin with moves or placements that never ask. `Play.asked` keeps watch, so no rule or option has
to know of this. Only play takes from the check, and so no refusal can come to depend on a die or a secret.
"""

from collections.abc import Callable, Sequence

from pbem.game.events import Moved, Placed
from pbem.game.state import State
from pbem.orders.model import Move, Order, Place, Reserve
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import SureLines

# The orders and events that change nothing in a `Play` but what `SureLines` holds.
_PLAIN = frozenset((Move, Place, Reserve, Moved, Placed))


def run_once(play: Play, lines: Sequence[Order], run: Callable[[], object]) -> None:
    """Call `run`, which plays these lines, unless the sheet's check has played them for certain."""
    if play.asked:
        run()
    elif (sure := play.sure) and _fits(sure, play, lines):
        play.state, play.events, play.steps_ahead = sure.state.copy(), [*sure.events], sure.steps_ahead
        play.moved_by = {unit_id: lines[place] for unit_id, place in sure.movers.items()}
    else:
        told = len(play.events)
        run()
        kinds = map(type, (*lines, *play.events[told:]))
        if not (play.asked or play.claimed) and _PLAIN.issuperset(kinds) and play.checking:
            play.sure = _record(play, lines)
    play.asked = True  # only a sheet's first lines are shared


def _record(play: Play, lines: Sequence[Order]) -> SureLines:
    places = {id(line): place for place, line in enumerate(lines)}
    movers = {unit_id: places[id(line)] for unit_id, line in play.moved_by.items()}
    texts, events = [line.text for line in lines], tuple(play.events)
    return SureLines(play.start, play.side, texts, play.state.copy(), events, movers, play.steps_ahead)


def _fits(sure: SureLines, play: Play, lines: Sequence[Order]) -> bool:
    """Return whether the check ran these very lines, on a view from which nothing was hidden."""
    if sure.side != play.side or sure.texts != [line.text for line in lines]:
        return False
    return sure.start is play.start or (sure.start == play.start and _keys(sure.start) == _keys(play.start))


def _keys(state: State) -> list[object]:
    """Return the order of a state's tables, which may settle a tie. A view can learn of things late."""
    return [*state.units, *state.mines, *state.terrain, *state.markers, *state.standing]
