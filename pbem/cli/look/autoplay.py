"""The `autoplay` command: the computer plays every side of a scenario or a campaign, many times."""

import os
import signal
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import click

from pbem.bot.selfplay import play_game
from pbem.cli.look.win_counts import Finish, WinCounts
from pbem.cli.shared.console import home_path, json_flag, progress, show, show_json
from pbem.cli.shared.game_flags import chosen_scenario, handicap_flag, option_flag
from pbem.errors import InputError
from pbem.game.loading.map_folders import map_folders
from pbem.game.scenario.model import Scenario
from pbem.judge.series.campaigns.load import is_campaign, load_campaign
from pbem.judge.series.campaigns.plan import Campaign
from pbem.judge.series.campaigns.selfplay import play_campaign
from pbem.judge.series.standings import leaders, winner_in_words

_MOST_JOBS = 61  # what Windows allows a pool


@click.command("autoplay")
@click.argument("source", metavar="SCENARIO")
@option_flag
@handicap_flag
@click.option("--games", type=click.IntRange(min=1), default=1, help="How many games or campaigns to play.")
@click.option("--seed", type=int, help="The same seed plays the same games.")
@click.option(
    "--strong", multiple=True, metavar="SIDE", help="Give this side the strong player. May be repeated."
)
@click.option("--jobs", type=click.IntRange(min=1), help="How many games at a time. Otherwise one a core.")
@json_flag
@click.pass_context
def autoplay(
    ctx: click.Context,
    source: str,
    options: tuple[str, ...],
    handicaps: tuple[str, ...],
    games: int,
    seed: int | None,
    strong: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let the computer play every side, and count the results.

    SCENARIO may also be a campaign's id or file.
    """
    if is_campaign(source):
        if options or handicaps:
            raise InputError(
                "--option and --handicap are for a scenario. In a campaign's file, each battle has its own "
                "`options` and `changes`."
            )
        campaign = load_campaign(source, map_folders(home_path(ctx)))
        sides, battles = campaign.sides, tuple(battle.name for battle in campaign.battles)
        strong = tuple(sorted(set(map(campaign.side, strong)), key=sides.index))
        play = partial(_campaign, campaign, strong)
    else:
        scenario = chosen_scenario(ctx, source, options, handicaps)
        sides, battles = tuple(scenario.side_names), ()
        strong = tuple(sorted({scenario.side(side).name for side in strong}, key=sides.index))
        play = partial(_game, scenario, strong)
    seed = Random().randrange(10**6) if seed is None else seed
    finishes = _finishes(play, range(seed, seed + games), jobs or _cores())
    counts = WinCounts(sides, battles, progress(finishes, games, "Playing"))
    if as_json:
        show_json(counts.as_json(seed, strong))
    else:
        show("\n".join(counts.lines(seed, strong)))


def _game(scenario: Scenario, strong: tuple[str, ...], seed: int) -> Finish:
    game = play_game(scenario, seed, strong=strong)
    if not (result := game.state.result):
        return Finish(None, None, game.refused)
    return Finish(result.level, result.winner, game.refused)


def _campaign(campaign: Campaign, strong: tuple[str, ...], seed: int) -> Finish:
    """Play one campaign. If sides share it, none of them is counted as its winner."""
    course, refused = play_campaign(campaign, seed, strong)
    battles = tuple((battle.name, outcome.winners) for battle, outcome in course.fought)
    if course.battle:
        return Finish(None, None, refused, battles)
    first = leaders(rows := course.standings())
    return Finish(winner_in_words(rows, "campaign"), first[0] if len(first) == 1 else None, refused, battles)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _finishes(play: Callable[[int], Finish], seeds: range, jobs: int) -> Iterator[Finish]:
    """Play a game for each seed, `jobs` at a time, and yield the finishes in the order of the seeds."""
    jobs = min(jobs, len(seeds[:_MOST_JOBS]))
    if jobs == 1:
        yield from map(play, seeds)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # The workers ignore Ctrl-C and leave it to the parent. Few games are queued, so that it stops soon.
    with ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        queued: list[Future[Finish]] = []
        for seed in seeds:
            queued.append(pool.submit(play, seed))
            if len(queued) > 2 * jobs:
                yield queued.pop(0).result()
        yield from (future.result() for future in queued)
