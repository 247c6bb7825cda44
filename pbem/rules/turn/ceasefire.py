"""Ending a game by agreement, after enough turns without combat."""

from pbem.game import events as ev
from pbem.game.state import State
from pbem.game.trains import train_id
from pbem.orders.model import Ceasefire
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.turn.train_runs import runaways
from pbem.rules.turn.victory import end_game, one_team, sides_in_play
from pbem.text import counted

_COMBAT = (
    ev.Attacked,
    ev.Rammed,
    ev.Reduced,
    ev.Shelled,
    ev.GroundAttacked,
    ev.Fired,
    ev.Launched,
    ev.OverrunBegan,
)
_LAST_COMBAT = "last combat"


def _clock(state: State, side: str) -> int:
    """Return the number of this side's present turn, counting every side's turns in one series from 1."""
    return (state.turn - 1) * len(state.order) + state.order.index(side) + 1


def _marker(state: State, key: str) -> int:
    value = state.markers.get(key)
    return value if isinstance(value, int) else 0


def quiet_enough(state: State, side: str) -> bool:
    """Return whether a ceasefire could end the game after this side's turn, if that turn has no combat."""
    if one_team(state, sides_in_play(state)):
        return not runaways(state)
    turns = state.scenario.ceasefire
    return turns is not None and _clock(state, side) - _marker(state, _LAST_COMBAT) >= turns * len(
        state.order
    )


def offer(play: Play, order: Ceasefire) -> None:
    """Record an offer of a ceasefire, which lasts until the side's next turn.

    A side with no enemy left needs nobody's consent, but cannot save a train that is too fast to stop.
    """
    state, turns = play.state, play.scenario.ceasefire
    alone = one_team(state, sides_in_play(state))
    if alone and (doomed := runaways(state)):
        why = f"{train_id(doomed[0])} is too fast to stop before its track ends, so the game must go on"
        raise Illegal("9.024", f"{why}. Take out `ceasefire`.")
    if turns is None and not alone:
        raise Illegal(
            "1.02", "This scenario cannot be ended by a ceasefire. You may offer a draw by mail, or resign."
        )
    if not quiet_enough(state, play.side):
        play.note(
            f"A ceasefire holds only after each side has had {counted(turns or 0, 'turn')} without combat.",
            lasting=True,
        )
    play.emit(ev.CeasefireOffered(play.side))
    play.emit(ev.MarkerSet(f"ceasefire from {play.side}", _clock(state, play.side)))


def note_combat(play: Play) -> None:
    """If this sheet had any combat, restart the count of quiet turns."""
    if play.scenario.ceasefire and any(isinstance(event, _COMBAT) for event in play.events):
        play.emit(ev.MarkerSet(_LAST_COMBAT, _clock(play.state, play.side)))


def end_if_agreed(play: Play) -> None:
    """End the game if every side still in it offers a ceasefire, and enough quiet turns have passed."""
    state = play.state
    if state.result or not state.markers:  # an offer leaves a marker
        return
    since = max(0, _clock(state, play.side) - len(state.order))
    agreed = all(_marker(state, f"ceasefire from {side}") > since for side in sides_in_play(state))
    if agreed and quiet_enough(state, play.side):
        end_game(play)
