"""Adjudicating a transcript's sheets again, to check that each recorded ruling is what the rules give."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.apply import apply, fold
from pbem.game.events import Event, Secret, Skipped, decode_events, encode_events
from pbem.game.loading.size_checks import check_size
from pbem.game.loading.validate import validated
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.view import project, view_of
from pbem.judge.policy import position_edits
from pbem.judge.policy.act_rules import ActRules, as_forfeit
from pbem.judge.policy.addressing import resignation_problems
from pbem.judge.policy.moderation_rules import ModerationRules, moderation_events
from pbem.judge.policy.stored_scenario import scenario_of
from pbem.judge.verify.revisions import Revisions
from pbem.judge.verify.secrets import Openings, check_closed
from pbem.orders.model import Sheet
from pbem.orders.stored import read_stored
from pbem.rules import adjudicate as rules
from pbem.rules.engine.ruling import Check
from pbem.rules.public_scenario import public_scenario
from pbem.trust.commitments import Place
from pbem.trust.dice import ClosedSecret, SeededDice
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import (
    ActRecord,
    AnchorRecord,
    GameRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    Record,
    Ruled,
    SheetRecord,
    UndoRecord,
    faces_field,
)


class Readjudication:
    """Replays a game's records in order, and raises `Fault` at the first that the rules do not give.

    The state is always built from the recorded events, as it was for the judge. `opened` holds the secrets
    that the transcript opens. While a game's secrets are closed, the state is a spectator's view and no
    ruling can be made again. Each ruling is made under the revision of the rules that its entry names, and
    `least` is the lowest revision that the first entry may name.
    """

    def __init__(
        self,
        record: GameRecord,
        dice: SeededDice | None = None,
        opened: Mapping[Place, dict[str, Any]] | None = None,
        least: int = 1,
    ) -> None:
        self.revisions = Revisions(least)
        self.revisions.admit(0, record)
        self.game, self.has_beacon = record.game, record.dice == "beacon"
        self.host_plays = record.host_plays
        self._sheets_wait = record.dice != "referee"
        self.closed: list[int] = []  # the entries whose rulings rest on a secret which is not yet open
        self.timed: list[int] = []  # missed deadlines for which the judge played
        self.interventions: dict[int, UndoRecord | ModerationRecord] = {}
        self._act_rules, self._moderation = ActRules(record.terms), ModerationRules()
        self._moderation.note(0, record)
        self._history: list[Event] = []  # every event so far, except those that were undone
        self._starts: dict[int, int] = {}  # where each entry's events begin in `_history`
        self._openings = Openings(opened or {})
        public = scenario_of(record)
        check_size(public)  # while its secrets are closed, nothing else validates it
        _check_fields(record.scenario, msgspec.to_builtins(public), "scenario")
        if record.options != public.options:
            raise Fault("form", "Its options are not those of its scenario.")
        if list(record.computer) != [side for side in public.side_names if side in record.computer]:
            raise Fault("form", "The sides that it gives to the computer are not its scenario's.")
        self._has_secrets = public.has_secrets
        self.blind = self._has_secrets and not self._openings.complete  # secrets are still closed
        self.state, self._public = State(public), public
        self._views = {side: State(public) for side in (*public.side_names, None) if self._has_secrets}
        self._begin(record, dice or SeededDice(record.anchor))

    def _begin(self, record: GameRecord, dice: SeededDice) -> None:
        """Check the first entry's scenario and opening events, and apply the events."""
        public = scenario = self.state.scenario
        recorded = self._seen(0, record)
        if self.blind:
            self._take_on_trust(0, record, recorded)
            return
        if self._has_secrets:
            whole = self._openings.value(0, secret=str, sides=list, events=list)
            scenario, recorded = scenario_of(record, whole["sides"]), self._whole(0, record, recorded, whole)
            _check_fields(whole["sides"], msgspec.to_builtins(scenario.sides), "scenario")
        elif self._openings.complete:
            self._openings.value(0, secret=str)
        if not _is_settled(scenario):
            raise Fault("form", "Its scenario and options are not as the judge would have stored them.")
        if public_scenario(scenario) != public:
            raise Fault("commitment", "The scenario that it committed to is not the one that it showed.")
        self.state = State(scenario)
        try:
            _compare(recorded, rules.opening(scenario, dice, record.revision).events)
            _compare_dice(record, dice)
        except ClosedSecret:
            self.closed.append(0)
        self._apply(recorded)

    def play(self, seq: int, record: SheetRecord | MessageRecord | ActRecord, dice: SeededDice) -> None:
        """Check a sheet, a message or an act, and apply its events."""
        if not isinstance(record, ActRecord):
            record = self._with_orders(seq, record)
        # A sheet that waited for the beacon, or for a peer, may have been accepted before an upgrade.
        waited = isinstance(record, SheetRecord) and self._sheets_wait
        earliest = self.revisions.newest if waited else None
        self._admit(seq, record)
        if isinstance(record, ActRecord):
            self._act(seq, record)
        elif self.blind:
            self._take_on_trust(seq, record, self._seen(seq, record))
        else:
            self._play_sheet(seq, record, dice, earliest or record.revision)
        self._act_rules.note(record)

    def moderate(self, seq: int, record: UndoRecord | ModerationRecord) -> None:
        """Check an undo or a moderator's act, and apply it."""
        self._admit(seq, record)
        if isinstance(record, UndoRecord):
            self._undo(record.first)
        elif record.act == "correct":
            self._correct(seq, record)
        else:
            _compare(recorded := _events(record.events), moderation_events(record))
            self._apply(recorded)
        self.interventions[seq] = record
        self.host_plays |= isinstance(record, ModerationRecord) and record.host_plays
        self._act_rules.note(record)

    def _admit(self, seq: int, record: Record) -> None:
        """Check that the record's revision, and the rules for deadlines and undos, let it come next."""
        self.revisions.admit(seq, record)
        objection = self._act_rules.objection_to_next(record, self.game)
        if objection := objection or self._moderation.objection(self.state, record):
            raise Fault("ruling", objection)
        self._moderation.note(seq, record)
        self._starts[seq] = len(self._history)

    def _undo(self, first: int) -> None:
        self._openings.undo(first)
        events = self._history = self._history[: self._starts[first]]
        self.state = fold(self.state.scenario, events)
        self._views = {side: view_of(self._public, events, side) for side in self._views if not self.blind}

    def _correct(self, seq: int, record: ModerationRecord) -> None:
        if (record.orders is None, record.commitment is not None) != (self._has_secrets,) * 2:
            raise Fault("form", "Its lines must be in a commitment if the game has secrets, and only then.")
        recorded, text = self._seen(seq, record), record.orders or ""
        if self.blind:
            if not all(isinstance(event, position_edits.EVENTS) for event in recorded):
                raise Fault("ruling", "Its events are not those of a correction.")
            self.closed.append(seq)
            self._apply(recorded)
            return
        if self._has_secrets:
            whole = self._openings.value(seq, orders=str, events=list)
            recorded, text = self._whole(seq, record, recorded, whole), whole["orders"]
        try:
            state = rules.under_revision(self.state, self.revisions.newest)
            true = position_edits.amend(state, self._views.get(None, self.state), text)
        except InputError as error:
            raise Fault("ruling", f"Its correction should have been refused: {quoted(str(error))}.") from None
        _compare(recorded, true.events)
        self._apply(recorded)

    def note(self, seq: int, record: NoticeRecord | AnchorRecord) -> None:
        """Check a notice or a fresh anchor, which changes where the dice come from but not the position."""
        self._admit(seq, record)
        if self.state.result:
            raise Fault("ruling", "It comes after the end of the game.")
        sides = set(self.state.scenario.side_names)
        if record.side not in sides if isinstance(record, NoticeRecord) else record.confirmed.keys() != sides:
            raise Fault("form", "Its sides are not this game's.")
        self._act_rules.note(record)

    def _with_orders(self, seq: int, record: SheetRecord | MessageRecord) -> SheetRecord | MessageRecord:
        """Return the record with its hidden orders filled in, if the transcript has opened them."""
        if record.side not in self.state.scenario.side_names:
            raise Fault("form", f"This game has no side {quoted(record.side)}.")
        if (record.orders is None, record.commitment is not None) != (self._has_secrets,) * 2:
            raise Fault("form", "Its orders must be in a commitment if the game has secrets, and only then.")
        if self.blind or not self._has_secrets:
            return record
        return replace(record, orders=self._openings.value(seq, orders=str, events=list)["orders"])

    def _seen(self, seq: int, record: Ruled) -> list[Event]:
        """Return the record's public events, after checking the seals that it opens."""
        seen = _events(record.events)
        if any(isinstance(event, Secret) for event in seen) or (record.seals and not self._has_secrets):
            raise Fault("form", "It holds a secret where the judge writes none.")
        self._openings.check_unsealing(seq, record, seen)
        return seen

    def _whole(self, seq: int, record: Ruled, seen: list[Event], value: dict[str, Any]) -> list[Event]:
        """Return the events that the record committed to, after checking them against its public events."""
        whole = _events(value["events"])
        self._openings.check_whole(seq, record, seen, whole)
        return whole

    def _take_on_trust(
        self, seq: int, record: GameRecord | SheetRecord | MessageRecord, seen: list[Event]
    ) -> None:
        """Apply an entry whose secrets are still closed, checking only what a spectator can."""
        check_closed(self.state, record, seen)
        self.closed.append(seq)
        self._apply(seen)

    def _act(self, seq: int, act: ActRecord) -> None:
        if objection := self._act_rules.objection(self.state, act):
            raise Fault("ruling", f"Its act, `{act.act}`, is not allowed: {quoted(objection)}.")
        recorded = _events(act.events)
        _compare(recorded, self._act_rules.events(self.state, act))
        self._apply(recorded)
        if act.then not in (None, "wait"):
            self.timed.append(seq)

    def _play_sheet(
        self, seq: int, record: SheetRecord | MessageRecord, dice: SeededDice, earliest: int
    ) -> None:
        sheet, recorded = self._sheet(record), self._seen(seq, record)
        if self._has_secrets:
            recorded = self._whole(seq, record, recorded, self._openings.value(seq, orders=str, events=list))
        checked = self.check_accepted(record.side, sheet, range(earliest, record.revision + 1))
        self._rule(seq, record, sheet, recorded, dice, checked)
        self._apply(recorded)

    def check_accepted(self, side: str, sheet: Sheet, revisions: range) -> Check:
        """Return the check of the newest of these revisions that accepts the sheet, or raise `Fault`."""
        view = self._views.get(side, self.state)
        checked = Check(())
        for revision in reversed(revisions):
            if (checked := rules.check_briefly(rules.under_revision(view, revision), side, sheet)).accepted:
                break
        if problems := (*checked.problems, *resignation_problems(self.game, sheet)):
            raise Fault("ruling", f"Its orders should have been refused: {quoted(problems[0].message)}.")
        return checked

    def _sheet(self, record: SheetRecord | MessageRecord) -> Sheet:
        sheet = read_stored(record.orders or "")
        if sheet.problems:
            raise Fault("ruling", "Its orders hold lines that were not played.")
        if sheet.salt != (record.salt if isinstance(record, SheetRecord) else None):
            raise Fault("salt", "Its salt is not the one in its orders.")
        if rules.plays(sheet) != isinstance(record, SheetRecord):
            raise Fault("link", "A sheet must reveal a link if it plays, and none if it does not.")
        return sheet

    def _rule(
        self,
        seq: int,
        record: SheetRecord | MessageRecord,
        sheet: Sheet,
        recorded: list[Event],
        dice: SeededDice,
        checked: Check,
    ) -> None:
        """Adjudicate the sheet again, and compare the events and dice with the record's."""
        try:
            state = rules.under_revision(self.state, record.revision)
            ruling = rules.adjudicate(state, record.side, sheet, dice, checked)
        except ClosedSecret:
            self.closed.append(seq)
            return
        if isinstance(record, SheetRecord) and record.by == "forfeit":
            ruling = as_forfeit(ruling)
        _compare(recorded, ruling.events)
        _compare_dice(record, dice)

    def _apply(self, events: Sequence[Event]) -> None:
        self._history += events
        for event in events:
            apply(self.state, event)
        for side, view in () if self.blind else self._views.items():
            for event in project(events, side):
                apply(view, event)


def _compare(recorded: Sequence[Event], true: Sequence[Event]) -> None:
    if [*recorded] == [*true]:
        return
    for number, pair in enumerate(zip_longest(map(_unworded, recorded), map(_unworded, true)), 1):
        if pair[0] != pair[1]:
            said, ruled = (quoted(encode_events([event])[0]) if event else "nothing" for event in pair)
            reason = f"as event {number} it has {said}, and the rules give {ruled}"
            raise Fault("ruling", f"Its ruling is not the rules': {reason}.")


def _compare_dice(record: GameRecord | SheetRecord | MessageRecord, dice: SeededDice) -> None:
    rolled = ((), ()) if isinstance(record, MessageRecord) else (record.rolls, record.faces)
    if rolled != (tuple(dice.rolls), faces_field(dice.faces)):
        reason = f"It lists the dice {quoted(rolled[0])}, but its orders roll {quoted(dice.rolls)}."
        raise Fault("dice", reason)


def _is_settled(scenario: Scenario) -> bool:
    """Return whether validating the scenario leaves it unchanged.

    Validation may append an option that another implies, as it does for dummies. That is not a change.
    """
    again = validated(scenario)
    same_kind = again.has_secrets == scenario.has_secrets
    return same_kind and replace(again, options=again.options[: len(scenario.options)]) == scenario


def _unworded(event: Event) -> Event:
    """Return the event without its free-text reason, whose wording is not part of a ruling."""
    if isinstance(event, Secret):
        return replace(event, inner=_unworded(event.inner))
    return replace(event, reason="") if isinstance(event, Skipped) else event


def _events(plain: list[Any]) -> list[Event]:
    events = decode_events(plain)
    _check_fields(plain, encode_events(events), "events")
    return events


def _check_fields(given: Any, understood: Any, where: str) -> None:
    """Fail on any field that reading dropped: nothing signed may go unchecked."""
    if given == understood:
        return
    if isinstance(given, dict):
        for name, value in given.items():
            if name not in understood:
                raise Fault(
                    "form", f"It has a field that the judge does not write: {quoted(name)} in {where}."
                )
            _check_fields(value, understood[name], where)
    elif isinstance(given, list):
        for item, twin in zip(given, understood, strict=True):
            _check_fields(item, twin, where)
