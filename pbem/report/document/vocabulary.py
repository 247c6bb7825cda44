"""Replacing the rulebook's words with those in a scenario's tables, such as "legs" for "treads"."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from pbem.game.scenario.model import Scenario
from pbem.report.document.blocks import Block, Document, Item, Paragraph, RecordSheet
from pbem.text import capital

Reword = Callable[[str], str]


def rewording(scenario: Scenario, *names: str) -> Reword:
    """Return a function that puts the scenario's own words into text that the judge wrote.

    A word that is also a side's name, or one of `names`, is left alone.
    """
    words = {capital(word): capital(new) for word, new in scenario.tables.words.items()}
    words |= scenario.tables.words
    kept = {name.lower() for name in (*scenario.side_names, *names)}
    found = sorted((word for word in words if word and word.lower() not in kept), key=len, reverse=True)
    if not found:
        return str
    pattern = re.compile(rf"(?<![\w@/.-])(?:{'|'.join(map(re.escape, found))})(?![\w@-])")
    return lambda text: pattern.sub(lambda match: words[match[0]], text)


def reworded(document: Document, say: Reword) -> Document:
    """Return the document with `say` applied to the judge's text.

    Quotes and code blocks are left alone, since a player may have written them. So are titles and the
    headline.
    """
    sections = [
        replace(one, blocks=[_block(block, say) for block in one.blocks]) for one in document.sections
    ]
    return replace(document, lead=[_block(block, say) for block in document.lead], sections=sections)


def _block(block: Block, say: Reword) -> Block:
    match block:
        case Paragraph():
            return replace(block, text=say(block.text))
        case Item():
            return replace(block, text=say(block.text), details=[*map(say, block.details)])
        case RecordSheet():
            tracks = [replace(one, name=say(one.name), figures=say(one.figures)) for one in block.tracks]
            return replace(block, tracks=tracks)
    return block
