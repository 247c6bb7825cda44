"""Words for a moderator's corrections."""

from pbem.game import events as ev
from pbem.report.document.phrases import whereabouts
from pbem.report.narrative.story import Story, tells
from pbem.text import counted


@tells(ev.Amended)
def _amended(story: Story, event: ev.Amended) -> None:
    unit = story.state.units[event.unit]
    was = f"was {unit.fate or whereabouts(unit)}"
    changes = [f"is now at {event.hex} ({was})"] if event.hex else []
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
