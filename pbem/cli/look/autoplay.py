"""The `autoplay` command: the computer plays every side, and the results are counted."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

import click

from pbem.cli.shared.console import json_flag, progress, show, show_json
from pbem.cli.shared.game_flags import chosen_scenario, handicap_flag, option_flag
from pbem.game.scenario.model import Scenario
from pbem.game.state import Result
from pbem.text import counted

_Z = 1.959964  # standard deviations that hold 95%
_MOST_JOBS = 61  # what Windows allows a pool


class _Outcome(NamedTuple):
    result: Result | None
    refused: int


@click.command("autoplay")
@click.argument("scenario_name", metavar="SCENARIO")
@option_flag
@handicap_flag
@click.option("--games", type=click.IntRange(min=1), default=1, help="How many games to play.")
@click.option("--seed", type=int, help="The same seed plays the same games.")
@click.option(
    "--strong", multiple=True, metavar="SIDE", help="Give this side the strong player. May be repeated."
)
@click.option("--jobs", type=click.IntRange(min=1), help="How many games at a time. Otherwise one a core.")
@json_flag
@click.pass_context
def autoplay(
    ctx: click.Context,
    scenario_name: str,
    options: tuple[str, ...],
    handicaps: tuple[str, ...],
    games: int,
    seed: int | None,
    strong: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let the computer play every side, and count the results."""
    scenario = chosen_scenario(ctx, scenario_name, options, handicaps)
    chosen = {scenario.side(side).name for side in strong}
    strong = tuple(side for side in scenario.side_names if side in chosen)
    seed = Random().randrange(10**6) if seed is None else seed
    wins = dict.fromkeys(scenario.side_names, 0)
    levels: Counter[str] = Counter()
    refused = 0
    outcomes = _outcomes(partial(_play, scenario, strong), range(seed, seed + games), jobs or _cores())
    for outcome in progress(outcomes, games, "Playing"):
        refused += outcome.refused
        if result := outcome.result:
            levels[result.level] += 1
            if result.winner:
                wins[result.winner] += 1
    finished = levels.total()
    intervals = {side: wilson(count, games) for side, count in wins.items()}
    if as_json:
        totals = {"games": games, "finished": finished, "refused_sheets": refused, "wins": wins}
        totals["intervals"] = {side: [round(end, 4) for end in ends] for side, ends in intervals.items()}
        show_json(totals | {"levels": dict(levels.most_common()), "seed": seed, "strong": strong})
        return
    ending = f"{finished} finished, {counted(refused, 'sheet')} refused"
    show(f"{counted(games, 'game')} from seed {seed}: {ending}.")
    for side, count in wins.items():
        low, high = intervals[side]
        who = f"{side} (strong)" if side in strong else side
        show(f"  {who} won {count} ({count / games:.0%}; 95% interval {low:.0%} to {high:.0%})")
    for level, count in levels.most_common():
        show(f"  {count:>5}  {level}")


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for the rate of wins."""
    centre = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0.0, (centre - spread) / (games + _Z**2)), min(1.0, (centre + spread) / (games + _Z**2))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(scenario: Scenario, strong: tuple[str, ...], seed: int) -> _Outcome:
    from pbem.bot.selfplay import play_game

    game = play_game(scenario, seed, strong=strong)
    return _Outcome(game.state.result, game.refused)


def _outcomes(play: Callable[[int], _Outcome], seeds: range, jobs: int) -> Iterator[_Outcome]:
    """Play a game for each seed, `jobs` at a time, and yield the outcomes in the order of the seeds."""
    jobs = min(jobs, len(seeds[:_MOST_JOBS]))
    if jobs == 1:
        yield from map(play, seeds)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # The workers ignore Ctrl-C and leave it to the parent. Few games are queued, so that it stops soon.
    with ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        queued: list[Future[_Outcome]] = []
        for seed in seeds:
            queued.append(pool.submit(play, seed))
            if len(queued) > 2 * jobs:
                yield queued.pop(0).result()
        yield from (future.result() for future in queued)
