"""The measures whose baseline is the Diplomacy judge."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench import homes
from bench.baseline import PHASES, Baseline
from bench.drill import Drill
from bench.rows import Row, memory_row, time_row
from bench.timing import Usage, best, cold, cpu_time, require
from pbem import Judge, RandomDice, adjudicate, check, load_scenario, opening, read_sheet, svg_map, verify
from pbem.bot.selfplay import PlayedGame, play_game
from pbem.game.state import State
from pbem.game.view import view_of
from pbem.rules.public_scenario import public_scenario

_SCENARIOS = ("basic", "advanced", "breakthrough")
_SEED = 1
_MAIL_MEMORY = 150e6


def orders(folder: Path, baseline: Baseline) -> Iterator[Row]:
    """Measure how many orders are read, checked and played in a second."""
    games = [_recorded(name) for name in _SCENARIOS]
    count = sum(map(_play_again, games))
    ours, theirs = best(lambda: cpu_time(lambda: list(map(_play_again, games))), baseline.play, repeats=25)
    yield Row("orders read, checked and played", count / ours, baseline.orders / theirs, "/s", 1, True)


def _recorded(name: str) -> tuple[PlayedGame, list[State]]:
    """Return a game by the plain computer player, with the sender's view before each sheet."""
    game = play_game(load_scenario(name), _SEED)
    public, told = public_scenario(game.state.scenario), len(game.events)
    views = []
    for sheet in reversed(game.sheets):
        told -= len(sheet.events)
        views.append(view_of(public, game.events[:told], sheet.side))
    return game, views[::-1]


def _play_again(recorded: tuple[PlayedGame, list[State]]) -> int:
    """Replay a game from the text of its sheets, with the same dice, and return the number of orders."""
    game, views = recorded
    dice, count = RandomDice(Random(f"dice {_SEED}")), 0
    state = opening(game.state.scenario, dice).state
    for played, view in zip(game.sheets, views, strict=True):
        sheet = read_sheet(played.text)
        checked = check(view, played.side, sheet)
        require(checked.accepted, "a recorded sheet is refused")
        state = adjudicate(state, played.side, sheet, dice, checked).state
        count += len(sheet.orders)
    require(state.units == game.state.units, "a recorded game ends otherwise")
    return count


def starts(folder: Path, baseline: Baseline) -> Iterator[Row]:
    """Measure a turn in a new process, both by `pbem submit` and by mail."""
    turn, caches = homes.basic_game(folder / "home"), folder.parent / "bytecode"
    mail, mails = turn.mail(), list[Usage]()

    def submit() -> float:
        arguments = ["--home", str(turn.copy().home), "submit", homes.NAME, "-", "--side", homes.SIDE]
        return cold(["-m", "pbem", *arguments], caches, turn.orders.encode()).seconds

    def answer() -> float:
        script = Path(__file__).with_name("mail_turn.py")
        mails.append(cold([script, turn.copy().home, homes.SETTINGS.address], caches, mail))
        return mails[-1].seconds

    submitted, answered, theirs = best(submit, answer, baseline.start, repeats=12)
    yield time_row("a cold `pbem submit`", submitted, theirs, 0.45)
    yield time_row("a mail in, two replies written, cold", answered, theirs, 1)
    yield memory_row("  its peak memory", max(usage.peak_bytes for usage in mails), _MAIL_MEMORY, 1)


def verifying(folder: Path, baseline: Baseline) -> Iterator[Row]:
    """Measure verifying a transcript that has as many sheets as the baseline's game has phases."""
    transcript = Drill(lanes=10, sheets=PHASES).play(folder / "home")
    ours, theirs = best(lambda: cpu_time(lambda: verified(transcript)), baseline.validate)
    yield time_row(f"verifying {PHASES} sheets", ours, theirs, 0.35)


def verified(transcript: bytes) -> None:
    """Verify a transcript, and stop the benchmark if it fails."""
    require(verify(transcript).ok, "a transcript does not verify")


def drawing(folder: Path, baseline: Baseline) -> Iterator[Row]:
    """Measure drawing the SVG map."""
    turn = homes.basic_game(folder / "home")
    with Judge(turn.home) as judge:
        briefing = judge.submit(judge.open(homes.NAME), homes.SIDE, read_sheet(turn.orders)).briefing
    assert briefing
    ours, theirs = best(lambda: cpu_time(lambda: svg_map(briefing)), baseline.draw)
    yield time_row("drawing the SVG map", ours, theirs, 1)
