"""Words for the many rolls that a blast or a crash makes on one unit (9.05, 10.04, 13.021)."""

from collections import Counter
from itertools import groupby

from pbem.game import events as ev
from pbem.game.state import State
from pbem.report.document.phrases import in_sheet_order, part_lost, short_die, weapon_name, weapons
from pbem.report.narrative.story import Story
from pbem.text import listed

_SUMMED = ev.TreadsLost | ev.WeaponLost | ev.SquadsLost | ev.StructureLost


def tell_strikes(story: Story, first: ev.Attacked) -> None:
    """Tell a blast's or a crash's attacks on one unit in one line: each die, and then the total losses."""
    state, unit = story.state, story.state.units[first.target]

    def belongs(event: ev.Event) -> bool:
        if isinstance(event, ev.Attacked):
            return (event.target, event.kind) == (unit.id, first.kind)
        return isinstance(event, ev.Scored) or (isinstance(event, _SUMMED) and event.unit == unit.id)

    events = [first, *story.take(belongs)]
    strikes = [event for event in events if isinstance(event, ev.Attacked)]
    rolls = "; ".join(_rolls(state, part, list(run)) for part, run in groupby(strikes, lambda s: s.part))
    odds = f", odds {first.odds}" if first.roll else ""
    where = f"in {first.hex}" if first.kind == "blast" else "in the crash"
    story.line(f"{unit.id} {where}{odds}: {rolls}.")
    lost: Counter[str] = Counter()
    for part, count in filter(None, map(part_lost, events)):
        lost[part] += count
    if lost and story.next_but() != ev.Destroyed(unit.id, unit.hex):
        story.harm(f"It loses {listed(weapons(state, *loss) for loss in in_sheet_order(lost))}.")


def _rolls(state: State, part: str | None, strikes: list[ev.Attacked]) -> str:
    name = "" if not part else "treads " if part == "treads" else f"{weapon_name(state, part, len(strikes))} "
    if not strikes[0].roll:
        return f"{name}hit with no die"
    kind = state.type_of(state.units[strikes[0].target])
    shrugs = kind.kind in ("ogre", "train", "building", "cp")  # a D does nothing to these
    harmful = ("X",) if shrugs else ("D", "X")
    return name + ", ".join(
        short_die(strike.roll, strike.outcome if strike.outcome in harmful else "")
        for strike in strikes
        if strike.roll
    )
