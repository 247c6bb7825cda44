"""The `new` command, which starts a game."""

import click

from pbem.cli.play.next_steps import next_steps
from pbem.cli.shared.console import home_path, show
from pbem.cli.shared.game_flags import (
    chosen_scenario,
    handicap_flag,
    host_flag,
    host_of,
    option_flag,
    read_bid,
)
from pbem.errors import InputError
from pbem.judge.games.host_conflicts import host_warning
from pbem.judge.judge import Judge
from pbem.judge.play.beacon_notices import read_notice_time
from pbem.judge.policy.terms import read_terms, terms_in_words
from pbem.judge.series.bidding import settle_bids
from pbem.times import time_in_words
from pbem.trust.keys import fingerprint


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


def _side_and_address(typed: str) -> tuple[str, str]:
    side, equals, address = typed.partition("=")
    if not equals:
        raise InputError(f"Write `--player {typed}` as SIDE=ADDRESS, as ogre=ogre@example.org.")
    return side, address
