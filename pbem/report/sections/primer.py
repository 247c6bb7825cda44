"""The help in a player's first reports: how to win, how to set up or enter, and how to write orders."""

from itertools import groupby

from pbem.game.entry_exit import entry_in_words, escape_in_words
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, CodeBlock, Item, Paragraph, Section
from pbem.report.sections import examples
from pbem.report.sections.objectives import objective_sections
from pbem.report.sections.setup_help import setting_up
from pbem.text import listed


def primer(briefing: Briefing) -> list[Section]:
    """Return the sections of help that the reader needs at this point of the game, if any."""
    view, side = briefing.view, briefing.side
    if view.result:
        return []
    sections = []
    if (side not in view.played) if side else not view.played:
        sections += objective_sections(view, side)
    if side is None:
        return sections
    own = view.scenario.side(side)
    if own.setup and not view.turn and (side in view.awaiting or side not in view.played):
        sections += setting_up(view, side, own.setup)
    if side not in view.played or (view.turn == 1 and side in view.awaiting and view.phase == "movement"):
        sections.append(_entering(view, side))
    if view.turn == 1 and side in view.awaiting:
        sections.append(_writing_orders(view, side))
    return sections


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


def _writing_orders(view: State, side: str) -> Section:
    blocks: list[Block] = [
        Paragraph(
            "Write one order to a line. All moves are played first, then all fire, then second moves. If any"
            " line is wrong, nothing is played and you are told why. These show the form:"
        )
    ]
    blocks += [Item(order, [meaning]) for order, meaning in examples.turn_orders(view, side)]
    return Section("Writing orders", blocks)
