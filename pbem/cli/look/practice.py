"""The `scenarios`, `options` and `try` commands, which need no home."""

import re
import textwrap
from pathlib import Path
from random import SystemRandom

import click

from pbem.cli.shared.console import json_flag, read_orders, show, show_json
from pbem.cli.shared.game_flags import chosen_scenario, handicap_flag, option_flag
from pbem.errors import InputError
from pbem.game.loading.load import scenario_ids
from pbem.game.scenario.model import Scenario
from pbem.text import listed


@click.command("scenarios")
@json_flag
@click.pass_context
def scenarios(ctx: click.Context, as_json: bool) -> None:
    """List the scenarios, with their sides and their own options."""
    found = [chosen_scenario(ctx, id, ()) for id in scenario_ids()]
    if as_json:
        show_json([_facts(scenario) for scenario in found])
        return
    for scenario in found:
        sides, star = ", ".join(scenario.side_names), " *" * scenario.map.stand_in
        show(f"{scenario.id}: {scenario.title} ({sides}){star}")
        options = (f"--option {name}: {about}" for name, about in scenario.variations.items())
        for text in (scenario.summary, *options):
            show(textwrap.fill(text, 78, initial_indent="    ", subsequent_indent="    "))
    if any(scenario.map.stand_in for scenario in found):
        show("\n* On a stand-in map, not the printed one. Owners can enter theirs: see docs/hosting/maps.md.")


def _facts(scenario: Scenario) -> dict[str, object]:
    named = {key: getattr(scenario, key) for key in ("id", "title", "summary", "variations")}
    return named | {"sides": scenario.side_names, "stand_in": scenario.map.stand_in}


@click.command("options")
@json_flag
def list_options(as_json: bool) -> None:
    """List the optional rules, a line each."""
    from msgspec import to_builtins

    from pbem.game.scenario.option_catalogue import catalogue

    if as_json:
        show_json([{"id": id, **to_builtins(option)} for id, option in catalogue().items()])
        return
    width = max(map(len, catalogue()))
    for id, option in catalogue().items():
        needs = f" Switches on {listed(option.needs)}." if 0 < len(option.needs) < 5 else ""
        show(f"{id:<{width}}  {option.about}{needs}")


@click.command("try")
@click.argument("position")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option(
    "--dice", metavar='"3 5 1"', help="The dice, in the order that they are rolled. Otherwise random."
)
@click.option("--side", help="Show only what this side may know.")
@click.option("--map", "picture", type=Path, metavar="FILE", help="Also draw the map: .png, .svg or .txt.")
@click.option("--sight", metavar="UNIT", help="Show what this unit sees: on the --map, or else in text.")
@option_flag
@handicap_flag
@json_flag
@click.pass_context
def try_(
    ctx: click.Context,
    position: str,
    files: tuple[str, ...],
    dice: str | None,
    side: str | None,
    picture: Path | None,
    sight: str | None,
    options: tuple[str, ...],
    handicaps: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play sheets on a position or scenario, storing nothing.

    Each FILE is played for the side to move. The first that is refused stops the run.
    """
    from pbem.judge.memory_game import Table
    from pbem.report.json_view import dice_facts, summary
    from pbem.report.maps import text_map
    from pbem.report.maps.sight import sight_of, watched_by
    from pbem.rules.engine.dice import GivenDice, RandomDice

    if dice is not None and any(file.isdigit() and not Path(file).exists() for file in files):
        raise InputError('Put the dice in quotes, as --dice "3 5 1".')
    scenario = chosen_scenario(ctx, position, options, handicaps)
    reader = scenario.side(side).name if side else None
    sheets = [read_orders(file) for file in files]
    rolled = RandomDice(SystemRandom()) if dice is None else GivenDice(_read_dice(dice))
    table = Table(scenario, rolled)
    refusal = next((played for played in map(table.play, sheets) if not played.check.accepted), None)
    briefing = table.briefing(reader)
    briefing = watched_by(briefing, sight)
    if picture:
        from pbem.cli.shared.map_files import write_map

        write_map(picture, briefing)
    if as_json:
        used = table.public_dice if reader else rolled.used
        events = [event for chapter in briefing.chapters for event in chapter.events]
        seen = {"sight": found._asdict()} if (found := sight_of(briefing)) else {}
        show_json(
            summary(briefing.view, table.last_check(reader), used, events) | dice_facts(briefing) | seen
        )
    else:
        from pbem.report.render import render_check, render_report

        if not refusal or len(briefing.chapters) > 1:
            show(render_report(briefing, "text"))
        if sight and not picture:
            show(text_map(briefing))
        if refusal:
            show(render_check(refusal.view, refusal.side, refusal.sheet, refusal.check))
    ctx.exit(1 if refusal else 0)


def _read_dice(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if word not in ("1", "2", "3", "4", "5", "6"):
            raise InputError(f'--dice takes numbers from 1 to 6, as "3 5 1", and `{word}` is not one.')
    return [int(word) for word in words]
