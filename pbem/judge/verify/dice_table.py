"""Checking a dice table's transcript: each entry rolls and deals just what its lines ask for."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import encode_events
from pbem.judge.dice_table.cards.dealer import RecordedDealer, Secrets, face_down_value
from pbem.judge.dice_table.dice.notation import REVISION
from pbem.judge.dice_table.lines import ResultTableLine, TableLine
from pbem.judge.dice_table.records import HOST, lines_record, signed_lines, table_record, wrongly_played
from pbem.judge.dice_table.state import TableState
from pbem.judge.policy.moderation_rules import moderation_events
from pbem.judge.verify.not_proved import HOST_PLAYS, NOTICE_IN_TIME, entries_in_words, restore_gaps
from pbem.judge.verify.results import Failure
from pbem.judge.verify.revisions import Revisions
from pbem.text import listed
from pbem.trust.audit import Audit
from pbem.trust.dice import SeededDice
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import (
    AnchorRecord,
    GameRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    OpeningRecord,
    Record,
    SheetRecord,
)


class TableHistory:
    """Checks a dice table's entries. Give `admit` each entry in order, and then ask for `hidden_failure`."""

    def __init__(self, key: str = "") -> None:
        self.audit = Audit(key)
        self.records: list[Record] = []
        self.revisions = Revisions(present=REVISION)
        self._key = key
        self._sides: list[str] = []
        self._state = TableState()  # as a spectator knows it
        self._hidden: list[int] = []  # the entries that rest on secrets
        self._played: list[tuple[int, SheetRecord | MessageRecord, str]] = []  # each with its seed
        self._ended = False

    @property
    def closed(self) -> tuple[int, ...]:
        """The entries whose cards cannot be checked until the table ends."""
        return () if self.audit.opened else tuple(self._hidden)

    def admit(self, entry: Entry) -> None:
        """Check the next entry as far as a spectator can, and raise `Fault` if it is wrong."""
        record, seq = self.audit.admit(entry), len(self.records)
        self.revisions.admit(seq, record)
        if self._ended != isinstance(record, OpeningRecord):
            raise Fault("form", "The opening, and nothing else, must follow the end of a table.")
        if isinstance(record, GameRecord):
            self._begin(record)
        elif isinstance(record, SheetRecord | MessageRecord):
            dice = SeededDice(self.audit.seed) if isinstance(record, SheetRecord) else None
            if self._check_lines(self._state, seq, record, {}, dice).used_secrets:
                self._hidden.append(seq)
            self._played.append((seq, record, self.audit.seed))
        elif isinstance(record, ModerationRecord):
            self._end(record)
        elif not isinstance(record, AnchorRecord | NoticeRecord | OpeningRecord):
            raise Fault("form", "A dice table has no entry of this kind.")
        self.records.append(record)

    def hidden_failure(self) -> Failure | None:
        """Deal every card again with the opened secrets, and return the first entry that fails, if any."""
        if self._ended and not self.audit.opened:
            return Failure(
                len(self.records), "commitment", "The table has ended, but its opening is missing."
            )
        state, known = TableState(), self.audit.commitments.opened
        for seq, record, seed in self._played if self.audit.opened and self._hidden else ():
            dice = SeededDice(seed, self.audit.secret) if isinstance(record, SheetRecord) else None
            try:
                dealer = self._check_lines(state, seq, record, known, dice)
                if any(known[seq, seal] != {"card": card} for seal, card in dealer.taken.items()):
                    raise Fault("dice", "A card that it put in a hand is not the one that the dice give.")
                if dealer.put_down and known[seq, ""] != face_down_value(dealer.put_down):
                    raise Fault("commitment", "It commits to other cards than its line moves face down.")
            except Fault as fault:
                return Failure(seq, fault.test, fault.reason)
        return None

    def gaps(self) -> Iterator[str]:
        """Yield what a transcript with no fault still does not prove."""
        first = self.records[0]
        assert isinstance(first, GameRecord)
        if not self._key:
            yield "Who signed it: anyone can make a key. Give --key with the fingerprint in your reports."
        if self.closed:
            yield (
                f"That hidden cards, and draws from a deck that has some, are as the dice gave them: "
                f"{entries_in_words(list(self.closed))}. Each card that was shown is the one committed when "
                "it was taken. The rest is proved once the table ends."
            )
        unsalted = [side for side in self._sides if self.audit.salts.get(side) is None]
        if unsalted and not first.notice:
            yield f"That the dice were not picked to suit someone: no salt from {listed(unsalted, 'or')}."
        yield from restore_gaps(self.audit)
        if first.host_plays:
            yield HOST_PLAYS
        if first.notice:
            yield NOTICE_IN_TIME
        powers = ["foresee the dice"] * (not first.notice) + ["see every hand"] * bool(self._hidden)
        host = f"That the host, who can {listed(powers)}, told nobody; or that" if powers else "That"
        yield f"{host} each side asked for its rolls."

    def _begin(self, record: GameRecord) -> None:
        self._sides = [str(side["name"]) for side in record.scenario["sides"]]
        true = table_record(
            record.game,
            self._sides,
            record.key,
            record.anchor,
            record.commitment,
            record.host_plays,
            record.notice,
        )
        if record != replace(true, revision=record.revision):
            raise Fault("form", "It is not the first entry of a dice table as the judge writes one.")

    def _end(self, record: ModerationRecord) -> None:
        true = ModerationRecord(
            "end",
            record.at,
            record.reason,
            record.side,
            no_result=record.no_result and not record.side,
            events=[],
        )
        true = replace(true, events=encode_events(moderation_events(true)))
        if record != true or record.side not in (None, *self._sides):
            raise Fault("form", "A dice table has no moderator's act but its end.")
        self._ended = True

    def _check_lines(
        self,
        state: TableState,
        seq: int,
        record: SheetRecord | MessageRecord,
        known: Secrets,
        dice: SeededDice | None,
    ) -> RecordedDealer:
        """Play an entry's lines again on `state`, and raise `Fault` unless the entry is what they give."""
        self._check_sender(record, lines := signed_lines(record))
        try:
            state.play(record.side, lines, dealer := RecordedDealer(seq, record, known, dice))
        except InputError as error:
            raise wrongly_played(error) from None
        true = lines_record(record.side, lines, dealer, getattr(record, "link", None))
        if isinstance(record, SheetRecord) and isinstance(true, SheetRecord):
            if (record.rolls, record.faces) != (true.rolls, true.faces):
                raise Fault("dice", "Its dice are not those that its orders ask for.")
            if record.results != true.results:
                raise Fault("ruling", "Its cards or results are not those that the dice give.")
            true = replace(true, round=record.round, beacon=record.beacon)
        if [(one.place, one.value) for one in record.unsealed if one.seal] != [
            (place, {"card": card}) for place, card in dealer.shown
        ]:
            raise Fault("commitment", "The cards that it shows are not those whose commitments it opens.")
        if record.seals.keys() != dealer.taken.keys() or bool(record.commitment) != bool(dealer.put_down):
            raise Fault("commitment", "It does not commit to just the cards that it hides.")
        sealed = {"seals": record.seals, "unsealed": record.unsealed, "commitment": record.commitment}
        if record != replace(true, revision=record.revision, **sealed):
            raise Fault("form", "It has a field that no line of a table has.")
        return dealer

    def _check_sender(self, record: SheetRecord | MessageRecord, lines: list[TableLine]) -> None:
        by_host = record.side == HOST and all(isinstance(line, ResultTableLine) for line in lines)
        if record.side not in self._sides and not by_host:
            raise Fault("form", f"This table has no side {quoted(record.side)}.")
