"""Words for an overrun: an item for each fire round, and a line for each shot (section 8)."""

from pbem.game import events as ev
from pbem.report.narrative.story import Story, tells
from pbem.text import listed


@tells(ev.OverrunBegan)
def _overrun_began(story: Story, event: ev.OverrunBegan) -> None:
    story.new_phase()
    camps = f"{listed(event.attackers)} against {listed(event.defenders)}"
    story.action(f"Overrun in {event.hex}: {camps}.", scene="overrun")


@tells(ev.RoundBegan)
def _round_began(story: Story, event: ev.RoundBegan) -> None:
    idle = isinstance(story.next_but(), ev.RoundBegan | ev.OverrunEnded)
    camp = "attackers" if event.attackers else "defenders"
    story.action(f"Round {event.number}, {camp}:" + " no attack." * idle)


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
    how = "ends, as neither side can harm the other" if event.stalemate else "ends"
    story.tell(f"The overrun {how}. Left in {event.hex}: {left}.")
