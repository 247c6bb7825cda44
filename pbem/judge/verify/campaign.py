"""Checking a campaign's file: each battle as a game, and that each follows from the battles before it."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import asdict, replace

from pbem.game.scenario.model import Scenario
from pbem.game.state import Result
from pbem.judge.policy.stored_scenario import key_orders, scenario_of
from pbem.judge.series.campaigns.course import Course
from pbem.judge.series.campaigns.load import campaign_ids, load_campaign
from pbem.judge.series.campaigns.plan import Charter
from pbem.judge.series.fixtures import outcome_of
from pbem.judge.series.standings import leaders, result_in_words, winner_in_words
from pbem.judge.verify.not_proved import head_gaps, scenario_gaps
from pbem.judge.verify.refereed import verify_entries
from pbem.judge.verify.results import Failure, Finding, Verification
from pbem.judge.verify.revisions import Revision
from pbem.text import listed
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault, quoted
from pbem.trust.keys import signed_by
from pbem.trust.records import GameRecord, Stage

_NOTHING = Verification(
    ok=False,
    failure=None,
    closed=(),
    not_proved=(),
    game=None,
    key=None,
    head=None,
    entries=0,
    sheets=0,
    dice=0,
    result=None,
)


def verify_campaign(entries: list[Entry], damage: Failure | None, key: str, head: str) -> Verification:
    """Verify a campaign's charter and each of its battles.

    A failure's entry is numbered within its own battle, and its reason names that battle.
    """
    try:
        audit = _Audit(entries[0], key)
    except Fault as fault:
        return replace(_NOTHING, failure=Failure(0, fault.test, f"The charter: {fault.reason}"))
    starts = [at for at, entry in enumerate(entries) if at == 1 or entry.fields().get("kind") == "game"]
    for start, stop in zip(starts, [*starts[1:], len(entries)], strict=False):
        if failure := audit.admit(entries[start:stop], damage if stop == len(entries) else None):
            return audit.summary(failure)
    if not audit.in_play and (due := audit.course.battle):
        reason = f"The file is cut short: the battle {quoted(due.name)} is due here, and is missing."
        return audit.summary(Failure(0, "chain", reason))
    hashes = [entry.hash for entry in entries[1:]]
    if head and not any(hash.startswith(head) for hash in hashes):
        reason = "The head that you gave is in no battle. This history is cut short, or is not yours."
        return audit.summary(Failure(audit.parts[-1].entries, "head", reason))
    return replace(audit.summary(None), not_proved=tuple(audit.gaps(hashes, key, head)))


class _Audit:
    """Checks a campaign's charter, and then each battle that is given to `admit`."""

    def __init__(self, first: Entry, key: str) -> None:
        try:
            self.charter = msgspec.convert(first.fields(), Charter)
        except msgspec.ValidationError as error:
            raise Fault(
                "form", f"It is not one that this version of pbem knows: {quoted(str(error))}."
            ) from None
        if not self.charter.key.startswith(key):
            raise Fault("key", f"The referee's key is {quoted(self.charter.key)}, not the one that you gave.")
        if not signed_by(self.charter.key, first.sig, first.body):
            raise Fault("signature", "Its signature is not the referee's: it was changed after signing.")
        self.course, self.in_play = Course(self.charter.campaign), False
        self.parts: list[Verification] = []
        self._hash = first.hash
        self._revisions: list[Revision] = []
        self._findings: list[Finding] = []
        self._gaps: dict[str, list[str]] = {}  # each thing not proved, with the battles that it applies to

    def admit(self, entries: list[Entry], damage: Failure | None) -> Failure | None:
        """Verify the next battle's entries, and return the failure if there is one."""
        least = self._revisions[-1].revision if self._revisions else 1
        found, replay = verify_entries(
            entries, damage and replace(damage, entry=len(entries)), self.charter.key, "", least
        )
        number, failure = len(self.parts) + 1, found.failure
        for change in found.revisions:
            if change.revision > least or not self._revisions:
                self._revisions.append(replace(change, battle=number))
        try:
            if found.entries and replay:
                self._check_place(entries[0], replay.state.scenario)
            if not failure and replay and (battle := self.course.battle):
                self.course.note(state := replay.state)
                how = result_in_words(outcome_of(state, battle.seats))
                words = f"Battle {number}, {quoted(battle.name)[1:-1]}: {how}."
                self._findings.append(
                    Finding(replay.game, "battle", found.ok, False, found.entries - 1, words)
                )
                own = {*head_gaps([], ""), *scenario_gaps(state.scenario, replay.blind)}
                for gap in (gap for gap in found.not_proved if gap not in own):
                    self._gaps.setdefault(gap, []).append(str(number))
        except Fault as fault:
            failure = Failure(0, fault.test, fault.reason)
        except Exception as error:  # A referee can sign anything, so a charter that crashes the rules fails.
            failure = Failure(0, "form", f"The charter cannot be followed: {quoted(repr(error))}.")
        self.parts.append(found)
        self.in_play = not found.result
        return failure and replace(failure, reason=f"Battle {number}: {failure.reason}")

    def _check_place(self, first: Entry, played: Scenario) -> None:
        """Raise `Fault` unless this is the battle that is due, with the right terms and forces."""
        record, battle = record_of(first.fields()), self.course.battle
        if self.in_play or not battle:
            raise Fault("chain", "It comes after the campaign's end, or before the last battle's.")
        if not isinstance(record, GameRecord) or not (stage := record.campaign):
            raise Fault("chain", "It is not a battle of a campaign.")
        if stage != Stage(self._hash, stage.battle, self.parts[-1].head if self.parts else None):
            raise Fault(
                "chain", "It does not follow from this charter and the battle before it in this file."
            )
        if stage.battle != battle.name:
            raise Fault(
                "ruling", f"It is {quoted(stage.battle)}, but the campaign leads to {quoted(battle.name)}."
            )
        if (record.terms, record.notice) != (self.charter.terms, self.charter.notice):
            raise Fault("form", "Its deadline or its source of dice is not the charter's.")
        due = self.course.scenario(battle)
        for scenario in (scenario_of(record), played):
            differing = [name for name, value in asdict(due).items() if value != getattr(scenario, name)]
            if differing == ["sides"]:
                sides = listed(side.name for side in due.sides if side not in scenario.sides) or "its sides"
                raise Fault(
                    "ruling", f"The forces of {sides} are not what the charter and earlier battles left."
                )
            if differing or record.key_orders != key_orders(due):
                raise Fault(
                    "ruling",
                    f"Its scenario differs from the charter's in its {listed(differing) or 'order'}.",
                )

    def summary(self, failure: Failure | None) -> Verification:
        parts, result = self.parts, None
        if not failure and not self.course.battle:
            first = leaders(rows := self.course.standings())
            result = Result(None if first[1:] else first[0], winner_in_words(rows, "campaign"))
        return replace(
            _NOTHING,
            ok=not failure,
            failure=failure,
            closed=parts[-1].closed if parts else (),
            game=self.charter.name,
            key=self.charter.key,
            head=parts[-1].head if parts else None,
            entries=1 + sum(part.entries for part in parts),
            sheets=sum(part.sheets for part in parts),
            dice=sum(part.dice for part in parts),
            result=result,
            revisions=tuple(self._revisions),
            beside=tuple(self._findings),
        )

    def gaps(self, hashes: list[str], key: str, head: str) -> Iterator[str]:
        """Yield what a campaign with no fault still does not prove."""
        if not key:
            yield "Who signed it: anyone can make a key. Give --key with the fingerprint in your reports."
        if not head:
            yield from head_gaps(hashes, head)
        elif not hashes[-1].startswith(head):
            yield "That the entries after your head are those that the players were sent."
        campaign = self.charter.campaign
        if campaign.id not in campaign_ids() or load_campaign(campaign.id) != campaign:
            yield f"That the campaign is the one you agreed on: {quoted(campaign.id)} is not as shipped."
        for gap, numbers in self._gaps.items():
            yield f"In battle{'s' * (len(numbers) > 1)} {listed(numbers)}: {gap[0].lower()}{gap[1:]}"
