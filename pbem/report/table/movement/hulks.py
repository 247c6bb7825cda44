"""Overrunning a hulk to remove it, where an option leaves hulks on the map."""

from collections.abc import Iterator

from pbem.board.hexes import Hex
from pbem.game.markers import words_at
from pbem.game.units import Unit
from pbem.report.table.answers import Choice, Offer, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.looking import terrain_in_words
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture


def _ventures(movers: Movers, unit: Unit) -> Iterator[tuple[Hex, str, Venture]]:
    """Yield each hulk in or next to the unit's hex that it can overrun.

    The rule knows only the hulks that were there before the sheet, in a hex that had no enemy.
    """
    view = movers.draft.view
    for hex in (unit.hex, *view.board.neighbours(unit.hex)) if unit.hex and movers.is_free(unit) else ():
        for hulk in () if view.enemies_at(hex, unit.side) else words_at(view, "hulk", hex):
            venture = Venture(
                movers, movers.order("overrun", hex, "with", unit.id, "targets", hulk), rolls=True
            )
            if venture.legal and (movers.fit([unit], hex) or movers.goes_on(venture.play.unit(unit.id))):
                yield hex, hulk, venture


def buttons(movers: Movers, unit: Unit) -> list[Choice]:
    found = _ventures(movers, unit)
    return [Choice(f"Overrun the hulk of {hulk}", pick=("batter", unit.id, hulk)) for _, hulk, _ in found]


def batter(draft: Draft, pick: Pick) -> Offer:
    """Answer ("batter", UNIT, HULK)."""
    movers, (_, id, wanted) = movers_of(draft), pick
    for hex, hulk, venture in (found for unit in movers.own(id) for found in _ventures(movers, unit)):
        if hulk == wanted:
            return Offer(
                title=f"Overrun the hulk of {hulk} with {id}",
                subtitle=f"{hex}: {terrain_in_words(draft.state, hex)}",
                blocks=venture.notes(),
                shades={hex: "foe"},
                paths=venture.paths(),
                main=venture.button("Overrun", ("units", id)),
            )
    return Offer()
