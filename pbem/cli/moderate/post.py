"""The `post` command, which writes the posts and private messages for a forum game or a series of them."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from pbem.cli.moderate.post_folder import EARLIER, PostFolder
from pbem.cli.shared.catching_up import caught_up
from pbem.cli.shared.console import home_path, progress, show
from pbem.errors import InputError
from pbem.judge.forums import pasting
from pbem.judge.forums.pasting import Batch, Style
from pbem.judge.games.game import Game
from pbem.judge.judge import Judge
from pbem.judge.play import forum_players
from pbem.report.document.blocks import Document, Item
from pbem.report.document.posts import LEAST_LIMIT, Markup, posts
from pbem.settings import load_web
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.store.series import fixtures_of, series_meant
from pbem.text import counted, expanded

if TYPE_CHECKING:
    from pbem.judge.forums.composing import Post


@click.command()
@click.argument("name", metavar="GAME|SERIES")
@click.option(
    "--format",
    type=click.Choice(get_args(Markup), case_sensitive=False),
    help="The forum's markup. Otherwise as last time, and at first markdown.",
)
@click.option(
    "--limit",
    type=click.IntRange(LEAST_LIMIT),
    metavar="N",
    help=f"The most characters in one post. Otherwise as last time, and at first {pasting.USUAL_LIMIT}.",
)
@click.option("--turn", type=int, metavar="N", help="Turn N, or a table's roll N, in place of what is new.")
@click.option("-o", "--out", type=Path, metavar="DIR", help="Otherwise a folder named after the game.")
@click.pass_context
def post(
    ctx: click.Context,
    name: str,
    format: Markup | None,
    limit: int | None,
    turn: int | None,
    out: Path | None,
) -> None:
    """Write a forum post of all that is new, its map, and a private message for any player who needs one.

    For a campaign or a tournament, do so for each game that has news, and write the standings. This starts
    the deadline of any forum player whose turn it is.
    """
    with Judge(home_path(ctx)) as judge:
        series, games = _games(judge, name)
        if series and turn is not None:
            raise InputError(f"--turn is for one game, such as {games[-1].name}, and {series} has several.")
        what = series or games[0].name
        with judge.home.transaction() as db:
            style = pasting.chosen_style(db, what, format, limit)
            folder = PostFolder(db, expanded(out or what), what)
        if turn is None:
            web = load_web(judge.home.folder)
            folder.make()
            with judge.home.transaction(write=True) as db:
                for game in games:
                    game.refresh(db)
                    forum_players.start_clocks(db, game, time.time())
                batches = _wanted(db, series, [pasting.next_batch(db, game, web) for game in games])
        else:
            game = games[0]
            batches = [pasting.batch_of_turn(game, turn)]
            folder.make()
        lines = []
        for batch in progress(batches, len(batches), "Writing") if series else batches:
            lines += _write_batch(judge, folder, batch, style, turn, bool(series))
        is_new_post = any(batch.is_new and None in batch.readers for batch in batches) and bool(lines)
        if series:
            lines += _write_standings(folder, series, games[-1], style, is_new_post)
        folder.tidy(is_new_post)
        with judge.home.transaction(write=True) as db:
            folder.save(db)
            if format or limit:
                for styled in {what, *(game.name for game in games)}:
                    pasting.note_style(db, styled, style)
            for batch in batches if turn is None else ():
                pasting.note_written(db, batch)
            if series:
                remember(db, _last_games_key(series), " ".join(batch.game.name for batch in batches))
    if lines and turn is None and not any(batch.is_new for batch in batches):
        show("Nothing is new. These are the last files again, in case you have not pasted them.")
    show("\n".join(lines) or "There is nothing to paste.")
    if folder.moved:
        show(f"Moved {counted(folder.moved, 'older file')} to {folder.path / EARLIER}/")


def _games(judge: Judge, name: str) -> tuple[str | None, list[Game]]:
    """Return the name of the series that was typed and its games, or else None and the one game."""
    with judge.home.transaction() as db:
        series = series_meant(db, name)
    if not series:
        return None, [caught_up(judge, name)]
    games: dict[str, Game] = {}
    while True:  # catching up may end a game, and so start the next
        with judge.home.transaction() as db:
            others = [one.game for one in fixtures_of(db, series) if one.game not in games]
        if not others:
            break
        games |= {other: caught_up(judge, other) for other in others}
    if not games:
        raise InputError(f"{series.name} has no games yet, so there is nothing to post.")
    return series.name, list(games.values())


def _wanted(db: Database, series: str | None, batches: list[Batch]) -> list[Batch]:
    """Return the batches that have news. If none has, return those that were written last time."""
    if not series:
        return batches
    last = (recall(db, _last_games_key(series)) or "").split()
    return [one for one in batches if one.is_new] or [one for one in batches if one.game.name in last]


def _last_games_key(series: str) -> str:
    return f"games last posted in {series}"


def _write_batch(
    judge: Judge, folder: PostFolder, batch: Batch, style: Style, turn: int | None, in_series: bool
) -> list[str]:
    """Write a game's post and private messages, and return the lines that say where to paste each."""
    from pbem.report import maps

    game, entries, lines = batch.game, batch.entries, []
    for side in batch.readers:
        if not (message := _message(judge, batch, side, style, in_series)):
            continue
        if side:
            where = f"Send privately to {game.players[side].name} ({side}{f' in {game.name}' * in_series}):"
        else:
            where = f"Post in the thread{f' of {game.name}' * in_series}:"
        when = f"{entries[-1]:03}" if turn is None else f"turn-{turn}"
        stem = f"{game.name}-{when}-{f'private-{side}' if side else 'public'}"
        files = _parts(stem, message.texts, style)
        if message.map:
            files[f"{stem}.png"] = maps.png_map(message.map)
        lines += [where, *(f"  {folder.write(name, data, bool(side))}" for name, data in files.items())]
    return lines


def _message(judge: Judge, batch: Batch, side: str | None, style: Style, in_series: bool) -> "Post | None":
    """Return a side's private message, or with None the public post. There is none if nothing is new."""
    from pbem.judge.forums.composing import private_message, public_post
    from pbem.judge.forums.secret_news import has_public_news
    from pbem.judge.forums.table_posts import private_table_message, public_table_post

    game, entries = batch.game, batch.entries
    if game.is_dice_table:
        with judge.home.transaction() as db:
            if side:
                return private_table_message(db, game, side, entries, *style, batch.links.get(side))
            return public_table_post(db, game, entries, *style)
    if side:
        return private_message(game, side, entries, *style, batch.links.get(side))
    is_told = has_public_news(game, entries)
    return public_post(game, entries, *style, standings=not in_series) if is_told else None


def _write_standings(
    folder: PostFolder, series: str, newest: Game, style: Style, is_new_post: bool
) -> list[str]:
    """Write a series' standings, which its newest game always has up to date, and return where they are."""
    document = Document(headline=f"{series}: standings", lead=[*map(Item, newest.standings)])
    files = _parts(f"{series}-standings", posts(document, *style), style)
    is_old = is_new_post and folder.holds(files)
    where = "The standings have not changed, so you need not post them:" if is_old else "Post the standings:"
    return [where, *(f"  {folder.write(name, data, False)}" for name, data in files.items())]


def _parts(stem: str, texts: list[str], style: Style) -> dict[str, bytes]:
    """Return the name and contents of the file for each part of a post."""
    ending = "md" if style.markup == "markdown" else "txt"
    marks = [f".part{number:02}" for number in range(1, len(texts) + 1)] if texts[1:] else [""]
    return {f"{stem}{mark}.{ending}": text.encode() for mark, text in zip(marks, texts, strict=True)}
