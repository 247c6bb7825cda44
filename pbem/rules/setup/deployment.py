"""Placing the units and mines that a scenario provides."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import MineLaid, Placed
from pbem.game.scenario.forces import UnitSpec
from pbem.game.scenario.model import Scenario, Side
from pbem.game.trains import REAR, SPEEDS
from pbem.game.units import Unit, new_unit
from pbem.orders.model import Dismount
from pbem.rules.engine.hiding import place_hidden
from pbem.rules.engine.play import Play


def deploy(play: Play, side: Side) -> None:
    """Place the units and lay the mines that the scenario lists for this side."""
    board, hidden = play.state.board, []
    for spec in side.units:
        for unit in _units(play, side, spec):
            if spec.camouflaged:
                hidden.append(unit)
            else:
                play.emit(Placed(unit))
    place_hidden(play, hidden, rename=False)
    for road, key in ((False, "mines"), (True, "road_mines")):
        for hex in board.read_hexes(getattr(side, key), key):
            play.emit_secret(side.name, MineLaid(side.name, hex, road))


def apply_start_limits(scenario: Scenario, unit: Unit) -> Unit:
    """Return the unit with its side's `hold` and `alert` settings applied, if it starts in their zones."""
    hold, alert = scenario.side(unit.side).hold, scenario.side(unit.side).alert
    if hold and unit.hex in scenario.zone(hold.zone):
        unit = replace(unit, due=max(unit.due, hold.turn))
    if alert and unit.type in alert.types and unit.hex in scenario.zone(alert.zone):
        unit = replace(unit, asleep=True)
    return unit


def check_ids(scenario: Scenario) -> None:
    """Raise InputError if a unit's id is a word of the order language, so that no order could name it."""
    for id in (unit.id for side in scenario.sides for unit in side.units if unit.id.isalpha()):
        from pbem.orders.parser import parse_line

        if parse_line(f"dismount {id}") != Dismount(id, line=0, text=""):
            raise InputError(f"The id `{id}` is a word of the order language. Give it a number, as {id}1.")


def _units(play: Play, side: Side, spec: UnitSpec) -> Iterator[Unit]:
    """Yield the unit that `spec` describes; for a train, both halves, unless it is placed with no rear."""
    board, kind = play.state.board, play.scenario.tables.units[spec.type]
    # A unit that starts disabled counts as hit in the last enemy turn before the game. So a unit of the
    # first side misses turn 1, while a unit of a later side has already missed its turn.
    until = 2 if side is play.scenario.sides[0] else 1
    unit = new_unit(kind, spec.id, side.name, spec.type, spec.at)
    unit = unit.with_figures(**spec.figures, disabled_until=until if spec.disabled else None)
    unit = replace(unit, riding=spec.riding, stuck=spec.stuck, under=spec.under, gate=spec.gate)
    unit = apply_start_limits(play.scenario, replace(unit, due=spec.turn or 0))
    if kind.kind != "train":
        yield unit
        return
    yield (front := replace(unit, speed=SPEEDS[spec.speed or "0/1"], behind=spec.rear))
    if spec.rear:
        linked = (hex for hex in board.neighbours(spec.rear) if frozenset((hex, spec.rear)) in board.rails)
        behind = next((hex for hex in linked if hex != spec.at), None)
        yield replace(front, id=spec.id + REAR, hex=spec.rear, behind=behind)
    elif spec.at is None:
        yield replace(front, id=spec.id + REAR)
