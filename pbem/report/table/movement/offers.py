"""The moves that the table offers."""

from collections.abc import Callable

from pbem.game.units import Unit
from pbem.report.table.answers import Choice, Offer, Pick
from pbem.report.table.draft import Draft
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.routes import reach, risky_reach
from pbem.rules.movement.stacking import has_room
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.turn.arrivals import sides_to_uncover

PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {}


def _is_mobile(play: Play, unit: Unit) -> bool:
    try:
        mobile_unit(play, unit.id)
    except Illegal:
        return False
    return True


def can_move(draft: Draft, unit: Unit) -> bool:
    """Return whether the unit can still move, or enter the map, in the draft's phase."""
    if draft.phase == "fire" or not _is_mobile(draft.advanced(draft.phase), unit):
        return False
    second = draft.phase == "second movement"
    return not unit.activity.spent or len(reach(draft.state, unit, second)) > 1


def has_second_moves(draft: Draft) -> bool:
    """Return whether any unit could move in the second movement phase, if the draft went on to it."""
    if sides_to_uncover(draft.view, draft.side):
        return False
    play = draft.advanced("second movement")
    return any(_is_mobile(play, unit) for unit in play.state.force(draft.side))


def moves_of(draft: Draft, units: list[Unit]) -> Offer:
    """Return where these units can go together. They share a hex, or are all waiting to enter."""
    unit, state, second = units[0], draft.state, draft.phase == "second movement"
    offer = Offer()
    if not can_move(draft, unit):
        return offer
    for hex, route in (risky_reach(state, unit, second) | reach(state, unit, second)).items():
        if route.path and has_room(state, unit, hex):
            line = f"{'second ' * second}move {unit.id} {' '.join(route.path)}"
            offer.taps[hex] = [Choice("Move here", add=(line,), pick=("units", unit.id))]
            offer.shades[hex] = "risky" if route.risky else "open"
    offer.focus = [] if unit.hex else list(offer.taps)
    return offer


def assaults_on(draft: Draft, hex: str) -> Offer:
    """Return the buttons that lead to a ram or an overrun of the hex."""
    return Offer()
