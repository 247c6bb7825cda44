"""Assembling the one post that tells a forum's thread what happened, and asks for the next orders."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.report.briefing import Briefing
from pbem.report.compose import titled
from pbem.report.document.blocks import Block, CodeBlock, Document, Item, Paragraph, RecordSheet, Section
from pbem.report.narrative.chapters import narrate
from pbem.report.sections.blank_sheet import blank_sheet
from pbem.report.sections.forces import force_sections, losses, score
from pbem.report.sections.lead import headline, next_step
from pbem.report.sections.primer import HOW_TO_COPY, is_first_sheet, lessons_in_thread, opening_of_thread
from pbem.report.sections.proof import dice_warnings, proof_section
from pbem.report.sections.verdict import verdict
from pbem.text import capital, listed


def thread_post(briefing: Briefing, asked: Sequence[Briefing], offers: Sequence[str]) -> Document:
    """Return a spectator's report, with what the awaited players need to write their orders.

    `asked` has the same briefing once more for each of those players, with their side as its reader. So their
    sheets and lessons hold nothing that a spectator may not know. `offers` are those made in earlier posts
    that still await an answer.
    """
    sides = [one.side for one in asked if one.side]
    sections = [
        *narrate(briefing),
        Section("Standings", [Item(line) for line in briefing.standings]),
        *opening_of_thread(briefing),
        *(section for one in asked for section in lessons_in_thread(one)),
        *(replace(one, blocks=[*map(_compact, one.blocks)]) for one in force_sections(briefing, sides)),
        *map(_sheet, asked),
        proof_section(briefing),
    ]
    return Document(
        title=titled(briefing),
        subtitle="; ".join(f"{side}: {name}" for side, name in briefing.players.items()),
        headline=headline(briefing),
        lead=[
            *verdict(briefing),
            *losses(briefing),
            *score(briefing),
            *dice_warnings(briefing),
            *map(Item, offers),
            *_request(briefing, sides),
            *next_step(briefing),
        ],
        sections=[section for section in sections if section.blocks],
    )


def _request(briefing: Briefing, sides: list[str]) -> list[Block]:
    if not sides:
        return []
    view = briefing.view
    what = "orders" if view.turn else "set-up"
    if view.scenario.has_secrets:
        how = f"send your {what} by private message. This game has secrets, so post no orders in the thread."
    else:
        how = f"post your {what} in this thread, in a code block."
    resumed = f" Your turn goes on from its {view.phase} phase." * (view.phase in ("fire", "second movement"))
    return [Paragraph(f"{capital(listed(sides))}: {how}{resumed}")]


def _compact(block: Block) -> Block:
    """Return a record sheet as one item of a list, and any other block as it is."""
    if not isinstance(block, RecordSheet):
        return block
    tracks = [
        f"{row.name} {row.left} of {row.full}" + f" ({row.figures})" * bool(row.figures and row.left)
        for row in block.tracks
    ]
    return Item(f"{block.title}:", tracks, joint=",")


def _sheet(briefing: Briefing) -> Section:
    """Return a side's blank sheet. The reader of replies finds it by its title."""
    how: list[Block] = [Paragraph(HOW_TO_COPY)] * is_first_sheet(briefing)
    lines = blank_sheet(briefing, in_thread=True).splitlines()
    return Section(f"The blank sheet for {briefing.side}", [*how, CodeBlock(lines, exact=True)])
