"""Turning a typed sheet into a draft's lines, and those lines into a sheet that is numbered as they are.

Each line of a draft is read on its own, so that no edit can join two lines or clear another's doubt.
"""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from msgspec.structs import replace

from pbem.judge.games.game import Game
from pbem.judge.play.acceptance import Verdict, misdirection_in, without_codes
from pbem.orders.model import CheckWanted, Order, Pause, Problem, Sheet
from pbem.orders.sheet import read_sheet
from pbem.orders.stored import read_stored
from pbem.rules.stray_lines import stray_lines
from pbem.store.drafts import DraftLine

PAUSE = DraftLine("pause")

_OTHER_LINE = re.compile(r"\b[Ll]ine \d+")
_SETTLE = 'If you mean it as it stands, give it again with "change". If not, drop it.'


def reading_faults(game: Game, verdict: Verdict) -> list[Problem]:
    """Return the problems that come of how a sheet was written, and that the rules would not find again."""
    view, sheet = verdict.view, verdict.sheet
    faults = (*sheet.problems, *misdirection_in(game, view, verdict.side, sheet), *stray_lines(view, sheet))
    return [fault for fault in faults if not isinstance(fault, CheckWanted)]


def lines_of(game: Game, sheet: Sheet, faults: Sequence[Problem], apart: bool = False) -> list[DraftLine]:
    """Return a draft's line for each typed line that gives orders, however many, or has a fault.

    With `apart`, each order gets a line of its own: the sample set-up is one line only until it is shown.
    """
    # A line of talk in the body may have the same number as an order in an attachment.
    placed = {(line, ""): _line(list(own)) for line, own in groupby(sheet.orders, lambda order: order.line)}
    for fault in faults:
        if fault.line:
            place = (fault.line, fault.text if fault.text in sheet.ignored else "")
            placed[place] = _faulty(game, placed[place].text if place in placed else fault.text, fault)
    lines = [placed[place] for place in sorted(placed)]
    if apart:
        lines = [one for line in lines for one in [*map(DraftLine, line.several)] or [line]]
    lines.sort(key=lambda line: line == PAUSE)  # a doubt below `pause` must still stop the sheet
    below = (line_from(game, text) or DraftLine(text) for text in sheet.unplayed)
    return [*lines, *below]


def line_from(game: Game, typed: str, codes: Collection[str] = ()) -> DraftLine | None:
    """Return a draft's line for one typed line, or None if it is neither an order nor an attempt at one."""
    sheet = without_codes(game, read_sheet(typed, codes))
    if fault := next((problem for problem in sheet.problems if problem.line), None):
        return None if isinstance(fault, CheckWanted) else DraftLine(fault.text, replace(fault, line=None))
    return _line(sheet.orders) if sheet.orders else None


def sheet_of(lines: Sequence[DraftLine]) -> Sheet:
    """Return the sheet that a draft's lines make. Its orders and problems have the draft's numbers."""
    orders: list[Order] = []
    problems: list[Problem] = []
    for number, line in enumerate(lines, 1):
        stored = "\n".join(line.several) or line.text
        read = Sheet(problems=(line.fault,)) if line.fault else read_stored(stored)
        orders += [replace(order, line=number) for order in read.orders]
        problems += [replace(problem, line=number, text=line.text) for problem in read.problems]
        if orders and isinstance(orders[-1], Pause):
            return Sheet(tuple(orders), tuple(problems), unplayed=tuple(one.text for one in lines[number:]))
    return Sheet(tuple(orders), tuple(problems))


def _line(orders: Sequence[Order]) -> DraftLine:
    texts = tuple(order.text for order in orders)
    return DraftLine("; ".join(texts), several=texts if texts[1:] else ())


def _faulty(game: Game, text: str, fault: Problem) -> DraftLine:
    """Return a line with its fault reworded for a draft, in which the lines around it are not the mail's."""
    message = _OTHER_LINE.sub(lambda other: f"{other[0]} of your mail", fault.message)
    if (alone := line_from(game, text)) and not alone.fault and fault.kind == "ambiguous":
        message = f"{message.partition('. ')[0].rstrip('.')}. {_SETTLE}"
    return DraftLine(text, Problem(None, message, fault.kind, fault.rule))
