"""Words for an overrun: an item for each fire round, and a line for each shot (section 8)."""

from pbem.game import events as ev
from pbem.report.document.blocks import Item
from pbem.report.narrative.story import Story, tells
from pbem.text import listed


@tells(ev.OverrunBegan)
def _overrun_began(story: Story, event: ev.OverrunBegan) -> None:
    story.new_phase()
    camps = f"{listed(event.attackers)} against {listed(event.defenders)}"
    story.overrun = story.action(f"Overrun in {event.hex}: {camps}.", scene="overrun")


@tells(ev.RoundBegan)
def _round_began(story: Story, event: ev.RoundBegan) -> None:
    if not isinstance(story.next_but(), ev.RoundBegan | ev.OverrunEnded):  # else nobody attacks in it
        camp = "attackers" if event.attackers else "defenders"
        label = f"Round {event.number}: " * (event.number > 1)
        _continue(story, story.action(f"Round {event.number}, {camp}:"), label)


@tells(ev.Swept)
def _swept(story: Story, event: ev.Swept) -> None:
    why = "is caught in the water" if story.state.units[event.unit].squads else "has no guns"
    story.line(f"{event.unit} {why}, so no die is needed (rule {event.rule}).")


@tells(ev.Disengaged)
def _disengaged(story: Story, event: ev.Disengaged) -> None:
    story.line(f"{event.unit} has no weapon left, and drops out of the fight (rule 8.051).")


@tells(ev.OverrunEnded)
def _overrun_ended(story: Story, event: ev.OverrunEnded) -> None:
    story.new_phase()
    left = listed(unit.id for unit in story.state.at(event.hex)) or "nobody"
    stalemate = "The overrun ends, as neither side can harm the other. " * event.stalemate
    _continue(story, story.action(f"{stalemate}Left in {event.hex}: {left}."))
    story.remember(f"overrun {event.hex}")


def _continue(story: Story, part: Item, label: str = "") -> None:
    if story.overrun:
        story.sequels[id(part)] = story.overrun, label
