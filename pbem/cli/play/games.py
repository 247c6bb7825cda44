"""The `games` command, which lists the games in a home."""

import click
import msgspec

from pbem.cli.shared.catching_up import catch_up_all
from pbem.cli.shared.console import home_path, json_flag, show, show_json
from pbem.judge.judge import Judge
from pbem.judge.policy.terms import deadline_in_words
from pbem.store.overview import GameStatus, overview
from pbem.text import counted, listed
from pbem.times import date_in_words


@click.command()
@json_flag
@click.pass_context
def games(ctx: click.Context, as_json: bool) -> None:
    """List the games: whose turn it is, the deadline, and the mail still to send."""
    found: list[GameStatus] = []
    with Judge(home_path(ctx)) as judge:
        if judge.home.file.exists():
            catch_up_all(judge)
            with judge.home.transaction() as db:
                found = overview(db)
    if as_json:
        show_json(msgspec.to_builtins(found))
    elif found:
        width = max(len(game.name) for game in found)
        show("\n".join(f"{game.name:<{width}}  {state_in_words(game)}" for game in found))
    else:
        show(f"There are no games in {judge.home.folder}. Start one with `pbem new`.")


def state_in_words(game: GameStatus) -> str:
    """Return a one-line summary of a game: its result or turn, its deadline, and the state of its mail."""
    if game.is_dice_table:
        parts = [f"a dice table, {counted(game.turn, 'roll')}"] + ["closed"] * bool(game.result)
        parts += [f"waiting for {game.halted}"] * bool(game.halted)
    elif game.result:
        parts = [f"over: {game.result}"]
    else:
        parts = [
            f"turn {game.turn}" if game.turn else "set-up",
            f"waiting for {game.halted or listed(game.awaiting)}",
        ]
        if game.due_at:
            parts.append(f"{'overdue since' if game.overdue else 'due'} {date_in_words(game.due_at)}")
        elif game.deadline:
            parts.append(deadline_in_words(game.deadline))
    parts += [f"the clock of {side} waits, as {why}" for side, why in game.stopped.items()]
    if game.queued:
        parts.append(f"{counted(game.queued, 'mail')} queued")
    return ", ".join(parts + [f"{address} bounces" for address in game.bouncing])
