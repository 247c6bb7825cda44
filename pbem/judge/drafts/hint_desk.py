"""Answering `hint` and `drop hint`. A hint becomes the draft, and the side's own draft is kept behind it."""

from msgspec.structs import replace

from pbem.judge.drafts.desk import Desk, DeskReply, DraftRequest
from pbem.judge.drafts.keeping import live_draft
from pbem.judge.drafts.lines import lines_of
from pbem.judge.games.game import Game
from pbem.judge.play.thinking import Thinker
from pbem.orders.model import Sheet
from pbem.orders.sheet import read_sheet
from pbem.store.database import Database
from pbem.store.drafts import DraftLine, discard_draft, store_draft

_HINT = "This is a hint: the orders that the computer would give in your place."
_KEPT = 'Your own orders are kept, unplayed. To have them back, reply "drop hint" instead.'
_BACK = "The hint is dropped. This is your own draft again."
_GONE = "The hint is dropped, and you have no draft."
_NOT_A_HINT = "You have no hint to drop."
_CARRIED = ("salt ", "say ")  # the lines of a side's own draft that go with the hint


def take_request(
    db: Database, game: Game, side: str, request: DraftRequest, now: float, answered: bool, thinker: Thinker
) -> DeskReply:
    """Answer any request as a `Desk` does. One that speaks of a hint plays nothing, whatever else it says."""

    def desk(request: DraftRequest) -> Desk:
        return Desk(db, game, side, request, now, answered)

    if not (request.hint or request.drop_hint):
        return desk(request).reply()
    has_orders = request.edits or request.sheet.orders or any(one.line for one in request.sheet.problems)
    own = desk(replace(request, check=True, go=False)).reply() if has_orders else DeskReply()
    draft, blank = live_draft(db, game, side), DraftRequest(Sheet())
    if not request.hint:
        if has_orders:  # they are newer than any draft behind the hint
            return own
        if not draft or draft.before_hint is None:
            return DeskReply(notice=_NOT_A_HINT)
        if not draft.before_hint:
            discard_draft(db, game.id, side)
            return DeskReply(notice=_GONE)
        return _before_it(db, game, side, desk(blank).hold(draft.before_hint, _BACK), None)
    from pbem.judge.drafts.hints import NONE_FOUND, hint_for, why_no_hint
    from pbem.store.club import note_hinted

    if (why := why_no_hint(db, game, side)) or not answered:  # nobody would see it
        return _with_notice(own, why or "")
    if not (hint := thinker.thought(hint_for, game, side)):
        return _with_notice(own, NONE_FOUND)
    note_hinted(db, game.name)
    before = draft.lines if draft else ()
    carried = [line for line in before if line.text.startswith(_CARRIED) and not line.fault]
    lines = (*carried, *lines_of(game, read_sheet("\n".join(hint)), ()))
    if draft and before == lines and draft.before_hint is not None:  # asked again
        before = draft.before_hint
    reply = desk(blank).hold(lines, _HINT, _KEPT * (not set(before) <= set(lines)))
    return _before_it(db, game, side, reply, before)


def _before_it(
    db: Database, game: Game, side: str, reply: DeskReply, before: tuple[DraftLine, ...] | None
) -> DeskReply:
    """Store the lines that dropping the reply's draft would bring back, or None if it is no hint."""
    if not reply.answer:
        return reply
    store_draft(db, game.id, side, draft := replace(reply.answer.draft, before_hint=before))
    return replace(reply, answer=replace(reply.answer, draft=draft, is_hint=before is not None))


def _with_notice(reply: DeskReply, notice: str) -> DeskReply:
    if reply.answer:
        return replace(reply, answer=replace(reply.answer, notices=(notice, *reply.answer.notices)))
    return replace(reply, notice=f"{notice} {reply.notice}".strip())
