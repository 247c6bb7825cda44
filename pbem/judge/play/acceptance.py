"""Deciding whether a sheet is accepted. The decision uses only the sender's view, and no die or link."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.state import State
from pbem.judge.games.game import Game
from pbem.judge.play import size_limits
from pbem.judge.policy.addressing import misdirection, resignation_problems
from pbem.orders.model import CheckWanted, Order, Problem, Salt, Say, Sheet
from pbem.orders.talk import GAME
from pbem.players import secrets_of
from pbem.report.briefing import OnHold
from pbem.rules import adjudicate as rules
from pbem.rules.engine.ruling import Check
from pbem.rules.groups.shorthand import with_sample


class Verdict(Struct, frozen=True):
    """The result of checking one side's sheet against a stored game."""

    side: str
    sheet: Sheet  # without reply codes
    view: State  # the side's view before the sheet
    check: Check


def accept(game: Game, side: str, sheet: Sheet) -> Verdict:
    """Check a sheet against the rules of the game and the judge's own limits. Nothing is played or stored."""
    if game.is_dice_table:
        raise InputError(f"{game.name} is a dice table, and takes only rolls and cards.")
    side = game.scenario.side(side.strip()).name
    view = game.view(side)
    sheet = without_codes(game, sheet)
    if game.is_public:
        sheet = _fit_for_the_public(sheet)
    if game.halt:
        return Verdict(side, sheet, view, Check((OnHold(None, game.halt, "illegal"),)))
    if misdirected := misdirection_in(game, view, side, sheet):
        # What is illegal in a sheet for another game or turn would only mislead.
        return Verdict(side, sheet, view, Check(misdirected + sheet.problems))
    sheet = with_sample(view, side, sheet)
    salts = [record.salt for _, record in game.sheets() if record.side == side]
    undone_salt = bool(salts) and side not in view.played and sheet.salt is not None
    if undone_salt and sheet.salt == salts[0]:  # an undone first sheet is sent again, with the same salt
        sheet, undone_salt = (
            replace(sheet, orders=tuple(o for o in sheet.orders if not isinstance(o, Salt))),
            False,
        )
    check = rules.check(view, side, sheet)
    problems = (*resignation_problems(game.name, sheet), *size_limits.problems_with(game, side, sheet))
    if problems := (*problems, *(_salt_problems(sheet) if undone_salt else ())):
        check = Check(tuple(sorted(check.problems + problems, key=lambda problem: problem.line or 0)))
    return Verdict(side, sheet, view, check)


def only_check(game: Game, side: str, sheet: Sheet) -> Verdict:
    """Check a sheet that is not about to be played, and so may itself ask for a check."""
    faults = tuple(problem for problem in sheet.problems if not isinstance(problem, CheckWanted))
    return accept(game, side, replace(sheet, problems=faults))


def misdirection_in(game: Game, view: State, side: str, sheet: Sheet) -> tuple[Problem, ...]:
    """Return a problem for each line of the sheet that names another game than this, or another turn."""
    return misdirection(view, side, sheet, game.name, (one.name for one in game.players.values()))


def _salt_problems(sheet: Sheet) -> Iterator[Problem]:
    message = "Only your first sheet could give a salt, and an undo does not change that. Take this line out."
    return (Problem(o.line, message, "illegal", text=o.text) for o in sheet.orders if isinstance(o, Salt))


def _fit_for_the_public(sheet: Sheet) -> Sheet:
    """Return the sheet with no address in a message or a salt. Once signed, it could not be taken out."""
    from pbem.judge.games.masking import masked

    orders = (masked(order) if isinstance(order, Say | Salt) else order for order in sheet.orders)
    return replace(sheet, orders=tuple(orders))


def without_codes(game: Game, sheet: Sheet) -> Sheet:
    """Return the sheet with reply codes and links' tokens masked. One in an ordinary order is a problem.

    The parser masks only the codes that it can recognise from the text. The judge knows them all.
    """
    from pbem.orders.reply_codes import HIDDEN

    pattern = secrets_of(game.players.values())

    def clean(text: str) -> str:
        return pattern.sub(HIDDEN, text)

    problems = [
        replace(
            fault,
            message=clean(fault.message).replace(f"resign {GAME}", f"resign {game.name}"),
            text=clean(fault.text),
        )
        for fault in sheet.problems
    ]
    orders: list[Order] = []
    for order in sheet.orders:
        if not pattern.search(order.text):
            orders.append(order)
        elif isinstance(order, Say):
            orders.append(replace(order, text=clean(order.text), message=clean(order.message)))
        elif isinstance(order, Salt):
            orders.append(replace(order, text=clean(order.text), salt=clean(order.salt)))
        else:
            message = "This line holds a reply code or a link, which must stay secret. Take it out."
            problems.append(Problem(order.line, message, "illegal", text=clean(order.text)))
    return replace(
        sheet,
        orders=tuple(orders),
        problems=tuple(problems),
        unplayed=tuple(map(clean, sheet.unplayed)),
        ignored=tuple(map(clean, sheet.ignored)),
        talk=tuple(replace(line, text=clean(line.text)) for line in sheet.talk),
        headings=tuple(replace(line, text=clean(line.text)) for line in sheet.headings),
    )
