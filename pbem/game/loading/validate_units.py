"""Checking the units that a scenario provides."""

import re
from collections import defaultdict

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.errors import InputError
from pbem.game.scenario.forces import UnitSpec
from pbem.game.scenario.model import Scenario, Side
from pbem.game.trains import MOST_GUNS, REAR, SPEEDS, cargo_room
from pbem.text import with_article

_PARTS = ("treads", "main", "secondary", "ap", "missile", "rack", "internal", "gun")
_OWNERS = {"squads": "infantry", "defense": "cp", "sp": "building", "rear": "train", "speed": "train"}
_UNIT_ID = re.compile(r"[A-Z][A-Z0-9]{0,11}")


def checked_units(scenario: Scenario, board: Board, side: Side) -> tuple[UnitSpec, ...]:
    """Return the side's units in standard form, after checking their figures, hexes and carriers."""
    units = {unit.id: unit for unit in side.units}
    checked = [_placed(scenario, board, _figured(scenario, unit)) for unit in side.units]
    by_id = dict(zip((unit.id for unit in side.units), checked, strict=True))
    return _with_riders(scenario, by_id) if len(units) == len(checked) else tuple(checked)


def _figured(scenario: Scenario, unit: UnitSpec) -> UnitSpec:
    """Check the unit's id, and its figures against its type. Return the unit in standard form."""
    kind = scenario.tables.units[unit.type]
    if not _UNIT_ID.fullmatch(unit.id):
        raise InputError(f"The id `{unit.id}` must be a letter and then at most 11 letters or digits.")
    for part in _PARTS:
        most = kind.treads if part == "treads" else kind.weapons.get(part, 0)
        most = MOST_GUNS if (part, kind.kind) == ("gun", "train") else most
        if (getattr(unit, part) or 0) > most:
            raise InputError(f"`{unit.id}` has too many in `{part}`: {with_article(kind.name)} has {most}.")
    for key, owner in _OWNERS.items():
        if getattr(unit, key) is not None and kind.kind != owner:
            raise InputError(f"`{unit.id}` is {with_article(kind.name)}, which takes no `{key}`.")
    if unit.disabled and kind.kind in ("infantry", "ogre", "train", "building"):
        raise InputError(f"`{unit.id}` cannot be `disabled`: {with_article(kind.name)} never is (7.11).")
    if unit.camouflaged and kind.kind == "train":
        raise InputError(f"`{unit.id}` is a train, which cannot be `camouflaged`.")
    speed = unit.speed and re.sub(r"\D+", "/", unit.speed.strip().lstrip("Mm"))
    if speed is not None and speed not in SPEEDS:
        raise InputError(f"`{unit.id}` has the `speed` {unit.speed}. It is one of {', '.join(SPEEDS)}.")
    return replace(unit, speed=speed, camouflaged=unit.camouflaged or kind.kind == "dummy")


def _placed(scenario: Scenario, board: Board, unit: UnitSpec) -> UnitSpec:
    """Check that the unit may start in its hex. Return the unit with its hexes in printed form."""
    if unit.at is None:
        return replace(unit, rear=None)
    hex = _hex(board, unit, unit.at)
    if board.terrain[hex] == "crater":
        raise InputError(f"`{unit.id}` is in the crater at `{unit.at}`, where no unit may be (2.012).")
    rear = unit.rear and _hex(board, unit, unit.rear)
    if scenario.tables.units[unit.type].kind == "train" and hex not in board.rail_hexes:
        raise InputError(f"The train `{unit.id}` is at `{unit.at}`, which has no railroad.")
    if rear and frozenset((hex, rear)) not in board.rails:
        raise InputError(f"No railroad joins the front of `{unit.id}` to its rear in `{unit.rear}`.")
    return replace(unit, at=hex, rear=rear)


def _hex(board: Board, unit: UnitSpec, text: str) -> Hex:
    if (hex := board.find(text)) is None:
        raise InputError(f"`{unit.id}` is at `{text}`, which is not a hex of this map.")
    return hex


def _with_riders(scenario: Scenario, units: dict[str, UnitSpec]) -> tuple[UnitSpec, ...]:
    """Check each rider against its carrier or half of a train, and return all the units in standard form.

    If a rider or its carrier is camouflaged, both are.
    """
    for unit in [unit for unit in units.values() if unit.riding]:
        name, _, half = (unit.riding or "").strip().upper().partition(" ")
        if (carrier := units.get(name)) is None:
            raise InputError(f"`{unit.id}` is `riding` {name}, which is no unit of its side.")
        kind, own = (scenario.tables.units[spec.type] for spec in (carrier, unit))
        in_rear = kind.kind == "train" and (half == "REAR" or bool(unit.at and unit.at == carrier.rear))
        if unit.at != (carrier.rear if in_rear else carrier.at):
            raise InputError(f"`{unit.id}` is `riding` {name}, and so must be in its hex.")
        riding = name + REAR * in_rear
        fits = own.kind == "infantry" or (kind.kind == "train" and own.kind in ("armor", "transport"))
        if not (fits and kind.carries):
            raise InputError(
                f"`{unit.id}` cannot be `riding` {name}: {with_article(kind.name)} has no room for it."
            )
        units[unit.id] = replace(unit, riding=riding)
    loads = [{unit.id, unit.riding} for unit in units.values() if unit.riding in units]
    hidden = {id for id, unit in units.items() if unit.camouflaged}
    for _ in range(2):  # from a rider to its carrier, and on to the other riders
        hidden |= {id for pair in loads if pair & hidden for id in pair if id}
    return tuple(replace(unit, camouflaged=id in hidden and not unit.rear) for id, unit in units.items())


def check_loads(scenario: Scenario) -> None:
    """Refuse a scenario in which a carrier starts with more than it has room for (5.111, 9.07).

    Only a file that is being read is checked. A scenario that is already signed stays as it was agreed.
    """
    kinds = {unit.id: scenario.tables.units[unit.type] for side in scenario.sides for unit in side.units}
    loads: defaultdict[str, float] = defaultdict(float)
    for unit in (unit for side in scenario.sides for unit in side.units):
        if unit.riding:
            loads[unit.riding] += cargo_room(kinds[unit.id], unit.squads or 1)
            kind = kinds[name := unit.riding.removesuffix(REAR)]
            if loads[unit.riding] > kind.carries:
                raise InputError(
                    f"`{unit.id}` cannot be `riding` {name}: {with_article(kind.name)} has no room for it."
                )
