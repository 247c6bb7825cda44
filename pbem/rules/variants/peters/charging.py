"""Charge orders, which a vehicle needs to ram or to run infantry down, and the contests that follow."""

from collections.abc import Callable
from typing import Literal

from pbem.board.hexes import hex_name
from pbem.game.events import MarkerSet, OptionApplied
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Move, Special, Step
from pbem.rules.engine.names import able_to, unit_named
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.move import move
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.variants.peters.size import is_vehicle
from pbem.text import with_article

OVERRUN, RAMMING = "peters-overrun", "peters-ramming"
_WAYS: dict[str, Literal["to", "ram", "through"]] = {
    "TO": "to",
    "VIA": "to",
    "RAM": "ram",
    "THROUGH": "through",
}


def charging(state: State, unit: Unit) -> str | None:
    """The option under which the unit charges in this turn, if it does."""
    options = (OVERRUN, RAMMING)
    return next((id for id in options if state.markers.get(f"{id} by {unit.id}") == state.turn), None)


def _option(state: State) -> str:
    return OVERRUN if OVERRUN in state.scenario.options else RAMMING


def begin_charge(play: Play, unit: Unit, option: str = "") -> None:
    """Declare that the vehicle charges in this turn, and so gives up its fire. Refuse if it cannot charge."""
    state, option = play.state, option or _option(play.state)
    if charging(state, unit):
        return
    if not is_vehicle(state, unit):
        kind = state.type_of(unit).name
        raise Illegal(option, f"Only vehicles charge, and {unit.id} is {with_article(kind)}. Write move.")
    if unit.activity.fired and not play.unsure(unit.id, "fired"):
        raise Illegal(option, f"{unit.id} has fired this turn, and so cannot charge or ram.")
    play.note(f"{unit.id} charges, and so gives up its fire for this turn.")
    play.emit_secret(play.side, MarkerSet(f"{option} by {unit.id}", state.turn))


@verb("charge", OVERRUN, "movement")
@verb("charge", RAMMING, "movement")
def _charge(play: Play, order: Special) -> None:
    """Carry out `charge`, which either is a move or declares later moves to be charges.

    `charge HVY1 0506 0507` is a move. `charge HVY1, HVY2` makes charges of those units' moves below it.
    """
    name, *words = (word for word in order.words if word not in ("AND", "AT", "ON"))
    if words[-2:-1] == ["WITH"] and not hex_name(words[-1]):  # charge 0506 with HVY1
        name, words = words[-1], [name, *words[:-2]]
    if hex_name(name) or "WITH" in words or "OFF" in words:
        raise Illegal(_option(play.state), "Name the vehicle and then its path, as in: charge HVY1 0506 0507")
    if all(_is_own(play, word) for word in words):
        for unit in [mobile_unit(play, word) for word in (name, *words)]:
            if unit.activity.spent:
                raise Illegal(_option(play.state), f"Put this line above the move of {unit.id}.")
            begin_charge(play, unit)
    else:
        begin_charge(play, unit := mobile_unit(play, name))
        move(play, Move(unit.id, _path(play, words), line=order.line, text=order.text))


def _is_own(play: Play, word: str) -> bool:
    return word not in _WAYS and not hex_name(word) and unit_named(play, word).side == play.side


def _path(play: Play, words: list[str]) -> tuple[Step, ...]:
    """Return the steps of a charge's path, which is written as in a move.

    An enemy's id stands for its hex: infantry is run down, and anything else is rammed.
    """
    if words[-1] in _WAYS:
        raise Illegal(_option(play.state), f"A hex is missing after `{words[-1].lower()}`.")
    steps = []
    for before, word in zip(["", *words], words, strict=False):
        if hex_name(word):
            steps.append(Step(_WAYS.get(before, "enter"), word))
        elif word not in _WAYS:
            steps.append(Step("to" if unit_named(play, word, own=False).squads else "ram", None, word))
    return tuple(steps)


def _no_fire(rule: Callable[[Play, Unit, str], Unit], play: Play, unit: Unit, verb: str) -> Unit:
    if verb in ("fire", "launch") and (option := charging(play.state, unit)) and not unit.fate:
        reason = "A vehicle that charges or rams gives up its fire for the turn."
        raise Illegal(option, f"{unit.id} cannot {verb}. {reason}")
    return rule(play, unit, verb)


able_to.modify(OVERRUN)(_no_fire)
able_to.modify(RAMMING)(_no_fire)


def roll_contest(play: Play, option: str, dice: int, *rivals: tuple[str, int]) -> int | None:
    """Roll a contest, and return the first rival's score less the second's, or None in a check.

    Each rival is a name and a figure, which it adds to its dice.
    """
    scores = []
    for name, figure in rivals:
        if (roll := play.roll(dice)) is None:
            return None
        scores.append(roll.total + figure)
        text = f"{name} adds {figure} and scores {scores[-1]}"
        if scores[1:]:
            lead = scores[1] - scores[0]
            text += f", {'winning' if lead > 0 else 'losing'} by {abs(lead)}" if lead else ", a tie"
        play.emit(OptionApplied(option, f"{text}.", roll))
    return scores[0] - scores[1]
