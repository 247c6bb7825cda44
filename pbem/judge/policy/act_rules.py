"""The rules for acts: draws, vacations and deadlines. The judge and `verify` both apply them."""

from collections import Counter

from msgspec.structs import replace

from pbem.game.events import Event, GameEnded
from pbem.game.state import Result, State
from pbem.rules.engine.ruling import Ruling
from pbem.rules.turn.victory import sides_in_play
from pbem.text import counted, listed
from pbem.times import date_in_words
from pbem.trust.records import (
    ActRecord,
    AnchorRecord,
    ModerationRecord,
    NoticeRecord,
    Record,
    SheetRecord,
    StandIn,
    Terms,
    UndoRecord,
)

_FORFEIT = "victory by forfeit"
_OUTCOMES = {
    "wait": "The game waits.",
    "pass": "The judge passes the turn.",
    "bot": "The computer plays the turn.",
    "forfeit": "The game is forfeited.",
}


class ActRules:
    """Tracks a game's draw offers, vacations and deadlines, and says which acts are allowed next.

    Give `note` each record in order.
    """

    def __init__(self, terms: Terms | None) -> None:
        self.terms = terms
        self.for_draw: set[str] = set()  # the sides that agree to the draw on offer
        self._missed: Counter[str] = Counter()
        self._days_taken: Counter[str] = Counter()
        self._overdue_at: dict[str, int] = {}
        self._owed: ActRecord | None = None  # a missed deadline whose sheet must come next

    def note(self, record: Record) -> None:
        """Take account of the game's next record."""
        if isinstance(record, NoticeRecord):
            return
        self._owed = None
        if isinstance(record, SheetRecord):
            self._overdue_at.pop(record.side, None)
            self._missed[record.side] = self._missed[record.side] + 1 if record.by else 0
            if record.side not in self.for_draw:  # playing on declines an offer
                self.for_draw.clear()
        elif isinstance(record, UndoRecord | ModerationRecord):
            self._note_moderation(record)
        elif not isinstance(record, ActRecord):
            return
        elif record.act in ("offer draw", "accept draw"):
            self.for_draw.add(record.side)
        elif record.act == "decline draw":
            self.for_draw.clear()
        elif record.act == "vacation":
            self._days_taken[record.side] += record.days
            self._overdue_at.pop(record.side, None)
        elif record.act == "overdue":
            self._overdue_at[record.side] = record.at
        elif record.then not in (None, "wait"):
            self._owed = record

    def _note_moderation(self, record: UndoRecord | ModerationRecord) -> None:
        """Cancel any grace that has begun, and a draw offered in another position or by a replaced player."""
        side = record.side if isinstance(record, ModerationRecord) else None
        self._overdue_at = {name: at for name, at in self._overdue_at.items() if side not in (None, name)}
        if isinstance(record, UndoRecord) or record.act in ("correct", "replace"):
            self.for_draw.clear()

    @property
    def stand_in(self) -> StandIn | None:
        """The `by` that the next sheet must have: why the judge writes it, or None if a player does."""
        if not self._owed:
            return None
        return "forfeit" if self._owed.then == "forfeit" else "deadline"

    def missed_in_a_row(self, side: str) -> int:
        return self._missed[side]

    def is_in_grace(self, side: str) -> bool:
        """Return whether the side has been recorded as overdue since its last sheet."""
        return side in self._overdue_at

    def days_left(self, side: str) -> int:
        """Return how many vacation days the side has left."""
        return self.terms.vacation_days - self._days_taken[side] if self.terms else 0

    def events(self, state: State, act: ActRecord) -> list[Event]:
        """Return an act's events: the end of the game if the act completes a draw, and otherwise none."""
        agreed = act.act == "accept draw" and self.for_draw | {act.side} >= set(sides_in_play(state))
        return [GameEnded(None, "draw by agreement")] if agreed else []

    def objection(self, state: State, act: ActRecord) -> str | None:
        """Return why the act is not allowed, in words for its side, or None if it is allowed."""
        if state.result:
            return f"The game is over: {state.result.level}."
        if act.side not in sides_in_play(state):
            return "That side is not in the game."
        timed = act.act in ("reminder", "overdue", "missed")
        expected = (timed, act.act == "missed", act.act == "vacation", act.act == "offer undo")
        if (act.due is not None, act.then is not None, act.days != 0, act.first is not None) != expected:
            return f"It does not have the fields that belong to the act `{act.act}`."
        if act.act.endswith("undo"):  # `ModerationRules` decides these
            return None
        if act.act.endswith("draw"):
            return self._draw_objection(act)
        if not self.terms:
            return "This game has no deadline."
        if act.act == "vacation":
            left = self.days_left(act.side)
            return None if 0 < act.days <= left else f"{act.side} has {counted(left, 'vacation day')} left."
        return self._deadline_objection(state, act, self.terms)

    def objection_to_next(self, record: Record, game: str) -> str | None:
        """Return why the rules for deadlines forbid this record to come next, or None.

        The judge may play for a side only just after a missed deadline, and must then do as that entry said.
        """
        by_judge = isinstance(record, SheetRecord) and record.by is not None
        if isinstance(record, ModerationRecord) and record.act == "extend" and not self.terms:
            return "This game has no deadline."
        if not self._owed:
            return "The judge plays this turn, but no deadline was missed." if by_judge else None
        if isinstance(record, NoticeRecord) and record.side == self._owed.side:
            return None
        if not isinstance(record, SheetRecord) or not by_judge or record.side != self._owed.side:
            return "It is not the sheet that the missed deadline before it calls for."
        orders = {"pass": "pass", "forfeit": f"resign {game}"}.get(self._owed.then or "")
        given = record.orders  # None while it is secret
        wrong = given is not None and (given != orders if orders else "\nresign " in f"\n{given}")
        if wrong or record.salt is not None or record.by != self.stand_in:
            return f"Its orders are not those of the policy `{self._owed.then}`."
        return None

    def _draw_objection(self, act: ActRecord) -> str | None:
        if act.act == "offer draw" and not self.for_draw:
            return None
        if not self.for_draw:
            return "No draw is on offer. An offer lapses when the other side plays on."
        if act.act != "decline draw" and act.side in self.for_draw:
            return f"{act.side} has already agreed to a draw."
        return "A draw is on offer already. To agree, write: accept draw" if act.act == "offer draw" else None

    def _deadline_objection(self, state: State, act: ActRecord, terms: Terms) -> str | None:
        if act.side not in state.awaiting:
            return f"The game is not waiting for {act.side}."
        if act.act != "reminder" and act.at < (act.due or 0):
            return "The deadline has not passed."
        if act.act != "missed":
            return None
        if terms.grace and act.at < self._overdue_at.get(act.side, act.at) + terms.grace:
            return "The grace has not run out."
        if act.then not in (terms.policy, "wait") and (terms.policy, act.then) != ("pass", "bot"):
            return f"This game's policy is `{terms.policy}`, not `{act.then}`."
        return None


def as_forfeit(ruling: Ruling) -> Ruling:
    """Return a resignation's ruling with its result renamed as a forfeit, which differs in nothing else."""
    result = ruling.state.result
    if not result or not result.winner:
        return ruling
    state = ruling.state.copy()
    state.result = Result(result.winner, _FORFEIT)
    events = (replace(e, level=_FORFEIT) if isinstance(e, GameEnded) else e for e in ruling.events)
    return replace(ruling, state=state, events=tuple(events))


def anchor_in_words(anchor: AnchorRecord) -> str:
    """Return the announcement that a game was restored from a backup and has a fresh chain."""
    words = "The game was restored from a backup. It goes on with fresh dice and new reply codes."
    if sides := listed(side for side, how in anchor.confirmed.items() if how == "nobody"):
        words += f" The host gave up any turns played since the backup, with no word from {sides}."
    return words


def act_in_words(act: ActRecord, point: str = "") -> str:
    """Return the announcement of an act. `point` says where an offered undo goes back to."""
    point = point or f"before entry {act.first}"
    side, due = act.side, date_in_words(act.due or 0)
    return {
        "offer draw": f'{side} offers a draw. To agree, answer "accept draw"; playing on declines it.',
        "accept draw": f"{side} agrees to a draw.",
        "decline draw": f"{side} will play on, so no draw is on offer.",
        "offer undo": f'{side} asks to take the game back to {point}. To agree, answer "accept undo"; '
        "playing on declines it.",
        "accept undo": f"{side} agrees to the undo.",
        "decline undo": f"{side} will play on, so no undo is on offer.",
        "vacation": f"{side} takes {counted(act.days, 'day')} of vacation.",
        "reminder": f"A reminder to {side}: the deadline {'is' if act.at < (act.due or 0) else 'was'} {due}.",
        "overdue": f"The deadline for {side}, {due}, has passed. The grace begins.",
        "missed": f"{side} missed the deadline of {due}. {_OUTCOMES[act.then or 'wait']}",
    }[act.act]
