"""The `new`, `check` and `submit` commands, which start a game and play its turns."""

from pathlib import Path
from typing import NoReturn

import click

from pbem.cli.play.authors import note_author, show_taken, when_saved
from pbem.cli.play.next_steps import bot_stopped, next_steps
from pbem.cli.shared.catching_up import caught_up
from pbem.cli.shared.console import home_path, json_object_flag, read_orders, show, show_json
from pbem.cli.shared.game_flags import (
    chosen_scenario,
    handicap_flag,
    host_flag,
    host_of,
    option_flag,
    read_bid,
)
from pbem.errors import InputError
from pbem.judge.facts import receipt_facts, verdict_facts
from pbem.judge.forums import authorship
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import host_warning
from pbem.judge.judge import Judge, waiting_bot
from pbem.judge.play.acceptance import Verdict
from pbem.judge.play.beacon_notices import read_notice_time
from pbem.judge.policy.terms import read_terms, terms_in_words
from pbem.judge.series.bidding import settle_bids
from pbem.times import time_in_words
from pbem.trust.keys import fingerprint

_SIDE = click.option(
    "--side", metavar="SIDE", help="Whose orders these are. Otherwise the one awaited side's."
)


@click.command()
@click.argument("scenario")
@click.option("--game", "name", required=True, metavar="NAME", help="The new game's name, as ridge-run.")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="SIDE=ADDRESS",
    help="One for each side. ADDRESS is a mail address, forum:Name, or the computer: bot or bot:plain.",
)
@click.option(
    "--bid",
    "bids",
    multiple=True,
    metavar="ADDRESS=UNITS",
    help="Twice, in place of --player. The lower bid defends, with that many armor units.",
)
@option_flag
@handicap_flag
@click.option("--deadline", metavar="TIME", help="The time for each turn, as 3d or 36h.")
@click.option(
    "--grace", metavar="TIME", help="More time after a deadline has passed. Otherwise 1d; 0 is none."
)
@click.option(
    "--on-deadline",
    "policy",
    metavar="wait|pass|bot|forfeit",
    help="What the judge does when the grace ends. Otherwise it waits and reminds.",
)
@click.option("--vacation", metavar="DAYS", help="The vacation days of each side. Otherwise 14.")
@click.option("--observer", "observers", multiple=True, metavar="ADDRESS", help="Gets a spectator's reports.")
@click.option("--dice", metavar="referee|beacon", help="With beacon, not even the host can foresee a die.")
@click.option("--notice", metavar="TIME", help="With beacon dice, how long each sheet waits. Otherwise 5m.")
@click.option("--public", is_flag=True, help="List it on the club's pages, and tell the Discord channel.")
@host_flag
@click.pass_context
def new(
    ctx: click.Context,
    scenario: str,
    name: str,
    players: tuple[str, ...],
    bids: tuple[str, ...],
    options: tuple[str, ...],
    handicaps: tuple[str, ...],
    deadline: str | None,
    grace: str | None,
    policy: str | None,
    vacation: str | None,
    observers: tuple[str, ...],
    dice: str | None,
    notice: str | None,
    public: bool,
    host_plays: bool,
) -> None:
    """Start a game from a scenario's id or a TOML file.

    `new dice` starts a table of signed dice and cards for any game, with any names for its sides.
    """
    host = host_of(ctx, host_plays)
    if scenario.strip().lower() == "dice":
        from pbem.cli.other_ways.dice_table import new_table

        if any((bids, options, handicaps, deadline, grace, policy, vacation, public)):
            raise InputError(
                "A dice table takes only --game, --player, --observer, --host-plays, --dice and --notice: "
                "no --deadline or --public."
            )
        new_table(ctx, name, map(_side_and_address, players), observers, host, read_notice_time(dice, notice))
        return
    loaded, seats = chosen_scenario(ctx, scenario, options, handicaps), list(map(_side_and_address, players))
    if bids and players:
        raise InputError("Give either --bid or --player: the bids decide who plays which side.")
    if bids:
        loaded, seats = settle_bids(loaded, list(map(read_bid, bids)))
    terms = read_terms(deadline, policy, grace, vacation)
    with Judge(home_path(ctx)) as judge:
        wait = read_notice_time(dice, notice)
        game = judge.new_game(name, loaded, seats, terms, observers, wait, host, public)
    show(f"Started {game.name}: {loaded.title or loaded.id}.")
    for side, player in game.players.items():
        show(f"  {side}: {player.address or player.name}")
    if terms:
        show(f"Deadline: {terms_in_words(terms)}.")
    if game.notice_time:
        show(f"Beacon dice: each sheet is announced, and played {time_in_words(game.notice_time)} later.")
    if observers or any(player.address for player in game.players.values()):
        show("The first reports are queued, for `pbem serve` to mail.")
    show(f"The referee's key fingerprint is {fingerprint(game.key)}.\n\n{next_steps(ctx, game)}")
    if warning := host_warning(game, host, bool(observers)):
        show(f"\n{warning}", err=True)


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("file")
@_SIDE
@click.option(
    "--map",
    "picture",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the plan of a legal sheet in this .png, .svg or .txt file.",
)
@json_object_flag
@click.pass_context
def check(
    ctx: click.Context, name: str, file: str, side: str | None, picture: Path | None, as_json: bool
) -> None:
    """Show a sheet's problems, odds and dangers, and play nothing.

    FILE is a text file, an .eml, or - for standard input.
    """
    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name, bots=False)
        if game.is_dice_table:
            _at_dice_table(ctx, judge, game, file, side, as_json, plays=False)
        sheet = read_orders(file)
        if side is None:
            with judge.home.transaction() as db:
                side = authorship.side_to_check(db, game, sheet)
            show_taken(game, side, as_json)
        verdict = judge.check(game, side, sheet)
    if picture and verdict.check.accepted:
        from pbem.cli.shared.map_files import write_map
        from pbem.report.checks.plan import plan_briefing

        write_map(picture, plan_briefing(game.name, verdict.view, verdict.side, verdict.check))
    elif picture:
        show("The sheet is refused, so no plan was drawn.", err=True)
    _show_verdict(verdict, as_json)
    ctx.exit(0 if verdict.check.accepted else 1)


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("file")
@_SIDE
@json_object_flag
@click.pass_context
def submit(ctx: click.Context, name: str, file: str, side: str | None, as_json: bool) -> None:
    """Play a sheet, and then any turns of the computer's; or a dice table's rolls and cards.

    FILE is a text file, an .eml, a forum post as it was written, or - for standard input.
    """
    from pbem.cli.play.game_commands import read_post, submit_requests

    with Judge(home_path(ctx)) as judge:
        game = judge.open(name)
        if game.is_dice_table:
            _at_dice_table(ctx, judge, caught_up(judge, name, bots=False), file, side, as_json, plays=True)
        sheet, game_commands = read_post(file)
        saved = when_saved(file)
        if side is None:
            with judge.home.transaction() as db:
                game.refresh(db)
                side = authorship.side_to_play(db, game, sheet, [one.word for one in game_commands], saved)
            show_taken(game, side, as_json)
        if game_commands:
            submit_requests(ctx, judge, game, side, sheet, game_commands, as_json)  # exits if it is refused
            note_author(judge, game, side, sheet, saved)
            return
        receipt = judge.submit(game, side, sheet)
        if receipt.accepted:
            note_author(judge, game, side, sheet, saved)
        if game.notice and not receipt.accepted and (trouble := judge.catch_up(game)):
            show(trouble, err=True)
    if not (briefing := receipt.briefing):
        _show_verdict(receipt.verdict, as_json)
    elif as_json:
        show_json(receipt_facts(game, receipt))
    elif receipt.notice:
        show(f"{receipt.notice}\n\nAfter that time, `pbem serve` or `pbem report {game.name}` plays it.")
    else:
        from pbem.report.render import render_report

        show(render_report(briefing, "text"))
    if waiting_bot(game):
        show(bot_stopped(game), err=True)
    ctx.exit(0 if receipt.accepted else 1)


def _at_dice_table(
    ctx: click.Context, judge: Judge, game: Game, file: str, side: str | None, as_json: bool, plays: bool
) -> NoReturn:
    from pbem.cli.other_ways.dice_table import submit_lines

    ctx.exit(0 if submit_lines(judge, game, file, side, as_json, plays) else 1)


def _side_and_address(typed: str) -> tuple[str, str]:
    side, equals, address = typed.partition("=")
    if not equals:
        raise InputError(f"Write `--player {typed}` as SIDE=ADDRESS, as ogre=ogre@example.org.")
    return side, address


def _show_verdict(verdict: Verdict, as_json: bool) -> None:
    if as_json:
        show_json(verdict_facts(verdict))
    else:
        from pbem.report.render import render_check

        show(render_check(verdict.view, verdict.side, verdict.sheet, verdict.check))
