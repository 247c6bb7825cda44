"""Words for a moderator's corrections."""

from pbem.game import events as ev
from pbem.game.markers import ROAD_DAMAGE, words_at
from pbem.game.state import State
from pbem.game.trains import halves, speed_name
from pbem.report.document.phrases import is_bridge, whereabouts
from pbem.report.narrative.ground import way_through
from pbem.report.narrative.story import Story, tells
from pbem.text import counted


@tells(ev.Amended)
def _amended(story: Story, event: ev.Amended) -> None:
    unit = story.state.units[event.unit]
    was = f"was {unit.fate or whereabouts(unit)}"
    changes = [f"is now at {event.hex} ({was})"] if event.hex else []
    if event.behind:
        changes.append(f"has {event.behind} behind it")
    figures = [
        f"{name} {number} (was {unit.weapons[name] if name in unit.weapons else getattr(unit, name)})"
        for name, number in sorted(event.figures.items())
    ]
    if figures:
        changes.append(f"now has {', '.join(figures)}")
    if event.status:
        changes.append(f"is now {event.status} (was {unit.status})")
    story.tell(f"{unit.id} {', and '.join(changes)}.")


@tells(ev.Removed)
def _removed(story: Story, event: ev.Removed) -> None:
    story.tell(f"{event.unit} is taken out of the game.")


@tells(ev.PointsSet)
def _points_set(story: Story, event: ev.PointsSet) -> None:
    was = story.state.points[event.side]
    story.tell(f"The score of {event.side} is now {counted(event.points, 'victory point')} (was {was}).")


@tells(ev.GroundAmended)
def _ground_amended(story: Story, event: ev.GroundAmended) -> None:
    state, place = story.state, event.place
    was = state.damage_at(place)
    if not (was or event.damage or event.terrain):  # only an option's marker has changed
        blocked = words_at(state, ROAD_DAMAGE, place)
        story.tell(f"The road in {place} {'now has rubble on it' if blocked else 'is cleared'}.")
    elif is_bridge(state, place) and not event.terrain:
        story.tell(f"The bridge at {place} is {'now down' if event.damage else 'no longer down'}.")
    else:
        printed = state.board.terrain[place]
        now = _in_words(state, place, event.terrain or printed, event.damage)
        story.tell(f"{place} is now {now} (was {_in_words(state, place, printed, was)}).")


def _in_words(state: State, hex: str, terrain: str, damage: str | None) -> str:
    """Describe a hex that has this terrain and damage, as "damaged town, with its road cut"."""
    ground = {"damaged": f"damaged {terrain}", "cut": terrain, None: terrain}.get(damage, damage or "")
    if way := way_through(state, hex):
        cut = damage or terrain in ("rubble", "crater")
        ground += f", with its {way} {'cut' if cut else 'open'}"
    return f"a {ground}" if ground.startswith("crater") else ground


@tells(ev.HexsideAmended)
def _hexside_amended(story: Story, event: ev.HexsideAmended) -> None:
    story.tell(
        f"The map now has {'a' if event.present else 'no'} {event.feature} between {event.a} and {event.b}."
    )


@tells(ev.MineRemoved)
def _mine_removed(story: Story, event: ev.MineRemoved) -> None:
    story.new_phase()
    story.tell(f"A {'road ' * event.road}mine of {event.side} is taken out of {event.hex}.")


@tells(ev.SpeedAmended)
def _speed_amended(story: Story, event: ev.SpeedAmended) -> None:
    was = halves(story.state, story.state.units[event.unit])[0].speed
    story.tell(f"{event.unit} now has speed {speed_name(event.speed)} (was {speed_name(was)}).")


@tells(ev.RiderAmended)
def _rider_amended(story: Story, event: ev.RiderAmended) -> None:
    was = story.state.units[event.unit].riding
    story.tell(
        f"{event.unit} now rides {event.carrier}."
        if event.carrier
        else f"{event.unit} no longer rides {was}."
    )
