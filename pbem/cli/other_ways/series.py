"""The `campaign` command, which runs battles one after another."""

from pathlib import Path
from typing import Any

import click

from pbem.cli.shared.console import home_path, json_object_flag, show
from pbem.cli.shared.series_flags import series_flags, terms_from, typed_pairs
from pbem.cli.shared.series_output import show_standings, show_start, write_series
from pbem.game.loading.map_folders import map_folders
from pbem.judge.judge import Judge
from pbem.judge.series.campaigns import running as campaigns
from pbem.judge.series.campaigns.load import campaign_ids, load_campaign
from pbem.judge.series.campaigns.plan import Branch, Campaign
from pbem.text import listed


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
@series_flags
@click.pass_context
def new_campaign(
    ctx: click.Context, /, source: str, name: str, players: tuple[str, ...], **flags: Any
) -> None:
    """Start a campaign from its id or a TOML file."""
    loaded = load_campaign(source, map_folders(home_path(ctx)))
    with Judge(home_path(ctx)) as judge:
        seated, terms = typed_pairs(players, "SIDE"), terms_from(ctx, flags)
        judge.play_bots(campaigns.start_campaign(judge.home, name, loaded, seated, *terms, flags["public"]))
        show_start(ctx, judge, name, "campaign")


@campaign.command("standings")
@click.argument("name")
@json_object_flag
@click.pass_context
def campaign_standings(ctx: click.Context, name: str, as_json: bool) -> None:
    """Show the battles so far, and who is ahead."""
    with Judge(home_path(ctx)) as judge:
        show_standings(judge, name, "campaign", as_json)


@campaign.command("export")
@click.argument("name")
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="As war.jsonl; - prints it.")
@click.pass_context
def export_campaign(ctx: click.Context, name: str, output: Path) -> None:
    """Write the whole campaign as one signed file, for `pbem verify`."""
    with Judge(home_path(ctx)) as judge:
        write_series(judge, name, "campaign", output)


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
