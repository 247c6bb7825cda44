"""The flags that `campaign new` and `tournament new` share."""

from collections.abc import Callable
from typing import Any

import click

from pbem.cli.shared.game_flags import host_flag, host_of
from pbem.errors import InputError
from pbem.judge.games.host_conflicts import Host
from pbem.judge.play.beacon_notices import read_notice_time
from pbem.judge.policy.terms import read_terms
from pbem.trust.records import Terms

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
    click.option("--public", is_flag=True, help="List it and all its games on the club's pages."),
    host_flag,
)


def series_flags(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_TERMS):
        command = flag(command)
    return command


def terms_from(
    ctx: click.Context, flags: dict[str, Any]
) -> tuple[Terms | None, tuple[str, ...], int | None, Host]:
    terms = read_terms(flags["deadline"], flags["policy"], flags["grace"], flags["vacation"])
    return (
        terms,
        flags["observers"],
        read_notice_time(flags["dice"], flags["notice"]),
        host_of(ctx, flags["host_plays"]),
    )


def typed_pairs(players: tuple[str, ...], first: str, flag: str = "--player ") -> list[tuple[str, str]]:
    for typed in players:
        if "=" not in typed:
            example = "red" if first == "SIDE" else "Ann"
            raise InputError(f"Write `{flag}{typed}` as {first}=ADDRESS, as {example}=ann@example.org.")
    return [(name, address) for name, _, address in (typed.partition("=") for typed in players)]
