"""Checking a kept draft again, to show it to its side with its odds and advice."""

from msgspec.structs import replace

from pbem.game.state import State
from pbem.judge.drafts.lines import sheet_of
from pbem.report.briefing import OnHold
from pbem.report.check_reply import CheckReply, ShownDraft
from pbem.rules.adjudicate import check
from pbem.rules.engine.ruling import Check
from pbem.rules.groups.shorthand import with_sample
from pbem.store.drafts import DraftAnswer


def draft_reply(view: State, side: str, answer: DraftAnswer) -> tuple[CheckReply, Check]:
    """Return the reply that shows a draft, and the draft's check. `view` is the side's when it was kept."""
    sheet = replace(with_sample(view, side, sheet_of(answer.draft.lines)), ignored=answer.ignored)
    if answer.halt:
        checked = Check((OnHold(None, answer.halt, "illegal"),))
    else:  # The judge finds problems that the rules do not, such as too much talk.
        checked = replace(check(view, side, sheet), problems=answer.problems)
    shown = ShownDraft(answer.draft.number, [line.text for line in answer.draft.lines], answer.notices)
    return CheckReply(view, side, sheet, checked, shown), checked
