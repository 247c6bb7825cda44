"""Mounting and dismounting, and splitting and joining infantry counters."""

from collections.abc import Iterator

from pbem.game.trains import halves
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of
from pbem.report.legality import name_in_fire
from pbem.report.table.answers import Choice
from pbem.report.table.movement.movers import Movers
from pbem.report.table.movement.ventures import Venture
from pbem.rules.movement.stacking import has_room
from pbem.text import counted


def buttons(movers: Movers, units: list[Unit]) -> list[Choice]:
    """Return what these units can do with the others in their hex, or with the others waiting to enter."""
    if not movers.open or movers.second:
        return []
    near = [
        unit for unit in units_of(movers.state, movers.side) if unit.hex == units[0].hex and not unit.fate
    ]
    ids = {unit.id for unit in units}
    found = [*_dismounts(movers, ids), *_mounts(movers, ids, near)]
    if not units[1:]:
        found += _splits(movers, units[0])
    return [*found, *_joins(movers, ids, near)]


def _with_other_halves(movers: Movers, ids: set[str]) -> set[str]:
    return ids | {half.id for unit in movers.own(*ids) for half in halves(movers.state, unit)}


def _dismounts(movers: Movers, ids: set[str]) -> Iterator[Choice]:
    carriers = _with_other_halves(movers, ids)
    for unit in units_of(movers.state, movers.side):
        if not (unit.riding and (unit.id in ids or unit.riding in carriers)):
            continue
        if (venture := Venture(movers, f"dismount {unit.id}")).legal:
            walks = not venture.play.unit(unit.id).activity.halted
            if walks or not venture.crowding:
                pick = ("units", unit.id if walks else unit.riding)
                yield Choice(f"Dismount {unit.id}", add=venture.lines, pick=pick)


def _mounts(movers: Movers, ids: set[str], near: list[Unit]) -> Iterator[Choice]:
    state, in_hand = movers.state, _with_other_halves(movers, ids)
    carriers = [unit for unit in near if state.type_of(unit).carries and not unit.riding]
    for rider in (unit for unit in near if not (unit.riding or unit.activity.spent)):
        seats = (
            one for one in carriers if rider.squads or (movers.is_train(one) and not movers.is_train(rider))
        )
        for carrier in seats:
            # With several in hand, every pair among all that wait to enter would be too many buttons.
            picked = (rider.id in ids, carrier.id in in_hand)
            if (all(picked) if len(ids) > 1 else any(picked)) and (choice := _mount(movers, rider, carrier)):
                yield choice


def _mount(movers: Movers, rider: Unit, carrier: Unit) -> Choice | None:
    """Return the button that puts the counter on the carrier, or as many of its squads as fit."""
    line = f"mount {rider.id} on {name_in_fire(movers.state, carrier)}"
    for left in range(rider.squads or 1):
        venture = Venture(movers, *[f"split {rider.id} {left}"] * bool(left), line)
        if venture.legal and (rider.hex or _can_stop(venture, carrier)):
            part = f"{counted(rider.squads - left, 'squad')} of " * bool(left)
            return Choice(
                f"Mount {part}{rider.id} on {carrier.id}", add=venture.lines, pick=("units", carrier.id)
            )
    return None


def _can_stop(venture: Venture, carrier: Unit) -> bool:
    """Return whether the carrier and its riders would fit in a hex by themselves."""
    return has_room(venture.play.state, venture.play.unit(carrier.id), "")


def _splits(movers: Movers, unit: Unit) -> Iterator[Choice]:
    for squads in range(1, unit.squads):
        if (venture := Venture(movers, f"split {unit.id} {squads}")).legal:
            new = venture.play.state.units.keys() - movers.state.units.keys()
            yield Choice(f"Split off {counted(squads, 'squad')}", add=venture.lines, pick=("units", *new))


def _joins(movers: Movers, ids: set[str], near: list[Unit]) -> Iterator[Choice]:
    infantry = [unit for unit in near if unit.squads]
    first = next((unit for unit in infantry if unit.id in ids), None)
    for other in infantry:
        if not first or other is first or (other.id not in ids and len(ids) > 1):
            continue
        if (venture := Venture(movers, f"join {first.id}, {other.id}")).legal:
            yield Choice(f"Join {first.id} and {other.id}", add=venture.lines, pick=("units", first.id))
