"""The measures whose baseline is pbem itself, on a smaller game or in a smaller home."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from bench import drill, homes
from bench.compared import verified
from bench.drill import Drill
from bench.rows import Row, memory_row, time_row
from bench.timing import best, cpu_time, peak_memory, require
from pbem import Judge, read_sheet, render_report
from pbem.mail.postroom import Postroom

T = TypeVar("T")

_SMALL = Drill(lanes=10, sheets=20)
_LARGE = {"turns": Drill(lanes=10, sheets=200), "units": Drill(lanes=100, sheets=20)}
_MOST = {("turns", "a turn"): 2}  # any other ratio may be 12
_GAMES = 10_000


class _Played:
    """A drill game that has been played, on which verifying and one more turn can be measured."""

    def __init__(self, game: Drill, home: Path) -> None:
        self._home, self._transcript = home, game.play(home)
        self._side, self._orders = game.sheet(game.sheets)

    def verifying(self, meter: Callable[[Callable[[], None]], T]) -> T:
        return meter(lambda: verified(self._transcript))

    def turn(self, meter: Callable[[Callable[[], None]], T]) -> T:
        """Open the game, play its next sheet and write the report."""

        def work() -> None:
            with Judge(home) as judge:
                receipt = judge.submit(judge.open(drill.NAME), self._side, read_sheet(self._orders))
            assert receipt.briefing
            render_report(receipt.briefing)

        home = shutil.copytree(self._home, self._home.with_name("copy"), dirs_exist_ok=True)
        return meter(work)


def growth(folder: Path) -> Iterator[Row]:
    """Measure how time and memory grow with ten times the turns, and with ten times the units."""
    small = _Played(_SMALL, folder / "small")
    for what, game in _LARGE.items():
        large = _Played(game, folder / what)
        for name, work in (("a turn", _Played.turn), ("verifying", _Played.verifying)):
            slow, quick = best(partial(work, large, cpu_time), partial(work, small, cpu_time), repeats=3)
            yield time_row(f"ten times the {what}: {name}", slow, quick, _MOST.get((what, name), 12))
            yield memory_row("  its peak memory", work(large, peak_memory), work(small, peak_memory), 12)


def open_game(folder: Path) -> Iterator[Row]:
    """Measure a turn of a long game against a short one, with the game already open as in `pbem serve`."""
    long, short = _LARGE["turns"], _SMALL
    long.play(folder / "long")
    short.play(folder / "short")
    slow, quick = best(
        partial(_next_turn, long, folder / "long"), partial(_next_turn, short, folder / "short")
    )
    yield time_row(f"an open game: after {long.sheets} sheets, and {short.sheets}", slow, quick, 1.5)


def _next_turn(game: Drill, home: Path) -> float:
    """Time a new judge's second turn: opening the game, playing a sheet, and writing each side's report."""

    def turn(number: int) -> None:
        side, orders = game.sheet(number)
        opened = judge.open(drill.NAME)
        require(judge.submit(opened, side, read_sheet(orders)).accepted, "the drill is refused")
        for reader in opened.players:
            render_report(judge.briefing(opened, reader))

    with Judge(shutil.copytree(home, home.with_name("copy"), dirs_exist_ok=True)) as judge:
        turn(game.sheets)
        return cpu_time(lambda: turn(game.sheets + 1))


def crowd(folder: Path) -> Iterator[Row]:
    """Measure a mailed turn in a home of many games against one in a home of a single game."""
    alone = homes.basic_game(folder / "one")
    many = homes.crowded(alone, folder / "many", _GAMES)
    names = (f"{homes.NAME}-{number}" for number in range(_GAMES, 1, -_GAMES // 40))
    crowded, single = best(
        lambda: _mailed(many, next(names)), lambda: _mailed(alone.copy(), homes.NAME), repeats=25
    )
    yield time_row(f"a turn in a home of {_GAMES:,} games", crowded, single, 1.2)


def _mailed(turn: homes.Turn, name: str) -> float:
    """Time taking a turn's mail and looking for deadlines.

    The replies are not drawn, since that would only dilute the difference.
    """

    def work() -> None:
        with Judge(turn.home) as judge:
            postroom = Postroom(judge, homes.SETTINGS)
            postroom.take(mail)
            postroom.tick(0)

    mail = turn.mail(name)
    seconds = cpu_time(work)
    with Judge(turn.home) as judge:
        require(judge.open(name).state.to_move != homes.SIDE, "a mailed turn was not played")
    return seconds
