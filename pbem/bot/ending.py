"""Decides when to offer a ceasefire or resign, to end a game in which nothing more can be gained.

A view keeps no history, so a stand-off is recognised by the turn number and by how few orders there are.
"""

from pbem.bot.destinations import Navigator
from pbem.bot.goals import LATE
from pbem.bot.train import line_ahead
from pbem.game.state import State
from pbem.rules.movement.train import trains_of
from pbem.rules.turn.victory import can_move, lead_of, level_reached, one_team, sides_in_play

_IDLE_TURN, _QUIET_TURN, _LAST_TURN = 40, 50, 65
_ATTACKS = ("fire", "overrun", "launch")


def wants_ceasefire(navigator: Navigator, orders: list[str]) -> bool:
    """Whether the side should add `ceasefire` to this turn's orders."""
    view, goals = navigator.view, navigator.goals
    if one_team(view, sides_in_play(view)):
        runners = (unit for unit in view.force(goals.side) if goals.should_escape(unit))
        running = any(
            view.type_of(unit).move and can_move(view, unit) and navigator.flight(unit) for unit in runners
        )
        steaming = any(line_ahead(view, train).escapes for train in trains_of(view, goals.side))
        return view.turn >= _QUIET_TURN or not (orders or running or steaming)
    if view.scenario.ceasefire is None or _fights(orders):
        return False
    return view.turn >= LATE or goals.outmatched or not navigator.can_fight


def should_resign(view: State, side: str, orders: list[str]) -> bool:
    """Whether the side should resign, as a last resort, because it is behind in a game that drags on."""
    limit = _LAST_TURN if _fights(orders) else _QUIET_TURN if orders else _IDLE_TURN
    return view.turn >= limit and not view.scenario.allied(side, _leader(view))


def _fights(orders: list[str]) -> bool:
    return any(order.startswith(_ATTACKS) for order in orders)


def _leader(view: State) -> str:
    """Return the side that is ahead. Only public facts are used, so that every side names the same one."""
    left = sides_in_play(view)
    concealed = any(u.hidden or view.type_of(u).kind == "unknown" for u in view.units.values() if not u.fate)
    level = None if concealed else level_reached(view)
    if level and level.winner in left:
        return level.winner
    return left[0] if one_team(view, left) else max(reversed(left), key=lambda side: lead_of(view, side))
