"""The transcripts and replays that the public may have.

A signed entry cannot be edited. If one holds an address or a code, its file is withheld, and the replay is
made from a masked copy.
"""

from collections.abc import Mapping

import msgspec

from pbem.club.summaries import public_name
from pbem.judge.games.masking import masked, needs_masking
from pbem.judge.replay_page import replay_page
from pbem.players import Player
from pbem.report.pages.replay import Preview
from pbem.trust.entries import Entry
from pbem.trust.hashing import canonical
from pbem.trust.transcript import write_transcript


class Withheld(Exception):
    """A signed file holds an address or a code, and so is not for the public."""


def public_file(file: bytes) -> bytes:
    """Return a transcript, or a series' file, as it is. Raises `Withheld` if it cannot be published."""
    # The file is ASCII, and its escapes would hide an address in another script.
    if any(needs_masking(msgspec.json.encode(msgspec.json.decode(line))) for line in file.splitlines()):
        raise Withheld
    return file


def public_replay(entries: list[Entry], players: Mapping[str, Player], preview: Preview | None) -> str:
    shown = [_masked(entry) if needs_masking(entry.body) else entry for entry in entries]
    names = {side: public_name(player) for side, player in players.items()}
    return replay_page(write_transcript(shown), names, preview, masked=shown != entries)


def _masked(entry: Entry) -> Entry:
    return Entry(canonical(masked(entry.fields())), entry.sig)
