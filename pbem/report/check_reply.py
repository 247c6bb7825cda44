"""The reply to a checked sheet: why it is refused, or its odds and the advice on it if it is legal."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pbem.game.state import State
from pbem.orders.model import Problem, Sheet
from pbem.report.briefing import OnHold
from pbem.report.checks.advice import advice_for, advice_sections, defeat_warning
from pbem.report.checks.lines import loose_notes, numbered_lines
from pbem.report.compose import ignored_lines_warning, unplayed_sections
from pbem.report.document.blocks import Block, Document, Item, Paragraph, Section
from pbem.report.document.vocabulary import own_words, reworded
from pbem.rules.engine.ruling import Check
from pbem.text import counted

# A reply may carry these words back unquoted. The first shows the mail to be the judge's, and no line of
# the others, however it is wrapped, is a command.
_NOTHING = "Nothing was played and no die was rolled."
_PLAY = 'Reply "go" to play this draft.'
_EDIT = 'To edit it, write "change N to ...", "drop N" or "add ...", each on a line of its own.'
_MEND = (
    'Reply "change {line} to" and then the right order, or "drop {line}" to take that line out. "add ..." '
    'adds a line. Put "go" on a line below your edits to play the result at once.'
)
_UNSURE = "* An earlier die or a condition may change or cancel this attack."


class ShownDraft(NamedTuple):
    """The draft that a reply shows. Its sheet's lines are numbered from 1."""

    number: int
    lines: Sequence[str]
    notices: Sequence[str] = ()  # what became of the player's request


class CheckReply:
    """The reply to one check. Its advice is worked out once, for however many formats."""

    def __init__(
        self, view: State, side: str, sheet: Sheet, check: Check, draft: ShownDraft | None = None
    ) -> None:
        self._view, self._side, self._sheet, self._check, self._draft = view, side, sheet, check, draft
        self._advice = advice_for(view, side, sheet, check)
        self._problems = sorted(check.problems, key=lambda problem: problem.line or 0)
        self._untimely = all(_is_untimely(view, side, problem) for problem in self._problems)
        by_line = groupby(sheet.orders, lambda order: order.line)
        texts = {line: "; ".join(order.text for order in own) for line, own in by_line}
        self._texts = dict(enumerate(draft.lines, 1)) if draft else texts

    def document(self, plain: bool = True) -> Document:
        """Return the reply, to be laid out as plain text or else as HTML, where a map follows its lead."""
        sheet, lost = self._sheet, self._advice.defeat
        lead: list[Block] = [Paragraph(_NOTHING), *([defeat_warning(lost)] if lost else [])]
        lead += [Item(notice, tone="warning") for notice in (self._draft.notices if self._draft else ())]
        lead += [*ignored_lines_warning(sheet.ignored), *self._faults()]
        sections = [
            *advice_sections(self._check.state or self._view, self._side, self._advice),
            Section("Notes", [Item(note) for note in loose_notes(self._check) if self._check.accepted]),
            *unplayed_sections(
                sheet.unplayed if self._check.accepted and not self._draft else (), sheet.ignored
            ),
        ]
        document = Document(headline=self._headline(), lead=lead, sections=[s for s in sections if s.blocks])
        document = reworded(document, own_words(self._view))
        document.lead += [*self._lines(plain), *self._next_step()]  # the player's own words are not reworded
        return document

    def _headline(self) -> str:
        whose = f"{self._side}, turn {self._view.turn}" if self._view.turn else f"{self._side}, set-up"
        if self._problems:
            count = "" if self._untimely else f": {counted(len(self._problems), 'problem')}"
            return f"Refused ({whose}){count}."
        if lost := self._advice.defeat:
            return f"These orders {'' if lost.certain else 'may '}lose the game ({whose})."
        return f"These orders are legal ({whose})."

    def _faults(self) -> list[Block]:
        if self._untimely:
            return [Paragraph(problem.message) for problem in self._problems]
        return [_problem(problem, self._texts) for problem in self._problems]

    def _lines(self, plain: bool) -> list[Block]:
        """Return the numbered lines of a draft or of a legal sheet."""
        if self._problems and not self._draft:
            return []
        title = f"Your draft {self._draft.number}:" if self._draft else "Your orders:"
        blocks = [Paragraph(title), *numbered_lines(self._view, self._texts, self._check, plain)]
        if self._draft and self._sheet.unplayed:
            blocks.append(Paragraph("The lines below the pause will not be played."))
        return blocks + [Paragraph(_UNSURE)] * any(not one.certain for one in self._check.forecasts)

    def _next_step(self) -> list[Block]:
        if not self._draft:
            return [] if self._untimely else [Paragraph("Put that right, and send the sheet again.")]
        if self._untimely:
            return [Paragraph(f"{'When the game goes on: ' * bool(self._problems)}{_PLAY} {_EDIT}")]
        line = next((problem.line for problem in self._problems if problem.line), "N")
        return [Paragraph(_MEND.format(line=line))]


def _is_untimely(view: State, side: str, problem: Problem) -> bool:
    """Return whether the problem is only when the sheet was sent, so that no change to it would help."""
    closed = view.result is not None or side not in view.awaiting
    return isinstance(problem, OnHold) or (closed and not problem.line and problem.kind == "illegal")


def _problem(problem: Problem, texts: dict[int, str]) -> Item:
    where = f"Line {problem.line}" if problem.line else "The sheet"
    rule = f" (rule {problem.rule})" if problem.rule else ""
    quote = problem.text or texts.get(problem.line or 0, "")
    return Item(f"{where} is {problem.kind}{rule}:", [problem.message], quote, "warning")
