"""Checking a campaign's file: each battle as a game, and that each follows from the battles before it."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from pbem.game.scenario.model import Scenario
from pbem.judge.policy.stored_scenario import key_orders, scenario_of
from pbem.judge.series.campaigns.course import Course
from pbem.judge.series.campaigns.load import campaign_ids, load_campaign
from pbem.judge.series.campaigns.plan import Charter, Closing
from pbem.judge.series.scoring import SCORING, outcome_of
from pbem.judge.series.standings import result_in_words, winner_in_words
from pbem.judge.verify.not_proved import head_gaps
from pbem.judge.verify.refereed import verify_entries
from pbem.judge.verify.results import Failure, Finding, Verification
from pbem.judge.verify.revisions import Revision
from pbem.judge.verify.series_files import (
    NO_KEY,
    NOTHING,
    ending_gap,
    own_gaps,
    signed_statement,
    split_games,
    summed,
)
from pbem.text import listed
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import GameRecord, Stage


def verify_campaign(entries: list[Entry], damage: Failure | None, key: str, head: str) -> Verification:
    """Verify a campaign's charter and each of its battles.

    A failure's entry is numbered within its own battle, and its reason names that battle.
    """
    closing = None
    try:
        charter = signed_statement(entries[0], Charter, key, "The charter")
        if entries[-1].fields().get("kind") == "closing":
            closing = signed_statement(entries[-1], Closing, charter.key, "The closing")
            entries = entries[:-1]
            if (closing.charter, closing.after) != (entries[0].hash, entries[-1].hash):
                raise Fault(
                    "chain", "The closing does not follow from this charter and the last battle here."
                )
    except Fault as fault:
        return replace(NOTHING, failure=Failure(0, fault.test, fault.reason))
    audit, battles = _Audit(charter, entries[0].hash, closing), split_games(entries[1:])
    for battle in battles:
        if failure := audit.admit(battle, damage if battle is battles[-1] and not closing else None):
            return audit.summary(failure)
    if closing and (damage or audit.in_play):
        return audit.summary(damage or Failure(0, "chain", "The closing comes before the last battle's end."))
    if closing and closing.ended:
        audit.course.battle = None
    if not audit.in_play and (due := audit.course.battle):
        reason = f"The file is cut short: the battle {quoted(due.name)} is due here, and is missing."
        return audit.summary(Failure(0, "chain", reason))
    hashes = [entry.hash for entry in entries[1:]]
    if head and not any(hash.startswith(head) for hash in hashes):
        reason = "The head that you gave is in no battle. This history is cut short, or is not yours."
        return audit.summary(Failure(audit.parts[-1].entries, "head", reason))
    return replace(audit.summary(None), not_proved=tuple(audit.gaps(hashes, key, head)))


class _Audit:
    """Checks each battle that is given to `admit` against a campaign's charter."""

    def __init__(self, charter: Charter, hash: str, closing: Closing | None) -> None:
        self.charter, self._hash, self._ended = charter, hash, closing and closing.ended
        self.course = Course(charter.campaign, max(charter.scoring, closing.scoring if closing else 1))
        self._rescored = Course(charter.campaign, SCORING)  # a campaign under way has the present scoring
        self.in_play = False
        self.parts: list[Verification] = []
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
                self._rescored.note(state)
                how = result_in_words(outcome_of(state, battle.seats, self.course.scoring))
                words = f"Battle {number}, {quoted(battle.name)[1:-1]}: {how}."
                self._findings.append(
                    Finding(replay.game, "battle", found.ok, False, found.entries - 1, words)
                )
                for gap in own_gaps(found, replay):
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
        course = self._rescored if self.course.battle else self.course
        parts, rows = self.parts, [] if failure else course.standings()
        words = (
            None if failure or self.course.battle else winner_in_words(rows, "campaign", bool(self._ended))
        )
        return replace(
            summed(self.charter.name, self.charter.key, parts, failure, rows, words),
            closed=parts[-1].closed if parts else (),
            revisions=tuple(self._revisions),
            beside=tuple(self._findings),
        )

    def gaps(self, hashes: list[str], key: str, head: str) -> Iterator[str]:
        """Yield what a campaign with no fault still does not prove."""
        if not key:
            yield NO_KEY
        if not head:
            yield from head_gaps(hashes, head)
        elif not hashes[-1].startswith(head):
            yield "That the entries after your head are those that the players were sent."
        campaign = self.charter.campaign
        if campaign.id not in campaign_ids() or load_campaign(campaign.id) != campaign:
            yield f"That the campaign is the one you agreed on: {quoted(campaign.id)} is not as shipped."
        if self._ended:
            yield ending_gap(self._ended)
        for gap, numbers in self._gaps.items():
            yield f"In battle{'s' * (len(numbers) > 1)} {listed(numbers)}: {gap[0].lower()}{gap[1:]}"
