"""Words for the damage that a unit takes, which are added to the item for the attack that did it."""

from msgspec.structs import replace

from pbem.game import events as ev
from pbem.game.figures import movement_points
from pbem.report.document.phrases import rolled, weapons
from pbem.report.narrative.story import Story, tells
from pbem.text import counted

_DAMAGE_ROLLS = {
    "3.021": "the squad lost is from {unit}",
    "13.021": "the treads that {unit} loses in the fall",
    "13.07": "the damage to {unit}",
}


@tells(ev.Disabled)
def _disabled(story: Story, event: ev.Disabled) -> None:
    story.harm(f"{event.unit} is disabled until turn {event.until}.")


@tells(ev.Recovered)
def _recovered(story: Story, event: ev.Recovered) -> None:
    story.tell(f"{event.unit} recovers.")


@tells(ev.SquadsLost)
def _squads_lost(story: Story, event: ev.SquadsLost) -> None:
    if left := story.state.units[event.unit].squads - event.squads:  # else `Destroyed` follows
        story.harm(f"{event.unit} loses {counted(event.squads, 'squad')} ({left} left).")


@tells(ev.TreadsLost)
def _treads_lost(story: Story, event: ev.TreadsLost) -> None:
    tell_treads_lost(story, event.unit, event.treads)


def tell_treads_lost(story: Story, unit_id: str, treads: int) -> None:
    """Tell that the unit loses this many treads, and any speed with them."""
    before = story.state.units[unit_id]
    after = replace(before, treads=before.treads - treads)
    was, now = (movement_points(story.state, unit) for unit in (before, after))
    slowed = "" if now == was else f" and slows to move {now}" if now else " and can no longer move"
    story.harm(f"{unit_id} loses {counted(treads, 'tread')} ({after.treads or 'none'} left){slowed}.")


@tells(ev.WeaponLost)
def _weapon_lost(story: Story, event: ev.WeaponLost) -> None:
    left = story.state.units[event.unit].weapons[event.weapon] - 1
    story.harm(f"{event.unit} loses {weapons(story.state, event.weapon, 1)} ({left or 'none'} left).")


@tells(ev.StructureLost)
def _structure_lost(story: Story, event: ev.StructureLost) -> None:
    left = story.state.units[event.unit].sp - event.points
    story.harm(f"{event.unit} loses {event.points} SP ({left or 'none'} left).")


@tells(ev.Worn)
def _worn(story: Story, event: ev.Worn) -> None:
    unit = story.state.units[event.unit]
    left = max(0, story.state.type_of(unit).ramming_treads - unit.worn - event.treads)
    story.harm(f"{unit.id} loses {counted(event.treads, 'tread')} ({left or 'none'} left).")


@tells(ev.Crippled)
def _crippled(story: Story, event: ev.Crippled) -> None:
    story.harm(f"{event.unit} is crippled: disabled for good (rule 11.043).")


@tells(ev.DamageRolled)
def _damage_rolled(story: Story, event: ev.DamageRolled) -> None:
    what = _DAMAGE_ROLLS.get(event.rule, "the damage to {unit}").format(unit=event.unit)
    story.harm(f"{rolled(event.roll)}: {what} (rule {event.rule}).")


@tells(ev.Destroyed)
def _destroyed(story: Story, event: ev.Destroyed) -> None:
    unit = story.state.units[event.unit]
    story.harm(f"{unit.id} is destroyed.")
    story.remember(unit.id)


@tells(ev.Stranded)
def _stranded(story: Story, event: ev.Stranded) -> None:
    story.action(f"{event.unit} cannot move and nothing can engage it, so it counts as lost (rule 7.133).")
