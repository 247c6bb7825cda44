"""What a player is taught, once in the first reports and again on `help`: rules, set-up and orders."""

from itertools import groupby

from msgspec.structs import replace

from pbem.game.entry_exit import entry_in_words, escape_in_words
from pbem.game.events import Paused
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, CodeBlock, Item, Paragraph, Section, unbroken
from pbem.report.document.phrases import is_face_down
from pbem.report.sections import examples
from pbem.report.sections.hints import hints
from pbem.report.sections.objectives import objective_sections
from pbem.report.sections.proof import about_the_dice
from pbem.text import listed

HOW_TO_COPY = "Copy this, and write your orders above its last line. Lines that start with # are not read."


def primer(briefing: Briefing) -> list[Section]:
    """Return the lessons that are due in this report, if any.

    The rules come in the report of the game's start, and the rest when the reader first needs it.
    """
    view, side = briefing.view, briefing.side
    if view.result or briefing.halt or briefing.past_turn is not None:
        return []
    sections = []
    if _is_start(briefing) and ((side not in view.played) if side else not view.played):
        sections += [*objective_sections(view, side), _reading(briefing)]
    if side and briefing.wants_orders and not view.turn:
        sections += _set_up(view, side)
    elif side and briefing.wants_orders and _is_first_turn(briefing):
        sections += [_entering(view, side), _writing_orders(view, side)]
    return sections


def opening_of_thread(briefing: Briefing) -> list[Section]:
    """Return the game's rules, if this is the first post of its thread."""
    if briefing.view.result or not _is_start(briefing):
        return []
    return [*objective_sections(briefing.view, None), _reading(briefing)]


def lessons_in_thread(briefing: Briefing) -> list[Section]:
    """Return the lessons for an awaited side that anyone may read. The briefing has a spectator's view."""
    view, side = briefing.view, briefing.side
    assert side
    sections = []
    if not view.turn:
        sections = _set_up(view, side, in_thread=True)
    elif _is_first_turn(briefing):
        sections = [_entering(view, side), _writing_orders(view, side, in_thread=True)]
    return [replace(section, title=f"{section.title} ({side})") for section in sections]


def _is_start(briefing: Briefing) -> bool:
    return any(chapter.side is None and not chapter.seq for chapter in briefing.chapters[:1])


def lessons(briefing: Briefing) -> list[Section]:
    """Return every lesson that can still be of use to the reader."""
    view, side = briefing.view, briefing.side
    sections = [*objective_sections(view, side), _reading(briefing)]
    if side is None or view.result:
        return sections
    if not view.turn and side not in view.played:
        sections += _set_up(view, side)
    return [*sections, _entering(view, side), _writing_orders(view, side)]


def is_first_sheet(briefing: Briefing) -> bool:
    """Return whether the sheet that is wanted is the reader's set-up, or the first of their first turn."""
    return not briefing.view.turn or _is_first_turn(briefing)


def _is_first_turn(briefing: Briefing) -> bool:
    paused = Paused(briefing.side or "")
    resumed = any(paused in chapter.events for chapter in briefing.chapters)
    return briefing.view.turn == 1 and not resumed


def _set_up(view: State, side: str, in_thread: bool = False) -> list[Section]:
    from pbem.report.sections.setup_help import setting_up

    setup = view.scenario.side(side).setup
    return setting_up(view, side, setup, in_thread) if setup else []


def _reading(briefing: Briefing) -> Section:
    blocks: list[Block] = [
        Item("A unit's figures, as in 4/2 D3 M3, are its attack/range, its defense and its move."),
        Item("Dice are numbered in each sheet: #3=5 means that die 3 rolled a 5."),
    ]
    return Section("Reading a report", blocks + about_the_dice(briefing))


def _entering(view: State, side: str) -> Section:
    """Return the section on entering the map, leaving it and ramming."""
    own = view.scenario.side(side)
    blocks: list[Block] = []
    off_the_map = (unit for unit in view.force(side) if unit.hex is None)
    waiting = [unit for unit in off_the_map if not unit.riding and not unit.id.endswith(REAR)]
    for (where, due), units in groupby(waiting, key=lambda unit: (entry_in_words(view, unit), unit.due)):
        ids = [unit.id for unit in units]
        when = f", from turn {due}" if due > 1 else ""
        blocks.append(Paragraph(f"{listed(ids)} {'enter' if ids[1:] else 'enters'} {where}{when}."))
    if waiting:
        blocks.append(Paragraph("Begin the move with a hex there; entering it counts as the first step."))
        if path := examples.path_for(view, waiting[0]):
            blocks.append(CodeBlock([f"move {waiting[0].id} {' '.join(path)}"]))
    if own.escape or own.ways_out:
        blocks.append(
            Paragraph(f"{escape_in_words(view, side)} Reach the edge, and end the move with `off`.")
        )
    if view.scenario.rules == "ogre" and any(view.type_of(unit).kind == "ogre" for unit in view.force(side)):
        blocks.append(
            Paragraph("An Ogre rams by entering an enemy's hex. Name that hex twice to stay and ram again.")
        )
    return Section("Getting about", blocks)


def _writing_orders(view: State, side: str, in_thread: bool = False) -> Section:
    blocks: list[Block] = [
        Paragraph(
            "Write one order to a line. All moves are played first, then all fire, then second moves. If any"
            " line is wrong, nothing is played and you are told why. These show the form:"
        )
    ]
    if any(map(is_face_down, view.force(side))):  # there can be no examples with these
        blocks.append(
            Item("move UNIT to HEX", ["The judge finds the way. Or name every hex that it enters."])
        )
        blocks.append(Item("fire UNIT, UNIT at TARGET", ["Combine fire with commas."]))
    blocks += [Item(order, [meaning]) for order, meaning in examples.turn_orders(view, side)]
    blocks += [Item(hint.order, [f"{hint.meaning}."]) for hint in hints(view, side)]
    drafts = (
        "By mail, a sheet that is checked or refused comes back numbered. Mend it with {}, {} or {}, and play"
        " it with `go`."
    )
    edits = ("`change 3 to ...`", "`drop 3`", "`add ...`")
    if not in_thread:
        blocks.append(Paragraph(drafts.format(*map(unbroken, edits))))
    if view.scenario.rules == "gev":
        lasts = "A standing order holds until you change it, or give `default` as its choice."
        blocks.append(Paragraph(lasts))
    return Section("Writing orders", blocks)
