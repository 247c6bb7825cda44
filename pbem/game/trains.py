"""A train is two counters: TRAIN1 is its front, and "TRAIN1 rear" follows it (9.01)."""

from pbem.game.scenario.tables import UnitType
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit

REAR = " rear"
SPEEDS = {"0/1": 0, "2/3": 2, "4/5": 4, "6/7": 6}
MOST_GUNS = 4  # on each half (9.031)


def train_id(half: Unit) -> str:
    return half.id.removesuffix(REAR)


def all_halves(state: State, half: Unit) -> list[Unit]:
    """Front first, whatever has become of them."""
    return [state.units[id] for id in (train_id(half), train_id(half) + REAR) if id in state.units]


def halves(state: State, half: Unit) -> list[Unit]:
    """Those that are still in the game, the leading one first."""
    return [unit for unit in all_halves(state, half) if not unit.fate]


def speed_name(speed: int) -> str:
    return f"{speed}/{speed + 1}"


def moving(half: Unit) -> bool:
    """9.03."""
    return half.rolling or half.speed > 0


def cargo_room(kind: UnitType, squads: int) -> float:
    """In squads. A vehicle counts as the armor units that it costs, or with no cost as one (9.07)."""
    return squads if kind.kind == "infantry" else COUNTER_SQUADS * (kind.cost or 1)


def is_cargo(state: State, unit: Unit) -> bool:
    """Aboard a train, and so outside stacking and spillover (9.07)."""
    return unit.riding is not None and state.type_of(state.units[unit.riding]).kind == "train"
