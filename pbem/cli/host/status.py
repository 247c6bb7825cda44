"""`games`, `status`, `observe` and `backup`."""

import time
from pathlib import Path

import click
import msgspec

from pbem.cli.shared.catching_up import catch_up_all
from pbem.cli.shared.console import home_path, show, show_json
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.judge.policy.terms import date_in_words, deadline_in_words
from pbem.store.overview import GameStatus, Queued, overview, queue
from pbem.text import counted, listed

_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_MOST_SHOWN = 20


@click.command()
@_JSON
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
        show("\n".join(f"{game.name:<{width}}  {_state(game)}" for game in found))
    else:
        show(f"There are no games in {judge.home.folder}. Start one with `pbem new`.")


@click.command()
@click.argument("name", metavar="[GAME]", required=False)
@_JSON
@click.pass_context
def status(ctx: click.Context, name: str | None, as_json: bool) -> None:
    """Show the games in play, or one game, with the queue of mail and any that bounces."""
    with Judge(home_path(ctx)) as judge:
        catch_up_all(judge)
    with judge, judge.home.transaction() as db:
        name = name and Game(db, name).name
        found = overview(db, name)
        mails = [mail for mail in queue(db) if name in (None, mail.game)]
        (held,) = db.execute("SELECT count(*) FROM held").fetchone()
    if as_json:
        show_json(msgspec.to_builtins({"games": found, "queue": mails, "held": held}))
        return
    shown = [game for game in found if name or not game.result]
    lines = [] if name else [f"{counted(len(shown), 'game')} in play, {len(found) - len(shown)} over."]
    for game in sorted(shown, key=lambda game: not (game.bouncing or game.overdue or game.stopped))[
        :_MOST_SHOWN
    ]:
        lines += _details(game)
    if len(shown) > _MOST_SHOWN:
        lines.append("`pbem games` lists the rest.")
    lines.append(
        f"{counted(len(mails), 'mail')} in the queue{', for `pbem serve` to send:' if mails else '.'}"
    )
    lines += map(_mail, mails[:_MOST_SHOWN])
    if held:
        lines.append(f"{counted(held, 'mail')} held until a DKIM key can be fetched.")
    show("\n".join(lines))


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("address")
@click.option("--remove", is_flag=True, help="Stop sending to this address.")
@click.pass_context
def observe(ctx: click.Context, name: str, address: str, remove: bool) -> None:
    """Mail the spectator's reports of a game to an address."""
    from pbem.judge.play.acts import add_observer, remove_observer

    with Judge(home_path(ctx)) as judge, judge.home.transaction(write=True) as db:
        game = Game(db, name)
        (remove_observer if remove else add_observer)(db, game, address)
    show(f"{address} {'no longer' if remove else 'now'} observes {game.name}.")


@click.command()
@click.argument("file", type=Path, required=False)
@click.option("-o", "--output", type=Path, metavar="FILE", help="The same as FILE.")
@click.pass_context
def backup(ctx: click.Context, file: Path | None, output: Path | None) -> None:
    """Copy every game and the referee's key to a new file, even while the judge runs.

    FILE may be a folder; otherwise it is this one. Keep the copy secret: it holds the dice to come.
    """
    from pbem.judge.backups.back_up import back_up

    if file and output:
        ctx.fail("Give FILE or --output, not both.")
    target = (file or output or Path()).expanduser()
    if target.is_dir():
        target /= time.strftime("pbem-%Y%m%d-%H%M%S.sqlite", time.gmtime())
    with Judge(home_path(ctx)) as judge:
        back_up(judge.home, target)
    show(f"Wrote {target}. Keep it secret. Only `pbem restore` can open it.")


def _state(game: GameStatus) -> str:
    if game.result:
        parts = [f"over: {game.result}"]
    elif game.is_dice_table:
        parts = [f"a dice table, {counted(game.turn, 'roll')}"] + [f"waiting for {game.halted}"] * bool(
            game.halted
        )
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


def _details(game: GameStatus) -> list[str]:
    lines = [f"{game.name} ({game.scenario}): {_state(game)}"]
    for side, player in game.players.items():
        lines.append(f"  {side}: {player}{f' ({game.bouncing[player]})' if player in game.bouncing else ''}")
    return lines + [f"  observer: {address}" for address in game.observers]


def _mail(mail: Queued) -> str:
    failed = f"; {counted(mail.tries, 'try', 'tries')}, last: {mail.error}" if mail.tries else ""
    return f"  {f'{mail.game} ' if mail.game else ''}{mail.what} to {mail.recipient}{failed}"
