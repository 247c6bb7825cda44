"""Leaving the map (5.12)."""

from collections.abc import Sequence

from pbem.board.hexes import Edge
from pbem.game.entry_exit import escape_edges, escape_in_words
from pbem.game.events import Deserted, Escaped
from pbem.game.units import Unit
from pbem.orders.model import Exit
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.step_cost import OrderedStep, check_step_cost
from pbem.rules.movement.terrain import StepTerrain, step_terrain


def leave_map(play: Play, unit: Unit, exit: Exit, adrift: bool) -> None:
    """Carry out the `off` that ends a move. `adrift` means that a check cannot tell where the unit is."""
    if adrift:
        play.doubt(unit.id, "health")
        return
    board, hex = play.state.board, on_map(unit)
    edges = [edge for edge in board.edges(hex) if exit.edge in (None, edge)]
    if not edges:
        where = f"the {exit.edge} edge" if exit.edge else "an edge"
        raise Illegal(
            "5.12", f"{unit.id} is in {hex}, which is not on {where} of the map. Move it there first."
        )
    check_exit_cost(play, unit)
    reveal(play, [unit])
    cross_edge(play, unit, edges, exit.lost)


def check_exit_cost(play: Play, unit: Unit) -> None:
    """Raise Illegal unless the unit has the movement point that it takes to leave the map from its hex."""
    hex = on_map(unit)
    step = StepTerrain(rule="5.12", bonus=step_terrain(play.state, unit, None, hex).bonus)
    check_step_cost(play, unit, step, OrderedStep(hex))


def cross_edge(play: Play, unit: Unit, edges: Sequence[Edge], lost: bool) -> None:
    """Take the unit off the map by one of these edges.

    It escapes if the scenario lets it leave there. Otherwise it is destroyed, which the order must allow with
    `lost`.
    """
    board, hex = play.state.board, on_map(unit)
    if safe := [edge for edge in edges if edge in escape_edges(play.state, unit, hex)]:
        play.emit(Escaped(unit.id, hex, safe[0]))
        return
    allowed = escape_in_words(play.state, unit.side)
    open = [edge for edge in edges if edge not in board.spec.closed_edges]
    if not open:
        raise Illegal("5.12", f"{unit.id} cannot leave by the {edges[0]} edge of this map. {allowed}")
    if not lost:
        advice = "To give it up all the same, write: off lost"
        raise Illegal("5.12", f"{unit.id} would be lost over the {open[0]} edge. {allowed} {advice}")
    play.emit(Deserted(unit.id, hex, open[0]))
    damage.destroy_all(play, [*play.state.riders(unit), unit])
