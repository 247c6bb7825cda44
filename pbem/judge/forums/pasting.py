"""What the moderator has yet to paste for a game, and what `pbem post` remembers between its runs."""

from hashlib import sha256
from typing import NamedTuple, cast

from pbem.judge.dice_table.report import entries_of_roll
from pbem.judge.games.briefings import of_turn
from pbem.judge.games.game import Game
from pbem.report.document.posts import Markup
from pbem.settings import Web
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.store.series import series_of
from pbem.store.tokens import tokens_of

USUAL_LIMIT = 30_000


class Style(NamedTuple):
    """How a forum wants its posts."""

    markup: Markup
    limit: int


class Batch(NamedTuple):
    """What one run of `pbem post` writes for one game."""

    game: Game
    entries: range
    readers: tuple[str | None, ...]  # the sides that may get a private message, and None for the thread
    links: dict[str, str]  # for the players who are to be given theirs
    is_new: bool  # False if all of it was written before


def every_reader(game: Game) -> tuple[str | None, ...]:
    """Return None, for the thread, and each side that is played on the forum."""
    return (None, *(side for side, player in game.players.items() if player.kind == "forum"))


def next_batch(db: Database, game: Game, web: Web | None) -> Batch:
    """Return all that is new since the last batch. If nothing is, return that batch again."""
    start, stop = map(int, (recall(db, f"posted {game.name}") or "0 0").split())
    readers, tokens = every_reader(game), tokens_of(db, game.name)
    seated = [side for side in tokens if side in readers and not game.state.result]
    links = {side: web.link(game.name, tokens[side]) for side in seated} if web else {}
    given = {side: (recall(db, _link_key(game, side)) or "").partition(" ") for side in links}
    unsent = {side: link for side, link in links.items() if given[side][0] != _digest(link)}
    if stop < len(game.entries):
        return Batch(game, range(stop, len(game.entries)), readers, unsent, is_new=True)
    if unsent:  # the message takes the place of the side's last, so it must cover the same entries
        return Batch(game, range(start, stop), tuple(unsent), unsent, is_new=True)
    again = {side: link for side, link in links.items() if given[side][2] == str(stop)}
    return Batch(game, range(start, stop), readers, again, is_new=False)


def batch_of_turn(game: Game, turn: int) -> Batch:
    """Return every side's turn with this number, or at a dice table that roll, which is all public."""
    if game.is_dice_table:
        return Batch(game, entries_of_roll(game, turn), (None,), {}, is_new=False)
    return Batch(game, of_turn(game, turn), every_reader(game), {}, is_new=False)


def note_written(db: Database, batch: Batch) -> None:
    """Remember which entries and links the moderator has been given."""
    game, entries = batch.game, batch.entries
    remember(db, f"posted {game.name}", f"{entries.start} {entries.stop}")
    for side, link in batch.links.items():
        remember(db, _link_key(game, side), f"{_digest(link)} {entries.stop}")


def chosen_style(db: Database, what: str, markup: Markup | None, limit: int | None) -> Style:
    """Return the style for a game's or a series' posts: as typed, or else as last time.

    A game that has had no style of its own takes that of its series.
    """
    series = series_of(db, what)
    kept = recall(db, f"style of {what}") or (series and recall(db, f"style of {series.name}"))
    kept_markup, kept_limit = (kept or f"markdown {USUAL_LIMIT}").split()
    return Style(markup or cast(Markup, kept_markup), limit or int(kept_limit))


def note_style(db: Database, what: str, style: Style) -> None:
    remember(db, f"style of {what}", f"{style.markup} {style.limit}")


def _link_key(game: Game, side: str) -> str:
    return f"link pasted for {side} in {game.name}"


def _digest(link: str) -> str:
    return sha256(link.encode()).hexdigest()
