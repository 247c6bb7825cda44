"""Fitting a story's items into few lines: moves in one list, an overrun in one item, and so on.

The web pages show the same story step by step, and so use `beats.py` instead.
"""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from pbem.report.document.blocks import Block, Item, Section
from pbem.report.narrative.story import Story, Trip
from pbem.text import listed

_TIGHT = 34  # characters; a list with a longer path has spaces, at which a phone can break it
_FEW = 3  # the most events at the start of a turn that do without a section of their own


def condensed(story: Story) -> list[Section]:
    """Return the story's sections in their short form."""
    first, *later = (Section(one.title, _short(story, one.blocks)) for one in story.sections)
    if len(later) == 1 and 0 < len(opening := later[0].blocks) <= _FEW:
        plain = [item for item in opening if isinstance(item, Item) and not (item.details or item.quote)]
        if plain == opening:
            first.blocks.append(Item(f"{later.pop().title}.", [item.text for item in plain], joint=""))
    return [first, *later]


def _short(story: Story, blocks: list[Block]) -> list[Block]:
    items = [block for block in blocks if isinstance(block, Item)]
    for item in items:
        if id(item) in story.sequels:
            _fold(item, *story.sequels[id(item)])

    def run_of(item: Item) -> object:
        """Return a key that the neighbouring items of one run share."""
        if (trip := story.trips.get(id(item))) and not item.details:
            return trip.second
        return item.text if item.tone == "warning" and item.quote else id(item)

    short: list[Block] = []
    for _, found in groupby((item for item in items if id(item) not in story.sequels), run_of):
        first, *others = run = list(found)
        if not others:
            short.append(first if first.quote else replace(first, joint=""))
        elif first.quote:  # orders that were skipped for one reason
            short.append(replace(first, quote="; ".join(item.quote for item in run)))
        else:
            trips = [story.trips[id(item)] for item in run]
            short.append(Item("Second moves:" if trips[0].second else "Moves:", [*_paths(trips)], joint=";"))
    return short


def _fold(part: Item, whole: Item, label: str) -> None:
    """Add the lines of one part of an overrun to the overrun's own item."""
    lines = part.details if part.text.endswith(":") else [part.text, *part.details]
    whole.details += [label + line for line in lines[:1]] + lines[1:]
    whole.tone = "harm" if part.tone == "harm" else whole.tone


def _paths(trips: list[Trip]) -> Iterator[str]:
    """Yield each path once, with the units that took it one after another."""
    arrow = ">" if all(len(">".join(trip.path)) <= _TIGHT for trip in trips) else " > "
    for path, together in groupby(trips, lambda trip: trip.path):
        yield f"{listed(trip.who for trip in together)} {arrow.join(path)}"
