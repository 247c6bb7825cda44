"""Measures the strong player by self-play, as a table: `python -m bench.strength seats --games 20`."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import NamedTuple

import click

from bench.plans import PLANS
from bench.timing import require
from pbem.bot.plain import CheckedSheet
from pbem.bot.selfplay import Writer, play_game
from pbem.bot.strong import player
from pbem.cli.look.wilson import wilson
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.state import State

FIRST_VERSIONS = """
    basic advanced mark-iii-defending mark-iiis-attacking ogre-defending duel the-day-before super-cp
    breakthrough raid recon-in-force the-train casey-joneski last-train-out ceasefire-collapse nuts
""".split()  # noqa: SIM905
TRIALS = (  # a scenario, the side that follows the plan, and the plan
    ("breakthrough", "attacker", "dash up the west edge"),
    ("breakthrough", "attacker", "dash up the east edge"),
    ("breakthrough", "defender", "all wait"),
    ("basic", "ogre", "all rush the post"),
    ("basic", "defense", "all wait"),
    ("basic", "defense", "howitzers wait"),
    ("ogre-defending", "attacker", "all rush the post"),
    ("ogre-defending", "attacker", "GEVs rush the post"),
    ("raid", "attacker", "all rush the post"),
    ("raid", "defender", "all wait"),
    ("last-train-out", "attacker", "GEVs rush the post"),
    ("ceasefire-collapse", "red", "all rush the post"),
    ("ceasefire-collapse", "red", "all wait"),
    ("nuts", "defender", "all wait"),
)


class Match(NamedTuple):
    """Who plays a scenario. A side that is not strong and has no plan has the plain player."""

    scenario: str
    strong: tuple[str, ...] = ()
    planner: str = ""
    plan: str = ""
    die_by_die: bool = False


class Played(NamedTuple):
    """What is kept of one game."""

    winner: str | None
    lost: Counter[str]  # counters destroyed, by side
    slowest: float  # the most CPU seconds that the strong player thought in one turn


def play(match: Match, seed: int) -> Played:
    thought: dict[tuple[int, str], float] = {}

    def strong(view: State, side: str, rng: Random, game: str) -> CheckedSheet:
        began, turn = time.process_time(), (view.turn, side)
        written = player.compose(view, side, rng, game, match.die_by_die)
        thought[turn] = thought.get(turn, 0) + time.process_time() - began
        return written

    players: dict[str, Writer] = dict.fromkeys(match.strong, strong)
    if match.plan:
        players[match.planner] = PLANS[match.plan].compose
    game = play_game(load_scenario(match.scenario), seed, others=players)
    result = game.state.result
    require(bool(result), f"{match} finishes from seed {seed}")
    lost = Counter(unit.side for unit in game.state.units.values() if unit.fate == "destroyed")
    return Played(result.winner if result else None, lost, max(thought.values(), default=0))


Run = Callable[[Match], list[Played]]


def share(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.0%} ({low * 100:.0f} to {high * 100:.0f})"


def _wins(games: list[Played], side: str) -> int:
    return sum(game.winner == side for game in games)


def seats(run: Run, names: list[str]) -> Iterator[tuple[object, ...]]:
    """Each seat against the plain player: with the plain player in it, and then with the strong one."""
    yield "scenario", "seat", "plain wins", "strong wins", "plain's losses", "of those, strong wins"
    totals: Counter[int] = Counter()
    for name in names or FIRST_VERSIONS:
        plain = run(Match(name))
        for side in load_scenario(name).side_names:
            strong = run(Match(name, (side,)))
            again = [
                ours for theirs, ours in zip(plain, strong, strict=True) if theirs.winner not in (side, None)
            ]
            counts = _wins(plain, side), _wins(strong, side), len(again), _wins(again, side)
            totals.update(dict(enumerate(counts)))
            yield f"`{name}`", side, *counts
    yield "all", "", *totals.values()
    yield "", "", "", "", "", share(totals[3], max(totals[2], 1))


def plans(run: Run, names: list[str]) -> Iterator[tuple[object, ...]]:
    """Each simple plan against the strong player."""
    yield "scenario", "side", "plan", "plan wins", "strong wins", "counters that the plan loses"
    for name, planner, plan in (trial for trial in TRIALS if not names or trial[0] in names):
        side = next(side for side in load_scenario(name).side_names if side != planner)
        games = run(Match(name, (side,), planner, plan))
        lost = sum(game.lost[planner] for game in games) / len(games)
        yield f"`{name}`", planner, plan, _wins(games, planner), _wins(games, side), f"{lost:.1f}"


def balance(run: Run, names: list[str]) -> Iterator[tuple[object, ...]]:
    """Each scenario with the strong player on every side."""
    yield "scenario", "first side wins", "second side wins", "drawn"
    for name in names or scenario_ids():
        sides = load_scenario(name).side_names
        games = run(Match(name, sides))
        shares = (f"{side} {share(_wins(games, side), len(games))}" for side in sides)
        yield f"`{name}`", *shares, sum(game.winner is None for game in games)


def thinking(run: Run, names: list[str]) -> Iterator[tuple[object, ...]]:
    """The longest that the strong player thinks in one turn."""
    yield "scenario", "a whole sheet", "die by die"
    for name in names or scenario_ids():
        matches = (Match(name, load_scenario(name).side_names, die_by_die=way) for way in (False, True))
        yield f"`{name}`", *(f"{max(game.slowest for game in run(match)):.2f} s" for match in matches)


MEASURES = {measure.__name__: measure for measure in (seats, plans, balance, thinking)}


@click.command()
@click.argument("measure", type=click.Choice(list(MEASURES)))
@click.argument("scenarios", nargs=-1)
@click.option("--games", type=click.IntRange(min=1), default=20, help="How many games for each figure.")
@click.option("--seed", default=1_000_000, help="The first seed. The player was tuned on lower ones.")
def main(measure: str, scenarios: tuple[str, ...], games: int, seed: int) -> None:
    """Print one measure as a table, for these scenarios or its usual ones."""
    with ProcessPoolExecutor(os.cpu_count()) as pool:

        def run(match: Match) -> list[Played]:
            return list(pool.map(play, [match] * games, range(seed, seed + games)))

        for number, row in enumerate(MEASURES[measure](run, list(scenarios))):
            print(
                "|",
                " | ".join(map(str, row)),
                "|" + ("\n" + "| --- " * len(row) + "|") * (not number),
                flush=True,
            )


if __name__ == "__main__":
    main()
