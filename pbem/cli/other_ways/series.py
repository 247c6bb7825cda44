"""The `campaign` and `tournament` commands, which run a series of games."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

from pbem.cli.shared.catching_up import catch_up_all, command_prefix
from pbem.cli.shared.console import home_path, json_object_flag, show, show_json
from pbem.cli.shared.game_flags import chosen_scenario, handicap_flag, host_flag, host_of, option_flag
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.game.loading.map_files import map_folders
from pbem.judge.games.host_conflicts import Host
from pbem.judge.judge import Judge
from pbem.judge.play.beacon_notices import read_notice_time
from pbem.judge.policy.terms import read_terms
from pbem.judge.series.campaigns import running as campaigns
from pbem.judge.series.campaigns.load import campaign_ids, load_campaign
from pbem.judge.series.campaigns.plan import Branch, Campaign
from pbem.judge.series.standings import in_columns
from pbem.judge.series.tournaments import running as tournaments
from pbem.text import listed
from pbem.trust.keys import fingerprint

_TERMS = (
    click.option(
        "--name", "--game", "name", required=True, metavar="NAME", help="Its games are named after it."
    ),
    click.option("--deadline", metavar="TIME", help="The time for each turn, as 3d or 36h."),
    click.option("--grace", metavar="TIME", help="As for `pbem new`, and so are the rest."),
    click.option("--on-deadline", "policy", metavar="wait|pass|bot|forfeit"),
    click.option("--vacation", metavar="DAYS"),
    click.option("--observer", "observers", multiple=True, metavar="ADDRESS"),
    click.option("--dice", metavar="referee|beacon"),
    click.option("--notice", metavar="TIME"),
    host_flag,
)


def _terms_flags(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_TERMS):
        command = flag(command)
    return command


@click.group()
def campaign() -> None:
    """Play battles in a row, with the survivors of each in the next."""


@campaign.command("check")
@click.argument("source", metavar="[CAMPAIGN]", required=False)
@click.pass_context
def check_campaign(ctx: click.Context, source: str | None) -> None:
    """Check a campaign and show its course. With none given, show the shipped ones."""
    for name in [source] if source else campaign_ids():
        show(_outline(load_campaign(name, map_folders(home_path(ctx)))))


@campaign.command("new")
@click.argument("source", metavar="CAMPAIGN")
@click.option("--player", "players", multiple=True, metavar="SIDE=ADDRESS", help="For each of its sides.")
@_terms_flags
@click.pass_context
def new_campaign(
    ctx: click.Context, /, source: str, name: str, players: tuple[str, ...], **flags: Any
) -> None:
    """Start a campaign from its id or a TOML file."""
    loaded = load_campaign(source, map_folders(home_path(ctx)))
    with Judge(home_path(ctx)) as judge:
        judge.play_bots(
            campaigns.start_campaign(judge.home, name, loaded, _pairs(players, "SIDE"), *_terms(ctx, flags))
        )
        status = campaigns.campaign_status(judge.home, name)
        _show_start(ctx, judge, status.story(), status.battles[-1].game)


@campaign.command("standings")
@click.argument("name")
@json_object_flag
@click.pass_context
def campaign_standings(ctx: click.Context, name: str, as_json: bool) -> None:
    """Show the battles so far, and who is ahead."""
    with Judge(home_path(ctx)) as judge:
        catch_up_all(judge)
        _show_status(campaigns.campaign_status(judge.home, name), as_json)


@campaign.command("export")
@click.argument("name")
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="As war.jsonl; - prints it.")
@click.pass_context
def export_campaign(ctx: click.Context, name: str, output: Path) -> None:
    """Write the whole campaign as one signed file, for `pbem verify`."""
    with Judge(home_path(ctx)) as judge:
        catch_up_all(judge)
        write_output(output, campaigns.export_campaign(judge.home, name))
    if str(output) != "-":
        show(f"Wrote the campaign to {output}.")


@click.group()
def tournament() -> None:
    """Run a round robin, with two games to each pairing (rule 1.04)."""


@tournament.command("new")
@click.argument("scenario")
@click.option("--player", "players", multiple=True, metavar="NAME=ADDRESS", help="For each entrant.")
@option_flag
@handicap_flag
@_terms_flags
@click.pass_context
def new_tournament(
    ctx: click.Context, /, scenario: str, name: str, players: tuple[str, ...], **flags: Any
) -> None:
    """Start a tournament of a scenario with two sides."""
    loaded = chosen_scenario(ctx, scenario, flags["options"], flags["handicaps"])
    with Judge(home_path(ctx)) as judge:
        entrants = _pairs(players, "NAME")
        for game in tournaments.start_tournament(judge.home, name, loaded, entrants, *_terms(ctx, flags)):
            judge.play_bots(game)
        status = tournaments.tournament_status(judge.home, name)
        _show_start(ctx, judge, status.story(), status.rounds[status.round - 1].games[0].game)


@tournament.command("standings")
@click.argument("name")
@json_object_flag
@click.pass_context
def tournament_standings(ctx: click.Context, name: str, as_json: bool) -> None:
    """Show the pairings, the results and the table."""
    with Judge(home_path(ctx)) as judge:
        catch_up_all(judge)
        _show_status(tournaments.tournament_status(judge.home, name), as_json)


def _terms(ctx: click.Context, flags: dict[str, Any]) -> tuple[Any, tuple[str, ...], int | None, Host]:
    terms = read_terms(flags["deadline"], flags["policy"], flags["grace"], flags["vacation"])
    return (
        terms,
        flags["observers"],
        read_notice_time(flags["dice"], flags["notice"]),
        host_of(ctx, flags["host_plays"]),
    )


def _pairs(players: tuple[str, ...], first: str) -> list[tuple[str, str]]:
    for typed in players:
        if "=" not in typed:
            raise InputError(f"Write `--player {typed}` as {first}=ADDRESS, as red=ann@example.org.")
    return [(name, address) for name, _, address in (typed.partition("=") for typed in players)]


def _show_start(ctx: click.Context, judge: Judge, story: list[str], name: str) -> None:
    game = judge.open(name)
    side = f" --side {game.state.to_move}" if game.state.to_move else ""
    show("\n".join(story))
    show(f"The referee's key fingerprint is {fingerprint(game.key)}.")
    show(f"`pbem serve` mails the reports. To read one here:\n  {command_prefix(ctx)} report {name}{side}")


def _show_status(status: campaigns.CampaignStatus | tournaments.TournamentStatus, as_json: bool) -> None:
    if as_json:
        show_json(msgspec.to_builtins(status))
    else:
        show("\n".join([*status.story(), "", *in_columns(status.standings)]))


def _outline(loaded: Campaign) -> str:
    lines = [f"{loaded.id}: {loaded.title}, for {listed(loaded.sides)}.", *filter(None, [loaded.summary])]
    for battle in loaded.battles:
        seats = listed(f"{name} as {side}" for name, side in battle.seats.items())
        lines.append(f"- {battle.name}, worth {battle.worth:g}: {battle.scenario.id}, with {seats}.")
        lines += [f"    {_condition(branch, len(battle.next))}: {branch.battle}" for branch in battle.next]
    return "\n".join(lines)


def _condition(branch: Branch, branches: int) -> str:
    winner = {"": "", "draw": "a draw"}.get(branch.winner, f"a win for {branch.winner}")
    tests = listed(filter(None, [winner, branch.level]))
    return f"after {tests}" if tests else "otherwise" if branches > 1 else "then"
