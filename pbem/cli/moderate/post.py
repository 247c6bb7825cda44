"""The `post` command, which writes the posts and private messages for a forum game."""

import time
from pathlib import Path
from typing import cast

import click

from pbem.cli.shared.catching_up import caught_up
from pbem.cli.shared.console import home_path, show
from pbem.cli.shared.output_files import write_output
from pbem.errors import InputError
from pbem.judge.games import briefings
from pbem.judge.judge import Judge
from pbem.judge.play import forum_players
from pbem.report.document.posts import LEAST_LIMIT, Markup

_ENDINGS = {"markdown": "md", "bbcode": "txt"}


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--format", type=click.Choice(list(_ENDINGS), case_sensitive=False), default="markdown")
@click.option(
    "--limit",
    type=click.IntRange(LEAST_LIMIT),
    default=30_000,
    metavar="N",
    help="The most characters in one post. Otherwise 30000.",
)
@click.option("--turn", type=int, metavar="N", help="Every side's turn N, in place of what is new.")
@click.option("-o", "--out", type=Path, metavar="DIR", help="Otherwise a folder named after the game.")
@click.pass_context
def post(ctx: click.Context, name: str, format: str, limit: int, turn: int | None, out: Path | None) -> None:
    """Write a forum post of all that is new, its map, and each forum player's private message.

    This starts the deadline of any forum player whose turn it is.
    """
    from pbem.report import maps
    from pbem.report.render import render_posts

    with Judge(home_path(ctx)) as judge:
        if (game := caught_up(judge, name)).is_dice_table:
            raise InputError(f"{game.name} is a dice table. Paste what `pbem report {game.name}` prints.")
        folder = (out or Path(game.name)).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        with judge.home.transaction(write=True) as db:
            game.refresh(db)
            entries = forum_players.unposted(db, game) if turn is None else briefings.of_turn(game, turn)
            if turn is None:
                forum_players.start_clocks(db, game, time.time())
        for side in (None, *(side for side, player in game.players.items() if player.kind == "forum")):
            briefing = briefings.brief(game, side, entries)
            what = f"{entries[-1]:03}" if turn is None else f"turn-{turn}"
            stem = f"{game.name}-{what}-{f'private-{side}' if side else 'public'}"
            texts = render_posts(briefing, cast(Markup, format), limit)
            files = _write_parts(folder, stem, _ENDINGS[format], texts, private=bool(side))
            if not side or game.scenario.has_secrets:
                files.append(folder / f"{stem}.png")
                write_output(files[-1], maps.png_map(briefing), private=bool(side))
            show(f"Send privately to {game.players[side].name} ({side}):" if side else "Post in the thread:")
            show("\n".join(f"  {file}" for file in files))
        if turn is None:
            with judge.home.transaction(write=True) as db:
                forum_players.note_posted(db, game, entries)


def _write_parts(folder: Path, stem: str, ending: str, texts: list[str], private: bool) -> list[Path]:
    """Write each part of a post to its own file, and return the paths.

    The files of an earlier run are deleted first, so that none is posted by mistake.
    """
    for old in [*folder.glob(f"{stem}.part*.{ending}"), *folder.glob(f"{stem}.{ending}")]:
        old.unlink()
    marks = [f".part{number:02}" for number in range(1, len(texts) + 1)] if texts[1:] else [""]
    files = [folder / f"{stem}{mark}.{ending}" for mark in marks]
    for file, text in zip(files, texts, strict=True):
        write_output(file, text.encode(), private)
    return files
