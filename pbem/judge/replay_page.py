"""Making a web page that replays a transcript. It uses no home, so it shows only what is public."""

from collections.abc import Iterator

import msgspec

from pbem.errors import InputError
from pbem.game.events import decode_events
from pbem.game.view import project
from pbem.judge.games.announcements import announcement
from pbem.judge.policy.stored_scenario import is_dice_table, scenario_of
from pbem.judge.verify.evidence.signed import refuse_campaign
from pbem.report.briefing import Chapter
from pbem.report.pages.replay import ReplayEntry, render_replay
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault
from pbem.trust.records import GameRecord, UndoRecord
from pbem.trust.transcript import read_transcript, write_transcript

_NOTES = {
    "opening": "The game's secrets are opened.",
    "anchor": "The judge was restored from a backup, and has committed to a fresh chain of dice.",
    "join": "The second player joins.",
}


def replay_page(transcript: bytes) -> str:
    """Return the HTML of a page that replays the transcript.

    The entries are not verified here, since the page checks them. Raises `InputError` if they cannot be read.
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
    except msgspec.ValidationError as error:
        raise InputError(f"The first entry of this transcript cannot be read: {error}.") from None
    return render_replay(first.game, scenario, _replay_entries(entries), write_transcript(entries))


def _replay_entries(entries: list[Entry]) -> Iterator[ReplayEntry]:
    """Yield what the page shows for each entry, stopping at the first entry that this version cannot read."""
    for seq, entry in enumerate(entries):
        fields = entry.fields()
        try:
            record, events = record_of(fields), project(decode_events(fields.get("events", ())), None)
        except msgspec.ValidationError:
            return
        told = announcement(record)
        note = _NOTES.get(fields["kind"], told.text if told else "")
        if told and told.reason:
            note += f" The reason given: {told.reason}"
        yield ReplayEntry(
            entry.hash,
            Chapter(tuple(events), fields.get("side"), seq),
            note,
            record.first if isinstance(record, UndoRecord) else None,
        )
