"""Making sure that a mail is played only once, whether it comes by the mailbox, as a saved file, or both."""

from msgspec.structs import replace

from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import Verdict
from pbem.report.briefing import OnHold
from pbem.rules.engine.ruling import Check
from pbem.store import inbox
from pbem.store.database import Database
from pbem.trust.records import NoticeRecord


def objection(db: Database, game: Game, digest: str) -> str | None:
    """Return why the mail with this digest may not be played, or None. An undone mail may be played again."""
    if not digest or (first := inbox.played_as(db, game.id, digest)) is None:
        return None
    seq = first + isinstance(game.entries[first].record, NoticeRecord)
    if seq in game.moderation.undone:
        return None
    return f"This mail has been played already, as entry {first} of {game.name}."


def unless_repeated(db: Database, game: Game, verdict: Verdict) -> Verdict:
    """Return the verdict, turned into a refusal if its sheet came in a mail that was already played."""
    why = objection(db, game, verdict.sheet.mail)
    return replace(verdict, check=Check((OnHold(None, why, "illegal"),))) if why else verdict


def note_played(db: Database, game: Game, digest: str, seq: int) -> None:
    """Remember that the mail with this digest was played. `seq` is the first entry that it leads to."""
    if digest:
        inbox.mark_played(db, game.id, digest, seq)
