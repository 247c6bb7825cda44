"""Checking a transcript from its first entry to its last. It needs no home."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from pbem.errors import InputError
from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.model import Scenario
from pbem.game.state import Result
from pbem.judge.verify.readjudicate import Readjudication
from pbem.judge.verify.revisions import Revision
from pbem.orders.clean import visible
from pbem.rules.public_scenario import public_scenario
from pbem.text import decode, listed
from pbem.trust.audit import Audit
from pbem.trust.dice import SeededDice
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault, Test, quoted
from pbem.trust.keys import typed_hex
from pbem.trust.records import (
    ActRecord,
    AnchorRecord,
    GameRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    Record,
    SheetRecord,
    UndoRecord,
)
from pbem.trust.transcript import ALTERED_PASTE, is_pasted, read_transcript

HOST_PLAYS = "That the host made no use of what only a host can see: it is signed that the host plays."

_ACTS = {
    "correct": "correction of the position",
    "replace": "change of player",
    "extend": "extension of a deadline",
    "pause": "pause",
    "resume": "ending of a pause",
    "end": "ruling on the result",
}


class Failure(Struct, frozen=True):
    entry: int  # the `seq` that belongs at this place
    test: Test
    reason: str


class Finding(Struct, frozen=True):
    """About a report or a second transcript that was given too."""

    file: str
    kind: str  # "report" or "transcript"; or "battle", for one of a campaign's
    ok: bool
    proof: bool  # of cheating: one key has signed two histories
    entry: int  # its head, or where it parts from this history
    finding: str


class Verification(Struct, frozen=True, kw_only=True):
    """The counts and the head are those of the entries before any failure."""

    ok: bool
    failure: Failure | None
    unchecked: tuple[()] = ()  # a key of the JSON. Every revision's rulings are checked, so it is empty
    closed: tuple[int, ...]  # the entries whose rulings rest on a secret which is not yet open
    not_proved: tuple[str, ...]
    game: str | None
    key: str | None
    head: str | None
    entries: int
    sheets: int
    dice: int
    result: Result | None
    revisions: tuple[Revision, ...] = ()  # of the rules: the first entry's, and each rise
    peers: dict[str, str] = {}  # in a peer game, each side's key
    beside: tuple[Finding, ...] = ()


def verify(data: bytes, key: str | None = None, head: str | None = None) -> Verification:
    """`key` pins the referee, and `head` is the hash of an entry that must be in this history.

    Raises `InputError` only if the data cannot be read as a transcript, or `key` or `head` is mistyped.
    """
    found = _verify(data, _hex(key, "key"), _hex(head, "head"))
    spare_a_paste(data, found.failure)
    return found


def spare_a_paste(data: bytes, failure: Failure | None) -> None:
    """A paste may lose a line or have a character changed, and that is nobody's forgery."""
    if failure and failure.test in ("signature", "form", "chain") and is_pasted(decode(data)):
        raise InputError(ALTERED_PASTE)


def _verify(data: bytes, key: str, head: str) -> Verification:
    entries, damage = read_entries(data)
    if entries and _has_no_referee(entries[0].fields()):
        from pbem.judge.verify.unrefereed import verify_unrefereed

        return verify_unrefereed(entries, damage, key, head)
    if is_campaign(entries):
        from pbem.judge.verify.campaign import verify_campaign

        return verify_campaign(entries, damage, key, head)
    return verify_entries(entries, damage, key, head)[0]


def is_campaign(entries: list[Entry]) -> bool:
    return bool(entries) and entries[0].fields().get("kind") == "campaign"


def verify_entries(
    entries: list[Entry], damage: Failure | None, key: str, head: str, least: int = 1
) -> tuple[Verification, Readjudication | None]:
    """A refereed game, and where its replay got to. `least` is the lowest revision that it may name."""
    # Two passes, because the last entry opens the secret that earlier rulings may rest on.
    audit = Audit(key)
    admitted, broken = _audit(audit, entries)
    replay, false = _replay(admitted, audit, least)
    failure = false or broken or damage
    good = failure.entry if failure else len(admitted)
    failure = failure or missing_head(audit.hashes, head)
    if not failure and replay and replay.blind and replay.state.result:
        failure = Failure(good, "commitment", "The game is over, but the opening of its secrets is missing.")
    rolls = [record.rolls for record, _ in admitted[:good] if isinstance(record, SheetRecord)]
    found = Verification(
        ok=not failure,
        failure=failure,
        closed=tuple(replay.closed if replay else ()),
        not_proved=tuple(_not_proved(audit, replay, key, head)) if replay and not failure else (),
        game=replay.game if replay else None,
        key=audit.key if good else None,
        head=audit.hashes[good - 1] if good else None,
        entries=good,
        sheets=len(rolls),
        dice=sum(map(len, rolls)),
        result=replay.state.result if replay and not failure else None,
        revisions=replay.revisions.before(good) if replay else (),
    )
    return found, replay


def missing_head(hashes: list[str], head: str) -> Failure | None:
    if not head or any(hash.startswith(head) for hash in hashes):
        return None
    reason = (
        f"The head that you gave is none of entries 0 to {len(hashes) - 1}. "
        "This history was cut short, or it is not the one that you were sent."
    )
    return Failure(len(hashes), "head", reason)


def head_gaps(hashes: list[str], head: str) -> Iterator[str]:
    if not head:
        yield "That this is the history you were sent, and all of it. Give --head from your newest report."
    elif not hashes[-1].startswith(head):
        seen = [hash.startswith(head) for hash in hashes].index(True)
        yield f"That the entries after entry {seen}, your head, are those that the players were sent."


def _has_no_referee(first: dict[str, Any]) -> bool:
    """A peer game, or a dice table, whose host only rolls."""
    scenario = first.get("scenario")
    return first.get("dice") == "peers" or (isinstance(scenario, dict) and scenario.get("rules") == "none")


def _hex(typed: str | None, what: str) -> str:
    return "" if typed is None else typed_hex(typed, what)


def read_entries(data: bytes) -> tuple[list[Entry], Failure | None]:
    entries: list[Entry] = []
    try:
        entries.extend(read_transcript(data))
    except Fault as fault:
        return entries, Failure(len(entries), fault.test, fault.reason)
    return entries, None


def _audit(audit: Audit, entries: list[Entry]) -> tuple[list[tuple[Record, str]], Failure | None]:
    """Each record that passes, with the seed at that point."""
    admitted: list[tuple[Record, str]] = []
    for seq, entry in enumerate(entries):
        try:
            admitted.append((audit.admit(entry), audit.seed))
        except Fault as fault:
            return admitted, Failure(seq, fault.test, fault.reason)
    return admitted, None


def _replay(
    admitted: list[tuple[Record, str]], audit: Audit, least: int
) -> tuple[Readjudication | None, Failure | None]:
    replay = None
    for seq, (record, seed) in enumerate(admitted):
        dice = SeededDice(seed, audit.secret)
        try:
            if isinstance(record, GameRecord):
                replay = Readjudication(record, dice, audit.commitments.opened if audit.opened else {}, least)
            elif replay and isinstance(record, NoticeRecord | AnchorRecord):
                replay.note(seq, record)
            elif replay and isinstance(record, UndoRecord | ModerationRecord):
                replay.moderate(seq, record)
            elif replay and isinstance(record, SheetRecord | MessageRecord | ActRecord):
                replay.play(seq, record, dice)
            elif replay and not replay.state.result:
                raise Fault("commitment", "It opens the game's secret before the game is over.")
        except Fault as fault:
            return replay, Failure(seq, fault.test, fault.reason)
        except msgspec.ValidationError as error:
            reason = f"It holds what this version of pbem does not know: {quoted(str(error))}."
            return replay, Failure(seq, "form", reason)
        except Exception as error:  # A referee can sign anything, and what the rules choke on is no pass.
            return replay, Failure(seq, "ruling", f"The rules cannot play it: {quoted(repr(error))}.")
    return replay, None


def _not_proved(audit: Audit, replay: Readjudication, key: str, head: str) -> Iterator[str]:
    if not key:
        yield "Who signed it: anyone can make a key. Give --key with the fingerprint in your reports."
    yield from head_gaps(audit.hashes, head)
    if not replay.state.result:
        yield "How the game ends: it is unfinished here."
    elif not audit.opened:
        yield "The game's secret: the final opening is missing."
    if replay.closed:
        yield f"The rulings that rest on a secret which is still closed: {_entries(replay.closed)}."
    if replay.timed:
        timed = _entries(replay.timed)
        yield f"That no orders had come in time where the judge played at a deadline: {timed}."
    unsalted = [side for side in replay.state.scenario.side_names if audit.salts.get(side) is None]
    if unsalted and not replay.has_beacon:
        yield f"That the dice were not picked to suit someone: no salt from {listed(unsalted, 'or')}."
    yield from unfamiliar(replay.state.scenario, replay.blind)
    yield from restores(audit)
    yield from _interventions(replay)
    if replay.host_plays:
        yield HOST_PLAYS
    if not replay.has_beacon:
        yield "That the host, who can foresee the dice, told nobody; or that the orders are the players' own."
        return
    yield "That each notice came before its round: only those who were sent it can tell."
    secrets = "; or that the host, who can read secrets, told nobody" * replay.state.scenario.has_secrets
    yield f"That the orders are the players' own{secrets}."


def _interventions(replay: Readjudication) -> Iterator[str]:
    for seq, record in replay.interventions.items():
        if isinstance(record, ModerationRecord):
            act = f"the moderator's {_ACTS[record.act]} in entry {seq} was fair"
        else:
            undo = f"undo in entry {seq}, which took back {_entries(list(range(record.first, seq)))},"
            act = (
                f"the moderator's {undo} was fair"
                if record.reason
                else f"the {undo} had the players' own consent"
            )
        yield f"That {act}." + (f' The reason given: "{visible(record.reason)}"' if record.reason else "")


def restores(audit: Audit) -> Iterator[str]:
    """What each fresh anchor leaves in doubt."""
    for seq, anchor in audit.anchors.items():
        word = ", and nobody confirmed the head" * ("nobody" in anchor.confirmed.values())
        yield (
            f"That no turn was dropped, and the new dice were not picked to suit the salts, at entry {seq}: "
            f"the game was restored from a backup there{word}."
        )


def _entries(numbers: list[int]) -> str:
    """'entry 4', 'entries 0 to 6 and 9'."""
    runs = [[seq for _, seq in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [span for run in runs for span in (map(str, run) if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(spans)}"


def unfamiliar(scenario: Scenario, only_public: bool) -> Iterator[str]:
    """Rulings are checked against the transcript's own scenario, so say where that is not the shipped one."""
    known = scenario.id in scenario_ids()
    shipped = load_scenario(scenario.id if known else scenario_ids()[0], scenario.options)
    if known and only_public:
        shipped = public_scenario(shipped)
    differing = [name for name, value in asdict(scenario).items() if value != getattr(shipped, name)]
    if not known:
        yield f"That the scenario is the one you agreed on: {quoted(scenario.id)} is not a shipped one."
        if "tables" in differing:
            yield "That the unit and combat tables are the usual ones: they differ from the shipped tables."
    elif differing:
        how = f"it differs from the shipped {scenario.id} in its {listed(differing)}"
        yield f"That the scenario is the one you agreed on: {how}."
