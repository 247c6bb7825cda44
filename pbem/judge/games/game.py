"""A stored game. It is opened by folding its events, never by running the rules."""

import sqlite3
from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError, suggestion
from pbem.game.apply import apply, fold
from pbem.game.events import Event, decode_events
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import view_of
from pbem.judge.policy.act_rules import ActRules
from pbem.judge.policy.moderation_rules import ModerationRules, is_correction
from pbem.judge.policy.stored_scenario import is_dice_table, scenario_of
from pbem.players import Player
from pbem.rules.adjudicate import REVISION
from pbem.store.clocks import Clock, clocks_of
from pbem.store.home import WRONG_KEY, private_key_in, signer_for
from pbem.text import listed
from pbem.trust.commitments import Sealed
from pbem.trust.entries import Entry, record_of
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
from pbem.trust.transcript import room_for


class StoredEntry(Struct, frozen=True):
    """One entry, read."""

    seq: int
    turn: int  # in which it was written, or to which an undo has since gone back; 0 is set-up
    entry: Entry
    record: Record
    events: tuple[Event, ...]  # with the hidden ones
    orders: str | None  # a sheet's or a message's, even if the entry hides them
    written: int  # its `turn` before any undo
    room: int  # the most that it and its secrets can come to in the transcript


class Game:
    """A game as of its last `refresh`. It holds no link that is still to come."""

    state: State  # as it really is; only a `view` may be shown
    scenario: Scenario  # its public view
    key: str
    is_dice_table: bool
    is_peer_game: bool
    dice_source: Literal["referee", "peers", "beacon"]
    host_plays: bool  # as signed, at the start or when the host took a side over
    players: dict[str, Player]
    conduct: ActRules
    clocks: dict[str, Clock]
    standings: tuple[str, ...]  # of its campaign or tournament, in words
    notice_time: int | None  # seconds, if it has beacon dice
    holds: dict[str, Confirmation | None]  # by side, from a restore until the game goes on

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self.name = name.strip().lower()
        found = "SELECT id FROM games WHERE name = ?"
        row = self.name.isascii() and db.execute(found, (self.name,)).fetchone()
        if not row:
            raise _no_such_game(db, name)
        self.id: int = row[0]
        self.pages: list[StoredEntry] = []
        self.oversight = ModerationRules()
        self._private_key = private_key_in(db)
        self.refresh(db)

    @property
    def head(self) -> str:
        return self.pages[-1].entry.hash

    @property
    def signer(self) -> Signer:
        """This home's. In a peer game it is one player's."""
        signer = signer_for(self._private_key)
        if not any(signer.key.encode() in page.entry.body for page in self.pages[:2]):
            raise InputError(WRONG_KEY)
        return signer

    def stamp(self, seq: int) -> str:
        """The signature for a report whose head is this entry."""
        return Stamp(self.name, seq, self.pages[seq].entry.hash).signed(self.signer)

    @property
    def notice(self) -> NoticeRecord | None:
        """That of a sheet which waits for the beacon."""
        return record if isinstance(record := self.pages[-1].record, NoticeRecord) else None

    @property
    def unconfirmed(self) -> list[str]:
        return [side for side, confirmed in self.holds.items() if not confirmed]

    @property
    def halt(self) -> str | None:
        """Why the game takes nothing from any side for now."""
        if sides := listed(self.unconfirmed):
            return f"{self.name} was restored from a backup, and is held until {sides} can confirm its head."
        if notice := self.notice:
            return (
                f"A sheet from {notice.side} is accepted, and waits for round {notice.round} of the beacon. "
                "The game takes nothing else until that sheet is played and reported."
            )
        if self.oversight.paused:
            return f"The moderator has paused {self.name}. It takes no orders, and no deadline runs."
        return None

    def sheets(self) -> Iterator[tuple[StoredEntry, SheetRecord]]:
        """The sheets that played, even if they were undone: each has used a link, and may hold a salt."""
        return ((page, page.record) for page in self.pages if isinstance(page.record, SheetRecord))

    def view(self, side: str | None, before: int | None = None) -> State:
        """What a side, or with None a spectator, knows now or knew before an entry."""
        return view_of(self.scenario, self._events(before), side)

    def _events(self, before: int | None = None) -> Iterator[Event]:
        undone = self.oversight.undone
        return (event for page in self.pages[:before] if page.seq not in undone for event in page.events)

    def refresh(self, db: sqlite3.Connection) -> None:
        """Read what has been written since, by this process or another."""
        newer = "SELECT body, sig, hash FROM entries WHERE game = ? AND seq >= ? ORDER BY seq"
        for body, sig, hash in db.execute(newer, (self.id, len(self.pages))).fetchall():
            self._read(db, Entry(body, sig), hash)
        seats = "SELECT side, kind, address, name, code FROM players WHERE game = ? ORDER BY rowid"
        self.players = {side: Player(*rest) for side, *rest in db.execute(seats, (self.id,))}
        self.clocks = clocks_of(db, self.id)
        told = db.execute("SELECT standings FROM fixtures WHERE game = ?", (self.id,)).fetchone()
        self.standings = tuple(told[0].split("\n")) if told else ()
        self.holds = dict(db.execute("SELECT side, confirmed FROM holds WHERE game = ?", (self.id,)))
        if not self.pages or tuple(self.players) != self.scenario.side_names:
            raise damaged(self.name, "its first entry or a player is missing")

    def _read(self, db: sqlite3.Connection, entry: Entry, hash: str) -> None:
        seq = len(self.pages)
        if not isinstance(entry.body, bytes) or entry.hash != hash:
            raise damaged(self.name, f"entry {seq} has changed")
        fields = entry.fields()
        if fields["prev"] != (self.head if seq else None):
            raise damaged(self.name, f"entry {seq} is missing")
        try:
            record = record_of(fields)
            if isinstance(record, GameRecord):
                self.scenario, self.key = scenario_of(record), record.key
                self.conduct, self.notice_time = ActRules(record.terms), record.notice
                self.is_dice_table, self.is_peer_game = is_dice_table(record), record.dice == "peers"
                self.dice_source, self.host_plays = record.dice, record.host_plays
            elif isinstance(record, ModerationRecord):
                self.host_plays |= record.host_plays
            hidden, hidden_bytes = self._hidden(db, seq, record)
            whole = fields | hidden
            events = tuple(decode_events(whole.get("events", ())))
            if isinstance(record, GameRecord):
                self.state = State(scenario_of(record, whole["sides"]) if "sides" in whole else self.scenario)
        except msgspec.ValidationError as error:
            raise InputError(f"Entry {seq} of {self.name} needs a newer pbem: {error}.") from None
        if fields.get("revision", 1) > REVISION and not self.is_dice_table:  # revisions never fall
            raise InputError(f"Entry {seq} of {self.name} needs a newer pbem, with later rules than these.")
        # Secrets and announced orders are written again when they are opened, and a few secrets twice.
        room = room_for(entry.body) * (2 if self.notice_time else 1) + 2 * room_for(hidden_bytes)
        turn = self.state.turn
        self.pages.append(StoredEntry(seq, turn, entry, record, events, whole.get("orders"), turn, room))
        self.conduct.note(record)
        self.oversight.note(seq, record)
        for event in events:
            apply(self.state, event)
        if isinstance(record, UndoRecord):
            self.state = fold(self.state.scenario, self._events())
            self.pages[record.first :] = [
                replace(page, turn=self.state.turn) for page in self.pages[record.first :]
            ]

    def _hidden(self, db: sqlite3.Connection, seq: int, record: Record) -> tuple[dict[str, Any], bytes]:
        """The fields that the entry shows only in part: in full, and as they are stored."""
        hides = isinstance(record, GameRecord | SheetRecord | MessageRecord) or is_correction(record)
        if not hides or not self.scenario.has_secrets:
            return {}, b""
        found = "SELECT nonce, value FROM sealed WHERE game = ? AND seq = ? AND seal = ''"
        try:
            nonce, value = db.execute(found, (self.id, seq)).fetchone()
            sealed = Sealed(seq, nonce, msgspec.json.decode(value))
            if sealed.commitment == getattr(record, "commitment", None):
                return sealed.value, value
        except (TypeError, ValueError):
            pass
        raise damaged(self.name, f"the secrets of entry {seq} are missing or have changed")


def damaged(game: str, how: str) -> InputError:
    return InputError(f"The stored game {game} is damaged: {how}.")


def _no_such_game(db: sqlite3.Connection, name: str) -> InputError:
    names = [row[0] for row in db.execute("SELECT name FROM games ORDER BY id DESC LIMIT 1000")]
    hint = suggestion(name, names) or (f" The newest are: {', '.join(names[:5])}." if names else "")
    return InputError(f"There is no game `{name}` in this home.{hint}")
