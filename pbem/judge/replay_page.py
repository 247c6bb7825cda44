"""Making a web page that replays a transcript. It uses no home, so it shows only what is public."""

from collections.abc import Iterator, Mapping

import msgspec

from pbem.errors import InputError
from pbem.game.events import decode_events
from pbem.game.view import project
from pbem.judge.dice_table.log import count_rolls, log_of, told_in
from pbem.judge.dice_table.log_rows import first_row, log_row
from pbem.judge.games.announcements import announcement
from pbem.judge.policy.stored_scenario import is_dice_table, scenario_of
from pbem.judge.verify.evidence.signed import refuse_campaign
from pbem.report.briefing import Chapter
from pbem.report.pages.dice_log import LogRow, render_log
from pbem.report.pages.replay import Preview, ReplayEntry, render_replay
from pbem.text import listed
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault
from pbem.trust.records import ActRecord, GameRecord, MessageRecord, OpeningRecord, SheetRecord, UndoRecord
from pbem.trust.transcript import read_transcript, write_transcript


def replay_page(
    transcript: bytes,
    names: Mapping[str, str] | None = None,
    preview: Preview | None = None,
    masked: bool = False,
) -> str:
    """Return the HTML of a page that replays the transcript.

    A transcript names no players, so `names` may give the public name of each side's, or "" for none.
    The entries are not verified here, since the page checks them, unless they are `masked` and so no longer
    as signed. Raises `InputError` if they cannot be read.
    """
    entries: list[Entry] = []
    try:
        entries.extend(read_transcript(transcript))
    except Fault as fault:
        raise InputError(f"Entry {len(entries)} of this transcript cannot be read. {fault.reason}") from None
    refuse_campaign(entries)
    try:
        if not isinstance(first := record_of(entries[0].fields()), GameRecord):
            raise InputError("This transcript does not begin with the first entry of a game.")
        scenario = None if is_dice_table(first) else scenario_of(first)
        sides = [] if scenario else msgspec.convert(first.scenario.get("sides"), list[_NamedSide])
    except msgspec.ValidationError as error:
        raise InputError(f"The first entry of this transcript cannot be read: {error}.") from None
    names = {side: name for side, name in (names or {}).items() if name.lower() not in ("", side.lower())}
    lines = write_transcript(entries)
    if scenario:
        chapters = _chapters(entries, scenario.has_secrets)
        return render_replay(first.game, scenario, names, chapters, lines, preview, masked)
    seated = [f"{names[one.name]} ({one.name})" if one.name in names else one.name for one in sides]
    return render_log(first.game, listed(seated), _log(entries, seated), lines)


class _NamedSide(msgspec.Struct):
    name: str


def _chapters(entries: list[Entry], has_secrets: bool) -> Iterator[ReplayEntry]:
    """Yield each entry of a game, stopping at the first that this version cannot read."""
    for seq, entry in enumerate(entries):
        fields = entry.fields()
        try:
            record, events = record_of(fields), project(decode_events(fields.get("events", ())), None)
            told = announcement(record, has_secrets=has_secrets)
        except (ValueError, OverflowError, OSError):  # the last two, for a date that no calendar has
            return
        if isinstance(record, ActRecord) and record.act == "reminder":
            told = None
        # Other records name a side too, such as the one that a moderator rules for, but are not its words.
        side = record.side if isinstance(record, SheetRecord | MessageRecord) else None
        chapter = Chapter(tuple(events), side, seq, announcements=(told,) if told else ())
        yield ReplayEntry(entry.hash, chapter, record.first if isinstance(record, UndoRecord) else None)


def _log(entries: list[Entry], seated: list[str]) -> Iterator[tuple[str, list[LogRow]]]:
    """Yield the hash and rows of each entry of a dice table, stopping at the first that cannot be read."""
    records, number = [record_of(entries[0].fields())], 1
    yield entries[0].hash, [first_row(seated)]
    for seq, entry in enumerate(entries[1:], 1):
        if isinstance(records[-1], OpeningRecord):
            return
        try:
            records.append(record := record_of(entry.fields()))
            told = log_of(records, seq) if isinstance(record, OpeningRecord) else told_in(seq, record, number)
            rows = list(map(log_row, told))
        except Exception:  # Anything can be signed. The page says where its log stops.
            return
        number += count_rolls([record])
        yield entry.hash, rows
