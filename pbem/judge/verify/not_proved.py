"""What a transcript that passes still does not prove, in sentences for the reader."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import asdict

from pbem.game.loading.load import load_scenario, scenario_ids
from pbem.game.scenario.model import Scenario
from pbem.judge.verify.readjudicate import Readjudication
from pbem.orders.clean import visible
from pbem.rules.public_scenario import public_scenario
from pbem.text import counted, listed
from pbem.trust.audit import Audit
from pbem.trust.fault import quoted
from pbem.trust.records import ModerationRecord, UndoRecord

HOST_PLAYS = "That the host made no use of what only a host can see: it is signed that the host plays."
NOTICE_IN_TIME = "That each notice came before its round: only those who were sent it can tell."
_ACTS = {
    "correct": "correction of the position",
    "replace": "change of player",
    "extend": "extension of a deadline",
    "pause": "pause",
    "resume": "ending of a pause",
    "end": "ruling on the result",
}


def head_gaps(hashes: list[str], head: str) -> Iterator[str]:
    """Yield what is not proved if the reader gave no head, or a head from before the last entry."""
    if not head:
        yield "That this is the history you were sent, and all of it. Give --head from your newest report."
    elif not hashes[-1].startswith(head):
        seen = [hash.startswith(head) for hash in hashes].index(True)
        yield f"That the entries after entry {seen}, your head, are those that the players were sent."


def not_proved(audit: Audit, replay: Readjudication, key: str, head: str) -> Iterator[str]:
    """Yield a sentence for each thing that a refereed game's transcript does not prove, though it passes."""
    if not key:
        yield "Who signed it: anyone can make a key. Give --key with the fingerprint in your reports."
    yield from head_gaps(audit.hashes, head)
    if not replay.state.result:
        yield "How the game ends: it is unfinished here."
    elif not audit.opened:
        yield "The game's secret: the final opening is missing."
    if replay.closed:
        yield f"The rulings that rest on a secret which is still closed: {entries_in_words(replay.closed)}."
    if replay.timed:
        timed = entries_in_words(replay.timed)
        yield f"That no orders had come in time where the judge played at a deadline: {timed}."
    unsalted = [side for side in replay.state.scenario.side_names if audit.salts.get(side) is None]
    if unsalted and not replay.has_beacon:
        yield f"That the dice were not picked to suit someone: no salt from {listed(unsalted, 'or')}."
    yield from scenario_gaps(replay.state.scenario, replay.blind)
    yield from restore_gaps(audit)
    yield from _interventions(replay)
    yield from _take_backs(replay)
    if replay.host_plays:
        yield HOST_PLAYS
    if not replay.has_beacon:
        yield "That the host, who can foresee the dice, told nobody; or that the orders are the players' own."
        return
    yield NOTICE_IN_TIME
    secrets = "; or that the host, who can read secrets, told nobody" * replay.state.scenario.has_secrets
    yield f"That the orders are the players' own{secrets}."


def _interventions(replay: Readjudication) -> Iterator[str]:
    for seq, record in replay.interventions.items():
        if isinstance(record, ModerationRecord):
            act = f"the moderator's {_ACTS[record.act]} in entry {seq} was fair"
        elif record.side:
            continue
        else:
            undo = f"undo in entry {seq}, which took back {entries_in_words(list(range(record.first, seq)))},"
            act = (
                f"the moderator's {undo} was fair"
                if record.reason
                else f"the {undo} had the players' own consent"
            )
        yield f"That {act}." + (f' The reason given: "{visible(record.reason)}"' if record.reason else "")


def _take_backs(replay: Readjudication) -> Iterator[str]:
    """Yield a sentence for each side that took turns back against the computer."""
    by_side: dict[str, list[int]] = {}
    for seq, record in replay.interventions.items():
        if isinstance(record, UndoRecord) and record.side:
            by_side.setdefault(record.side, []).append(seq)
    for side, undos in by_side.items():
        others = listed(name for name in replay.state.scenario.side_names if name != side)
        yield (
            f"That {others} had no human player: the referee has signed that the computer played. Against "
            f"it, {side} made {counted(len(undos), 'take-back')}, in {entries_in_words(undos)}."
        )


def restore_gaps(audit: Audit) -> Iterator[str]:
    """Yield what each restore from a backup leaves unproved."""
    for seq, anchor in audit.anchors.items():
        word = ", and nobody confirmed the head" * ("nobody" in anchor.confirmed.values())
        yield (
            f"That no turn was dropped, and the new dice were not picked to suit the salts, at entry {seq}: "
            f"the game was restored from a backup there{word}."
        )


def entries_in_words(numbers: list[int]) -> str:
    """Put entry numbers into words, as "entry 4" or "entries 0 to 6 and 9"."""
    runs = [[seq for _, seq in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [span for run in runs for span in (map(str, run) if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(spans)}"


def scenario_gaps(scenario: Scenario, only_public: bool) -> Iterator[str]:
    """Yield a warning if the scenario is not a shipped one, or differs from the shipped one of that id.

    Rulings are checked against the transcript's own scenario, so an altered scenario would otherwise pass
    unseen.
    """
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
