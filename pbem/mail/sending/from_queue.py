"""Turning the rows of the mail queue into finished letters.

A report is written just before it is sent, from the game as it then stands, so its code and link work.
"""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.games.open_games import OpenGames
from pbem.mail.sending import letters
from pbem.mail.sending.draft_letters import DraftLetter
from pbem.mail.sending.letters import MailContent, table_content
from pbem.players import deliverable
from pbem.report.briefing import Briefing
from pbem.report.document.templating import template
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.delivery import QueuedMail, first_and_last_sent, still_waiting, unsent_reports
from pbem.store.outbox import WHOLE_TOURNAMENT, Note, Remarks
from pbem.store.seats import players_of
from pbem.store.series import Series, find_series, series_of, signed_bytes
from pbem.store.tokens import tokens_of
from pbem.trust.transcript import write_transcript

_FIRST_NOTE = 'To see what else the judge can do, reply with the word "help".'
_NO_PAD = "The order pad is left out, as it would make this mail too large. Type your orders this time."
_NO_TRANSCRIPT = 'The transcript is too large for this mail. To get it, reply "transcript {game}".'

MOST_MAIL_BYTES = 200_000
"""A report's mail, as sent, has the order pad or the transcript only if it is then smaller than this."""


class Letter(NamedTuple):
    """A finished mail, ready to send."""

    id: int  # of its row in the queue
    recipient: str
    data: bytes
    summary: str  # for the log


class LetterParts(NamedTuple):
    """Everything that a letter needs from the home.

    Rendering the letter takes time, so it is done afterwards, with the home unlocked.
    """

    id: int
    row: QueuedMail
    thread: list[str]  # the Message-IDs of the earlier mails that it follows
    body: Briefing | DraftLetter | MailContent
    transcripts: list[tuple[str, bytes]]
    tournament: tuple[tuple[str, bytes], ...] = ()  # its file, which goes only where there is room

    def letter(self, judge: str, now: float) -> Letter:
        """Render the letter. `judge` is the judge's own address."""
        row, body = self.row, self.body
        pad = letters.pad_file(body, judge) if isinstance(body, Briefing) else []
        data = self._written(body, [*pad, *self.transcripts], judge, now)
        spare = pad or len(self.transcripts) == 1  # no command brings a campaign's file, so that one stays
        if isinstance(body, Briefing) and spare and len(data) >= MOST_MAIL_BYTES:
            note = _NO_PAD if pad else _NO_TRANSCRIPT.format(game=row.name)
            data = self._written(replace(body, notes=(*body.notes, note)), [], judge, now)
        elif self.tournament:
            whole = self._written(body, [*self.transcripts, *self.tournament], judge, now)
            data = whole if len(whole) < MOST_MAIL_BYTES else data
        what = (row.name, row.heading or "report", row.reader.side and f"for {row.reader.side}")
        return Letter(self.id, deliverable(row.reader.recipient), data, " ".join(filter(None, what)))

    def _written(
        self,
        body: Briefing | DraftLetter | MailContent,
        files: list[tuple[str, bytes]],
        judge: str,
        now: float,
    ) -> bytes:
        row, own_id = self.row, letters.message_id(self.row.token, judge)
        if isinstance(body, Briefing):
            body = letters.report_content(body, row.heading, letters.picture_id(own_id))
        elif isinstance(body, DraftLetter):
            body = body.content(letters.picture_id(own_id))
        content = body._replace(files=[*body.files, *files])
        answers = row.parent is not None
        return letters.write_mail(content, judge, row.reader.recipient, own_id, self.thread, now, answers)


def letter_parts(
    db: Database, games: OpenGames, id: int, settings: Settings, now: float
) -> LetterParts | None:
    """Read from the home all that is needed to write the queued mail `id`.

    Return None if the mail has been sent, or overtaken by a newer report, since it was listed.
    """
    if not (row := still_waiting(db, id)):
        return None
    thread = [letters.message_id(token, settings.address) for token in first_and_last_sent(db, row.reader)]
    if row.kind != "report":
        note = msgspec.json.decode(row.content or b"", type=Note)
        thread += filter(None, [row.parent])
        if note.transcripts and (whole := note.transcripts[0]).startswith(WHOLE_TOURNAMENT):
            file = _tournament_file(db, find_series(db, whole.removeprefix(WHOLE_TOURNAMENT), "tournament"))
            return LetterParts(id, row, thread, _note(db, games, row, note), [], file)
        transcripts = [_transcript(games.open(db, name)) for name in dict.fromkeys(note.transcripts)]
        return LetterParts(id, row, thread, _note(db, games, row, note), transcripts)
    merged = unsent_reports(db, row.reader)
    thread += [parent for *_, parent in merged if parent][-1:]
    game, side = games.open(db, row.name or ""), row.reader.side or None
    entries = range(min(first for first, *_ in merged), len(game.entries))
    token = side and settings.web and tokens_of(db, game.name).get(side)
    link = settings.web.link(game.name, token) if settings.web and token else None
    if game.is_dice_table:
        files = [_transcript(game)] if game.state.result else []
        return LetterParts(id, row, thread, table_content(db, game, entries, side, link), files)
    remarks = Remarks(() if thread or not side else (_FIRST_NOTE,))
    for _, content, heading, _ in merged:
        if content:
            more = msgspec.json.decode(content, type=Remarks)
            unplayed = remarks.unplayed if heading else more.unplayed  # only the newest sheet's
            remarks = Remarks(remarks.notes + more.notes, unplayed, remarks.ignored + more.ignored)
    briefing = replace(briefings.brief(game, side, entries, remarks, sent_at=now), link=link)
    if game.state.result:
        files, series = [_transcript(game)], series_of(db, game.name)
        if series and series.kind == "tournament":
            return LetterParts(id, row, thread, briefing, files, _tournament_file(db, series))
        files += [_series_file(db, series)] if series else []
        return LetterParts(id, row, thread, briefing, files)
    return LetterParts(id, row, thread, replace(briefing, code=side and game.players[side].code), [])


def _note(db: Database, games: OpenGames, row: QueuedMail, note: Note) -> DraftLetter | MailContent:
    """Return a note's subject and text. A note whose code has been replaced is marked as out of date."""
    if not row.name:
        return MailContent(
            f"pbem - {row.heading}{f', code {note.code}' if note.code else ''}", f"{note.text.rstrip()}\n"
        )
    overtaken = bool(note.code) and players_of(db, row.reader.game)[row.reader.side].code != note.code
    code = "" if overtaken else note.code
    text = template("mail/note.txt.j2").render(
        text=note.text, overtaken=overtaken, game=row.name, turn=note.turn, code=code * note.takes_orders
    )
    heading = f"earlier answer, {row.heading}" if overtaken else row.heading
    content, side = (
        MailContent(letters.subject_line(row.name, note.turn, code, heading), text),
        row.reader.side,
    )
    if not note.draft or overtaken:  # a draft goes with its code
        return content
    view = games.open(db, row.name).view(side, note.draft.draft.seq)
    return DraftLetter(row.name, side, view, note.draft, content)


def _transcript(game: Game) -> tuple[str, bytes]:
    return f"{game.name}.jsonl", write_transcript(entry.signed for entry in game.entries)


def _series_file(db: Database, series: Series) -> tuple[str, bytes]:
    from pbem.judge.series.overview import series_file

    return f"{series.name}-{series.kind}.jsonl", series_file(db, series)


def _tournament_file(db: Database, series: Series) -> tuple[tuple[str, bytes], ...]:
    """Return the file of a tournament that is over, unless it is sure to be too large for a mail."""
    from pbem.judge.series.overview import games_in_play

    fits = not games_in_play(db, series) and signed_bytes(db, series) < MOST_MAIL_BYTES
    return (_series_file(db, series),) if fits else ()
