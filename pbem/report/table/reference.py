"""The panels that a player looks things up in: the aims of the game, and the forces."""

from collections.abc import Iterable

from pbem.game.state import State
from pbem.report.document import blocks as document
from pbem.report.document.phrases import fate_of, units_of
from pbem.report.document.vocabulary import own_words
from pbem.report.sections.objectives import objective_sections
from pbem.report.table.answers import Block, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.picking import row_for
from pbem.text import capital


def as_words(view: State, blocks: Iterable[document.Block]) -> list[Words]:
    """Return a report's paragraphs and items as a panel's."""
    say = own_words(view)
    return [Words(say(one.text), one.tone) for block in blocks for one in _words(document.sanitized(block))]


def _words(block: document.Block) -> list[Words]:
    if isinstance(block, document.Item):
        return [Words(" ".join((block.text, *block.lines)), block.tone)]
    return [Words(block.text)] if isinstance(block, document.Paragraph) else []


def aims(draft: Draft, pick: Pick) -> Offer:
    blocks: list[Block] = []
    for section in document.sanitized(objective_sections(draft.view, draft.side)):
        words = [one for block in section.blocks for one in _words(block)]
        blocks += [Words(section.title, "heading"), *words] if words else []
    return Offer(title=draft.view.scenario.title, subtitle="How to win", blocks=blocks)


def forces(draft: Draft, pick: Pick) -> Offer:
    blocks: list[Block] = []
    for side in sorted(draft.state.order, key=lambda side: side != draft.side):
        units = units_of(draft.state, side)
        rows = tuple(row_for(draft, unit) for unit in units if not unit.fate)
        blocks += [
            Words(f"{side} (you)" if side == draft.side else side, "heading"),
            Choices(rows, "", "rows"),
        ]
        for fate in ("escaped", "captured", "destroyed"):
            if gone := [unit.id for unit in units if fate_of(unit) == fate]:
                blocks.append(Words(f"{capital(fate)}: {', '.join(gone)}.", "aside"))
    return Offer(title="Forces", subtitle="Tap a unit to find it on the map.", blocks=blocks)
