"""Divides a text into the sections of a sheet: greetings, header, orders, `pause`, `end` and sign-offs."""

import re

from msgspec.structs import replace

from pbem.lazy_regex import lazy_regex
from pbem.orders import classify, limits, talk
from pbem.orders.building.builder import End
from pbem.orders.explain_errors import explain, slip_in
from pbem.orders.lines import Line
from pbem.orders.members import action_of
from pbem.orders.model import (
    CheckWanted,
    Fire,
    GroupOrder,
    Header,
    Move,
    Order,
    OrderError,
    Pause,
    Problem,
    Salt,
    Say,
    Sentence,
    Sheet,
    Talk,
    Verbless,
)
from pbem.orders.parser import too_long
from pbem.orders.reply_codes import CodeHider
from pbem.orders.unwrapping.signs import LONG_REMARK
from pbem.orders.unwrapping.unwrapped_line import UnwrappedLine
from pbem.orders.verbless import as_second_move
from pbem.orders.write import write_order

_REGARDS = lazy_regex(r"Say (?:hi|hello|hey) to\b")
_VACATION = lazy_regex(r"vacation \d{1,3}(?: days?)?\.?", re.I)
_SHOWN = 300  # characters of a line that a reply repeats
_EXPLAINED = 100  # unreadable lines that get a full diagnosis
_RIVAL = "A second sheet begins here. Send one sheet, and delete the other."


class Sections:
    """Sorts unwrapped lines into a sheet's parts, by their place around the header, `pause` and `end`."""

    def __init__(self, codes: CodeHider, lines: list[Line]) -> None:
        self.codes = codes
        self._headings = [line for line in reversed(lines) if line.heads]  # those not yet reached
        self._second = False  # the last heading was that of the second moves
        self.header: Header | None = None
        self.orders: list[Order] = []
        self.problems: list[Problem] = []
        self.unplayed: list[str] = []
        self.ignored: list[str] = []
        self.talk: list[Talk] = []

    def sheet(self) -> Sheet:
        """Return the sheet that has been read, with reply codes hidden and long lines cut short."""

        def shown(text: str) -> str:
            text = self.codes.hide(text)
            return text if len(text) <= _SHOWN else text[:_SHOWN] + "..."

        problems = sorted(self.problems, key=lambda problem: problem.line or 0)
        return Sheet(
            tuple(self.orders),
            tuple(replace(p, message=self.codes.hide(p.message), text=shown(p.text)) for p in problems),
            self.header,
            tuple(map(self.codes.hide, self.unplayed)),
            tuple(map(shown, self.ignored)),
            tuple(Talk(one.line, self.codes.hide(one.text)) for one in self.talk),
        )

    def read(self, unwrapped_lines: list[UnwrappedLine]) -> None:
        """Sort a text's unwrapped lines into the header, orders, problems and ignored lines."""
        _free_the_talk(unwrapped_lines)
        end = _find(unwrapped_lines, End)
        start = _find(unwrapped_lines[:end], Header)
        if start < end:
            self._read_above_header(unwrapped_lines[:start])
            self._read_header(unwrapped_lines[start])
        body = unwrapped_lines[start + 1 if start < end else 0 : end]
        if end == len(unwrapped_lines):
            _mark_regards(body)
        self._read_body(body)
        if end < len(unwrapped_lines):
            self._read_below_end(unwrapped_lines[end], unwrapped_lines[end + 1 :])

    def _refuse(self, unwrapped: UnwrappedLine, error: OrderError) -> None:
        self.problems.append(Problem(unwrapped.lines[0].number, str(error), error.kind, text=unwrapped.typed))

    def _doubt(self, unwrapped: UnwrappedLine, message: str) -> None:
        """Refuse a line as ambiguous."""
        self._refuse(unwrapped, OrderError(message, "ambiguous"))

    def _pass_over(self, unwrapped: UnwrappedLine, free: bool = False) -> None:
        """Ignore a line of talk, unless it makes a request such as for a check, which is a problem.

        The line is also kept in `talk` for the rules to examine, unless it is a remark or `free` is true.
        """
        line = unwrapped.lines[0]
        if not line.struck and not line.attribution and (advice := talk.advice_on(unwrapped.text)):
            kind = CheckWanted if advice == talk.ONLY_A_CHECK else Problem
            self.problems.append(kind(line.number, advice, "ambiguous", text=unwrapped.typed))
            return
        self.ignored.append(unwrapped.typed)
        if not free and unwrapped.kind != "remark":
            self.talk.append(Talk(line.number, unwrapped.typed))

    def _read_header(self, unwrapped: UnwrappedLine) -> None:
        assert isinstance(unwrapped.parsed, Header)
        self.header = replace(unwrapped.parsed, line=unwrapped.lines[0].number)

    def _read_above_header(self, unwrapped_lines: list[UnwrappedLine]) -> None:
        for unwrapped in unwrapped_lines:
            meant = unwrapped.kind == "order" and not _REGARDS.match(unwrapped.text)
            if meant and (
                isinstance(unwrapped.parsed, Order)
                or classify.is_verb_with_name(classify.words_of(unwrapped.text))
            ):
                self._doubt(unwrapped, 'This stands above the "orders" line. Move it below, or delete it.')
            else:
                self._pass_over(unwrapped)

    def _read_body(self, unwrapped_lines: list[UnwrappedLine]) -> None:
        meant = [index for index, unwrapped in enumerate(unwrapped_lines) if unwrapped.kind == "order"]
        whole = [
            index
            for index in meant
            if unwrapped_lines[index].verb and unwrapped_lines[index].verb != "orders"
        ]
        paused = False
        for index, unwrapped in enumerate(unwrapped_lines):
            between = bool(whole) and whole[0] < index < whole[-1]
            if unwrapped.kind != "order" and (
                unwrapped.kind != "talk" or not between or talk.advice_on(unwrapped.text)
            ):
                self._pass_over(unwrapped)
            elif isinstance(unwrapped.parsed, Header) and unwrapped.kind == "order":
                self._read_second_header(unwrapped, unwrapped.parsed)
            elif paused:
                self.unplayed.append(unwrapped.typed)
            elif unwrapped.kind == "talk":
                message = (
                    'This stands between orders and is not one. Start it with "say" or "#", or delete it.'
                )
                self._refuse(unwrapped, OrderError(message))
            elif orders := self._read_orders(unwrapped):
                self._check_neighbours(unwrapped, orders[0], unwrapped_lines[index - 1] if index else None)
                self.orders += orders
                paused = isinstance(orders[0], Pause)

    def _read_second_header(self, unwrapped: UnwrappedLine, header: Header) -> None:
        assert self.header
        first = (self.header.game, self.header.turn, self.header.code)
        pairs = list(zip(first, (header.game, header.turn, header.code), strict=True))
        if self.orders or any(None not in pair and pair[0] != pair[1] for pair in pairs):
            self._doubt(unwrapped, _RIVAL)
        else:  # a title such as "Orders for turn 3", and then the blank sheet's own first line
            self.header = replace(
                header,
                line=unwrapped.lines[0].number,
                game=header.game or self.header.game,
                turn=self.header.turn if header.turn is None else header.turn,
                code=header.code or self.header.code,
            )

    def _read_orders(self, unwrapped: UnwrappedLine) -> list[Order]:
        parsed = unwrapped.parsed
        if any(line.struck for line in unwrapped.lines):
            self._doubt(
                unwrapped, "This order is struck out, so it is never played. Delete it, or its marks."
            )
        elif unwrapped.doubt:
            self._doubt(unwrapped, unwrapped.doubt)
        elif (
            not unwrapped.verb
            and isinstance(parsed, (Order, OrderError))
            and (fix := slip_in(unwrapped.text))
        ):
            self._refuse(unwrapped, OrderError(fix))
        elif isinstance(parsed, OrderError):
            self._refuse(unwrapped, parsed)
        elif isinstance(parsed, Order):
            number, meant = unwrapped.lines[0].number, self._as_meant(unwrapped, parsed)
            orders = [replace(order, line=number, text=write_order(order)) for order in meant]
            if any(len(order.text) > limits.ORDER_CHARACTERS for order in orders):
                self._refuse(unwrapped, too_long())
            elif not unwrapped.is_message and any(self.codes.hide(one.text) != one.text for one in orders):
                self._refuse(unwrapped, OrderError('The reply code belongs only in the "orders" line.'))
            else:
                return orders
        elif not isinstance(parsed, Header | End):
            brief = len(self.problems) >= _EXPLAINED
            text = unwrapped.text.rstrip(",; ") or unwrapped.text
            self._refuse(unwrapped, OrderError("This is not an order." if brief else explain(text, parsed)))
        return []

    def _as_meant(self, unwrapped: UnwrappedLine, parsed: Order) -> list[Order]:
        """Return a line's orders. Below a heading such as "Second move", its moves are second moves."""
        orders = parsed.orders if isinstance(parsed, Sentence) else (self.codes.hide_in_message(parsed),)
        while self._headings and self._headings[-1].number <= unwrapped.lines[-1].number:
            self._second = self._headings.pop().heads == "second"
        self._second = self._second and not _has_fire(orders)
        return [_through_first(as_second_move(order) if self._second else order) for order in orders]

    def _check_neighbours(self, unwrapped: UnwrappedLine, order: Order, above: UnwrappedLine | None) -> None:
        """Refuse an order that an earlier one makes ambiguous.

        It may be a second salt, the wrapped end of a message, or indented under another order's condition.
        """
        before = self.orders[-1] if self.orders else None
        if isinstance(order, Salt) and any(isinstance(other, Salt) for other in self.orders):
            self._doubt(unwrapped, "A sheet can have only one salt. Delete one of them.")
        elif (
            isinstance(before, (Say, Salt))
            and len(before.text) >= LONG_REMARK
            and classify.dangles(before.text)
        ):
            self._doubt(unwrapped, _cut_message(before.line))
        elif before and before.condition and not order.condition and above and len(above.lines) > 1:
            first, second = above.lines[:2]
            if first.indent < second.indent == unwrapped.lines[0].indent and classify.verb_of(second.text):
                self._doubt(
                    unwrapped,
                    f"A condition covers one order. Repeat the one on line {first.number} before this "
                    "order, or take away the indent.",
                )

    def _read_below_end(self, end: UnwrappedLine, unwrapped_lines: list[UnwrappedLine]) -> None:
        start = _find(unwrapped_lines, Header)
        for unwrapped in unwrapped_lines[:start]:
            if unwrapped.lines[0].struck or not (
                _is_surely_an_order(unwrapped) or _VACATION.fullmatch(unwrapped.text)
            ):
                self._pass_over(unwrapped, free=True)
            elif end.doubt:
                self._doubt(end, end.doubt)
                return
            else:
                self._doubt(unwrapped, 'This order stands below "end". Move it above, or delete it.')
        self.ignored += [unwrapped.typed for unwrapped in unwrapped_lines[start:]]
        if start < len(unwrapped_lines):
            rival = unwrapped_lines[start].parsed
            assert isinstance(rival, Header)
            turn = self.header.turn if self.header else None
            older = turn is not None and rival.turn is not None and rival.turn < turn
            below = (unwrapped.parsed for unwrapped in unwrapped_lines[start:] if unwrapped.kind == "order")
            others = [write_order(order) for order in below if isinstance(order, Order)]
            if others and not older and others != [order.text for order in self.orders]:
                self._doubt(unwrapped_lines[start], _RIVAL)


def _is_surely_an_order(unwrapped: UnwrappedLine) -> bool:
    """Whether a line is an order even in a place where any talk is allowed, such as below `end`.

    Unlike in a signature, "Say ..." counts here, since a phone may have added the capital.
    """
    if unwrapped.kind == "order" and unwrapped.verb == "say":
        return not _REGARDS.match(unwrapped.text)
    if unwrapped.kind == "order":
        return talk.is_surely_an_order(unwrapped.text)
    return unwrapped.kind == "talk" and talk.is_an_afterthought(unwrapped.text)


def _free_the_talk(unwrapped_lines: list[UnwrappedLine]) -> None:
    """Mark as remarks the talk that is struck out, and the talk outside a code block that holds orders."""
    has_block = any(
        unwrapped.lines[0].in_code and isinstance(unwrapped.parsed, Order) for unwrapped in unwrapped_lines
    )
    for unwrapped in unwrapped_lines:
        line = unwrapped.lines[0]
        if line.struck and (unwrapped.kind != "order" or isinstance(unwrapped.parsed, (Header, End))):
            unwrapped.kind = "remark"
        elif has_block and not line.in_code:
            is_marker = unwrapped.kind == "order" and isinstance(unwrapped.parsed, Header | End)
            if not is_marker and not _is_surely_an_order(unwrapped):
                unwrapped.kind = "remark"


def _cut_message(line: int) -> str:
    return (
        f"This reads as an order, but it may be the wrapped end of the message on line {line}. "
        "If it is an order, end that message with a full stop. If not, shorten the message."
    )


def _find(unwrapped_lines: list[UnwrappedLine], kind: type) -> int:
    """Return the index of the first line that parses as `kind`, or the list's length if there is none."""
    for index, unwrapped in enumerate(unwrapped_lines):
        if unwrapped.kind == "order" and isinstance(unwrapped.parsed, kind):
            return index
    return len(unwrapped_lines)


def _mark_regards(unwrapped_lines: list[UnwrappedLine]) -> None:
    """Treat a closing "Say hi to the family" as talk: it is for the mail's reader, not for the other side."""
    last = next((unwrapped for unwrapped in reversed(unwrapped_lines) if unwrapped.kind == "order"), None)
    if last and _REGARDS.match(last.text):
        last.kind = "talk"


def _has_fire(orders: tuple[Order, ...]) -> bool:
    """Whether any of these orders is an attack, by one unit or by a group."""
    actions = map(action_of, orders)
    return any(isinstance(one, Fire) or (isinstance(one, Verbless) and one.at) for one in actions)


def _through_first(order: Order) -> Order:
    """Return a typed order with `to 0508 through 0506` put in the order of its steps.

    The parser cannot do this, since a stored path is always taken as it stands.
    """
    if isinstance(order, GroupOrder):
        return replace(order, order=_through_first(order.order))
    if not isinstance(order, Move) or order.exit or len(order.steps) < 2 or order.steps[0].how != "to":
        return order
    hows = [step.how for step in order.steps[1:]]
    if hows[0] == "through" and set(hows) <= {"through", "enter"}:
        return replace(order, steps=(*order.steps[1:], order.steps[0]))
    return order
