"""The moderator's commands: `undo`, `correct`, `replace`, `extend`, `pause`, `end` and `timeout`."""

import time
from collections.abc import Callable
from functools import partial

import click

from pbem.cli.moderate.whole_series import change_series, require_game, tell_how_it_is_sent
from pbem.cli.shared.catching_up import caught_up, play_on
from pbem.cli.shared.console import home_path, read_input, show
from pbem.cli.shared.game_flags import host_flag, host_of
from pbem.errors import InputError
from pbem.game.events import Secret
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.judge.organizer import whole_series
from pbem.judge.play import forum_players, undos
from pbem.judge.play.acts import NotAllowed
from pbem.judge.play.moderator import Moderator
from pbem.judge.play.thinking import Thinker
from pbem.judge.policy.moderation_rules import is_correction
from pbem.store.database import Database
from pbem.store.games import game_id, is_dice_table
from pbem.store.series import series_meant
from pbem.text import decode
from pbem.times import read_duration

_GAME = click.argument("name", metavar="GAME")
_GAME_OR_SERIES = click.argument("name", metavar="NAME")
_REASON = click.option("--reason", required=True, metavar="TEXT", help="Why. It is signed, and told to all.")


@click.command()
@_GAME
@click.option(
    "--reason", metavar="TEXT", help="The moderator's reason. A lone player against the computer needs none."
)
@click.option("--side", metavar="SIDE", help="Go back to this side's last sheet, or its first of --turn.")
@click.option("--turn", type=int, metavar="N", help="Go back to the start of turn N; 0 is the set-up.")
@click.option("--entry", type=int, metavar="N", help="Go back to before this entry of the transcript.")
@click.pass_context
def undo(
    ctx: click.Context, name: str, reason: str | None, side: str | None, turn: int | None, entry: int | None
) -> None:
    """Take back the last sheet or correction. It is played again with new dice.

    Against the computer, give no --reason: your last sheet and the computer's answer go back.
    """
    if entry is not None and (side, turn) != (None, None):
        ctx.fail("--entry goes with neither --side nor --turn.")
    if reason is not None:
        moderate(ctx, name, reason, lambda moderator: moderator.undo(side, turn, entry))
    elif entry is not None:
        ctx.fail("--entry is for the moderator, and needs a --reason.")
    else:
        _take_back(ctx, name, side, turn)


def _take_back(ctx: click.Context, name: str, typed: str | None, turn: int | None) -> None:
    """Take a turn back for a lone player against the computer, and print that player's report."""
    from pbem.report.render import render_report

    def take_back(db: Database, game: Game) -> None:
        if game.is_peer_game or game.is_dice_table:
            raise InputError(f"{game.name} has no undos.")
        side = game.lone_person
        if not side or (typed and game.scenario.side(typed.strip()).name != side):
            raise InputError(
                "Give the moderator's --reason. Only a lone player against the computer takes a turn back "
                "without one."
            )
        undos.take_back_alone(db, game, side, time.time(), turn)

    game, entries = _changed(ctx, name, take_back)
    show(render_report(briefings.brief(game, game.lone_person, entries)))


@click.command()
@_GAME
@click.argument("file", required=False)
@click.option(
    "--line", "lines", multiple=True, metavar="TEXT", help="A line of the correction, in place of FILE."
)
@_REASON
@click.pass_context
def correct(ctx: click.Context, name: str, file: str | None, lines: tuple[str, ...], reason: str) -> None:
    """Correct the position. FILE, or - for standard input, has lines like these:

    \b
      move HVY1 to 0612
      set O1 treads 30, main 0
      set GEV2 disabled
      add blue HVY at 0412 as HVY9
      remove HVY3
      set blue points 12
      set 0608 crater
      cut road 0611
      mend bridge 0611-0612
      move mine 0909 to 0910
      move TRAIN1 to 0505
      set TRAIN1 speed 4/5
      mount INF1 on TRAIN1 rear
    """
    if (file is None) != bool(lines):
        ctx.fail("Give either FILE or --line.")
    text = "\n".join(lines) if file is None else decode(read_input(file))
    moderate(ctx, name, reason, lambda moderator: moderator.correct(text))


@click.command()
@_GAME
@click.argument("seat", metavar="SIDE=ADDRESS")
@_REASON
@host_flag
@click.pass_context
def replace(ctx: click.Context, name: str, seat: str, reason: str, host_plays: bool) -> None:
    """Give a side to a new player: a mail address, forum:Name or bot."""
    side, equals, address = seat.partition("=")
    if not equals:
        ctx.fail("Write the new player as SIDE=ADDRESS, as ogre=forum:Ann.")
    host = host_of(ctx, host_plays)
    moderate(ctx, name, reason, lambda moderator: moderator.replace_player(side, address, host))
    with Judge(home_path(ctx)) as judge, judge.home.transaction() as db:
        if undos.in_tournament(db, Game(db, name)):
            show(
                "This is a stand-in for one game, whose result is not the entrant's. For a new address, "
                "or to hand over for good, use `pbem tournament substitute`."
            )


@click.command()
@_GAME
@click.argument("more", metavar="TIME")
@click.option("--side", metavar="SIDE", help="Otherwise each side that the game waits for.")
@_REASON
@click.pass_context
def extend(ctx: click.Context, name: str, more: str, side: str | None, reason: str) -> None:
    """Move the deadline later by TIME, as 2d."""
    seconds = read_duration(more, "time")
    moderate(ctx, name, reason, lambda moderator: moderator.extend(seconds, side))


@click.command()
@_GAME_OR_SERIES
@_REASON
@click.pass_context
def pause(ctx: click.Context, name: str, reason: str) -> None:
    """Stop a game, tournament or campaign, and its deadlines, until `pbem resume`."""
    whole = partial(whole_series.pause, reason=reason, now=time.time())
    if not change_series(ctx, name, whole, "is paused", "On hold"):
        moderate(ctx, name, reason, Moderator.pause)


@click.command()
@_GAME_OR_SERIES
@click.option("--winner", metavar="SIDE", help="The side that wins.")
@click.option("--draw", is_flag=True, help="The game is drawn.")
@click.option("--no-result", is_flag=True, help="The game counts for nobody, as when both players have left.")
@click.option("--reason", metavar="TEXT", help="Why. It is signed, and told to all. A dice table needs none.")
@click.pass_context
def end(
    ctx: click.Context, name: str, winner: str | None, draw: bool, no_result: bool, reason: str | None
) -> None:
    """End a game with a ruling, and open its secrets; or close a dice table. This cannot be undone.

    NAME may be a tournament or a campaign. Its games in play then get no result, and no more begin.
    """
    if (winner is not None) + draw + no_result <= 1 and _is_dice_table(ctx, name):
        _close_table(ctx, name, "The game is over." if reason is None else reason, winner, draw)
        return
    if reason is None:
        ctx.fail("Missing option '--reason'.")
    whole = partial(whole_series.end, reason=reason, now=time.time())
    if winner is not None or draw:
        require_game(ctx, name, "--draw" if draw else "--winner")
    elif change_series(ctx, name, whole, "is over, and its results so far stand", "Ended with no result"):
        return
    if (winner is not None) + draw + no_result != 1:
        ctx.fail("Give one of --winner, --draw and --no-result.")
    moderate(ctx, name, reason, lambda moderator: moderator.end(winner, no_result))


@click.command()
@_GAME
@click.option("--side", required=True, metavar="SIDE", help="The forum player who has posted no orders.")
@click.pass_context
def timeout(ctx: click.Context, name: str, side: str) -> None:
    """Enforce a forum player's deadline: begin the grace, or after it follow the game's policy."""
    thinker = Thinker()

    def time_out(db: Database, game: Game) -> None:
        forum_players.time_out(db, game, side, time.time(), thinker)

    thinker.run(lambda: _change(ctx, name, time_out))


def _is_dice_table(ctx: click.Context, name: str) -> bool:
    with Judge(home_path(ctx)) as judge, judge.home.transaction() as db:
        return not series_meant(db, name) and is_dice_table(db, game_id(db, name))


def _close_table(ctx: click.Context, name: str, reason: str, winner: str | None, draw: bool) -> None:
    from pbem.judge.dice_table.report import told_of
    from pbem.judge.dice_table.table import end_table

    game, entries = _changed(
        ctx, name, lambda db, game: end_table(db, game, reason, time.time(), winner, draw)
    )
    show(f"{game.name} is closed, and its hidden cards are opened for `pbem verify`.")
    for told in told_of(game, entries[1:]):
        show(told.item.text)
    show(f"\nThe head is {game.head}.")
    tell_how_it_is_sent(ctx, game.name, {player.kind for player in game.players.values()})


def moderate(ctx: click.Context, name: str, reason: str, act: Callable[[Moderator], None]) -> None:
    """Carry out a moderator's act on the named game, and print the result."""
    _change(ctx, name, lambda db, game: act(Moderator(db, game, reason, time.time())))


def _changed(ctx: click.Context, name: str, change: Callable[[Database, Game], None]) -> tuple[Game, range]:
    """Make a change to the named game, and return the game and its new entries. Exits with 1 if refused."""
    require_game(ctx, name)
    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name, bots=False)
        try:
            with judge.home.transaction(write=True) as db:
                game.refresh(db)
                first = len(game.entries)
                change(db, game)
        except NotAllowed as why:
            show(f"Nothing was done. {why}")
            ctx.exit(1)
        play_on(judge, game)
    return game, range(first, len(game.entries))


def _change(ctx: click.Context, name: str, change: Callable[[Database, Game], None]) -> None:
    """Make a change to the named game, and print it as a spectator would see it."""
    from pbem.report.render import render_news

    game, entries = _changed(ctx, name, change)
    show(render_news(briefings.brief(game, None, entries)))
    made = (entry for entry in game.entries[entries.start : entries.stop] if is_correction(entry.record))
    if any(isinstance(event, Secret) for entry in made for event in entry.events):
        # Otherwise a correction to a mine would look as if it had done nothing.
        show(f"\nIts secret part is made too. The owner reads it in `pbem report {game.name} --side SIDE`.")
    show(f"\nThe head is {game.head}.")
    tell_how_it_is_sent(ctx, game.name, {player.kind for player in game.players.values()})
