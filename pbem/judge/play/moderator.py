"""What a moderator may do to a game. Each act is a signed entry, and everyone is told its reason."""

import re
from textwrap import fill
from typing import Any

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.events import MineLaid, MineRemoved, Secret, encode_events
from pbem.judge.games.concealment import public_record
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, SAY_SO, Host
from pbem.judge.games.masking import masked
from pbem.judge.play import undos
from pbem.judge.play.acts import NotAllowed, reader_of, resend
from pbem.judge.play.resolve import finish
from pbem.judge.policy.moderation_rules import moderation_events
from pbem.judge.policy.position_edits import amend
from pbem.orders.clean import visible
from pbem.players import Player, mailbox, read_player, secrets_of
from pbem.rules.adjudicate import REVISION
from pbem.store import clocks, outbox
from pbem.store.database import Database
from pbem.store.ledger import Ledger
from pbem.trust.records import LONGEST_REASON, Intervention, ModerationRecord, UndoRecord

_WELCOME = (
    'You now play {side}, in a game that is under way. To see what the judge can do, reply with "help".'
)


class Moderator:
    """Carries out one act of the moderator's, inside the caller's writing transaction.

    Raises `NotAllowed` if the game forbids the act.
    """

    def __init__(self, db: Database, game: Game, reason: str, now: float) -> None:
        if game.is_peer_game or game.is_dice_table:
            what = "is a dice table" if game.is_dice_table else "has no referee"
            raise InputError(f"{game.name} {what}, and so has no moderator.")
        if game.notice or game.holds:
            raise NotAllowed(game.halt or f"{game.name} is held after a restore.")
        self._db, self._game, self._now = db, game, round(now)
        self._reason = public_reason(game, reason)
        self._ledger = Ledger(db, game.id, game.name)

    def undo(self, side: str | None = None, turn: int | None = None, entry: int | None = None) -> None:
        """Take the game back to before `entry`, or else to before `undos.first_entry_to_undo`."""
        first = undos.first_entry_to_undo(self._game, self._side(side), turn) if entry is None else entry
        self._allow(record := UndoRecord(first, self._now, self._reason))
        undos.take_back(self._db, self._ledger, self._game, record)
        self._tell()

    def correct(self, text: str) -> None:
        """Change the position by the lines of a correction (see `position_edits`).

        In a game with secrets the entry holds only a commitment to the text, as a sheet's entry does.
        """
        game = self._game
        record = self._record("correct", revision=REVISION)
        try:
            amendment = amend(game.state, game.view(None), text)
        except InputError as faults:  # a faulty correction is a refusal, like a faulty sheet
            raise NotAllowed(str(faults)) from None
        changed = (event.inner for event in amendment.events if isinstance(event, Secret))
        mined = {event.hex for event in changed if isinstance(event, MineLaid | MineRemoved)}
        _keep_mines_out(game, mined, self._reason)
        if has_secrets := game.scenario.has_secrets:
            whole = {"orders": amendment.text, "events": encode_events(amendment.events)}
            record = replace(record, commitment=self._ledger.commit(whole))
        else:
            record = replace(record, orders=amendment.text)
        self._ledger.append(public_record(self._ledger, record, amendment.events, has_secrets))
        self._ledger.halt(self._now)  # a new position deserves a whole deadline
        self._settle()
        self._tell()

    def replace_player(self, typed: str, address: str, host: Host = NO_HOST) -> None:
        """Give the side named `typed` to a new player, and tell both the new player and the old."""
        db, game, side = self._db, self._game, self._game.scenario.side(typed.strip()).name
        old, new, queued = game.players[side], read_player(address.strip()), outbox.newest(db)
        computer = new.kind == "bot" and not undos.in_tournament(db, game)
        same = (old.kind, mailbox(old.address), old.name) == (new.kind, mailbox(new.address), new.name)
        if same and computer == (side in game.moderation.computer):
            raise NotAllowed(f"That player has {side} already.")
        _keep_address_out(new, self._reason)
        remedy = None if game.notice_time or game.host_plays else SAY_SO
        host_plays = host.plays((game.players | {side: new}).values(), remedy) and not game.host_plays
        self._ledger.append(
            self._record(
                "replace", side=side, name=new.name or None, host_plays=host_plays, computer=computer
            )
        )
        self._ledger.reseat(side, new, self._now)
        self._settle()
        self._tell()
        resend(db, game, reader_of(game, side), "you take over", _WELCOME.format(side=side))
        if old.address and mailbox(old.address) != mailbox(new.address):
            words = fill(
                f"The moderator has given {side} in {game.name} to a new player. The reason given:", 72
            )
            reason = fill(self._reason, 72, initial_indent="  | ", subsequent_indent="  | ")
            note = outbox.Note(f"{words}\n{reason}")
            outbox.queue_note(db, old.address, f"you no longer play in {game.name}", note, self._now)
        # A report is written as it leaves, so one still queued would give the old player the new code.
        outbox.delete_unsent(db, game.id, side, queued)

    def extend(self, seconds: int, side: str | None = None) -> None:
        """Give more time to a side, or to every side that the game waits for.

        A clock that was waiting because of trouble with mail runs again.
        """
        game, side = self._game, self._side(side)
        self._ledger.append(self._record("extend", side=side, seconds=seconds))
        for name in [side] if side else game.state.awaiting:
            clocks.end_wait(self._db, game.id, name)
            clocks.add_time(self._db, game.id, name, seconds, self._now)
        self._tell()

    def pause(self) -> None:
        self._ledger.append(self._record("pause"))
        self._ledger.halt(self._now)
        self._tell()

    def resume(self) -> None:
        self._ledger.append(self._record("resume"))
        self._settle()
        self._tell()

    def end(self, winner: str | None, no_result: bool = False) -> None:
        """End the game with a win for `winner`, or with None as a draw. With `no_result`, nobody scores."""
        if no_result and winner is not None:
            raise InputError("A game with no result has no winner.")
        record = self._record("end", side=self._side(winner), no_result=no_result)
        self._ledger.append(replace(record, events=encode_events(moderation_events(record))))
        self._settle()
        self._tell()

    def _side(self, typed: str | None) -> str | None:
        return None if typed is None else self._game.scenario.side(typed.strip()).name

    def _record(self, act: Intervention, **fields: Any) -> ModerationRecord:
        """Return the record of an act, or raise `NotAllowed` if the game forbids the act."""
        self._allow(record := ModerationRecord(act, self._now, self._reason, events=[], **fields))
        return record

    def _allow(self, record: ModerationRecord | UndoRecord) -> None:
        game = self._game
        objection = game.moderation.objection(game.state, record)
        if objection := objection or game.act_rules.objection_to_next(record, game.name):
            raise NotAllowed(objection)

    def _settle(self) -> None:
        """Read the new entry and, unless the game is paused, store whom it waits for or how it ended."""
        self._game.refresh(self._db)
        if not self._game.moderation.paused:
            finish(self._ledger, self._game.state)

    def _tell(self) -> None:
        self._ledger.queue_reports({})
        self._game.refresh(self._db)


def public_reason(game: Game, typed: str) -> str:
    """Return the reason cleaned up. It must give away no address, reply code, hidden unit or mine."""
    reason = visible(typed)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise InputError(f"Give a reason of 1 to {LONGEST_REASON:,} characters. Every player is told it.")
    for player in game.players.values():
        _keep_address_out(player, reason)
    if secrets_of(game.players.values()).search(reason):
        raise InputError("The reason is public, and it holds a reply code or a link. Take that out.")
    if game.is_public and masked(reason) != reason:
        raise InputError("The game is public, and the reason holds a mail address or a code. Take that out.")
    words = set(re.findall(r"\w+", reason.upper()))
    for unit in game.state.units.values():
        if unit.hidden and unit.id != unit.alias and unit.id in words:
            raise InputError(
                f"The reason is public, and {unit.id} is hidden. Call it {unit.alias}, or leave it out."
            )
    if game.scenario.has_secrets and words & {"MINE", "MINES", "MINED", "MINEFIELD"}:
        _keep_mines_out(game, {hex for _, hex, _ in game.state.mines}, reason)
    return reason


def _keep_mines_out(game: Game, mined: set[Hex], reason: str) -> None:
    for number in re.findall(r"(?<![0-9])[0-9]{3,4}(?![0-9])", reason):
        if mined.intersection(game.state.board.fitting(number)):
            raise InputError(f"The reason is public, and {number} would give a mine away. Leave it out.")


def _keep_address_out(player: Player, reason: str) -> None:
    if player.address and player.address.lower() in reason.lower():
        raise InputError("The reason is public, and it holds a player's mail address. Take that out.")
