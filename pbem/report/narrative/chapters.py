"""Turning a briefing's chapters into the sections that tell what happened, sheet by sheet."""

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


def narrate(briefing: Briefing) -> list[Section]:
    """Return what happened, as a section for each sheet and one for the events that began the next turn."""
    state = briefing.before.copy()
    return [section for chapter in briefing.chapters for section in _chapter(state, chapter)]


def _chapter(state: State, chapter: Chapter) -> list[Section]:
    def in_the_opening_position(event: ev.Event) -> bool:  # the list of forces shows these
        return isinstance(event, ev.Placed | ev.MineLaid) and not state.turn and chapter.side is None

    played = any(isinstance(event, ev.Played) for event in chapter.events)
    story = Story(state, title_of(state, chapter, played), chapter.events, sums_up=True)
    for told in chapter.announcements:
        story.tell(told.text + " The reason given:" * bool(told.reason), quote=told.reason)
    story.write(untold=in_the_opening_position)
    if played and not story.sections[0].blocks:
        story.sections[0].blocks.append(Item("Nothing moves or fires."))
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


def title_of(state: State, chapter: Chapter, played: bool) -> str:
    """Return a chapter's title. `played` is whether the chapter plays a turn or a set-up."""
    if not played:
        return f"From {chapter.side or next((told.by for told in chapter.announcements), 'the judge')}"
    return f"Turn {state.turn}: {chapter.side}" if state.turn else f"Set-up: {chapter.side}"
