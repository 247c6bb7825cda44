"""The `roll` and `result-table` commands, and what the other commands do for a dice table."""

import shlex
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.shared.catching_up import caught_up, command_prefix
from pbem.cli.shared.console import home_path, json_object_flag, read_mail, show, show_json
from pbem.judge.dice_table import report, table
from pbem.judge.dice_table.play import LinesRefused, checked_lines, play_lines, refusal, seat_named
from pbem.judge.dice_table.proof import MOST_PROVED_IN_LOG
from pbem.judge.dice_table.typed_lines import ROLL_VERB, TypedLine
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import Host
from pbem.judge.judge import Judge
from pbem.judge.play import repeated_mail
from pbem.judge.play.beacon_notices import notice_in_words
from pbem.store.database import Database
from pbem.text import fill
from pbem.times import time_in_words
from pbem.trust.keys import fingerprint
from pbem.trust.roll_proof import MOST_PROVED

if TYPE_CHECKING:
    from pbem.messages.table_lines import Asked
    from pbem.report.render import Format


# A modifier such as -2 is a word of the dice, and no option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="GAME")
@click.argument("dice", nargs=-1, required=True)
@click.option("--side", required=True, metavar="SIDE", help="Who rolls.")
@click.option(
    "--for", "purpose", metavar="TEXT", help="What the roll decides. Otherwise the words after DICE."
)
@click.option("--salt", metavar="TEXT", help="Any words, mixed into the dice. Only with a side's first roll.")
@json_object_flag
@click.pass_context
def roll(
    ctx: click.Context,
    name: str,
    dice: tuple[str, ...],
    side: str,
    purpose: str | None,
    salt: str | None,
    as_json: bool,
) -> None:
    """Make a signed roll at a table from `pbem new dice`, and queue it for everyone.

    DICE is like 2d6+1, "2d6 DRM -2", DR, "12d6>=5", d%, 4d6kh3 (keep the highest 3) or "d20+5, 2d8". For a
    result table it is the name and the column: "crt 3-1".
    """
    if unknown := [word for word in dice if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0], ctx=ctx)
    words = " ".join(dice).strip()
    lines = [TypedLine(None, f"salt {salt}")] * (salt is not None)
    lines.append(TypedLine(None, words if ROLL_VERB.match(words) else f"roll {words}", purpose))
    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name, bots=False)
        with judge.home.transaction(write=True) as db:
            game.refresh(db)
            entries = play_lines(db, game, side, lines, time.time())
        if not as_json:
            _show_played(judge, game, entries, None)
            return
        made = [told.roll.as_json() for told in report.told_of(game, entries) if told.roll]
        show_json({"game": game.name, **(made[0] if made else report.waiting_json(game)), "head": game.head})


@click.command("result-table")
@click.argument("name", metavar="GAME")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", "called", default="", metavar="NAME", help="Its name in rolls. Otherwise the file's.")
@click.option("--side", metavar="SIDE", help="The player who gives it. Otherwise the host does.")
@click.pass_context
def result_table(ctx: click.Context, name: str, file: Path, called: str, side: str | None) -> None:
    """Sign a result table, such as a combat table, into a dice table. FILE is CSV or TOML.

    A roll such as `crt 3-1` then fixes the column before the die, and reports the result.
    """
    from pbem.judge.dice_table.results.result_table_files import read_result_table
    from pbem.toml_files.read import opened

    with opened(file) as text:
        added = read_result_table(file.name, text, called)
    with Judge(home_path(ctx)) as judge:
        game = caught_up(judge, name, bots=False)
        with judge.home.transaction(write=True) as db:
            game.refresh(db)
            entries = play_lines(db, game, side, [], time.time(), [added])
        _show_played(judge, game, entries, None)


def new_table(
    ctx: click.Context,
    name: str,
    players: Iterable[tuple[str, str]],
    observers: Iterable[str],
    host: Host,
    notice: int | None,
) -> None:
    """Start a dice table for `pbem new dice`, and print how to roll at it."""
    with Judge(home_path(ctx)) as judge:
        game = table.new_table(judge.home, name, players, observers, host, notice)
    show(f"Started {game.name}: a dice table.")
    for side, player in game.players.items():
        show(f"  {side}: {player.address or player.name}")
    if any(player.address for player in game.players.values()):
        show("The first mails are queued, for `pbem serve` to send.")
    show(f"The referee's key fingerprint is {fingerprint(game.key)}.")
    if notice:
        wait = time_in_words(notice)
        show(
            f"Beacon dice: each roll is announced, and made {wait} later. The host can still see every hand."
        )
    else:
        stake = (
            "every report will say that the host plays" if game.host_plays else "so should not be a player"
        )
        show(f"The host can foresee these dice, and {stake}.")
    first = shlex.quote(next(iter(game.players)))
    show(f'\nTo roll:\n  {command_prefix(ctx)} roll {game.name} 2d6+1 --side {first} --for "the first move"')


def submit_lines(judge: Judge, game: Game, file: str, typed: str | None, as_json: bool, plays: bool) -> bool:
    """Play, or only check, the lines in a file, print the outcome, and return whether they are accepted."""
    if typed is None and len(game.players) > 1:
        raise click.UsageError(f"{game.name} is a dice table, at which no side is awaited. Give --side.")
    side, data = seat_named(game, typed or next(iter(game.players))), read_mail(file)
    try:
        with judge.home.transaction(write=plays) as db:
            game.refresh(db)
            asked, digest = _asked_in(db, game, data, file)
            entries = range(0)
            if plays:
                entries = play_lines(db, game, side, asked.lines, time.time(), asked.tables)
                repeated_mail.note_played(db, game, digest, entries.start)
            else:
                checked_lines(db, game, side, asked.lines, asked.tables)
    except LinesRefused as why:
        if as_json:
            show_json(why.as_json())
        else:
            show("\n\n".join(map(fill, why.sentences)))
        return False
    if as_json:
        with judge.home.transaction() as db:
            show_json(report.played_json(db, game, entries, side))
    elif plays:
        _show_played(judge, game, entries, side)
    else:
        show("These lines would be played. Nothing was rolled or dealt.")
    return True


def _asked_in(db: Database, game: Game, data: bytes, file: str) -> tuple["Asked", str]:
    """Return what a file asks of the table and, if it is a saved mail, that mail's digest."""
    from pbem.mail.reading.files import texts_from_file
    from pbem.messages.limits import Unreadable
    from pbem.messages.table_lines import read_asked

    try:
        texts = texts_from_file(data, file)
    except Unreadable as error:
        raise refusal(str(error)) from None
    if why := repeated_mail.objection(db, game, texts.digest):
        raise refusal(why)
    return read_asked(texts, texts.subject, game.name, table.state_of(db, game)), texts.digest


def show_table(judge: Judge, game: Game, typed: str | None, number: int | None, format: "Format") -> None:
    """Print a dice table's whole log, or the roll with this `number`. A side is shown its hand too."""
    side = None if typed is None else seat_named(game, typed)
    entries = range(len(game.entries)) if number is None else report.entries_of_roll(game, number)
    if format != "json":
        _show_report(judge, game, entries, side, format, MOST_PROVED_IN_LOG)
        return
    with judge.home.transaction() as db:
        facts = report.table_json(db, game, entries, side)
    show_json(facts | {"rolls": [one for one in facts["rolls"] if number in (None, one["number"])]})


def _show_played(judge: Judge, game: Game, entries: range, side: str | None) -> None:
    if game.notice:
        show(
            f"{notice_in_words(game)}\n\nAfter that time, `pbem serve` or `pbem report {game.name}` plays it."
        )
    else:
        _show_report(judge, game, entries, side, "text", MOST_PROVED)


def _show_report(
    judge: Judge, game: Game, entries: range, side: str | None, format: "Format", most_proved: int
) -> None:
    from pbem.report.render import lay_out

    with judge.home.transaction() as db:
        text = lay_out(report.table_document(db, game, entries, side, most_proved=most_proved), format)
    show(text.encode("ascii", "xmlcharrefreplace").decode() if format == "html" else text)
