"""Checking a peer game's transcript, both for `verify` and for a peer who receives the opponent's file."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import decode_events, encode_events
from pbem.game.scenario.model import HIDING, Scenario
from pbem.game.scenario.option_catalogue import role_of
from pbem.game.state import Result, State
from pbem.judge.games.start import game_name
from pbem.judge.verify.not_proved import scenario_gaps
from pbem.judge.verify.readjudicate import Readjudication
from pbem.judge.verify.revisions import Revisions
from pbem.orders.stored import read_stored
from pbem.rules import adjudicate as rules
from pbem.text import listed
from pbem.trust.dice import SeededDice
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, quoted
from pbem.trust.peer_audit import PeerAudit, peer_dice
from pbem.trust.records import (
    GameRecord,
    JoinRecord,
    MessageRecord,
    OrdersRecord,
    Record,
    SheetRecord,
    StartRecord,
    faces_field,
)


def objection(scenario: Scenario) -> str | None:
    """Return why peers cannot play this scenario, or None if they can."""
    if len(scenario.sides) != 2:
        return f"A peer game has two sides, and this scenario has {len(scenario.sides)}."
    if not scenario.has_secrets:
        return None
    secrets = sorted(option for option in scenario.options if role_of(option) in HIDING)
    secrets += ["a set-up behind a screen"] * scenario.screened
    return (
        f"This scenario has secrets ({listed(secrets or ['a unit that enters on a secret turn'])}). In a "
        "peer game your opponent's program plays your orders, so nothing can be hidden from it."
    )


class _Rulings(Readjudication):
    """A readjudication that leaves the opening until `begin` is called, as its dice may need both peers."""

    def _begin(self, record: GameRecord, dice: SeededDice) -> None:
        pass

    def begin(self, record: GameRecord, dice: SeededDice) -> None:
        super()._begin(record, dice)

    def fold(self, record: Record) -> None:
        """Apply a record's events without checking them."""
        self._apply(decode_events(getattr(record, "events", ())))


class PeerHistory:
    """Checks a peer game's entries. Give `admit` each entry in order.

    The first `settled` entries were checked when they arrived, so the rules are not run on them again.
    """

    rulings: _Rulings

    def __init__(self, key: str = "", settled: int = 0) -> None:
        self.audit = PeerAudit(key)
        self.records: list[Record] = []
        self._key, self._settled = key, settled

    @property
    def state(self) -> State:
        return self.rulings.state

    @property
    def revisions(self) -> Revisions:
        return self.rulings.revisions

    @property
    def result(self) -> Result | None:
        return self.state.result

    def admit(self, entry: Entry) -> None:
        """Check the next entry, and raise `Fault` if it is wrong."""
        seq, record = len(self.records), self.audit.admit(entry)
        if isinstance(record, GameRecord):
            self._first, self.rulings = record, _Rulings(record)
        elif seq < self._settled or not isinstance(record, SheetRecord | MessageRecord):
            self.rulings.revisions.admit(seq, record)  # `rulings.play` does this for the other entries
        if seq < self._settled:
            self.rulings.fold(record)
        elif isinstance(record, GameRecord):
            self._invitation(record)
        elif isinstance(record, JoinRecord):
            self._check_side(record.side)
        elif isinstance(record, StartRecord) != (seq == 2 and not self._first.events):
            raise Fault(
                "form", 'A "start" must follow the "join" if the game begins with a roll, and only then.'
            )
        elif isinstance(record, StartRecord):
            said = {name: getattr(record, name) for name in ("events", "rolls", "faces", "revision")}
            self.rulings.begin(replace(self._first, **said), peer_dice(self.audit.seed))
        elif isinstance(record, OrdersRecord):
            self._check_turn(record.side)
            self._check_orders(record)
        elif isinstance(record, SheetRecord | MessageRecord):
            self._check_turn(record.side)
            self.rulings.play(seq, record, peer_dice(self.audit.seed))
        self.records.append(record)

    def gaps(self) -> Iterator[str]:
        """Yield what a transcript with no fault still does not prove."""
        if not self._key or not self.audit.has_key(self._key):
            yield "Who the players are: anyone can make keys. Give --key with your opponent's fingerprint."
        if len(self.records) == 1:
            yield "That anybody has joined this game."
        elif sent := self.audit.unanswered:
            silent, seq = self.audit.other(sent.side), len(self.records) - 1
            yield f"What came of entry {seq}: {silent} has not answered that sheet from {sent.side} here."
        elif not self.result:
            yield "How the game ends: it is unfinished here."
        yield from scenario_gaps(self.state.scenario, False)

    def _invitation(self, record: GameRecord) -> None:
        scenario = self.state.scenario
        if why := objection(scenario):
            raise Fault("form", why)
        self._check_side(record.side)
        try:
            if game_name(record.game) != record.game:
                raise InputError
        except InputError:
            raise Fault("form", f"{quoted(record.game)} cannot name a game.") from None
        if record.events:
            self.rulings.begin(record, peer_dice(record.anchor))
            return
        # The scenario is tried out now, so that nobody joins a game that cannot begin.
        events = encode_events(
            rules.opening(scenario, dice := peer_dice(record.anchor), record.revision).events
        )
        if not dice.rolls:
            raise Fault("ruling", "It leaves out the events that begin the game.")
        trial = replace(record, events=events, rolls=tuple(dice.rolls), faces=faces_field(dice.faces))
        _Rulings(trial).begin(trial, peer_dice(record.anchor))

    def _check_side(self, side: str | None) -> None:
        if side not in self.state.scenario.side_names:
            raise Fault("form", f"This game has no side {quoted(side)}.")

    def _check_turn(self, side: str) -> None:
        """Raise `Fault` unless it is this side's move.

        Only one peer may write at a time, or two honest players could each sign an entry with the same
        number.
        """
        if side != self.state.to_move:
            why = "the game is over" if self.result else f"the game was waiting for {self.state.to_move}"
            raise Fault("ruling", f"It is from {side}, but {why}.")

    def _check_orders(self, record: OrdersRecord) -> None:
        sheet = read_stored(record.orders)
        self.rulings.check_accepted(record.side, sheet, range(record.revision, record.revision + 1))
        if sheet.text != record.orders or sheet.salt is not None or not rules.plays(sheet):
            raise Fault("ruling", "Its orders must play, and have no salt and no line that is not an order.")
