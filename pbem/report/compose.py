"""Assembling a report, a piece of news or a game's help: which sections it has, and in what order."""

from pbem.game.events import Skipped
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, CodeBlock, Document, Item, Paragraph, Section
from pbem.report.narrative.chapters import narrate
from pbem.report.sections.blank_sheet import blank_sheet
from pbem.report.sections.forces import force_sections, losses, score
from pbem.report.sections.lead import enemy_deeds, headline, next_step
from pbem.report.sections.primer import HOW_TO_COPY, is_first_sheet, lessons, primer
from pbem.report.sections.proof import dice_warnings, proof_section
from pbem.report.sections.verdict import verdict
from pbem.report.stop_line import is_stop
from pbem.text import counted

_MOST_IGNORED = 12  # a signature or a legal notice can run on for pages


def compose(briefing: Briefing) -> Document:
    """Return the reader's whole report as a document."""
    # A player knows who plays. A spectator, or whoever is shown the last report, may not.
    named = briefing.players if not briefing.has_played or briefing.view.result else {}
    players = [f"{side}: {name}" for side, name in named.items()]
    sections = [
        *narrate(briefing),
        Section("Notes", [Item(note) for note in briefing.notes]),
        Section("Standings", [Item(line) for line in briefing.standings]),
        *unplayed_sections(briefing.unplayed, briefing.ignored),
        *primer(briefing),
        *force_sections(briefing),
        _sheet(briefing),
        proof_section(briefing),
    ]
    return Document(
        title=titled(briefing),
        subtitle="; ".join(players),
        headline=headline(briefing),
        link=briefing.link or "",
        lead=[
            *ignored_lines_warning(briefing.ignored),
            *verdict(briefing),
            *enemy_deeds(briefing),
            *losses(briefing),
            *score(briefing),
            *_skips(briefing),
            *dice_warnings(briefing),
            *next_step(briefing),
        ],
        sections=[section for section in sections if section.blocks],
    )


def titled(briefing: Briefing) -> str:
    """Return a report's title: the game's name and its scenario."""
    title = briefing.view.scenario.title
    return f"{briefing.game}: {title}" if title else briefing.game


def news(briefing: Briefing) -> Document:
    """Return a short report of only what happened and who is to play."""
    lead = [*verdict(briefing), *next_step(briefing)]
    return Document(headline=headline(briefing), lead=lead, sections=narrate(briefing))


def game_help(briefing: Briefing) -> Document:
    """Return all that the first reports teach, with examples from the present position.

    The reader of replies finds it by its headline and first sentence, so its examples are never played.
    """
    return Document(
        headline=f"Help for {briefing.game}.",
        lead=[Paragraph("Here are the rules of this game, and some examples.")],
        sections=[section for section in lessons(briefing) if section.blocks],
    )


def ignored_lines_warning(ignored: tuple[str, ...]) -> list[Block]:
    """Return a warning, if any lines of the sheet were ignored as talk.

    The warning goes at the top of a reply, so that an order that was taken for talk is noticed at once.
    """
    if not ignored:
        return []
    were = "was" if len(ignored) == 1 else "were"
    return [Paragraph(f"{counted(len(ignored), 'line')} of yours {were} ignored as talk; see below.")]


def unplayed_sections(unplayed: tuple[str, ...], ignored: tuple[str, ...]) -> list[Section]:
    """Return sections that list a sheet's unplayed lines: those below `pause`, and those ignored as talk."""
    sections = []
    if unplayed:
        why = Paragraph("These lines came below your pause. Send them again if you still want them.")
        sections.append(Section("Not played", [why, CodeBlock(list(unplayed))]))
    if ignored:
        blocks: list[Block] = [
            Paragraph("These lines were taken for a greeting or a sign-off, and not for orders."),
            CodeBlock([f"| {line}" for line in ignored[:_MOST_IGNORED]]),
        ]
        if more := ignored[_MOST_IGNORED:]:
            blocks.append(Paragraph(f"And {counted(len(more), 'more line')}."))
        sections.append(Section("Ignored", blocks))
    return sections


def _skipped(briefing: Briefing) -> list[Skipped]:
    own = (chapter for chapter in briefing.chapters if chapter.side == briefing.side)
    events = (event for chapter in own for event in chapter.events)
    return [event for event in events if isinstance(event, Skipped) and not is_stop(event)]


def _skips(briefing: Briefing) -> list[Block]:
    if not (count := len(_skipped(briefing))):
        return []
    verb = "was" if count == 1 else "were"
    return [Item(f"{count} of your orders {verb} skipped or cut short; see below.", tone="warning")]


def _sheet(briefing: Briefing) -> Section:
    if not briefing.wants_orders:
        return Section("")
    blocks: list[Block] = [Paragraph(HOW_TO_COPY)] * is_first_sheet(briefing)
    return Section("Your blank sheet", [*blocks, CodeBlock(blank_sheet(briefing).splitlines(), exact=True)])
