"""Words for damage to terrain, roads and bridges (10.04, 13.01, 13.02)."""

from collections import defaultdict

from pbem.board.map import Damage
from pbem.game import events as ev
from pbem.game.state import State
from pbem.report.document.blocks import unbroken
from pbem.report.document.phrases import attackers, die_and_result, die_in_passing, is_bridge, short_die
from pbem.report.narrative.odds import ground_odds
from pbem.report.narrative.story import Story, tells


@tells(ev.GroundAttacked)
def _ground_attacked(story: Story, event: ev.GroundAttacked) -> None:
    if event.kind == "blast":
        _blasted(story, event)
        return
    state, bridge = story.state, event.feature == "bridge"
    target = (
        f"the bridge at {event.place}" if bridge else f"the {_ground(state, event.place)} in {event.place}"
    )
    result: str = "miss" if event.outcome == "NE" else event.outcome
    if event.outcome == "D" and (bridge or event.kind == "spillover"):
        result = "no effect"
    elif event.outcome == "X" and event.kind == "spillover":  # 13.012
        result = "X, counts as D"
    odds = ground_odds(state, event)
    if event.shots:
        story.action(
            f"{attackers(state, event.shots, 'fire')} at {target}: {odds}.",
            die_and_result(event.roll, result),
        )
        story.remember(f"fire {event.place}")
    else:
        story.resume(f"fire {event.place}")
        opening = "Spillover on" if event.kind == "spillover" else "The same fire on"
        target = target.removesuffix(f" in {event.place}")  # the unit that was fired at is there
        story.line(f"{opening} {target}: {odds}, {die_in_passing(event.roll, result)}")


def _blasted(story: Story, first: ev.GroundAttacked) -> None:
    """Tell all of a blast's attacks on the ground. There can be a hundred, so equal odds share a line."""

    places = [first.place]

    def belongs(event: ev.Event) -> bool:
        if isinstance(event, ev.GroundAttacked) and event.kind == "blast":
            places.append(event.place)
            return True
        return isinstance(event, ev.TerrainChanged) and event.place == places[-1]

    events = [first, *story.take(belongs)]
    rows = defaultdict(list)
    for event, sequel in zip(events, [*events[1:], None], strict=True):
        if isinstance(event, ev.GroundAttacked):
            result = ""
            if isinstance(sequel, ev.TerrainChanged):
                result = "down" if event.feature == "bridge" else sequel.damage
            heading = "Bridges" if event.feature == "bridge" else "Ground"
            heading += f", odds {event.odds}" if event.roll else ", with no die"
            rows[heading].append(
                unbroken(f"{event.place} {short_die(event.roll, result) if event.roll else result}")
            )
    for heading, row in rows.items():
        story.line(f"{heading}: {', '.join(row)}.")
    for place in places:
        story.remember(place)


@tells(ev.TerrainChanged)
def _terrain_changed(story: Story, event: ev.TerrainChanged) -> None:
    if not story.state.turn:
        story.run_on("crater", f"Craters placed: {event.place}", f", {event.place}")
    elif _is_scar(story, event.place):
        change = _change(story.state, event.place, event.damage)
        if not story.resume(f"overrun {event.place}"):  # it was fought in an earlier sheet of the turn
            story.new_phase()
        story.harm(f"After the overrun, {change[:1].lower()}{change[1:]}")
    elif story.scene == "blast":
        story.line(_change(story.state, event.place, event.damage))
    else:
        story.harm(_change(story.state, event.place, event.damage))
    story.remember(event.place)


def _is_scar(story: Story, place: str) -> bool:
    """Return whether this is the damage that an overrun does to its hex when the turn ends (13.012)."""
    cause = story.previous
    if isinstance(cause, ev.GroundAttacked):
        hit = cause.outcome == "X" or (cause.outcome == "D" and cause.kind != "spillover")
        shot = hit and cause.place == place
    else:
        shot = isinstance(cause, ev.Fired) and cause.hex == place and cause.rule in ("13.013", "13.02")
    sequel = story.next_but(ev.TerrainChanged, ev.MarkerSet, ev.Awarded, ev.Revealed)
    last = isinstance(sequel, ev.TurnBegan | ev.Captured | ev.Stranded | ev.GameEnded)
    return place in story.state.overruns and last and not shot


def _change(state: State, place: str, damage: Damage) -> str:
    if is_bridge(state, place):
        return f"The bridge at {place} is down."
    if damage == "crater":
        return f"{place} is now a crater."
    result = "now rubble" if damage == "rubble" else damage
    ground = way_through(state, place) if damage == "cut" else _ground(state, place)
    also = f", and its {way} is cut" if damage != "cut" and (way := way_through(state, place)) else ""
    return f"The {ground} in {place} is {result}{'' if state.damage_at(place) else also}."


def _ground(state: State, hex: str) -> str:
    terrain = state.terrain_at(hex)
    return terrain if terrain in ("town", "forest") else way_through(state, hex) or "ground"


def way_through(state: State, hex: str) -> str:
    """Return 'road', 'railroad', 'road/railroad' or '', for what runs through the hex."""
    ways = (("road", state.board.road_hexes), ("railroad", state.board.rail_hexes))
    return "/".join(name for name, hexes in ways if hex in hexes)
