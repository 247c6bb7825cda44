"""Turning a briefing's chapters into the sections that tell what happened, sheet by sheet."""

from itertools import pairwise

from pbem.game import events as ev
from pbem.game.state import State
from pbem.report.briefing import Briefing, Chapter
from pbem.report.document.blocks import CodeBlock, Item, Paragraph, Section, spelled_out
from pbem.report.narrative import (  # noqa: F401 (each registers its tellers)
    amendments,
    combat,
    course,
    ground,
    losses,
    missiles,
    movement,
    overruns,
    script,
)
from pbem.report.narrative.condensing import condensed
from pbem.report.narrative.story import Story

NOTHING_DONE = "Nothing moves or fires."


def narrate(briefing: Briefing) -> list[Section]:
    """Return what happened, as a section for each sheet and one for the events that began the next turn."""
    state = briefing.before.copy()
    # A turn at the table is many paused sheets. A pause is no news where the next sheet follows it.
    pairs = [
        (one, after)
        for one, after in pairwise(filter(_is_played, briefing.chapters))
        if one.side == after.side and any(isinstance(event, ev.Paused) for event in one.events)
    ]
    goes_on, resumed = ({id(pair[end]) for pair in pairs} for end in (0, 1))
    return [
        section
        for chapter in briefing.chapters
        for section in _chapter(state, chapter, id(chapter) in goes_on, id(chapter) in resumed)
    ]


def _chapter(state: State, chapter: Chapter, goes_on: bool, resumed: bool) -> list[Section]:
    story = Story(state, title_of(state, chapter), chapter.events, sums_up=True)
    announce(story, chapter)
    story.write(
        untold=lambda event: (
            in_the_opening_position(state, chapter, event) or (goes_on and isinstance(event, ev.Paused))
        )
    )
    if _is_played(chapter) and not (goes_on or resumed) and not story.sections[0].blocks:
        story.sections[0].blocks.append(Item(NOTHING_DONE))
    sections = condensed(story)
    blocks = sections[0].blocks
    if chapter.salt is not None:
        blocks.append(Paragraph(f"The salt from {chapter.side}, exactly as hashed, is between the quotes:"))
        blocks.append(CodeBlock([f'"{spelled_out(chapter.salt)}"'], exact=True))
        if spelled_out(chapter.salt) != chapter.salt:
            blocks.append(Paragraph("Each <U+...> there stands for one character that cannot be printed."))
    sections = [section for section in sections if section.blocks]
    if chapter.seq is not None and chapter.dice:  # `pbem verify` finds the entry by this wording
        sections[0].title += f" (dice of entry {chapter.seq})"
    return sections


def announce(story: Story, chapter: Chapter) -> None:
    """Tell the chapter's announcements."""
    for told in chapter.announcements:
        story.tell(told.text + " The reason given:" * bool(told.reason), quote=told.reason)


def in_the_opening_position(state: State, chapter: Chapter, event: ev.Event) -> bool:
    """Return whether the event is part of the scenario's own set-up, which needs no words."""
    return isinstance(event, ev.Placed | ev.MineLaid) and not state.turn and chapter.side is None


def title_of(state: State, chapter: Chapter) -> str:
    """Return the title of a chapter that begins at `state`."""
    if not _is_played(chapter):
        return f"From {chapter.side or next((told.by for told in chapter.announcements), 'the judge')}"
    return f"Turn {state.turn}: {chapter.side}" if state.turn else f"Set-up: {chapter.side}"


def _is_played(chapter: Chapter) -> bool:
    return any(isinstance(event, ev.Played) for event in chapter.events)
