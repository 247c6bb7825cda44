"""Leaving the map, which has a panel of its own so that no stray tap does it."""

from collections.abc import Iterator

from pbem.game import events as ev
from pbem.game.entry_exit import escape_edges, escape_in_words
from pbem.game.units import Unit
from pbem.report.table.answers import Block, Choice, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.movement import trains
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.text import listed

_LEAVES = (ev.Escaped, ev.Deserted, ev.Derailed)


def way_off(movers: Movers, unit: Unit) -> Venture | None:
    """Return the unit's cheapest escape, or else its loss over the edge that it stands at; or None."""
    if movers.is_train(unit):
        return trains.way_off(movers, unit)
    ventures = (Venture(movers, line) for line in _lines(movers, unit))
    return next((venture for venture in ventures if venture.legal), None)


def _lines(movers: Movers, unit: Unit) -> Iterator[str]:
    state = movers.state
    if not (unit.hex and movers.is_free(unit)):
        return
    if escape_edges(state, unit, unit.hex):
        yield movers.line(unit, (), "off")
    for route in movers.routes(unit):
        if escape_edges(state, unit, route.path[-1]) and movers.goes_on(unit, route):
            yield movers.line(unit, route.path, "off")
    if state.board.edges(unit.hex):
        yield movers.line(unit, (), "off lost")


def _escapes(venture: Venture) -> bool:
    return any(isinstance(event, ev.Escaped) for event in venture.play.events)


def buttons(movers: Movers, units: list[Unit]) -> list[Choice]:
    """Return the button that leads to the panel, if all these units can escape, or one can be given up."""
    ways = []
    for unit in units:
        if not (way := way_off(movers, unit)):
            return []
        ways.append(way)
    pick = ("leave", *(unit.id for unit in units))
    if all(map(_escapes, ways)):
        return [Choice("Leave the map", pick=pick)]
    return [] if units[1:] else [Choice("Give it up", pick=pick)]


def leave(draft: Draft, pick: Pick) -> Offer:
    """Answer ("leave", ID...)."""
    movers = movers_of(draft)
    ways = {unit.id: way for unit in movers.own(*pick[1:]) if (way := way_off(movers, unit))}
    if not ways:
        return Offer()
    venture, names = Venture(movers, *(line for way in ways.values() for line in way.lines)), listed(ways)
    lost = [id for id, way in ways.items() if not _escapes(way) and way.play.unit(id).fate]
    warnings = (f"{listed(lost)} will be lost, and will count as destroyed.",) * bool(lost)
    blocks: list[Block] = [Words("A unit that leaves the map does not come back.")]
    if lost:
        blocks = [Words(f"{names} cannot escape here. {escape_in_words(draft.state, draft.side)}")]
    blocks[:0] = [Words(words, "harm") for words in venture.defeat]
    exits = [event.hex for event in venture.play.events if isinstance(event, _LEAVES)]
    return Offer(
        title=f"Give up {names}" if lost else f"Take {names} off the map",
        subtitle=f"From {listed(dict.fromkeys(exits))}" if exits else "",
        blocks=[*blocks, *venture.notes()],
        shades=dict.fromkeys(exits, "chosen"),
        paths=venture.paths(),
        focus=exits,
        main=venture.button("Give it up" if lost else "Leave the map", warnings=warnings),
    )
