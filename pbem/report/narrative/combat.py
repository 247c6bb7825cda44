"""Words for rams and attacks on units (sections 6, 7 and 11)."""

from pbem.game import events as ev
from pbem.game.figures import ignores_disabling
from pbem.game.state import State
from pbem.report.document.phrases import attackers, die_and_result, die_in_passing, rolled
from pbem.report.narrative.losses import tell_treads_lost
from pbem.report.narrative.odds import defense_words, unit_odds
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
    if story.sums_up and _is_on_treads(event, event) and (more := _more_on_treads(story, event)):
        _tread_fire(story, [event, *more])
        return
    state = story.state
    target = listed((event.target, *event.group)) + f" {event.part}" * bool(event.part)
    odds, result = unit_odds(state, event), _result(state, event)
    if not event.shots and event.target in story.riders:  # riders share their carrier's die (5.112)
        die = f"The same die, #{event.roll.number}" if event.roll else "No die needed"
        story.line(f"{target}, riding: {odds}. {die}: {result}.")
        return
    story.riders = frozenset(rider.id for rider in state.riders(state.units[event.target]))
    fate = _take_fate(story, event)
    die, brief = die_and_result(event.roll, fate or result), die_in_passing(event.roll, fate or result)
    if event.kind == "spillover":
        story.resume(f"fire {event.hex}")
        story.line(f"Spillover on {target}: {odds}, {brief}")
    elif event.kind == "area":
        story.line(f"Full strength on {target}: {odds}, {brief}")
    elif event.kind == "overrun":
        story.line(
            f"{attackers(state, event.shots) if event.shots else 'It strikes'} at {target}: {odds}, {brief}"
        )
    else:
        opening = f"{attackers(state, event.shots, 'fire')} at" if event.shots else "The ram hits"
        if event.kind == "reaction":  # the target is on its way, so no list shows this hex
            opening, target = f"Reaction fire: {opening}", f"{target} in {event.hex}"
        story.action(f"{opening} {target}: {odds}.", die)
        story.remember(f"fire {event.hex}")
    if fate:
        story.mark_harm()
        story.remember(event.target)


def _take_fate(story: Story, event: ev.Attacked) -> str:
    """Take the attack's effect, if a word or two in place of its result can tell it, and return them."""
    unit = story.state.units[event.target]
    sequel = story.next_but(ev.Scored, ev.SquadsLost)
    if event.group or getattr(sequel, "unit", None) != unit.id:
        return ""
    if isinstance(sequel, ev.Destroyed) and not event.part:
        fate = "destroyed"
    elif isinstance(sequel, ev.Disabled):
        fate = "disabled"
    elif isinstance(sequel, ev.WeaponLost) and sequel.weapon == event.part:
        fate = f"hit, {unit.weapons[sequel.weapon] - 1 or 'none'} left"
    else:
        return ""
    story.take_through(sequel)
    return fate


def _is_on_treads(event: ev.Event | None, first: ev.Attacked) -> bool:
    """Return whether the event is ordinary fire on the treads of the first attack's target."""
    if not isinstance(event, ev.Attacked) or not event.shots or not event.roll or event.modifier:
        return False
    return (event.kind, event.target, event.part, event.odds) == ("fire", first.target, "treads", first.odds)


def _more_on_treads(story: Story, first: ev.Attacked) -> list[ev.Event]:
    """Take the further attacks on these treads that follow at once, with all the losses; or else nothing."""
    if not _is_on_treads(story.next_but(ev.TreadsLost, ev.Scored), first):
        return []
    return story.take(
        lambda event: (
            _is_on_treads(event, first)
            or isinstance(event, ev.Scored)
            or (isinstance(event, ev.TreadsLost) and event.unit == first.target)
        )
    )


def _tread_fire(story: Story, events: list[ev.Event]) -> None:
    """Tell a run of attacks on treads as one item, since each weapon rolls alone at the same odds (7.132)."""
    state, attacks = story.state, [event for event in events if isinstance(event, ev.Attacked)]
    first, rolls = attacks[0], []
    for attack in attacks:
        assert attack.roll
        hit = f"hits for {attack.attack:g}" if (attack.effect or attack.outcome) == "X" else "misses"
        die = f"#{attack.roll.number}={attack.roll.total}"
        rolls.append(f"{attackers(state, attack.shots)} {hit} ({die})")
    shelter = defense_words(state, first)
    heading = f"Fire at {first.target} treads, each at {first.odds}{f' ({shelter})' * bool(shelter)}:"
    story.action(heading, *(f"{roll}," for roll in rolls[:-1]), f"{rolls[-1]}.")
    story.remember(f"fire {first.hex}")
    if lost := sum(event.treads for event in events if isinstance(event, ev.TreadsLost)):
        tell_treads_lost(story, first.target, lost)


def _result(state: State, event: ev.Attacked) -> str:
    effect, immune = event.effect or event.outcome, ignores_disabling(state, state.units[event.target])
    if event.outcome == "NE":
        return "miss"
    if effect == "NE" or (effect == "D" and immune):
        return "no effect"
    return f"{event.outcome}, counts as {effect}" if event.effect else effect


@tells(ev.Fired)
def _fired(story: Story, event: ev.Fired) -> None:
    if event.rule == "12.05":
        story.harm(f"The missile from {event.shots[0].unit} is shot down.")
        return
    why = [f"{_NO_ROLL.get(event.rule, 'No die is rolled')} (rule {event.rule})."]
    by_option = event.rule in story.state.scenario.options  # the option's own event gives the result
    story.action(f"{attackers(story.state, event.shots, 'fire')} at {event.hex}.", *why * (not by_option))
    story.remember(f"fire {event.hex}")


@tells(ev.Shelled)
def _shelled(story: Story, event: ev.Shelled) -> None:
    if event.kind == "overrun":
        story.line(f"{attackers(story.state, event.shots)} at {event.target}: a sure hit.")
    else:
        firing = attackers(story.state, event.shots, "fire")
        story.action(f"{firing} at {event.target} in {event.hex}.", "Fire at a building always hits.")
        story.remember(f"fire {event.hex}")
