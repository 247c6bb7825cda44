"""The `status` and `observe` commands, which show the state of games and mail, and manage observers."""

from functools import partial

import click
import msgspec

from pbem.cli.play.games import state_in_words
from pbem.cli.shared.catching_up import catch_up_all
from pbem.cli.shared.console import home_path, json_flag, show, show_json
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.store.forums.post_queue import posts_unsent
from pbem.store.inbox import count_held
from pbem.store.overview import GameStatus, MailStatus, overview, queue
from pbem.text import counted

_MOST_SHOWN = 20


@click.command()
@click.argument("name", metavar="[GAME]", required=False)
@json_flag
@click.pass_context
def status(ctx: click.Context, name: str | None, as_json: bool) -> None:
    """Show the games in play, or one game, with the queue of mail and any that bounces."""
    with Judge(home_path(ctx)) as judge:
        catch_up_all(judge)
    with judge, judge.home.transaction() as db:
        name = name and Game(db, name).name
        found = overview(db, name)
        mails = [mail for mail in queue(db) if name in (None, mail.game)]
        held = count_held(db)
        posts = [post for post in posts_unsent(db) if name in (None, post.game)]
    if as_json:
        show_json(msgspec.to_builtins({"games": found, "queue": mails, "held": held, "posts": posts}))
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
    if posts:
        lines.append(f"{counted(len(posts), 'post')} in the queue for Discourse.")
        lines += [f"  {post.game or 'An answer'}: {post.error}" for post in posts if post.error][:_MOST_SHOWN]
    if held:
        lines.append(f"{counted(held, 'mail')} held until a DKIM key can be fetched.")
    show("\n".join(lines))


@click.command()
@click.argument("name", metavar="NAME")
@click.argument("address")
@click.option("--remove", is_flag=True, help="Stop sending to this address.")
@click.pass_context
def observe(ctx: click.Context, name: str, address: str, remove: bool) -> None:
    """Mail the spectator's reports of a game, or of a whole tournament or campaign, to an address."""
    from pbem.cli.moderate.whole_series import change_series
    from pbem.judge.organizer import whole_series
    from pbem.judge.play.acts import add_observer, remove_observer

    whole = partial(whole_series.remove_observer if remove else whole_series.add_observer, address=address)
    outcome = f"is {'no longer' if remove else 'now'} observed by {address}"
    if change_series(ctx, name, whole, outcome, "Games" if remove else "Games so far"):
        return
    with Judge(home_path(ctx)) as judge, judge.home.transaction(write=True) as db:
        game = Game(db, name)
        (remove_observer if remove else add_observer)(db, game, address)
    show(f"{address} {'no longer' if remove else 'now'} observes {game.name}.")


def _details(game: GameStatus) -> list[str]:
    lines = [f"{game.name} ({game.scenario}): {state_in_words(game)}"]
    for side, player in game.players.items():
        lines.append(f"  {side}: {player}{f' ({game.bouncing[player]})' if player in game.bouncing else ''}")
    return lines + [f"  observer: {address}" for address in game.observers]


def _mail(mail: MailStatus) -> str:
    failed = f"; {counted(mail.tries, 'try', 'tries')}, last: {mail.error}" if mail.tries else ""
    return f"  {f'{mail.game} ' if mail.game else ''}{mail.what} to {mail.recipient}{failed}"
