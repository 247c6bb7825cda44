"""Words for what a scenario or an option makes happen."""

from pbem.game import events as ev
from pbem.report.document.blocks import unbroken
from pbem.report.document.phrases import rolled
from pbem.report.narrative.story import Story, tells
from pbem.text import listed

_FEATS = {
    "escape": "the escape of {}",
    "destroyed": "the loss of {}",
    "damaged town": "damage to the town in {}",
    "rubbled town": "the ruin of the town in {}",
    "river bridge": "the bridge at {}",
    "stream bridge": "the bridge at {}",
    "rail": "cutting the railroad ({})",
    "stranded": "{} being stranded",
    "holding": "holding the field",
}


@tells(ev.OrderRolled)
def _order_rolled(story: Story, event: ev.OrderRolled) -> None:
    result = f"{event.sides[0]} moves first" if event.sides else "roll again"
    story.tell(f"The roll for the first move. {rolled(event.roll)}: {result}.")


@tells(ev.Refitted)
def _refitted(story: Story, event: ev.Refitted) -> None:
    done = f"{event.count} {event.part} (now {event.total})"
    story.run_on(f"repair {event.unit}", f"Repaired on {event.unit}: {done}", f", {done}")


@tells(ev.Scheduled)
def _scheduled(story: Story, event: ev.Scheduled) -> None:
    story.tell(f"{event.unit} is due to enter on turn {event.turn}.")


@tells(ev.ReinforcementRolled)
def _reinforcement_rolled(story: Story, event: ev.ReinforcementRolled) -> None:
    placed = story.take(lambda sequel: isinstance(sequel, ev.Placed))
    units = listed(one.unit.id for one in placed if isinstance(one, ev.Placed)) or "nothing"
    (what, where), number = event.roll.dice, event.roll.number
    dice = f"Die #{number} rolls {what}: {units}. Die #{number + 1} rolls {where}: entry by {event.gate}."
    story.tell(f"Reinforcements for {event.side}. {dice}")


@tells(ev.AlertRolled)
def _alert_rolled(story: Story, event: ev.AlertRolled) -> None:
    woken = story.take(lambda sequel: sequel == ev.Recovered(event.unit))
    result = "it is alerted" if woken else "not yet"
    story.tell(f"{event.unit} rolls for the alert. {rolled(event.roll)}: {result}.")


@tells(ev.Uncovered)
def _uncovered(story: Story, event: ev.Uncovered) -> None:
    story.action(f"All the camouflage of {event.side} comes off.", scene="uncovering")


@tells(ev.CeasefireOffered)
def _ceasefire_offered(story: Story, event: ev.CeasefireOffered) -> None:
    story.tell(f"A ceasefire is offered by {event.side}.")


@tells(ev.Awarded)
def _awarded(story: Story, event: ev.Awarded) -> None:
    feat = _FEATS.get(event.feat, event.feat).format(unbroken(event.subject))
    text = f"Victory points for {event.side}: {event.points:+} for {feat}."
    # An award for a whole zone follows the one for its last hex.
    if story.resume(event.subject) or (event.subject in story.state.scenario.zones and story.resume("award")):
        story.add(text)
    else:
        story.action(text)
    story.remember("award")


@tells(ev.OptionApplied)
def _option_applied(story: Story, event: ev.OptionApplied) -> None:
    story.action(f"{event.text} ({event.option})", *([f"{rolled(event.roll)}."] if event.roll else []))
