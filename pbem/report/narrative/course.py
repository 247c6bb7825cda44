"""Words for the course of the game, and for what was hidden (sections 4 and 13)."""

from pbem.game import events as ev
from pbem.game.units import Unit
from pbem.report.document.blocks import unbroken
from pbem.report.document.phrases import rolled, standing_order, whereabouts
from pbem.report.narrative.story import LAST_STEP, Story, tells
from pbem.report.stop_line import is_stop


@tells(ev.TurnBegan)
def _turn_began(story: Story, event: ev.TurnBegan) -> None:
    story.begin(f"Start of turn {event.turn}: {event.side}")


@tells(ev.PhaseBegan)
def _phase_began(story: Story, event: ev.PhaseBegan) -> None:
    story.new_phase()


@tells(ev.Paused)
def _paused(story: Story, event: ev.Paused) -> None:
    story.tell(f"Paused: {event.side} keeps the turn.")


@tells(ev.Skipped)
def _skipped(story: Story, event: ev.Skipped) -> None:
    if is_stop(event):
        story.tell("The movement phase ends.")
        return
    cited = f" (rule {event.rule})" if event.rule and event.rule not in event.reason else ""
    story.tell(f"Skipped or cut short{cited}: {event.reason}", quote=event.order, tone="warning")


@tells(ev.Said)
def _said(story: Story, event: ev.Said) -> None:
    story.tell(f"Message from {event.side}:", quote=event.text)


@tells(ev.StandingSet)
def _standing_set(story: Story, event: ev.StandingSet) -> None:
    story.tell(f"Standing order from {event.side}:", quote=standing_order(event.subject, event.words))


@tells(ev.Resigned)
def _resigned(story: Story, event: ev.Resigned) -> None:
    story.action(f"Resignation: {event.side} gives up the game.")


@tells(ev.GameEnded)
def _game_ended(story: Story, event: ev.GameEnded) -> None:
    story.tell(f"The game ends: {event.level}.")


@tells(ev.Captured)
def _captured(story: Story, event: ev.Captured) -> None:
    unit = story.state.units[event.unit]
    story.tell(f"{unit.id} is captured {whereabouts(unit)}: nothing on its side can move.", tone="harm")


@tells(ev.Renamed)
def _renamed(story: Story, event: ev.Renamed) -> None:
    story.tell(f"The face-down {event.unit} goes by {event.new} from now on, as a new counter takes its id.")


@tells(ev.Revealed)
def _revealed(story: Story, event: ev.Revealed) -> None:
    unit = event.unit
    name = story.state.type_of(unit).name
    what = name if unit.id == event.alias else f"{unit.id} ({name})"
    text = f"{event.alias} {whereabouts(unit)} is revealed: {what}."
    if story.state.type_of(unit).kind == "dummy":
        story.take(lambda sequel: sequel == ev.Destroyed(unit.id, unit.hex))
        text += " It is taken off the map."
    # No event marks the end of a blast, so the next event shows whether the blast revealed this unit.
    sequel = story.next_but(ev.Revealed, ev.Scored)
    caught = isinstance(sequel, ev.Destroyed) or getattr(sequel, "kind", "") in ("blast", "crash")
    if story.scene == "blast" and not caught:
        story.new_phase()
    if story.scene:
        story.line(text)
    elif _reveals(story, story.next_but(ev.Revealed, ev.Destroyed, ev.Scored, ev.MarkerSet), unit):
        story.hold(text)
    else:
        if isinstance(story.previous, ev.Moved):
            story.resume(LAST_STEP)
        story.line(text)


def _reveals(story: Story, event: ev.Event | None, unit: Unit) -> bool:
    """Return whether this coming event is the act for which the unit is turned face up (13.05)."""
    if isinstance(event, ev.Moved):
        return event.unit in (unit.id, unit.riding) or event.hex == unit.hex
    if isinstance(event, ev.Attacked | ev.Fired | ev.Shelled | ev.GroundAttacked):
        firers = [shot.unit for shot in event.shots]
        hex = event.place if isinstance(event, ev.GroundAttacked) else event.hex
        return bool(firers) and (unit.side == story.state.to_move or unit.id in firers or hex == unit.hex)
    if isinstance(event, ev.OverrunBegan | ev.Rammed | ev.Reduced):
        return event.hex == unit.hex
    return isinstance(event, ev.Launched) and event.unit == unit.id


@tells(ev.MineLaid)
def _mine_laid(story: Story, event: ev.MineLaid) -> None:
    where = unbroken(event.hex + " (road)" * event.road)
    story.run_on(f"mine {event.side}", f"Mines laid by {event.side}: {where}", f", {where}")


@tells(ev.MineExploded)
def _mine_exploded(story: Story, event: ev.MineExploded) -> None:
    story.new_phase()
    dice = [f"{rolled(event.roll)}."] if event.roll else []
    mine = "road mine" if event.road else "mine"
    story.action(f"A {mine} laid by {event.side} explodes under {event.unit} in {event.hex}.", *dice)
