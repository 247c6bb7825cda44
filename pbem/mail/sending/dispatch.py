"""The queue's rows as finished letters, and what follows when one is sent or refused.

A report is written as it leaves, from the game as it then stands. So its code always works.
"""

import sqlite3
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.play.acts import NEW_CODE
from pbem.judge.policy.terms import DAY
from pbem.judge.series.campaigns.running import campaign_files
from pbem.mail.handling import rolls
from pbem.mail.sending import letters
from pbem.mail.sending.letters import Content
from pbem.players import deliverable
from pbem.report.briefing import Briefing
from pbem.report.document.templating import template
from pbem.store import clocks
from pbem.store.outbox import WAITING, Note, Reader, Remarks
from pbem.trust.transcript import write_transcript

_FIRST_WAIT, _LONGEST_WAIT = 60, 3 * 3_600
_REFUSALS = 5  # of a report to an address that is said not to exist, a day apart
_FIRST_NOTE = 'To see what else the judge can do, reply with the word "help".'
_SAME_READER = "game = ? AND side = ? AND recipient = ?"


class Letter(NamedTuple):
    id: int
    recipient: str
    data: bytes
    summary: str  # for the log


class _Row(NamedTuple):
    kind: str
    token: str
    reader: Reader
    name: str | None  # the game's
    content: bytes | None
    heading: str
    parent: str | None
    queued_at: int
    tries: int


class LetterParts(NamedTuple):
    """All that a letter needs from the home. Drawing it takes time, and is done with the home unlocked."""

    id: int
    row: _Row
    thread: list[str]
    body: Briefing | Content
    transcripts: list[tuple[str, bytes]]

    def letter(self, judge: str, now: float) -> Letter:
        row, content = self.row, self.body
        own_id = letters.message_id(row.token, judge)
        if isinstance(content, Briefing):
            content = letters.report_content(content, row.heading, letters.picture_id(own_id), judge)
        content = content._replace(files=[*content.files, *self.transcripts])
        answers = row.parent is not None
        data = letters.write_mail(content, judge, row.reader.recipient, own_id, self.thread, now, answers)
        what = (row.name, row.heading or "report", row.reader.side and f"for {row.reader.side}")
        return Letter(self.id, deliverable(row.reader.recipient), data, " ".join(filter(None, what)))


def waiting(db: sqlite3.Connection, now: float | None) -> list[int]:
    """With no time given, whatever their backoff."""
    found = f"SELECT id FROM outbox WHERE {WAITING} AND next_try <= coalesce(?, next_try) ORDER BY id"
    return [id for (id,) in db.execute(found, (now,))]


def draft(db: sqlite3.Connection, id: int, judge: str, now: float) -> LetterParts | None:
    """None if the row has been sent, or overtaken by a newer report, since it was listed."""
    if not (row := _row(db, id, WAITING)):
        return None
    sent = f"SELECT token FROM outbox WHERE {_SAME_READER} AND sent_at IS NOT NULL ORDER BY id {{}} LIMIT 1"
    ends = (db.execute(sent.format(order), row.reader).fetchone() for order in ("ASC", "DESC"))
    thread = [letters.message_id(end[0], judge) for end in ends if end]
    if row.kind != "report":
        note = msgspec.json.decode(row.content or b"", type=Note)
        transcripts = [_transcript(Game(db, name)) for name in dict.fromkeys(note.transcripts)]
        return LetterParts(id, row, [*thread, *filter(None, [row.parent])], _note(db, row, note), transcripts)
    unsent = (
        f"SELECT first_seq, content, heading, parent FROM outbox WHERE {_SAME_READER} AND sent_at IS NULL"
    )
    merged = db.execute(f"{unsent} AND kind = 'report' ORDER BY id", row.reader).fetchall()
    thread += [parent for *_, parent in merged if parent][-1:]
    game, side = Game(db, row.name or ""), row.reader.side or None
    entries = range(min(first for first, *_ in merged), len(game.pages))
    if game.is_dice_table:
        return LetterParts(id, row, thread, rolls.table_content(game, entries, side), [])
    remarks = Remarks(() if thread or not side else (_FIRST_NOTE,))
    for _, content, heading, _ in merged:
        if content:
            more = msgspec.json.decode(content, type=Remarks)
            unplayed = remarks.unplayed if heading else more.unplayed  # only the newest sheet's
            remarks = Remarks(remarks.notes + more.notes, unplayed, remarks.ignored + more.ignored)
    briefing = briefings.brief(game, side, entries, remarks, sent_at=now)
    if game.state.result:
        return LetterParts(id, row, thread, briefing, [_transcript(game), *campaign_files(db, game.name)])
    return LetterParts(id, row, thread, replace(briefing, code=side and game.players[side].code), [])


def _note(db: sqlite3.Connection, row: _Row, note: Note) -> Content:
    if not row.name:
        return Content(
            f"pbem - {row.heading}{f', code {note.code}' if note.code else ''}", f"{note.text.rstrip()}\n"
        )
    found = db.execute("SELECT code FROM players WHERE game = ? AND side = ?", row.reader[:2]).fetchone()
    overtaken = bool(note.code) and found[0] != note.code
    code = "" if overtaken else note.code
    text = template("mail/note.txt.j2").render(
        text=note.text, overtaken=overtaken, game=row.name, turn=note.turn, code=code * note.takes_orders
    )
    heading = f"earlier answer, {row.heading}" if overtaken else row.heading
    return Content(letters.subject_line(row.name, note.turn, code, heading), text)


def _transcript(game: Game) -> tuple[str, bytes]:
    return f"{game.name}.jsonl", write_transcript(page.entry for page in game.pages)


def mark_sent(db: sqlite3.Connection, id: int, now: float) -> None:
    if not (row := _row(db, id, "sent_at IS NULL")):
        return
    db.execute("UPDATE outbox SET sent_at = ?, content = NULL, error = NULL WHERE id = ?", (round(now), id))
    if row.kind == "report":
        merged = f"DELETE FROM outbox WHERE {_SAME_READER} AND kind = 'report' AND sent_at IS NULL AND id < ?"
        db.execute(merged, (*row.reader, id))
        clocks.report_sent(db, row.reader.game, row.reader.side, id, now, retried=row.tries > 0)
    elif row.kind == "refusal":
        clocks.make_up(db, row.reader.game, row.reader.side, row.queued_at, now)


def mark_failed(db: sqlite3.Connection, id: int, reason: str, permanent: bool, now: float) -> None:
    if not (row := _row(db, id, "sent_at IS NULL")):
        return
    wait = DAY if permanent else min(_FIRST_WAIT << min(row.tries, 20), _LONGEST_WAIT)
    given_up = permanent and (row.kind != "report" or row.tries + 1 >= _REFUSALS)
    db.execute(
        "UPDATE outbox SET tries = tries + 1, next_try = ?, error = ? WHERE id = ?",
        (None if given_up else round(now) + wait, reason, id),
    )


def owes_letter(db: sqlite3.Connection, clock: clocks.Clock) -> bool:
    """Whether a player has yet to hear that a mail sent in time was refused, or to get a code that works."""
    found = "SELECT 1 FROM outbox WHERE game = ? AND side = ? AND sent_at IS NULL AND next_try IS NOT NULL"
    needed = "(kind = 'refusal' AND queued_at <= max(?, ?)) OR heading = ?"
    given = (clock.game, clock.side, clock.due_at, clock.next_at, NEW_CODE)
    return bool(db.execute(f"{found} AND ({needed})", given).fetchone())


def _row(db: sqlite3.Connection, id: int, condition: str) -> _Row | None:
    found = db.execute(
        "SELECT kind, token, game, side, recipient, (SELECT name FROM games WHERE id = game), content, "
        f"heading, parent, queued_at, tries FROM outbox WHERE id = ? AND {condition}",
        (id,),
    ).fetchone()
    return _Row(found[0], found[1], Reader(*found[2:5]), *found[5:]) if found else None
