"""The rules for undos, pauses and a moderator's other acts. The judge and `verify` both apply them."""

from collections.abc import Iterable

from pbem.game.events import Event, GameEnded
from pbem.game.state import NO_RESULT, State
from pbem.rules.turn.victory import sides_in_play
from pbem.trust.records import (
    ActRecord,
    AnchorRecord,
    GameRecord,
    ModerationRecord,
    OpeningRecord,
    Record,
    SheetRecord,
    UndoRecord,
)

_FIELDS = {  # for each act, the fields that it must have and the fields that it may have
    "correct": ({"revision"}, {"orders", "commitment"}),
    "replace": ({"side"}, {"name"}),
    "extend": ({"seconds"}, {"side"}),
    "end": (set(), {"side"}),
}
_OPTIONAL = ("side", "name", "seconds", "orders", "commitment", "revision")


class ModerationRules:
    """Tracks a game's undos and pauses, and says which records they allow next.

    Give `note` each record in order.
    """

    def __init__(self) -> None:
        self.paused = False
        self.undone: set[int] = set()  # the entries whose events no longer count
        self.steps: dict[int, str | None] = {}  # undoable entries: a sheet's side, or None for a correction
        self.for_undo: set[str] = set()  # the sides that agree to the undo on offer
        self.offered: int | None = None  # the first entry that the undo on offer would take back
        self.computer: set[str] = set()  # the sides that the transcript says the computer plays
        self._replaced_at = 0  # the newest entry that gave a side to a new player

    def note(self, seq: int, record: Record) -> None:
        """Take account of the game's next record."""
        self._note_players(seq, record)
        if isinstance(record, UndoRecord):
            self.undone.update(range(record.first, seq))
            self.steps = {at: side for at, side in self.steps.items() if at < record.first}
        elif isinstance(record, SheetRecord):
            self.steps[seq] = record.side
        elif is_correction(record):
            self.steps[seq] = None
        elif isinstance(record, ModerationRecord):
            self.paused = {"pause": True, "resume": False, "end": False}.get(record.act, self.paused)
            return
        elif isinstance(record, ActRecord) and record.act in ("offer undo", "accept undo"):
            self.for_undo.add(record.side)
            self.offered = record.first or self.offered
            return
        elif not isinstance(record, ActRecord) or record.act != "decline undo":
            return
        self.for_undo, self.offered = set(), None

    def _note_players(self, seq: int, record: Record) -> None:
        if isinstance(record, GameRecord):
            self.computer = set(record.computer)
        elif isinstance(record, SheetRecord) and record.salt is not None:
            # The computer gives no salt, so a person who gives one cannot be passed off as it.
            self.computer.discard(record.side)
        elif isinstance(record, ModerationRecord) and record.act == "replace" and record.side:
            self._replaced_at = seq
            self.computer.discard(record.side)
            if record.computer:  # an offer lapses, or it could count as agreed with nobody having accepted
                self.computer.add(record.side)
                self.for_undo, self.offered = set(), None

    def lone_player(self, state: State) -> str | None:
        """Return the side of the only person in a game against the computer, or None in any other game."""
        people = [side for side in state.scenario.side_names if side not in self.computer]
        return people[0] if len(people) == 1 else None

    def must_agree(self, state: State) -> set[str]:
        """Return the sides whose consent an undo needs: those still in the game.

        The computer is not asked while two people are left to check each other.
        """
        sides = set(sides_in_play(state))
        return people if len(people := sides - self.computer) > 1 else sides

    def agreed(self, state: State) -> bool:
        """Return whether every side that must agree to the undo on offer has done so."""
        return self.offered is not None and self.for_undo >= self.must_agree(state)

    def objection(self, state: State, record: Record) -> str | None:
        """Return why this record may not come next, in words for whoever asked for it, or None if it may."""
        if isinstance(record, UndoRecord | ModerationRecord) and state.result:
            return f"The game is over, and its secrets are opened: {state.result.level}."
        if isinstance(record, UndoRecord):
            if record.side is not None:
                return self._take_back_objection(state, record)
            if record.reason is None and not (self.agreed(state) and record.first == self.offered):
                return "An undo needs every side's consent, or a moderator's reason."
            return self._target_objection(record.first)
        if isinstance(record, ModerationRecord):
            return self._moderation_objection(state, record)
        if self.paused and not isinstance(record, AnchorRecord | OpeningRecord):
            return "The game is paused."
        if self.agreed(state) and not state.result:
            return "Every side has agreed to an undo, which must come first."
        if isinstance(record, ActRecord) and record.act.endswith("undo"):
            return self._consent_objection(record)
        return None

    def _target_objection(self, first: int) -> str | None:
        return (
            None
            if first in self.steps
            else f"Entry {first} is not a sheet or a correction that still stands."
        )

    def _take_back_objection(self, state: State, undo: UndoRecord) -> str | None:
        if undo.reason is not None:
            return "An undo is a player's or a moderator's, and not both."
        if undo.side != self.lone_player(state):
            return "Only a player whose every opponent is the computer may take a turn back unasked."
        if self.paused:
            return "The game is paused."
        if self.steps.get(undo.first) != undo.side:
            return f"Entry {undo.first} is not a sheet from {undo.side} that still stands."
        if undo.first < self._replaced_at:
            return "A side has had a new player since that sheet, so only the moderator can take it back."
        return self._correction_objection(undo.first)

    def _correction_objection(self, first: int) -> str | None:
        if any(side is None and seq >= first for seq, side in self.steps.items()):
            return "That would take back a moderator's correction, which only the moderator can do."
        return None

    def objection_to_offer(self, first: int) -> str | None:
        """Return why the players cannot agree to go back to before this entry, or None if they can."""
        return self._correction_objection(first) or self._target_objection(first)

    def _consent_objection(self, act: ActRecord) -> str | None:
        if act.first is not None:
            if self.offered:
                return "An undo is on offer already. To agree, write: accept undo"
            return self.objection_to_offer(act.first)
        if not self.offered:
            return "No undo is on offer. An offer lapses when a sheet is played."
        if act.act == "accept undo" and act.side in self.for_undo:
            return f"{act.side} has already agreed to the undo."
        return None

    def _moderation_objection(self, state: State, act: ModerationRecord) -> str | None:
        needed, allowed = _FIELDS.get(act.act, (set(), set()))
        given = {name for name in _OPTIONAL if getattr(act, name) is not None}
        if (
            not needed <= given <= needed | allowed
            or act.seals
            or act.unsealed
            or ((act.host_plays or act.computer) and act.act != "replace")
            or (act.no_result and (act.act != "end" or act.side))
        ):
            return f"It does not have the fields that belong to the act `{act.act}`."
        if act.side not in (None, *state.scenario.side_names):
            return "That side is not in the game."
        if act.act == "resume" and not self.paused:
            return "The game is not paused."
        if act.act in ("pause", "extend") and self.paused:
            return "The game is paused already, and no deadline runs."
        if act.act == "extend" and act.side not in (None, *state.awaiting):
            return f"The game is not waiting for {act.side}."
        return None


def is_correction(record: Record) -> bool:
    return isinstance(record, ModerationRecord) and record.act == "correct"


def moderation_events(act: ModerationRecord) -> list[Event]:
    """Return the events of a moderator's act other than a correction. Only `end` has any."""
    if act.act != "end":
        return []
    level = NO_RESULT if act.no_result else f"{'victory' if act.side else 'draw'} by ruling"
    return [GameEnded(act.side, level)]


def without_undone(records: Iterable[Record]) -> list[Record]:
    """Return a whole game's records, without those that an undo took back."""
    moderation, whole = ModerationRules(), list(records)
    for seq, record in enumerate(whole):
        moderation.note(seq, record)
    return [record for seq, record in enumerate(whole) if seq not in moderation.undone]
