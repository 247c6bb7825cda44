"""Putting a game's own words into the judge's text: "legs" for "treads", or HVY-X2 for X2."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.report.document.blocks import Block, Document, Item, Paragraph, RecordSheet
from pbem.rules.engine.hiding import uncovered_name
from pbem.text import capital

Reword = Callable[[str], str]


def rewording(scenario: Scenario, *names: str) -> Reword:
    """Return a function that puts the scenario's own words into text that the judge wrote.

    A word that is also a side's name, or one of `names`, is left alone.
    """
    words = {capital(word): capital(new) for word, new in scenario.tables.words.items()}
    words |= scenario.tables.words
    return _replacing(words, (*scenario.side_names, *names))


def own_words(view: State, *names: str) -> Reword:
    """Return `rewording`, which also puts its type in the name of each uncovered unit that the view shows."""
    uncovered = {unit.id: name for unit in view.units.values() if (name := uncovered_name(view, unit))}
    say, rename = rewording(view.scenario, *names), _replacing(uncovered, (*view.order, *names))
    return lambda text: rename(say(text))


def _replacing(words: dict[str, str], names: tuple[str, ...]) -> Reword:
    kept = {name.lower() for name in names}
    found = sorted((word for word in words if word and word.lower() not in kept), key=len, reverse=True)
    if not found:
        return str
    pattern = re.compile(rf"(?<![\w@/.-])(?:{'|'.join(map(re.escape, found))})(?![\w@-])")
    return lambda text: pattern.sub(lambda match: words[match[0]], text)


def reworded(document: Document, say: Reword) -> Document:
    """Return the document with `say` applied to the judge's text.

    Quotes and code blocks are left alone, since a player may have written them. So are the sections'
    titles and the headline.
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
            return replace(block, title=say(block.title), tracks=tracks)
    return block
