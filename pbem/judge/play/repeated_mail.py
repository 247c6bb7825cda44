"""A mail is played once, whether it comes by the mailbox, as a saved file, or both."""

import sqlite3

from msgspec.structs import replace

from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import Verdict
from pbem.report.briefing import OnHold
from pbem.rules.engine.ruling import Check
from pbem.trust.records import NoticeRecord


def objection(db: sqlite3.Connection, game: Game, digest: str) -> str | None:
    """Why the mail with this digest may not be played. Once it has been undone, it may."""
    found = "SELECT seq FROM played_mail WHERE game = ? AND digest = ?"
    if not digest or not (row := db.execute(found, (game.id, digest)).fetchone()):
        return None
    seq = row[0] + isinstance(game.pages[row[0]].record, NoticeRecord)
    if seq in game.oversight.undone:
        return None
    return f"This mail has been played already, as entry {row[0]} of {game.name}."


def unless_repeated(db: sqlite3.Connection, game: Game, verdict: Verdict) -> Verdict:
    why = objection(db, game, verdict.sheet.mail)
    return replace(verdict, check=Check((OnHold(None, why, "illegal"),))) if why else verdict


def note(db: sqlite3.Connection, game: Game, digest: str, seq: int) -> None:
    """`seq` is the first entry that the mail leads to."""
    if digest:
        db.execute("INSERT OR REPLACE INTO played_mail VALUES (?, ?, ?)", (game.id, digest, seq))
