"""The one answer that a mail gets, and the cap that stops two programs from answering each other for ever."""

from typing import Literal, TypeAlias

from pbem.judge.games.game import Game
from pbem.players import mailbox
from pbem.report.sections.blank_sheet import next_turn
from pbem.store import inbox
from pbem.store.database import Database
from pbem.store.drafts import DraftAnswer
from pbem.store.outbox import Note, Reader, queue_note

Allowance: TypeAlias = Literal["orders", "code", "no code", "resend", "all strangers"]
"""The cap that an answer counts against: for orders or other mail with a working code, for mail without one,
or for copies of a report that are asked for without one. The last is shared by everyone who has no game.
"""

# The most answers to one address in an hour and in a day. The caps are separate, so that forged mail cannot
# use up a player's refusals, and forged questions cannot use up the copies of a report.
MOST_ANSWERS: dict[Allowance, tuple[int, int]] = {
    "orders": (20, 100),
    "code": (10, 30),
    "no code": (10, 30),
    "resend": (10, 30),
    "all strangers": (60, 300),
}
_LAST = (
    "The judge has answered many mails for this address, and will be silent for an hour or, after very many, "
    "a day. Legal orders with the right code are still played and reported."
)


class MailAnswer:
    """The answer to one mail, gathered paragraph by paragraph and then queued as a single note."""

    def __init__(
        self, db: Database, address: str, allowance: Allowance, now: float, counted_as: str = ""
    ) -> None:
        self._db, self._address, self._now = db, address, now
        self._key = (mailbox(counted_as or address), allowance)
        self._paragraphs: list[str] = []
        self._headings: list[str] = []
        self._counted = False
        self.transcripts: list[str] = []
        self.draft: DraftAnswer | None = None
        self._left: int = inbox.answers_left(db, *self._key, MOST_ANSWERS[allowance], now)

    @property
    def capped(self) -> bool:
        """Whether the address has had all the answers that its allowance permits."""
        return self._left <= 0

    def add(self, heading: str, *paragraphs: str) -> None:
        """Add paragraphs to the answer, and a heading to its subject."""
        self._headings.append(heading)
        self._paragraphs += [paragraph.rstrip() for paragraph in paragraphs if paragraph]

    def spend(self) -> bool:
        """Count this answer against the cap, but only once. Return False if the cap was already reached."""
        if not self.capped and not self._counted:
            self._counted = True
            inbox.count_answer(self._db, *self._key, self._now)
        return not self.capped

    def queue(self, arrived: float, game: Game | None = None, side: str = "", refusal: bool = False) -> None:
        """Queue the answer, unless it is empty or capped.

        Given a game and a side, the answer carries that side's current reply code.
        """
        if not (self._paragraphs or self.draft) or not self.spend():
            return
        text = "\n\n".join(self._paragraphs + [_LAST] * (self._left == 1))
        heading, transcripts = ", ".join(dict.fromkeys(self._headings)), tuple(self.transcripts)
        if not game or not side:
            queue_note(self._db, self._address, heading, Note(text, transcripts=transcripts), arrived)
            return
        code = "" if game.state.result else game.players[side].code
        note = Note(text, next_turn(game.state, side), code, transcripts, draft=self.draft)
        reader = Reader(game.id, side, self._address)
        queue_note(self._db, reader, heading, note, arrived, "refusal" if refusal else "note")
