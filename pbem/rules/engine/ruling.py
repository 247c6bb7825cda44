"""What checking or adjudicating a sheet returns."""

from msgspec import Struct

from pbem.game.events import Event
from pbem.game.state import State
from pbem.orders.model import Problem


class Forecast(Struct, frozen=True):
    """The odds of one attack, as a check shows them before the dice are rolled."""

    line: int
    attackers: str  # "HVY1 and MSL1", "O1 2 secondary"
    target: str  # "GEV1", "O1 main"
    attack: float
    defense: float
    odds: str
    kill: float  # the chance, 0 to 1, of destroying the target; for treads, of a hit
    harm: float  # the chance of a lesser result: disabling it, or taking a squad
    fallback: bool = False  # the target is a later choice, written after `else`
    certain: bool = True  # no earlier die or condition can change or cancel this attack
    attack_from: str = ""  # where `attack` comes from, as "4+3"; empty if it is one counter's printed figure
    defense_from: str = ""  # likewise, as "3 squads, tripled in town"


class SureLines(Struct, frozen=True):
    """A sheet's first lines as a check ran them, where no die could have made them go otherwise."""

    start: State  # the view that was checked
    side: str
    texts: list[str]  # of the lines that were run
    state: State  # after those lines
    events: tuple[Event, ...]  # the sheet's, so far
    movers: dict[str, int]  # for each unit, the place in `texts` of the last line to move it
    steps_ahead: int


class Check(Struct, frozen=True):
    """The result of checking a sheet without dice. Any problem refuses the whole sheet."""

    problems: tuple[Problem, ...]
    forecasts: tuple[Forecast, ...] = ()
    notes: tuple[str, ...] = ()  # legal, but worth knowing: a risk, an unspent budget
    came_to: tuple[tuple[int, str], ...] = ()  # a line's number, and a choice that the judge made for it
    events: tuple[Event, ...] = ()  # what the sheet would do, with every attack unrolled and every fallback
    state: State | None = None  # the sender's best case after the sheet; None if the rules were not run
    lasting_notes: tuple[str, ...] = ()  # those of `notes` that are still worth knowing once it is played
    sure: SureLines | None = None  # what `adjudicate` need not work out again

    @property
    def accepted(self) -> bool:
        return not self.problems


class Ruling(Struct, frozen=True):
    """The result of playing a sheet."""

    state: State  # the state after the sheet; the state that was passed in is unchanged
    events: tuple[Event, ...]
    rolls: tuple[int, ...]  # the public dice, in order
