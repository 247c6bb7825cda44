"""Writing to a game inside a transaction, and reading what only the referee may know."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

import msgspec

from pbem.errors import InputError
from pbem.game.state import State
from pbem.players import Player, mailbox, new_code, new_token
from pbem.store import clocks, outbox
from pbem.store.database import Database, damaged
from pbem.store.drafts import discard_draft
from pbem.store.holds import holds_of
from pbem.store.seats import observers_of, players_of
from pbem.store.signing_key import signer_of
from pbem.store.tokens import replace_token
from pbem.trust.chain import Chain
from pbem.trust.commitments import Place, Sealed, commitment_to, seal
from pbem.trust.entries import Entry, sign_entry
from pbem.trust.hashing import canonical
from pbem.trust.records import OpeningRecord, Record

Ended: TypeAlias = Literal["played", "table", "missed", "exposed", "restored", "undone", "replaced"]
"""The reason that a reply code stopped working. "table" is a sheet that was played in a browser."""


class Ledger:
    """The writer of one game's entries, secrets, players and reports, for the length of one transaction."""

    def __init__(self, db: Database, game: int, name: str) -> None:
        self.db, self._game, self.name = db, game, name
        newest = "SELECT seq + 1, hash FROM entries WHERE game = ? ORDER BY seq DESC LIMIT 1"
        row = db.execute(newest, (game,)).fetchone()
        self._next: int = row[0] if row else 0
        self._head: str | None = row[1] if row else None
        self._signer = signer_of(db, game if self._next else None)
        self._sequel = range(0)  # the ids of the queued mails that are to be sent after the reports
        self.first = self._next  # the first entry that the reports from `queue_reports` cover

    @property
    def key(self) -> str:
        """The public half of the key that signs the entries."""
        return self._signer.key

    def append(self, record: Record) -> None:
        """Sign a record, and store it as the game's next entry."""
        self.keep(sign_entry(self._signer, self._next, self._head, record))

    def keep(self, entry: Entry) -> None:
        """Store an entry that is already signed as the game's next entry."""
        self.db.execute(
            "INSERT INTO entries (game, seq, body, sig, hash) VALUES (?, ?, ?, ?, ?)",
            (self._game, self._next, entry.body, entry.sig, entry.hash),
        )
        self._next, self._head = self._next + 1, entry.hash

    def keep_chain(self, chain: Chain) -> None:
        """Store a new chain of links for the dice. The next entry must publish its anchor."""
        self.db.execute("INSERT INTO chains VALUES (?, ?, ?)", (self._game, self._next, chain.checkpoints))

    def chain(self) -> Chain:
        """Return the game's newest chain. Raises `InputError` while a restored game's head is unconfirmed."""
        if None in holds_of(self.db, self._game).values():
            raise InputError(f"{self.name} was restored, and rolls no dice until its head is confirmed.")
        newest = "SELECT checkpoints FROM chains WHERE game = ? ORDER BY seq DESC LIMIT 1"
        if not (row := self.db.execute(newest, (self._game,)).fetchone()):
            raise damaged(self.name, "its dice are missing")
        return Chain(row[0])

    def commit(self, value: dict[str, Any], name: str = "") -> str:
        """Store a secret value, and return the commitment that the next entry is to publish.

        `name` is the seal that it goes under. With no name, it is the entry's own commitment.
        """
        return self.keep_sealed(seal(self._next, value, name))

    def keep_sealed(self, sealed: Sealed, opened: bool = False) -> str:
        """Store a secret and return its commitment.

        The value is stored in the form that is hashed, so that it is quick to check.
        """
        value = canonical(sealed.value)
        row = (self._game, *sealed.place, sealed.nonce, value, opened)
        self.db.execute("INSERT OR REPLACE INTO sealed VALUES (?, ?, ?, ?, ?, ?)", row)
        return commitment_to(sealed.nonce, value)

    def committed(self, seq: int) -> dict[str, Any]:
        """Return the secret value behind an entry's own commitment, which must still be unopened."""
        if not (found := self._closed("seq = ? AND seal = ''", seq)):
            raise damaged(self.name, f"the secret of entry {seq} is missing")
        return found[0].value

    def secret(self) -> str:
        """Return the secret that the game's hidden rolls are made from. The first entry commits to it."""
        return str(self.committed(0)["secret"])

    def open_newest(self) -> tuple[Sealed, ...]:
        """Open the newest entry's own commitment, and return its secret for the next entry to publish."""
        return self._open("seq = ? AND seal = ''", self._next - 1)

    def open_seal(self, place: Place) -> tuple[Sealed, ...]:
        """Open the one commitment at this place, and return its secret for the next entry to publish."""
        return self._open("seq = ? AND seal = ?", *place)

    def unseal(self, names: Collection[str], undone: Collection[int] = ()) -> tuple[Sealed, ...]:
        """Open the commitments under these seals, and return their secrets for the next entry to publish.

        The commitments of the entries in `undone` stay closed until the game ends.
        """
        condition = f"seal IN ({', '.join('?' * len(names))}) AND seq NOT IN ({', '.join(map(str, undone))})"
        return self._open(condition, *names) if names else ()

    def _open(self, condition: str, *given: object) -> tuple[Sealed, ...]:
        found = self._closed(condition, *given)
        self.db.execute(f"UPDATE sealed SET opened = 1 WHERE game = ? AND {condition}", (self._game, *given))
        return found

    def _closed(self, condition: str, *given: object) -> tuple[Sealed, ...]:
        found = f"SELECT seq, nonce, value, seal FROM sealed WHERE game = ? AND NOT opened AND {condition}"
        rows = self.db.execute(f"{found} ORDER BY seq, seal", (self._game, *given))
        return tuple(Sealed(seq, nonce, msgspec.json.decode(value), name) for seq, nonce, value, name in rows)

    def seat(self, side: str, player: Player) -> None:
        """Store the player of a side in a new game, with the player's first reply code."""
        db, address = self.db, player.address
        db.execute(
            "INSERT INTO players (game, side, kind, address, name, code, mailbox, token) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (self._game, side, player.kind, address, player.name, player.code, mailbox(address), new_token()),
        )
        db.execute("INSERT INTO codes VALUES (?, ?, ?, NULL)", (player.code, self._game, side))

    def reseat(self, side: str, player: Player, now: float) -> None:
        """Give a side a new player, who may be the same person, with a new reply code, link and clock."""
        db, seat = self.db, (self._game, side)
        db.execute(
            "UPDATE players SET kind = ?, address = ?, name = ?, mailbox = ? WHERE game = ? AND side = ?",
            (player.kind, player.address, player.name, mailbox(player.address), *seat),
        )
        if clock := clocks.clocks_of(db, self._game).get(side):
            clocks.stop(db, clock, now)
        self.replace_code(side, "replaced")
        replace_token(db, *seat)

    def add_observer(self, address: str) -> bool:
        """Add an observer to the game. Return False if the address observes it already."""
        row = (self._game, mailbox(address), address)
        return bool(self.db.execute("INSERT OR IGNORE INTO observers VALUES (?, ?, ?)", row).rowcount)

    def replace_code(self, side: str, why: Ended) -> None:
        """Give a side a new reply code, and discard any draft that was made with the old one.

        The old code is kept, so that a player's stale mail can be distinguished from a stranger's.
        """
        db, seat, code = self.db, (self._game, side), new_code()
        old = "SELECT code FROM players WHERE game = ? AND side = ?"
        db.execute(f"UPDATE codes SET ended = ? WHERE code = ({old})", (why, *seat))
        db.execute("UPDATE players SET code = ? WHERE game = ? AND side = ?", (code, *seat))
        db.execute("INSERT INTO codes VALUES (?, ?, ?, NULL)", (code, *seat))
        discard_draft(db, *seat)

    def settle(self, state: State, played: str | None) -> None:
        """Store the game's turn, its result and the sides that it waits for, and update their clocks.

        `played` is the side that has just played, if any.
        """
        db, game = self.db, self._game
        result = state.result and state.result.level
        db.execute("UPDATE games SET turn = ?, result = ? WHERE id = ?", (state.turn, result, game))
        for side in state.scenario.side_names:
            awaited = side in state.awaiting
            db.execute("UPDATE players SET awaited = ? WHERE game = ? AND side = ?", (awaited, game, side))
        clocks.give_clocks(db, game, played)

    @contextmanager
    def mail_after_reports(self) -> Iterator[None]:
        """Make the mail that is queued in this block go out after the reports that `queue_reports` adds."""
        before = outbox.newest(self.db)
        yield
        self._sequel = range(before + 1, outbox.newest(self.db) + 1)

    def close_if_over(self, state: State) -> None:
        """If the game is over, append the last entry, which opens all of its commitments."""
        if state.result:
            self.append(OpeningRecord(self._open("1")))

    def halt(self, now: float) -> None:
        """Stop the game's clocks, and mark no side as awaited, until `settle` is next called."""
        self.db.execute("UPDATE players SET awaited = 0 WHERE game = ?", (self._game,))
        for clock in clocks.clocks_of(self.db, self._game).values():
            clocks.stop(self.db, clock, now)

    def readers(self) -> list[outbox.Reader]:
        """Return everyone who is mailed reports: each side with a mail address, and each observer."""
        players = players_of(self.db, self._game).items()
        readers = [(side, player.address) for side, player in players if player.kind == "mail"]
        readers += [(outbox.OBSERVER, address) for address in observers_of(self.db, self._game)]
        return [outbox.Reader(self._game, side, address) for side, address in readers]

    def queue_reports(
        self, remarks: dict[str, outbox.Remarks], only: Collection[str] = (), not_before: int = 0
    ) -> None:
        """Queue a report of the entries appended here for every reader, or for `only` those sides."""
        for reader in self.readers():
            if not only or reader.side in only:
                outbox.queue_report(self.db, reader, self.first, remarks.get(reader.side), "", not_before)
        outbox.send_last(self.db, self._sequel)
        self._sequel = range(0)

    def ensure_reports(self, sides: Collection[str], not_before: int) -> bool:
        """Queue a report for each of these sides that has none waiting. Return whether any was queued."""
        readers = (reader for reader in self.readers() if reader.side in sides)
        lacking = [reader for reader in readers if not outbox.has_report_waiting(self.db, reader)]
        for reader in lacking:
            outbox.queue_report(self.db, reader, self.first, not_before=not_before)
        return bool(lacking)

    def leave_untold(self, paused: bool, only: Collection[str] = ()) -> None:
        """Keep the entries appended here for the next report to every reader, or to `only` those sides."""
        for reader in self.readers():
            if not only or reader.side in only:
                outbox.leave_untold(self.db, reader, self.first, paused)
