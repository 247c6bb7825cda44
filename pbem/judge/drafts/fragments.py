"""Telling a whole new sheet from lines that were meant for the draft, but came without `change` or `add`.

To play such lines would play them as the whole turn. So they go into the draft, and wait for `go`.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

from pbem.game.events import Moved
from pbem.judge.drafts.edits import with_added
from pbem.judge.drafts.lines import sheet_of
from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import Verdict, accept
from pbem.rules.engine.ruling import Check
from pbem.store.drafts import DraftLine

_ALIKE = 0.7  # the share of their letters that a line and its correction have in common
_MOST = 10  # lines; more are a sheet
_COMPARED = 200  # characters of a line, and faulty lines of a draft


def merged(
    game: Game,
    draft: Sequence[DraftLine],
    sent: Sequence[DraftLine],
    verdict: Verdict,
    numbers: Sequence[int],
    more: bool,
) -> list[DraftLine] | None:
    """Return the draft with the sent lines in it, or None if they are a whole sheet.

    `verdict` is on the sent lines alone, and `numbers` are those typed before them, if each has one. `more`
    is whether their sender has a word such as "also" for them.
    """
    if len(sent) > min(_MOST, len(draft)) or any(line in draft for line in sent if not line.fault):
        return None
    if more or (numbers and min(numbers) == len(draft) + 1):
        return with_added(draft, sent)
    if len(numbers) == len(set(numbers)) == len(sent) and set(numbers) < set(range(1, len(draft) + 1)):
        places = list(numbers)
    else:
        places = _faults_mended(game, verdict.side, draft, sent)
    if places:
        changes = dict(zip(places, sent, strict=True))
        return [changes.get(number, line) for number, line in enumerate(draft, 1)]
    if 2 * len(sent) < len(draft) and not verdict.check.accepted:  # a slip must not wipe a long draft out
        return with_added(draft, sent)
    return with_added(draft, sent) if _is_more_fire(game, draft, sent, verdict) else None


def _faults_mended(game: Game, side: str, draft: Sequence[DraftLine], sent: Sequence[DraftLine]) -> list[int]:
    """Return the number of the faulty line that each sent line resembles, if the draft has others to lose."""
    problems = accept(game, side, sheet_of(draft)).check.problems
    faulty = sorted({problem.line for problem in problems if problem.line})[:_COMPARED]
    places: list[int] = []
    for line in sent if len(faulty) < len(draft) else ():
        likeness = {n: _likeness(line.text, draft[n - 1].text) for n in faulty if n not in places}
        if max(likeness.values(), default=0) < _ALIKE:
            return []
        places.append(max(likeness, key=likeness.__getitem__))
    return places


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:_COMPARED].lower(), other[:_COMPARED].lower(), autojunk=False).ratio()


def _is_more_fire(game: Game, draft: Sequence[DraftLine], sent: Sequence[DraftLine], alone: Verdict) -> bool:
    """Return whether the sent lines are only attacks, and fit into the draft or would lose all its moves."""
    if _moves(alone.check) or (alone.check.accepted and len(sent) == len(draft)):
        return False
    both = (draft, with_added(draft, sent))
    before, after = (accept(game, alone.side, sheet_of(lines)).check for lines in both)
    fits = len(after.problems) <= len(before.problems) and len(after.forecasts) > len(before.forecasts)
    return fits or (alone.check.accepted and bool(alone.check.forecasts) and _moves(before))


def _moves(check: Check) -> bool:
    return any(isinstance(event, Moved) for event in check.events)
