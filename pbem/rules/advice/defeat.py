"""Finding that a sheet gives the game away, by playing it out on the sender's view with chosen dice."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.game.events import Deserted, Escaped, Event
from pbem.game.scenario.objectives import Criterion
from pbem.game.scenario.tables import BUILDING
from pbem.game.state import Result, State
from pbem.game.units import new_unit
from pbem.game.view import unveil
from pbem.orders.model import Sheet
from pbem.rules.adjudicate import adjudicate, plays
from pbem.rules.engine.dice import SHUFFLE, GivenDice
from pbem.rules.engine.play import Play
from pbem.rules.engine.ruling import Check
from pbem.rules.turn.train_runs import runaways
from pbem.rules.turn.victory import end_game, levels, meets_level, sides_in_play, units_in_play

_MOST_ORDERS = 2_000  # played in all the trials of one sheet
_MOST_TRIALS = 200
_MOST_DICE = 10_000  # in one trial, since some rolls are made again until they differ


class Defeat(Struct, frozen=True):
    """The result by which a sheet loses the game."""

    winner: str
    level: str
    certain: bool  # no roll avoids it; otherwise it follows if the sheet goes as its sender plans


class _Trial(NamedTuple):
    """How one run of dice turned out. Of two trials, the greater went more as the sender planned."""

    won: bool
    exits: int
    survivors: int
    kills: int
    alive: bool  # the game is not lost


class _ExtremeDice:
    """Dice that roll as high as they can, except for the rolls with these numbers, which are ones."""

    def __init__(self, low: tuple[int, ...]) -> None:
        self._low, self.used = low, 0

    def roll(self, sides: int = 6) -> int:
        self.used += 1
        if self.used > _MOST_DICE:
            return 1 + self.used % sides
        return 1 if self.used in self._low else sides

    def secret(self, sides: int = 6) -> int:
        return 1 if sides == SHUFFLE else self.roll(sides)


def defeat(view: State, side: str, sheet: Sheet, check: Check) -> Defeat | None:
    """Return how an accepted sheet loses the game, for certain or on its sender's best dice; or None.

    A game that was past saving before the sheet is not given away by it.
    """
    if not check.state or not plays(sheet) or (not view.turn and any(units_in_play(check.state, side))):
        return None
    start = _with_stand_ins(view, check)
    if view.turn and _settled_against(start, side):
        return None
    trials: dict[_Trial, Result | None] = {}
    for trial, result in _trials(start, side, sheet):
        if not trials and trial.alive and trial.exits >= _exits(check.events):
            return None  # the usual sheet needs only this one trial
        trials[trial] = result
    best = max(trials)
    if best.alive or not (result := trials[best]) or not result.winner:
        return None
    return Defeat(result.winner, result.level, not any(trial.alive for trial in trials))


def _trials(start: State, side: str, sheet: Sheet) -> Iterator[tuple[_Trial, Result | None]]:
    """Play the sheet with every die high, then with each one die low, then with each two, and so on."""
    waiting: deque[tuple[int, ...]] = deque([()])
    for _ in range(min(_MOST_TRIALS, 1 + _MOST_ORDERS // len(sheet.orders))):
        if not waiting:
            return
        dice = _ExtremeDice(low := waiting.popleft())
        ruling = adjudicate(start, side, sheet, dice)
        waiting += [(*low, die + 1) for die in range(max(low, default=0), min(dice.used, _MOST_TRIALS))]
        state = ruling.state
        result = state.result or _settled_against(state, side) or _result_without(state, side)
        won = bool(result and result.winner and state.scenario.allied(side, result.winner))
        lost = bool(result and result.winner) and not won
        dead = [unit.side == side for unit in state.units.values() if unit.fate == "destroyed"]
        yield _Trial(won, _exits(ruling.events), -dead.count(True), dead.count(False), not lost), result


def _exits(events: Iterable[Event]) -> int:
    return len({event.unit for event in unveil(events) if isinstance(event, Escaped | Deserted)})


def _result_without(state: State, side: str) -> Result | None:
    """Return the result as things stand, if the side's team is out of a game that others play on.

    Things will not stand as they are if a train is bound to be wrecked.
    """
    if set(state.scenario.team_of(side)).intersection(sides_in_play(state)) or runaways(state):
        return None
    play = Play(state, side, GivenDice(()))
    end_game(play)
    return play.state.result


def _settled_against(state: State, side: str) -> Result | None:
    """Return an enemy's victory that is met for good, if no level before it would save the side."""
    for level in levels(state):
        if not level.winner or state.scenario.allied(side, level.winner):
            return None
        if level.when and all(_is_final(state, test) for test in level.when) and meets_level(state, level):
            return Result(level.winner, level.level)
    return None


def _is_final(state: State, test: Criterion) -> bool:
    """Return whether a test, once met, stays met: it asks only what has left the map, and how."""
    fates = {test.all, test.any} - {None}
    bare = replace(test, all=None, any=None) == Criterion(test.side, test.type, test.half)
    reinforced = test.all and not test.type and state.scenario.side(test.side).reinforcements
    return bare and fates <= {"destroyed", "escaped"} and not reinforced


def _with_stand_ins(view: State, check: Check) -> State:
    """Return the view with a unit in place of each face-down enemy, as the rules cannot play an unknown.

    Each is as weak as can be. But if victory hangs on a type that is not in sight, such as a command post,
    one counter stands for that: a counter that the sheet goes for, if there is any.
    """
    state, types = view.copy(), view.scenario.tables.units
    unknown = [unit for unit in view.units.values() if unit.type not in types and not unit.fate]
    if not unknown:
        return state
    aimed_at = {getattr(event, "hex", None) for event in unveil(check.events)}
    wanted = {(test.side, test.type) for level in levels(view) for test in level.when if test.type}
    wanted -= {(unit.side, unit.type) for unit in view.units.values()}
    for unit in sorted(unknown, key=lambda unit: unit.hex not in aimed_at):
        fitting = [
            code for code, kind in types.items() if (kind.kind == "building") == (unit.type == BUILDING)
        ]
        real = (code for code in fitting if types[code].kind in ("building", "armor"))
        weakest = min(real, key=lambda code: (types[code].attack, types[code].defense, types[code].sp))
        code = next((code for code in fitting if (unit.side, code) in wanted), weakest)
        wanted.discard((unit.side, code))
        state.put(new_unit(types[code], unit.id, unit.side, code, unit.hex))
    return state
