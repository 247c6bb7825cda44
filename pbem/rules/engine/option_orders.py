"""The orders that only an option allows. An option registers a rule for each of its verbs."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.game.scenario.option_catalogue import catalogue
from pbem.game.state import Phase
from pbem.orders.members import action_of
from pbem.orders.model import Fire, Move, Order, Special, UnitTarget
from pbem.rules.engine.play import Illegal, Play
from pbem.text import listed

Rule = Callable[[Play, Special], None]


class Verb(NamedTuple):
    """An option's rule for one verb, and when in the turn that rule runs."""

    option: str
    phase: Phase | None  # None if the order is allowed in any phase, the set-up included
    rule: Rule
    first: bool  # the order runs before the other lines of its phase, because it affects them


_VERBS: dict[str, list[Verb]] = {}


def verb(word: str, option: str, phase: Phase | None, first: bool = False) -> Callable[[Rule], Rule]:
    """Return a decorator that registers a function as the option's rule for orders with this verb."""

    def register(rule: Rule) -> Rule:
        _VERBS.setdefault(word, []).append(Verb(option, phase, rule, first))
        return rule

    return register


def with_declarations(orders: list[Order]) -> list[Order]:
    """Return the orders, with each `bail` in a move or `disable` in a fire line as a separate order first."""
    found: list[Order] = []
    for order in orders:
        if type(order) is Move:
            if order.bail:
                found.append(Special("bail", (order.unit,), line=order.line, text=order.text))
        elif type(fire := action_of(order)) is Fire and fire.disable:
            names = tuple(target.unit for target in fire.targets if isinstance(target, UnitTarget))
            found.append(Special("disable", names, line=order.line, text=order.text))
        found.append(order)
    return found


def verb_for(play: Play, order: Special) -> Verb:
    """Return the Verb for this order. If its option is off, return a Verb that refuses the order."""
    on = (found for found in _VERBS.get(order.verb, ()) if found.option in play.scenario.options)
    return next(on, Verb("", None, _refuse, False))


def run_special(play: Play, order: Special) -> None:
    """Carry out an order that only an option allows."""
    found = verb_for(play, order)
    if found.phase and (found.phase == "setup") != (play.state.phase == "setup"):
        raise Illegal(
            None, f"`{order.verb}` belongs in {'the set-up' if found.phase == 'setup' else 'a turn'}."
        )
    found.rule(play, order)


def _refuse(play: Play, order: Special) -> None:
    if order.verb == "repair" and order.words[0] in play.state.units:
        raise Illegal(None, "Units are repaired only in a campaign, in the set-up of their next battle.")
    options = [id for id, option in catalogue().items() if order.verb in option.verbs]
    raise Illegal(
        None, f"`{order.verb}` needs the option {listed(options, 'or')}, which is off in this game."
    )
