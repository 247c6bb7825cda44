"""Assembling a report: its headline, what the reader is to do next, and the order of its sections."""

from pbem.game.events import Skipped
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, CodeBlock, Document, Item, Paragraph, Section
from pbem.report.narrative.chapters import narrate
from pbem.report.sections.forces import force_sections, losses, score
from pbem.report.sections.primer import primer
from pbem.text import counted, listed

_MOST_IGNORED = 12  # a signature or a legal notice can run on for pages
_SOURCES = {
    "referee": "The dice are the referee's, fixed before play and signed.",
    "beacon": "The dice draw on the drand beacon, so not even the host can foresee them.",
    "peers": "The dice come from both players' programs, so neither can foresee them.",
    "given": "The dice here were given, not rolled. They prove nothing.",
    "random": "The dice here are random, and unsigned. They prove nothing.",
}


def compose(briefing: Briefing, blank_sheet: str) -> Document:
    """Return the reader's whole report as a document."""
    scenario = briefing.view.scenario
    players = [f"{side}: {name}" for side, name in briefing.players.items()]
    sections = [
        *narrate(briefing),
        Section("Notes", [Item(note) for note in _fresh_notes(briefing)]),
        Section("Standings", [Item(line) for line in briefing.standings]),
        *unplayed_sections(briefing.unplayed, briefing.ignored),
        *([] if briefing.halt else primer(briefing)),
        *force_sections(briefing),
        score(briefing),
        _sheet(briefing, blank_sheet),
        dice_proof_section(briefing),
    ]
    return Document(
        title=f"{briefing.game}: {scenario.title}" if scenario.title else briefing.game,
        subtitle="; ".join(players),
        headline=_headline(briefing),
        lead=[
            *ignored_lines_warning(briefing.ignored),
            *dice_warnings(briefing),
            *_next_step(briefing),
            *losses(briefing),
            *_skips(briefing),
        ],
        sections=[section for section in sections if section.blocks],
    )


def news(briefing: Briefing) -> Document:
    """Return a short report of only what happened and who is to play."""
    return Document(headline=_headline(briefing), lead=_next_step(briefing), sections=narrate(briefing))


def ignored_lines_warning(ignored: tuple[str, ...]) -> list[Block]:
    """Return a warning, if any lines of the sheet were ignored as talk.

    The warning goes at the top of a reply, so that an order that was taken for talk is noticed at once.
    """
    if not ignored:
        return []
    were = "was" if len(ignored) == 1 else "were"
    return [Paragraph(f"{counted(len(ignored), 'line')} of yours {were} ignored as talk; see below.")]


def dice_warnings(briefing: Briefing) -> list[Block]:
    """Return a warning if the dice were given, or (until the reader has played) if the host is a player."""
    if briefing.dice_source == "given":
        return [Item(_SOURCES["given"], tone="warning")]
    if briefing.host_plays and not briefing.has_played:
        return [Item(_hosts_stake(briefing), tone="warning")]
    return []


def _hosts_stake(briefing: Briefing) -> str:
    """Return a sentence saying that the host is a player, and what advantage that gives."""
    powers = ["foresee the dice"] * (briefing.dice_source == "referee")
    powers += ["read the secrets"] * briefing.view.scenario.has_secrets
    return "The host is also a player" + f", and can {listed(powers)}" * bool(powers) + "."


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


def _headline(briefing: Briefing) -> str:
    view, side = briefing.view, briefing.side
    if result := view.result:
        if result.winner is None:
            return f"Game over: {result.level}."
        won = side is not None and view.scenario.allied(side, result.winner)
        return f"Game over: {result.level}. " + ("You win!" if won else f"The winner is {result.winner}.")
    if briefing.halt:
        return f"{f'Turn {view.turn}' if view.turn else 'Set-up'}: the game is on hold."
    if side in view.awaiting:
        return f"Turn {view.turn}: your move as {side}." if view.turn else f"Your set-up as {side}."
    awaited = listed(view.awaiting)
    return f"Turn {view.turn}: waiting for {awaited}." if view.turn else f"Waiting for {awaited} to set up."


def _next_step(briefing: Briefing) -> list[Block]:
    view, side = briefing.view, briefing.side
    if view.result:
        return []
    if briefing.halt:
        return [Paragraph(briefing.halt)]
    sentences = []
    if side in view.awaiting:
        if view.phase in ("fire", "second movement"):
            sentences.append(f"Your turn goes on from its {view.phase} phase.")
        verb = "Reply with" if briefing.code else "Send"
        sentences.append(f"{verb} your orders; there is a blank sheet below.")
    elif side:
        sentences.append(f"You play {side}, and have nothing to send yet.")
    blocks: list[Block] = [Paragraph(" ".join(sentences))] if sentences else []
    if briefing.deadline:
        blocks.append(Paragraph(f"Deadline: {briefing.deadline}"))
    return blocks


def _skipped(briefing: Briefing) -> list[Skipped]:
    own = (chapter for chapter in briefing.chapters if chapter.side == briefing.side)
    return [event for chapter in own for event in chapter.events if isinstance(event, Skipped)]


def _fresh_notes(briefing: Briefing) -> list[str]:
    """Return the judge's notes, without those already given as the reason for a skipped order."""
    told = {event.reason for event in _skipped(briefing)}
    return [note for note in briefing.notes if note.partition(": ")[2] not in told]


def _skips(briefing: Briefing) -> list[Block]:
    if not (count := len(_skipped(briefing))):
        return []
    verb = "was" if count == 1 else "were"
    return [Item(f"{count} of your orders {verb} skipped or cut short; see below.", tone="warning")]


def _sheet(briefing: Briefing, blank_sheet: str) -> Section:
    if briefing.halt or briefing.side not in briefing.view.awaiting:
        return Section("")
    how = Paragraph(
        "Copy this, and write your orders above its last line. Lines that start with # are not read."
    )
    return Section("Your blank sheet", [how, CodeBlock(blank_sheet.splitlines(), exact=True)])


def dice_proof_section(briefing: Briefing) -> Section:
    """Return the section for checking the dice: their source, the keys, the head and its signature."""
    blocks: list[Block] = []
    if briefing.dice_source:
        stake = f" {_hosts_stake(briefing)}" * briefing.host_plays
        blocks.append(Paragraph(_SOURCES[briefing.dice_source] + stake))
    for side, key in briefing.peers.items():
        blocks += [Paragraph(f"The fingerprint of {side}'s key:"), CodeBlock([key])]
    if briefing.fingerprint:
        blocks += [Paragraph("The fingerprint of the referee's key:"), CodeBlock([briefing.fingerprint])]
    if briefing.head:
        blocks += [
            Paragraph("The head of the transcript, which pbem verify can check:"),
            CodeBlock([briefing.head]),
        ]
    if briefing.stamp:  # `pbem verify` finds the head and the signature by their wording
        seq, signature = briefing.stamp
        blocks.append(Paragraph(f"The signature on that head, as entry {seq} of {briefing.game}:"))
        blocks.append(CodeBlock([signature[:44], signature[44:88], signature[88:]]))
    return Section("Checking the dice", blocks)
