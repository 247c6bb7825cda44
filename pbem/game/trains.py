"""Helpers for trains. A train is two counters: TRAIN1 is its front, and "TRAIN1 rear" follows it (9.01)."""

from pbem.board.hexes import Hex
from pbem.board.map import Board
from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit

REAR = " rear"
SPEEDS = {"0/1": 0, "2/3": 2, "4/5": 4, "6/7": 6}
NOTCH = 2  # how much a train's speed can change in one turn (9.021)
MOST_GUNS = 4  # on each half (9.031)


def stopping_distance(speed: int) -> int:
    """Return the fewest hexes that a train runs from a turn at this speed until it stands still (9.021)."""
    return sum(range(speed, 0, -NOTCH))


def train_id(half: Unit) -> str:
    """Return the id of the train that this half belongs to, which is its front's id."""
    return half.id.removesuffix(REAR)


def is_rear(half: Unit) -> bool:
    """Whether this is the rear of a train, or was until it split off (9.031)."""
    return half.id.endswith(REAR) or bool(half.rear_of)


def all_halves(state: State, half: Unit) -> list[Unit]:
    """Return the halves of this half's train, front first, even if they are destroyed or have escaped."""
    return [state.units[id] for id in (train_id(half), train_id(half) + REAR) if id in state.units]


def halves(state: State, half: Unit) -> list[Unit]:
    """Return the halves of this half's train that are still in the game, the leading one first."""
    return [unit for unit in all_halves(state, half) if not unit.fate]


def rails_from(board: Board, here: Hex, behind: Hex | None = None) -> list[Hex]:
    """Return the hexes but `behind` that the rails lead to from `here`, cut or not, the straightest first."""
    linked = [
        hex for hex in board.neighbours(here) if hex != behind and frozenset((here, hex)) in board.rails
    ]
    return sorted(linked, key=lambda hex: -board.distance(hex, behind or here))


def speed_name(speed: int) -> str:
    """Return a speed as it is printed: "4/5" for 4."""
    return f"{speed}/{speed + 1}"


def speed_this_turn(half: Unit) -> int:
    """Return the speed that the train runs at in this turn, whatever it has set for the next (9.021)."""
    return half.speed if half.activity.old_speed is None else half.activity.old_speed


def moving(half: Unit) -> bool:
    """Whether the train counts as moving: it moved in its last turn, or its speed is above 0/1 (9.03)."""
    return half.rolling or half.speed > 0


def cargo_room(kind: UnitType, squads: int) -> float:
    """Return the room that a unit takes on a carrier, measured in squads (9.07).

    A vehicle takes three squads' room for each armor unit that it costs. With no cost, it counts as one armor
    unit.
    """
    return squads if kind.kind == "infantry" else COUNTER_SQUADS * (kind.cost or 1)


def is_cargo(state: State, unit: Unit) -> bool:
    """Whether the unit is aboard a train, and so exempt from stacking and spillover (9.07)."""
    return unit.riding is not None and state.type_of(state.units[unit.riding]).kind == "train"
