"""Words for rams and attacks on units (sections 6, 7 and 11)."""

from pbem.game import events as ev
from pbem.game.figures import ignores_disabling
from pbem.game.state import State
from pbem.report.document.phrases import attackers, die_and_result, rolled, weapon_name
from pbem.report.narrative.story import Story, tells
from pbem.report.narrative.strikes import tell_strikes
from pbem.text import counted, listed

_NO_ROLL = {
    "7.10": "The attack is worse than 1-2, and does nothing",
    "13.011": "A lone attack of strength 1 gets its roll on the second turn running",
    "13.013": "From the hex itself no die is needed",
    "13.02": "From the bridge itself no die is needed",
    "13.05": "The counter is nothing that this fire can hurt",
    "13.06": "The fire is wasted on a dummy",
}


@tells(ev.Strafed)
def _strafed(story: Story, event: ev.Strafed) -> None:
    if spared := story.state.units[event.target].squads - event.squads:
        story.add(f"{event.target} has {counted(spared, 'squad')} that these AP guns have not attacked.")


@tells(ev.Rammed)
def _rammed(story: Story, event: ev.Rammed) -> None:
    dice = [f"{rolled(event.roll)}."] if event.roll else []
    if story.scene == "overrun":
        story.line(" ".join([f"{event.unit} rams {event.target}.", *dice]))
    elif story.state.units[event.target].side == story.state.to_move:  # a train's collision (9.06)
        story.action(f"{event.target} runs into {event.unit} in {event.hex}.", *dice)
    else:
        story.action(f"{event.unit} rams {event.target} in {event.hex}.", *dice)


@tells(ev.Reduced)
def _reduced(story: Story, event: ev.Reduced) -> None:
    story.action(f"{event.unit} drives over {event.target} in {event.hex}.")


@tells(ev.Attacked)
def _attacked(story: Story, event: ev.Attacked) -> None:
    if event.kind in ("blast", "crash"):
        tell_strikes(story, event)
        return
    state = story.state
    target = listed((event.target, *event.group))
    if event.part:
        target += "'s " + ("treads" if event.part == "treads" else weapon_name(state, event.part))
    against = "on treads" if event.part == "treads" else f"against {event.defense:g}"
    odds, result = f"{event.attack:g} {against}, odds {event.odds}", _result(state, event)
    if event.modifier:
        odds += f", {event.modifier:+} to the die"
    if not event.shots and event.target in story.riders:  # riders share their carrier's die (5.112)
        die = f"The same die, #{event.roll.number}" if event.roll else "No die needed"
        story.line(f"{target}, riding: {odds}. {die}: {result}.")
        return
    story.riders = frozenset(rider.id for rider in state.riders(state.units[event.target]))
    die = die_and_result(event.roll, result)
    if event.kind == "spillover":
        story.line(f"Spillover on {target}: {odds}. {die}")
    elif event.kind == "area":
        story.line(f"Full strength on {target}: {odds}. {die}")
    elif event.kind == "overrun":
        story.line(
            f"{attackers(state, event.shots) if event.shots else 'It strikes'} at {target}: {odds}. {die}"
        )
    else:
        opening = f"{attackers(state, event.shots, 'fire')} at" if event.shots else "The ram hits"
        opening = f"Reaction fire: {opening}" if event.kind == "reaction" else opening
        story.action(f"{opening} {target} in {event.hex}.", f"Strength {odds}. {die}")


def _result(state: State, event: ev.Attacked) -> str:
    effect, immune = event.effect or event.outcome, ignores_disabling(state, state.units[event.target])
    if event.outcome == "NE":
        return "no effect"
    if effect == "NE" or (effect == "D" and immune):
        return f"{event.outcome}, no effect"
    return f"{event.outcome}, counts as {effect}" if event.effect else effect


@tells(ev.Fired)
def _fired(story: Story, event: ev.Fired) -> None:
    if event.rule == "12.05":
        story.harm(f"The missile from {event.shots[0].unit} is shot down.")
        return
    why = [f"{_NO_ROLL.get(event.rule, 'No die is rolled')} (rule {event.rule})."]
    by_option = event.rule in story.state.scenario.options  # the option's own event gives the result
    story.action(f"{attackers(story.state, event.shots, 'fire')} at {event.hex}.", *why * (not by_option))


@tells(ev.Shelled)
def _shelled(story: Story, event: ev.Shelled) -> None:
    if event.kind == "overrun":
        story.line(f"{attackers(story.state, event.shots)} at {event.target}: a sure hit.")
    else:
        firing = attackers(story.state, event.shots, "fire")
        story.action(f"{firing} at {event.target} in {event.hex}.", "Fire at a building always hits.")
