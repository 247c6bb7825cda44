"""Defines and reads the flags for starting a game: options, handicaps, bids and --host-plays."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.console import home_path, read_input
from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.text import decode

if TYPE_CHECKING:
    from pbem.judge.games.host_conflicts import Host

option_flag = click.option(
    "--option", "options", multiple=True, metavar="ID", help="Switch on an optional rule."
)
handicap_flag = click.option(
    "--handicap",
    "handicaps",
    multiple=True,
    metavar="SIDE=N[,M]",
    help="Add N armor units and M squads to a side's budget, as defense=-2.",
)
host_flag = click.option(
    "--host-plays", is_flag=True, help="You, the host, are a player. That is signed, and told to the others."
)


def host_of(ctx: click.Context, declared: bool) -> "Host":
    """Return the host's addresses from the settings, with whether the host has `declared` that they play."""
    from pbem.judge.games.host_conflicts import Host
    from pbem.settings import load_settings

    settings = load_settings(home_path(ctx))
    return Host((settings.host, settings.address), declared)


def chosen_scenario(
    ctx: click.Context, name: str, options: Iterable[str], handicaps: Iterable[str] = ()
) -> Scenario:
    """Load a scenario by id, from a file or from standard input (`-`), with its options and handicaps."""
    from pbem.game.loading.apply_options import with_handicap
    from pbem.game.loading.load import load_scenario, read_scenario
    from pbem.game.loading.map_folders import map_folders

    maps = map_folders(home_path(ctx))
    options = [option for typed in options for option in typed.replace(",", " ").split() or [typed]]
    if name == "-":
        scenario = read_scenario(decode(read_input(name)), options=options, maps=maps)
    else:
        scenario = load_scenario(name, options, maps)
    for typed in handicaps:
        match = re.fullmatch(r"(.+)=([-+]?[0-9]{1,3}(?:\.5)?)(?:,([-+]?[0-9]{1,3}))?", typed.replace(" ", ""))
        if not match:
            raise InputError(f"Write `--handicap {typed}` as SIDE=ARMOR or SIDE=ARMOR,SQUADS, as defense=-2.")
        scenario = with_handicap(scenario, match[1], float(match[2]), int(match[3] or 0))
    return scenario


def read_bid(typed: str) -> tuple[str, float]:
    """Parse a --bid, typed as ADDRESS=UNITS."""
    if not (match := re.fullmatch(r"(.+)=\s*([0-9]{1,3}(?:\.5)?)\s*", typed)):
        raise InputError(f"Write `--bid {typed}` as ADDRESS=UNITS, as ann@example.org=10.")
    return match[1].strip(), float(match[2])
