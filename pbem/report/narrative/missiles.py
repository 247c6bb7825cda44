"""Words for cruise missiles, and for shots at any missile (sections 10 and 12)."""

from pbem.game import events as ev
from pbem.report.document.phrases import rolled, weapon_name
from pbem.report.narrative.story import Story, tells


@tells(ev.Launched)
def _launched(story: Story, event: ev.Launched) -> None:
    if event.unit:
        opening = f"{event.unit} launches a cruise missile from {story.state.units[event.unit].hex}"
    else:
        opening = f"A cruise missile of {event.side} comes from off the map"
    story.action(opening, scene="flight")


@tells(ev.Flew)
def _flew(story: Story, event: ev.Flew) -> None:
    story.extend("The missile flies on", "".join(f" > {hex}" for hex in event.path))


@tells(ev.Intercepted)
def _intercepted(story: Story, event: ev.Intercepted) -> None:
    state, shot = story.state, event.shot
    who = shot.unit if shot.weapon == "gun" else f"{shot.unit} ({weapon_name(state, shot.weapon)})"
    needs = f"{event.needs - event.bonus}"
    if event.bonus:
        needs += f" ({event.needs} less {event.bonus} for tracking)"
    dice = f"{rolled(event.roll)}: {'hit' if event.hit else 'miss'}."
    if event.missile == "cruise":
        story.line(f"{who} fires at it in {event.hex}, needing {needs}. {dice}")
    else:
        story.action(f"{who} fires at an Ogre missile bound for {event.hex}, needing {needs}.", dice)


@tells(ev.Drained)
def _drained(story: Story, event: ev.Drained) -> None:
    story.add(f"{event.unit} may not attack in its turn {event.turn} (rule 12.06).")


@tells(ev.ShotDown)
def _shot_down(story: Story, event: ev.ShotDown) -> None:
    fate = "it explodes there" if event.roll.total == 6 else "it does not explode, which takes a 6"
    story.line(f"The missile is shot down in {event.hex}. {rolled(event.roll)}: {fate}.")
    story.new_phase()


@tells(ev.Fratricide)
def _fratricide(story: Story, event: ev.Fratricide) -> None:
    story.line(f"The missile is lost to the earlier explosion in {event.hex} (rule 10.021).")
    story.new_phase()


@tells(ev.Detonated)
def _detonated(story: Story, event: ev.Detonated) -> None:
    story.action(f"The missile explodes in {event.hex}.", scene="blast")
