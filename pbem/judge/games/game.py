"""A stored game. Its state is rebuilt by applying the recorded events, never by running the rules again."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.apply import apply, fold
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.judge.games.snapshots import FEWEST_ENTRIES, SavedPosition, Snapshot, read_snapshot, write_snapshot
from pbem.judge.games.stored_entry import StoredEntry, outline_of
from pbem.judge.games.views import Views
from pbem.judge.policy.act_rules import ActRules
from pbem.judge.policy.moderation_rules import ModerationRules, is_correction
from pbem.judge.policy.stored_scenario import is_dice_table, scenario_of
from pbem.players import Player
from pbem.rules.adjudicate import REVISION
from pbem.store.clocks import Clock, clocks_of
from pbem.store.database import Database, damaged
from pbem.store.games import entries_from, game_id, is_public, stored_hash, stored_secret
from pbem.store.holds import holds_of
from pbem.store.seats import players_of
from pbem.store.series import standings_of
from pbem.store.signing_key import WRONG_KEY, private_key_in, signer_for
from pbem.text import listed
from pbem.trust.commitments import Sealed, commitment_to
from pbem.trust.entries import Entry
from pbem.trust.keys import Signer
from pbem.trust.records import (
    Confirmation,
    GameRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    Record,
    SheetRecord,
    UndoRecord,
)
from pbem.trust.report_signature import Stamp
from pbem.trust.transcript import size_in_transcript


class Game:
    """A stored game as of its last `refresh`. It holds no unrevealed link, so it cannot foresee dice."""

    state: State  # with every secret; show a reader only a `view`
    scenario: Scenario  # without its secrets
    head: str  # the hash of the newest entry
    key: str  # the public key that signed the first entry
    is_dice_table: bool
    is_peer_game: bool
    dice_source: Literal["referee", "peers", "beacon"]
    host_plays: bool  # as signed, at the start or when the host took a side over
    players: dict[str, Player]
    act_rules: ActRules
    clocks: dict[str, Clock]
    standings: tuple[str, ...]  # the standings of its campaign or tournament, as lines of text
    notice_time: int | None  # with beacon dice, the seconds from a notice to its round
    is_public: bool  # anyone may watch it
    holds: dict[str, Confirmation | None]  # while held after a restore: how each side confirmed, if it has

    def __init__(self, db: Database, name: str, snapshots: Path | None = None) -> None:
        """Open the game: from its snapshot, if there is one in that folder, and else from its start."""
        self.name, self._snapshots = name.strip().lower(), snapshots
        self._start_over(db, name)
        self.refresh(db)

    def _start_over(self, db: Database, name: str) -> None:
        """Forget every entry that has been read."""
        self.id = game_id(db, name)
        self.entries: list[StoredEntry] = []
        self.size = 0  # the most bytes that the entries so far can take up in the transcript
        self.moderation = ModerationRules()
        self._private_key = private_key_in(db)
        self._half_read = False
        self._saved = 0  # the number of entries in its snapshot

    @property
    def signer(self) -> Signer:
        """The signer with this home's key: the referee's, or in a peer game one player's."""
        signer = signer_for(self._private_key)
        if not any(signer.key.encode() in entry.signed.body for entry in self.entries[:2]):
            raise InputError(WRONG_KEY)
        return signer

    def stamp(self, seq: int) -> str:
        """Return the signature for a report whose head is this entry."""
        return Stamp(self.name, seq, self.entries[seq].signed.hash).signed(self.signer)

    @property
    def notice(self) -> NoticeRecord | None:
        """The notice of the sheet that is waiting for the beacon, or None if no sheet is waiting."""
        return record if isinstance(record := self.entries[-1].record, NoticeRecord) else None

    @property
    def unconfirmed(self) -> list[str]:
        """The sides that have yet to confirm the head after a restore."""
        return [side for side, confirmed in self.holds.items() if not confirmed]

    @property
    def halt(self) -> str | None:
        """The reason that the game accepts nothing from any side at present, or None if play is open."""
        if sides := listed(self.unconfirmed):
            return f"{self.name} was restored from a backup, and is held until {sides} can confirm its head."
        if notice := self.notice:
            return (
                f"A sheet from {notice.side} is accepted, and waits for round {notice.round} of the beacon. "
                "The game takes nothing else until that sheet is played and reported."
            )
        if self.moderation.paused:
            return f"The moderator has paused {self.name}. It takes no orders, and no deadline runs."
        return None

    @property
    def lone_person(self) -> str | None:
        """The side of the game's only person, if the computer plays every other side."""
        people = [side for side, player in self.players.items() if player.kind != "bot"]
        return people[0] if len(people) == 1 else None

    def sheets(self) -> Iterator[tuple[StoredEntry, SheetRecord]]:
        """Yield each played sheet's entry and record.

        Undone sheets are included, since each has used a link and may hold a salt.
        """
        return ((entry, entry.record) for entry in self.entries if isinstance(entry.record, SheetRecord))

    def has_sheet_from(self, side: str | None) -> bool:
        """Return whether the side has played a sheet, and so can no longer give a salt."""
        return any(record.side == side for _, record in self.sheets())

    def side_named(self, typed: str) -> str:
        """Return the side that was typed, whose name may have spaces, or raise `InputError`."""
        return self.scenario.side(" ".join(typed.split())).name

    def view(self, side: str | None, before: int | None = None) -> State:
        """Return a copy of what a side (None for a spectator) knows, or knew before entry `before`."""
        return self._views.before(len(self.entries) if before is None else before, side)

    def refresh(self, db: Database) -> None:
        """Read what has been written since the last refresh, by this process or another."""
        # Start again if the last refresh failed partway, or read entries that were then rolled back.
        if self._half_read or (self.entries and stored_hash(db, self.id, len(self.entries) - 1) != self.head):
            self._start_over(db, self.name)
        self._half_read = True
        if not self.entries and self._snapshots:
            self._read_snapshot(db)
        for signed, hash in entries_from(db, self.id, len(self.entries)):
            self._apply(self._read(db, signed, hash))
        self._half_read = False
        self.players = players_of(db, self.id)
        self.clocks = clocks_of(db, self.id)
        self.standings = standings_of(db, self.id)
        self.is_public = is_public(db, self.name)
        self.holds = holds_of(db, self.id)
        if not self.entries or tuple(self.players) != self.scenario.side_names:
            raise damaged(self.name, "its first entry or a player is missing")

    def has_outgrown_snapshot(self) -> bool:
        return len(self.entries) >= max(FEWEST_ENTRIES, self._saved + 1)

    def save_snapshot(self, folder: Path | None) -> None:
        """Write the snapshot. Every entry that has been read must be committed, as it shows their dice."""
        viewed = sum(entry.turn < self.state.turn - 1 for entry in self.entries)
        views = {reader: SavedPosition.of(self.view(reader, viewed)) for reader in self._views.readers}
        turns = [(entry.turn, entry.written) for entry in self.entries]
        snapshot = Snapshot(self.head, turns, SavedPosition.of(self.state), viewed, views)
        write_snapshot(folder, self.id, self._private_key, snapshot)
        self._saved = len(self.entries)

    def _read_snapshot(self, db: Database) -> None:
        """If a snapshot fits the game, check the entries that it covers, and trust it for their effect."""
        snapshot = read_snapshot(self._snapshots, self.id, self._private_key)
        if not snapshot or stored_hash(db, self.id, len(snapshot.turns) - 1) != snapshot.head:
            return
        for (signed, hash), turns in zip(entries_from(db, self.id, 0), snapshot.turns, strict=False):
            self._read(db, signed, hash, turns)
        self.state, self._saved = snapshot.state.restored(self.state.scenario), len(self.entries)
        for reader, view in snapshot.views.items():
            self._views.keep(snapshot.viewed, reader, view.restored(self.scenario))

    def _read(
        self, db: Database, signed: Entry, hash: str, turns: tuple[int, int] | None = None
    ) -> StoredEntry:
        """Check the next entry's hash and place, and take in all of it but its events."""
        seq = len(self.entries)
        if not isinstance(signed.body, bytes) or signed.hash != hash:
            raise damaged(self.name, f"entry {seq} has changed")
        try:
            previous, record = outline_of(signed)
            if previous != (self.head if seq else None):
                raise damaged(self.name, f"entry {seq} is missing")
            if isinstance(record, GameRecord):
                self._begin(db, record)
            elif isinstance(record, ModerationRecord):
                self.host_plays |= record.host_plays
        except msgspec.ValidationError as error:
            raise self._too_new(seq, f": {error}") from None
        if (getattr(record, "revision", None) or 1) > REVISION and not self.is_dice_table:  # it never falls
            raise self._too_new(seq, ", with later rules than these")
        hidden = self._hidden(db, seq, record)
        # Secrets and announced orders are written again when they are opened, and a few secrets twice.
        room = size_in_transcript(signed.body) * (2 if self.notice_time else 1)
        room += 2 * size_in_transcript(hidden) if hidden else 0
        turn, written = turns or (self.state.turn, self.state.turn)
        self.entries.append(entry := StoredEntry(seq, turn, signed, record, hidden, written, room))
        self.size, self.head = self.size + room, hash
        self.act_rules.note(record)
        self.moderation.note(seq, record)
        return entry

    def _begin(self, db: Database, record: GameRecord) -> None:
        self.scenario, self.key = scenario_of(record), record.key
        self._has_secrets = self.scenario.has_secrets
        self.act_rules, self.notice_time = ActRules(record.terms), record.notice
        self.is_dice_table, self.is_peer_game = is_dice_table(record), record.dice == "peers"
        self.dice_source, self.host_plays = record.dice, record.host_plays
        self._views = Views(self.scenario, self.entries, self.moderation.undone)
        sides = msgspec.json.decode(self._hidden(db, 0, record) or b"{}").get("sides")
        self.state = State(self.scenario if sides is None else scenario_of(record, sides))

    def _apply(self, entry: StoredEntry) -> None:
        """Change the state by the newest entry."""
        try:
            events = entry.events
        except msgspec.ValidationError as error:
            raise self._too_new(entry.seq, f": {error}") from None
        for event in events:
            apply(self.state, event)
        if isinstance(record := entry.record, UndoRecord):
            self._views.forget()
            self.state = fold(self.state.scenario, self._views.events())
            self.entries[record.first :] = [
                replace(undone, turn=self.state.turn) for undone in self.entries[record.first :]
            ]

    def _too_new(self, seq: int, why: str) -> InputError:
        return InputError(f"Entry {seq} of {self.name} needs a newer pbem{why}.")

    def _hidden(self, db: Database, seq: int, record: Record) -> bytes:
        """Return the JSON of the secret fields that the entry commits to, or nothing if it has none."""
        if not self._has_secrets or not (
            isinstance(record, GameRecord | SheetRecord | MessageRecord) or is_correction(record)
        ):
            return b""
        commitment = getattr(record, "commitment", None)
        with suppress(TypeError, ValueError):  # the row is missing, or is not JSON
            nonce, stored = stored_secret(db, self.id, seq) or ("", b"")
            # Homes of format 1 did not store the canonical form, which is slow to work out.
            if (
                commitment_to(nonce, stored) == commitment
                or Sealed(seq, nonce, msgspec.json.decode(stored)).commitment == commitment
            ):
                return stored
        raise damaged(self.name, f"the secrets of entry {seq} are missing or have changed")
