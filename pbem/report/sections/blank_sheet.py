"""The blank sheet: a header, the side's units as comments, and `end`."""

from pbem.game.figures import armament, movement_points, printed_defense
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import sanitized, unbroken
from pbem.report.document.condition import remarks
from pbem.report.document.phrases import in_sheet_order, units_of, whereabouts
from pbem.report.document.templating import template
from pbem.report.document.vocabulary import rewording
from pbem.report.sections.hints import hints
from pbem.report.sections.setup_help import budget_in_words
from pbem.rules.setup.sample_setup import draft_setup
from pbem.text import counted

_SHORT = 40  # characters; a longer remark may need more than one line


def blank_sheet(briefing: Briefing) -> str:
    """Return the reader's next sheet with no orders in it.

    The text is empty for a spectator, and for a game that is over or on hold.
    """
    view, side = briefing.view, briefing.side
    if side is None or view.result or briefing.halt:
        return ""
    turn = next_turn(view, side)
    setup = view.scenario.side(side).setup
    say = rewording(view.scenario)
    return template("sheet.txt.j2").render(
        game=sanitized(briefing.game),
        turn=turn,
        code=sanitized(briefing.code),
        wants_salt=briefing.wants_salt,
        budget=sanitized(say(budget_in_words(setup))) if setup and not turn else None,
        placements=sanitized(draft_setup(view, side)) if setup and not turn else [],
        units=sanitized([say(_line(view, unit)) for unit in units_of(view, side) if not unit.fate]),
        hints=sanitized(
            [say(f"{hint.meaning}: {unbroken(hint.order)}") for hint in hints(view, side)] if turn else []
        ),
    )


def next_turn(view: State, side: str) -> int:
    """Return the turn that the side's next sheet is for, where 0 is the set-up."""
    if side in view.awaiting:
        return view.turn
    if not view.turn:
        return 0 if view.scenario.side(side).setup and side not in view.played else 1
    order = view.order
    return view.turn + (order.index(side) < order.index(view.to_move or side))


def _line(view: State, unit: Unit) -> str:
    """Return a line such as 'HVY1 at 0412: attack 4, range 2, move 3', naming weapons as orders do."""
    kind = view.type_of(unit)
    parts = [unit.type] * (unit.id == unit.alias) + remarks(view, unit)  # an alias like X3 hides the type
    if kind.treads:
        parts += [f"{count} {weapon}" for weapon, count in in_sheet_order(armament(view, unit))]
    elif armament(view, unit) and not unit.disabled and not unit.squads:
        guns = f"{counted(kind.guns, 'gun')} of " if kind.guns > 1 else ""
        parts += [f"{guns}attack {kind.attack}", f"range {kind.range}"]
    if kind.move and not (unit.disabled or unit.stuck or unit.riding):
        second = f"+{kind.second_move}" if kind.second_move else ""
        parts.append(f"move {movement_points(view, unit)}{second}")
    if kind.launched:
        parts.append("cruise missile")
    parts = parts or [f"defense {printed_defense(view, unit)}"]
    figures = (unbroken(part) if len(part) <= _SHORT else part for part in parts)
    return f"{unit.id} {whereabouts(unit)}: {', '.join(figures)}"
