"""What checking or adjudicating a sheet returns."""

from msgspec import Struct

from pbem.game.events import Event
from pbem.game.state import State
from pbem.orders.model import Problem


class Forecast(Struct, frozen=True):
    """One attack as it looks before the dice."""

    line: int
    attackers: str  # "HVY1 and MSL1", "O1 2 secondary"
    target: str  # "GEV1", "O1 main"
    attack: float
    defense: float
    odds: str
    kill: float  # the chance, 0 to 1, of destroying the target; for treads, of a hit
    harm: float  # the chance of a lesser result: disabling it, or taking a squad
    fallback: bool = False  # the target stands after an `else`
    certain: bool = True  # no earlier die or condition can change or cancel this attack


class Check(Struct, frozen=True):
    """What can be said of a sheet with no dice. Any problem refuses it whole."""

    problems: tuple[Problem, ...]
    forecasts: tuple[Forecast, ...] = ()
    notes: tuple[str, ...] = ()  # legal, but worth knowing: the path of a `move to`, an unspent budget

    @property
    def accepted(self) -> bool:
        return not self.problems


class Ruling(Struct, frozen=True):
    """A sheet, played."""

    state: State  # afterwards; the state that was passed in is unchanged
    events: tuple[Event, ...]
    rolls: tuple[int, ...]  # the public dice, in order
