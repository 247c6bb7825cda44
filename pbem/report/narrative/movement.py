"""Words for movement, terrain, riders and the train (sections 5 and 9)."""

from itertools import groupby

from pbem.game import events as ev
from pbem.game.trains import REAR, halves, speed_name
from pbem.report.document.blocks import unbroken
from pbem.report.document.phrases import rolled, whereabouts
from pbem.report.narrative.story import Story, Trip, tells
from pbem.text import counted, listed

_ENTERING = "on at "


@tells(ev.Placed)
def _placed(story: Story, event: ev.Placed) -> None:
    unit = event.unit
    name = f"{unit.id} ({unit.type})" if unit.id == unit.alias else unit.id
    where = unbroken(f"{name} {whereabouts(unit)}")
    story.run_on(f"place {unit.side}", f"Placed by {unit.side}: {where}", f", {where}")


@tells(ev.Moved)
def _moved(story: Story, event: ev.Moved) -> None:
    state, unit = story.state, story.state.units[event.unit]
    if event.origin == event.hex:  # staying to ram again, which the `Rammed` event tells
        return
    if unit.id.endswith(REAR) and halves(state, unit)[0] is not unit:  # a train's rear follows its front
        return
    second = state.phase == "second movement"
    verb = "makes its second move" if second else "moves"
    start = f"{verb} {event.origin} >" if event.origin else "enters at"
    riders = listed(rider.id for half in halves(state, unit) for rider in state.riders(half))
    who = f"{unit.id}, carrying {riders}," if riders else unit.id
    where = event.hex + " (under the bridge)" * event.under
    item = story.run_on(f"move {unit.id}", f"{who} {start} {where}", f" > {where}")
    trip = story.trips.setdefault(id(item), Trip(who, second, [event.origin] if event.origin else []))
    trip.path.append(where if trip.path else _ENTERING + where)


def in_brief(trips: list[Trip]) -> str:
    """Return one sentence for several moves of one phase, for a reader who sees their paths on a map."""
    ends = groupby(trips, lambda trip: trip.path[-1].removeprefix(_ENTERING))
    moves = "; ".join(listed(trip.who for trip in some) + unbroken(f" to {end}") for end, some in ends)
    return f"{'Second moves' if trips[0].second else 'Moves'}: {moves}."


@tells(ev.Withdrew)
def _withdrew(story: Story, event: ev.Withdrew) -> None:
    back = f"to {event.hex}" if event.hex else "off the map"
    story.new_phase()
    story.tell(f"{event.unit} cannot stay in {event.origin} and goes back {back}.", tone="warning")


@tells(ev.Halted)
def _halted(story: Story, event: ev.Halted) -> None:
    unit = story.state.units[event.unit]
    story.tell(f"{unit.id} ends its move {whereabouts(unit)} (rule {event.rule}).")


@tells(ev.Escaped)
def _escaped(story: Story, event: ev.Escaped) -> None:
    riders = listed(rider.id for rider in story.state.riders(story.state.units[event.unit]))
    aboard = f", with {riders} aboard" if riders else ""
    story.action(f"{event.unit} escapes by the {event.edge} edge, from {event.hex}{aboard}.")
    story.remember(event.unit)


@tells(ev.Deserted)
def _deserted(story: Story, event: ev.Deserted) -> None:
    story.action(f"{event.unit} leaves from {event.hex} by the {event.edge} edge, and is lost (rule 5.12).")


@tells(ev.Split)
def _split(story: Story, event: ev.Split) -> None:
    story.new_phase()
    story.tell(f"{event.unit} splits off {counted(event.squads, 'squad')} as {event.new}.")


@tells(ev.Joined)
def _joined(story: Story, event: ev.Joined) -> None:
    squads = sum(story.state.units[unit].squads for unit in (event.unit, event.absorbed))
    story.new_phase()
    story.tell(f"{event.absorbed} joins {event.unit}, which now has {counted(squads, 'squad')}.")


@tells(ev.TerrainRolled)
def _terrain_rolled(story: Story, event: ev.TerrainRolled) -> None:
    unit, terrain = story.state.units[event.unit], story.state.terrain_at(event.hex)
    sequel = story.take(lambda e: isinstance(e, ev.Bogged | ev.Stuck | ev.Recovered) and e.unit == unit.id)
    if unit.bogged and not unit.activity.hazard:
        result = "it recovers" if sequel else "still bogged down"
        story.tell(f"{unit.id} tries to get free in {event.hex}. {rolled(event.roll)}: {result}.")
        return
    result = "safe"
    if sequel:
        result = "stuck for good" if isinstance(sequel[0], ev.Stuck) else "bogged down, and so disabled"
    text = f"{unit.id} risks the {terrain} in {event.hex}. {rolled(event.roll)}: {result}."
    story.tell(text, tone="harm" if sequel else "plain")


@tells(ev.Bogged)
def _bogged(story: Story, event: ev.Bogged) -> None:
    story.harm(f"{event.unit} bogs down.")


@tells(ev.Stuck)
def _stuck(story: Story, event: ev.Stuck) -> None:
    story.harm(f"{event.unit} is stuck for good.")


@tells(ev.Abandoned)
def _abandoned(story: Story, event: ev.Abandoned) -> None:
    story.action(f"There is no room in {event.hex} for {event.unit} (rule 8.06).")


@tells(ev.Mounted)
def _mounted(story: Story, event: ev.Mounted) -> None:
    story.new_phase()
    story.tell(f"{event.unit} mounts {event.carrier}.")


@tells(ev.Dismounted)
def _dismounted(story: Story, event: ev.Dismounted) -> None:
    if story.scene != "overrun":
        story.new_phase()
    story.aside(f"{event.unit} dismounts from {event.carrier} {whereabouts(story.state.units[event.unit])}.")


@tells(ev.SpeedSet)
def _speed_set(story: Story, event: ev.SpeedSet) -> None:
    was = story.state.units[event.unit].speed
    verb = "speeds up to" if event.speed > was else "slows to" if event.speed < was else "stays at"
    story.tell(f"{event.unit} {verb} {speed_name(event.speed)}.")


@tells(ev.Reversed)
def _reversed(story: Story, event: ev.Reversed) -> None:
    story.new_phase()
    story.tell(f"{event.unit} reverses: its front is now in {story.state.units[event.unit + REAR].hex}.")


@tells(ev.Uncoupled)
def _uncoupled(story: Story, event: ev.Uncoupled) -> None:
    story.tell(f"{event.unit} uncouples its rear, which is now the train {event.new}.")


@tells(ev.Derailed)
def _derailed(story: Story, event: ev.Derailed) -> None:
    story.action(f"{event.unit} runs off the rails at {event.hex} (rule 9.024).")
