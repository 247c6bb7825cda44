"""Checking that a scenario makes sense."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from pbem.board.map import Board, board_of
from pbem.errors import InputError, suggestion
from pbem.game.loading.apply_options import with_options
from pbem.game.loading.normalise import respelled
from pbem.game.loading.size_checks import check_size, check_stacks
from pbem.game.loading.validate_units import checked_units
from pbem.game.scenario.model import Scenario, Side
from pbem.game.scenario.option_catalogue import catalogue, check_conflicts
from pbem.game.scenario.zones import zones_on

_SIDE_NAME = re.compile(r"[^\W_][\w-]{0,29}")


def validated(scenario: Scenario) -> Scenario:
    """Return the scenario with its names respelled and its options applied, or raise `InputError`."""
    check_size(scenario)
    board = board_of(scenario.map)
    zones = {name.lower(): zone for name, zone in scenario.zones.items()}
    for name, hexes in zones_on(scenario.map, tuple(zones.items())).items():
        if not hexes:
            raise InputError(f"The zone `{name}` has no hexes on this map.")
    _check_tables(scenario)
    scenario = replace(scenario, markers=_markers(scenario, board))
    sides = tuple(
        replace(side, name=_side_name(side), team=side.team.strip().lower()) for side in scenario.sides
    )
    _unique((side.name for side in sides), "side")
    scenario = with_options(respelled(replace(scenario, zones=zones, sides=sides)))
    scenario = replace(scenario, sides=tuple(_side(scenario, board, side) for side in scenario.sides))
    _unique((unit.id for side in scenario.sides for unit in side.units), "unit id")
    check_stacks(scenario)
    check_conflicts(scenario.options, scenario.rules)
    _unique(scenario.setup_order, "side in `setup_order`")
    if all(scenario.allied(scenario.sides[0].name, name) for name in scenario.side_names):
        raise InputError("A game needs at least two `sides` that are not allies.")
    if scenario.roll_for_first and not any(side.setup for side in scenario.sides):
        raise InputError(
            "`roll_for_first` rolls after the set-up, so give a side a `setup`, even an empty one."
        )
    return scenario


def _check_tables(scenario: Scenario) -> None:
    tables = scenario.tables
    for code, kind in tables.units.items():
        for weapon in kind.weapons:
            if weapon not in tables.weapons and weapon not in ("internal", "gun"):
                raise InputError(f"{code} carries `{weapon}`, which is not in the weapons table.")
        if kind.kind == "ogre" and "gun" in kind.weapons.keys() - tables.weapons:
            raise InputError(f"The Ogre type `{code}` carries `gun`, which is not in the weapons table.")
        if kind.kind == "ogre" and not kind.treads:
            raise InputError(f"The Ogre type `{code}` has no treads.")


def _markers(scenario: Scenario, board: Board) -> dict[str, str]:
    """Return the scenario's markers with standard names and hexes, refusing any that no option has."""
    known = [name for option in catalogue().values() for name in option.markers]
    found = {}
    for typed, hexes in scenario.markers.items():
        name = " ".join(typed.lower().replace("_", " ").replace("-", " ").split())
        if name not in known:
            hint = suggestion(name, known) or f" They are: {', '.join(known)}."
            raise InputError(f"No option has the marker `{typed}`.{hint}")
        found[name] = " ".join(board.read_hexes(hexes, name))
    return found


def _unique(names: Iterable[str], what: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"The {what} `{name}` is used {count} times; each must be different.")


def _side_name(side: Side) -> str:
    name = side.name.strip().lower()
    if not _SIDE_NAME.fullmatch(name):
        raise InputError(f"The side's name `{side.name}` must be one word of at most 30 letters or digits.")
    return name


def _side(scenario: Scenario, board: Board, side: Side) -> Side:
    """Return the side with its units checked, after checking its mines and its ways onto the map."""
    units = checked_units(scenario, board, side)
    for key in ("mines", "road_mines"):
        for hex in board.read_hexes(getattr(side, key), key):
            if key == "road_mines" and hex not in board.road_hexes | board.rail_hexes:
                raise InputError(f"`road_mines` names `{hex}`, which has no road or railroad.")
    if side.missiles and not (side.missiles_enter or side.enter):
        raise InputError(f"The side `{side.name}` has `missiles`, and needs their edges in `missiles_enter`.")
    enters = side.enter or side.enter_zone
    for unit in units:
        if unit.at is None and not (enters or unit.gate):
            raise InputError(f"`{unit.id}` has no hex in `at`, and its side has no edge to `enter` by.")
        if unit.latest and (unit.at or not side.setup or unit.latest < (unit.turn or 1)):
            needs = "so it needs an earlier `turn`, no hex, and a side with a set-up"
            raise InputError(f"`{unit.id}` has a `latest` turn, {needs}.")
    for budget in side.setup.budgets.values() if side.setup else ():
        if budget.reserve and not (enters or budget.gate):
            raise InputError(f"The side `{side.name}` has a `reserve`, and no edge to `enter` by.")
    if not units and not side.setup:
        raise InputError(f"The side `{side.name}` has neither units nor a set-up.")
    return replace(side, units=units)
