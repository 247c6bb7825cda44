"""The blank sheet: a header, the side's units as comments, and `end`."""

from pbem.game.figures import armament
from pbem.game.ground import has_way
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.limits import BLANK_SHEET_COLUMNS
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import sanitized, unbroken
from pbem.report.document.condition import remarks
from pbem.report.document.phrases import counter_figures, in_sheet_order, is_face_down, units_of, whereabouts
from pbem.report.document.templating import template
from pbem.report.document.vocabulary import own_words
from pbem.report.document.wrapping import wrapped
from pbem.report.sections.hints import reminders
from pbem.report.sections.in_reach import Gunner, Reach

_MOST_TARGETS = 5  # beyond this, those that need a move first are only counted


def blank_sheet(briefing: Briefing, in_thread: bool = False) -> str:
    """Return the reader's next sheet with no orders in it.

    The text is empty for a spectator, for a past turn, and for a game that is over or on hold. A sheet
    `in_thread` names its side, since every player sees it.
    """
    view, side = briefing.view, briefing.side
    if side is None or view.result or briefing.halt or briefing.past_turn is not None:
        return ""
    turn = next_turn(view, side)
    setup = view.scenario.side(side).setup
    comments = []
    if setup and not turn and setup.funded:
        from pbem.report.sections.setup_help import budget_in_words

        comments.append(f"To spend: {budget_in_words(setup)}.")
    comments += _units(view, side)
    if any(map(is_face_down, view.force(side))):
        comments.append("Your face-down counters are in your private message.")
    comments += [f"{hint.meaning}: {unbroken(hint.order)}" for hint in reminders(view, side) if turn]
    say = own_words(view)
    return template("sheet.txt.j2").render(
        game=sanitized(briefing.game),
        turn=turn,
        code=sanitized(briefing.code),
        side=sanitized(side) if in_thread else None,
        wants_salt=briefing.wants_salt,
        comments=[wrapped(sanitized(say(text)), "# ", "#   ", BLANK_SHEET_COLUMNS) for text in comments],
    )


def next_turn(view: State, side: str) -> int:
    """Return the turn that the side's next sheet is for, where 0 is the set-up."""
    if side in view.awaiting:
        return view.turn
    if not view.turn:
        return 0 if view.scenario.side(side).setup and side not in view.played else 1
    order = view.order
    return view.turn + (order.index(side) < order.index(view.to_move or side))


def _units(view: State, side: str) -> list[str]:
    """Return lines such as 'HVY1 at 0412 town: 4/2 D3 M3; can hit O1'. Units that are alike share one."""
    gunner = Gunner(view, side) if view.turn and side in view.awaiting else None
    alike: dict[tuple[str, str], dict[str, list[str]]] = {}
    for unit in (unit for unit in units_of(view, side) if not unit.fate and not is_face_down(unit)):
        found = gunner.reach_of(unit) if gunner else Reach([], [])
        facts = "; ".join(filter(None, (_figures(view, unit), _targets(found))))
        alike.setdefault((unit.type, facts), {}).setdefault(_place(view, unit), []).append(unit.id)
    return [
        ", ".join(", ".join([*ids[:-1], unbroken(f"{ids[-1]} {place}")]) for place, ids in places.items())
        + f": {facts}" * bool(facts)
        for (_, facts), places in alike.items()
    ]


def _place(view: State, unit: Unit) -> str:
    """Return where the unit is, with the terrain unless the whole map is open ground."""
    if not unit.hex or view.board.plain:
        return whereabouts(unit)
    terrain: str = view.terrain_at(unit.hex)
    if has_way(view, unit.hex):
        way = "road" if unit.hex in view.board.road_hexes else "rail"
        terrain = way if terrain == "clear" else "bridge" if terrain == "water" else f"{terrain}/{way}"
    return f"{whereabouts(unit)} {terrain}"


def _figures(view: State, unit: Unit) -> str:
    """Return the unit's condition and its figures, naming an Ogre's weapons as orders do."""
    parts = ["dummy"] * (view.type_of(unit).kind == "dummy") + remarks(view, unit)
    if view.type_of(unit).treads:
        parts += [f"{count} {weapon}" for weapon, count in in_sheet_order(armament(view, unit))]
    return ", ".join(map(unbroken, filter(None, [*parts, counter_figures(view, unit, unit.squads)])))


def _targets(found: Reach) -> str:
    later = found.after_move[: max(_MOST_TARGETS - len(found.now), 0)]
    if len(found.after_move) == len(later) + 1:  # its name is no longer than "1 more"
        later = found.after_move
    more = len(found.after_move) - len(later)
    now = ", ".join(map(unbroken, found.now))
    moving = ", ".join(map(unbroken, later + [f"{more} more"] * bool(more)))
    if now:
        return f"{unbroken('can hit ')}{now}" + f"; {unbroken('moving, ')}{moving}" * bool(moving)
    return f"{unbroken('moving, can hit ')}{moving}" * bool(moving)
