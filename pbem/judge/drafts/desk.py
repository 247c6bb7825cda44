"""Deciding whether what a side sends is played, or becomes or changes its draft.

Nothing is played on a guess. If a request could mean two things, the draft is shown and waits for `go`.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbem.judge.drafts.edits import BadEdit, Edit, edited, shifts_they, with_added
from pbem.judge.drafts.keeping import keep, live_draft
from pbem.judge.drafts.lines import lines_of, reading_faults, sheet_of
from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import Verdict, accept
from pbem.judge.play.submit import play
from pbem.orders.model import CheckWanted, Resign, SampleSetup, Say, Sheet
from pbem.orders.sheet import NO_ORDERS
from pbem.report.briefing import OnHold
from pbem.rules.adjudicate import plays
from pbem.rules.advice.defeat import defeat
from pbem.store.database import Database
from pbem.store.drafts import DraftAnswer, DraftLine, discard_draft

_NO_DRAFT = (
    "You have no draft, so there is nothing to play or to edit. A draft lapses when a sheet is played or the "
    "position changes."
)
_NO_WORD = 'No orders were found in what you sent, and no edit or "go".'
_UNCHANGED = "Your draft is unchanged."
_OLDER = "You answered an older draft than this one, so nothing was done."
_UNSEEN = "You had not been sent this draft, so nothing was done."
_BESIDE_GO = 'You sent new orders as well as "go". They are now your whole draft.'
_TALK = "A line of yours speaks of the game, and may be meant as an edit, but is not one."
_BESIDE_EDITS = 'Some of your lines came without "change" or "add". They were added to the draft.'
_THEY = 'A line says "they" of the units in the line above it, and that line has changed.'
_NOTHING_TO_EDIT = "You had no draft to edit, so your orders have become one."
_FRAGMENT = (
    "What you sent looks like only a part of your turn, so it was put into your draft. If it is the whole "
    "turn, send it again."
)


class DraftRequest(Struct, frozen=True):
    """What a side sends: a sheet, or a word on its draft, or both."""

    sheet: Sheet  # the lines that are neither `go` nor an edit
    check: bool = False
    go: bool = False
    edits: tuple[Edit, ...] = ()
    answers: int | None = None  # the number of the draft that the sender had in view, if that is known
    doubt: str = ""  # why it is unclear what the sender wants; if so, nothing is played
    numbers: tuple[int, ...] = ()  # those typed before the sheet's lines
    more: bool = False  # the sender says that these lines come on top of something, as with "also"
    codes: tuple[str, ...] = ()  # reply codes to hide in the edits
    hint: bool = False
    drop_hint: bool = False


class DeskReply(Struct, frozen=True):
    """What came of a request. With no `answer` and nothing played, there is no draft to show."""

    verdict: Verdict | None = None  # None if there was no sheet to judge
    played: bool = False
    answer: DraftAnswer | None = None
    notice: str = ""  # why there was no sheet to judge, or why it was not played


class Desk:
    """The handler of one request from a side, inside the caller's writing transaction.

    `answered` is whether the side will be shown the reply: it cannot play or edit a draft unseen.
    """

    def __init__(
        self, db: Database, game: Game, side: str, request: DraftRequest, now: float, answered: bool = True
    ) -> None:
        self._db, self._game, self._side, self._request = db, game, side, request
        self._now, self._answered = now, answered
        self._draft = live_draft(db, game, side)
        self._verdict = accept(game, side, request.sheet)
        sheet, faults = self._verdict.sheet, reading_faults(game, self._verdict)
        self._checks = request.check or any(isinstance(one, CheckWanted) for one in sheet.problems)
        is_sample = any(isinstance(order, SampleSetup) for order in request.sheet.orders)
        self._lines = lines_of(game, sheet, faults, apart=is_sample)
        self._talk = [fault for fault in faults if fault.line and fault.text in sheet.ignored]
        self._unreadable = [fault for fault in faults if fault not in self._talk]

    def reply(self) -> DeskReply:
        """Play the request's sheet or the draft, or else keep the draft and say what is to be shown."""
        request, sheet = self._request, self._verdict.sheet
        tries_orders = any(fault.line and fault.kind != "illegal" for fault in self._unreadable)
        try:
            if request.edits or (request.go and not plays(sheet)):
                if self._draft or not (plays(sheet) or tries_orders):
                    return self._on_draft()
                adds = [edit for edit in request.edits if edit.action == "add"]
                lines = edited(self._game, self._lines, adds, request.codes)
                return self.hold(lines, _NOTHING_TO_EDIT * bool(request.edits))
            # Beside a draft, an unreadable line that speaks of changes is an edit gone wrong, and no sheet.
            if sheet.orders or (tries_orders and not (self._draft and request.doubt)):
                return self._on_sheet()
        except BadEdit as why:
            return self._unchanged(f"{why} None of your edits was made.")
        if self._checks and not self._lines:
            return self._unchanged("")
        cause = self._doubt() or self._verdict.check.problems[0].message
        return self._unchanged(_NO_WORD if cause.startswith(NO_ORDERS) else cause)

    def _on_sheet(self) -> DeskReply:
        """Play a new sheet, or make it the draft."""
        request, draft, lines = self._request, self._draft, self._lines
        sheet = self._verdict.sheet
        kept, sent = set(draft.lines if draft else ()), set(lines)
        if draft and (plays(sheet) or sheet.problems) and not (sheet.header or self._checks):
            if self._is_stale and sent < kept:  # a fragment, sent twice
                return self._unchanged(_OLDER)
            from pbem.judge.drafts import fragments

            if whole := fragments.merged(
                self._game, draft.lines, lines, self._verdict, request.numbers, request.more
            ):
                return self.hold(whole, _FRAGMENT)
            if request.doubt and len(sent) < len(kept) and sent.isdisjoint(kept):  # "Instead of line 2:"
                return self._unchanged(request.doubt)
        if request.go and (draft or request.answers) and (sent < kept or sent.isdisjoint(kept)):
            return self.hold(lines, _BESIDE_GO)
        if self._checks or not self._verdict.check.accepted or self._gives_away(self._verdict):
            return self.hold(lines)
        return self._play(request.sheet)

    def _on_draft(self) -> DeskReply:
        """Make the request's edits, and play the draft if the request says `go` and leaves no doubt."""
        request, draft, sheet = self._request, self._draft, self._verdict.sheet
        if not draft:
            return DeskReply(notice=_NO_DRAFT)
        if self._is_stale or not (draft.shown or request.answers):
            return self._unchanged(_OLDER if self._is_stale else _UNSEEN)
        # The draft's own lines may come back unquoted.
        extra = [line for line in self._lines if not line.fault and line not in draft.lines]
        lines = with_added(edited(self._game, draft.lines, request.edits, request.codes), extra)
        said = {order.text for order in sheet.orders if isinstance(order, Say)}
        notices = [self._doubt(), _BESIDE_EDITS * any(line.text not in said for line in extra)]
        notices.append(_THEY * shifts_they(draft.lines, lines))
        if not request.go or self._checks or any(notices):
            return self.hold(lines, *notices)
        whole = replace(sheet_of(lines), ignored=sheet.ignored)
        verdict, warned = accept(self._game, self._side, whole), draft.warned and not request.edits
        if not verdict.check.accepted or (not warned and self._gives_away(verdict)):
            return self.hold(lines)
        discard_draft(self._db, self._game.id, self._side)
        return self._play(whole)

    def _doubt(self) -> str:
        """Return why the lines beside `go` or an edit leave the request unclear, or ""."""
        if fault := next((fault for fault in self._unreadable if fault.line), None):
            return f"A line of yours is no edit, and was left out. {fault.message}"
        return _TALK if self._talk else self._request.doubt

    @property
    def _is_stale(self) -> bool:
        return bool(self._draft and self._request.answers not in (None, self._draft.number))

    def _gives_away(self, verdict: Verdict) -> bool:
        """Return whether an accepted sheet loses the game without saying `resign`."""
        if any(isinstance(order, Resign) for order in verdict.sheet.orders):
            return False
        try:
            return bool(defeat(verdict.view, verdict.side, verdict.sheet, verdict.check))
        except Exception:  # It is only a warning, and must never keep a legal turn from being played.
            return False

    def _play(self, sheet: Sheet) -> DeskReply:
        verdict = play(self._db, self._game, self._side, sheet, self._now)
        return DeskReply(verdict, played=verdict.check.accepted)

    def _unchanged(self, notice: str) -> DeskReply:
        """Show the draft as it is, or with no draft give the verdict on what was sent."""
        if not self._draft:
            return DeskReply(self._verdict, notice=notice * bool(self._request.edits))
        return self.hold(self._draft.lines, notice and f"{notice} {_UNCHANGED}")

    def hold(self, lines: Sequence[DraftLine], *notices: str) -> DeskReply:
        """Make these lines the draft, unless the game will have moved on before they could be played."""
        game, side = self._game, self._side
        verdict = accept(game, side, sheet_of(lines))
        if game.state.result or game.notice or (plays(verdict.sheet) and side not in game.state.awaiting):
            return DeskReply(self._verdict if self._lines else verdict)
        warned = self._answered and verdict.check.accepted and self._gives_away(verdict)
        draft = keep(self._db, game, side, lines, self._answered, warned)
        problems = tuple(problem for problem in verdict.check.problems if not isinstance(problem, OnHold))
        listed = {line.text for line in lines if line.fault}
        ignored = tuple(text for text in self._verdict.sheet.ignored if text not in listed)
        answer = DraftAnswer(draft, problems, game.halt or "", tuple(filter(None, notices)), ignored)
        return DeskReply(verdict, answer=answer)
