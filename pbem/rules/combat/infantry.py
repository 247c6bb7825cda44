"""Infantry counters: splitting and joining them (5.023), and how they defend together (7.121)."""

from collections.abc import Sequence

from pbem.game.events import DamageRolled, Joined, Split
from pbem.game.state import State
from pbem.game.units import COUNTER_SQUADS, Unit, id_order
from pbem.orders.model import Join, SplitOff
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.hooks import hook
from pbem.rules.engine.ids import check_new_id, new_id
from pbem.rules.engine.names import active_unit
from pbem.rules.engine.play import Illegal, Play
from pbem.text import counted, with_article


def split(play: Play, order: SplitOff) -> None:
    """Carry out a `split` line, which moves some of a counter's squads to a new counter (5.023)."""
    unit = _infantry(play, order.unit, "split")
    if order.squads is None or not 0 < order.squads < unit.squads:
        advice = f"Write: split {unit.id} 1" if unit.squads > 1 else "It cannot be split."
        raise Illegal("5.023", f"{unit.id} has {counted(unit.squads, 'squad')}. {advice}")
    check_new_id(play, unit, order.new)
    adrift = play.unsure(unit.id, "place")
    reveal(play, [unit])
    new = new_id(play, unit, order.new)
    if adrift:
        play.doubt(new, "place")
    play.emit(Split(unit.id, order.squads, new))


def join(play: Play, order: Join) -> None:
    """Carry out a `join` line, which merges infantry counters into the first one named (5.023)."""
    units = [_infantry(play, name, "join") for name in order.units]
    first = units[0]
    if len({unit.id for unit in units}) < max(2, len(units)):
        raise Illegal("5.023", "Name two or three different counters to join.")
    adrift = [unit for unit in units if play.unsure(unit.id, "place")]
    for unit in units[1:]:
        if unit.hex != first.hex and not adrift:
            raise Illegal("5.023", f"{unit.id} and {first.id} are not in one hex. Move them together first.")
        if unit.riding != first.riding and not adrift:
            raise Illegal("5.113", f"{unit.id} and {first.id} must both be on foot, or on one vehicle.")
        if unit.type != first.type:
            raise Illegal("3.021", f"{unit.id} and {first.id} are of different types; they can only stack.")
    squads = sum(1 if play.in_doubt(unit.id, "health") else unit.squads for unit in units)
    if squads > COUNTER_SQUADS:
        raise Illegal("3.02", f"That makes {squads} squads, and a counter holds {COUNTER_SQUADS}.")
    reveal(play, units)
    for unit in units[1:]:
        play.emit(Joined(first.id, unit.id))


def _infantry(play: Play, name: str, verb: str) -> Unit:
    unit = active_unit(play, name, verb)
    if not unit.squads:
        raise Illegal(
            "5.023",
            f"Only infantry can {verb}, and {unit.id} is {with_article(play.state.type_of(unit).name)}.",
        )
    return unit


def groups(state: State, units: Sequence[Unit]) -> list[tuple[str, ...]]:
    """Divide one side's squads in one hex into the groups in which they defend (7.121).

    Groups have three squads, unless a standing order says otherwise. Each lists the id of each squad's
    counter.
    """
    chosen = state.standing.get((units[0].side, "groups")) if state.scenario.rules == "gev" else None
    sizes = [int(size) for size in chosen or (COUNTER_SQUADS,)]
    if len(units) == 1 and 0 < units[0].squads <= sizes[0]:
        return [(units[0].id,) * units[0].squads]
    counters = sorted(units, key=lambda unit: (-unit.squads, id_order(unit.id)))
    by_type = [
        [unit.id for unit in counters if unit.type == type for _ in range(unit.squads)]
        for type in sorted({unit.type for unit in units}, reverse=True)
    ]
    # Each type fills what groups it can by itself. Of the squads left over, Marines come first.
    whole = [ids[: len(ids) - len(ids) % sizes[0]] for ids in by_type]
    rest = [ids[len(full) :] for ids, full in zip(by_type, whole, strict=True)]
    squads = [id for ids in (*whole, *rest) for id in ids]
    found: list[tuple[str, ...]] = []
    while squads:
        size = sizes[min(len(found), len(sizes) - 1)]
        found.append(tuple(squads[:size]))
        del squads[:size]
    return found


def on_foot(state: State, unit: Unit) -> list[Unit]:
    """Return the infantry counters of this unit's side that are in its hex and not riding."""
    return [u for u in state.at(unit.hex or "") if u.squads and u.side == unit.side and not u.riding]


def groups_of(state: State, unit: Unit) -> list[tuple[str, ...]]:
    """Return the groups that an attack on this counter may mean, in the order that they are tried."""
    found = groups(state, on_foot(state, unit) or [unit])
    return rank_groups(state, unit, found) if found[1:] else found


@hook
def rank_groups(state: State, unit: Unit, found: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Return the groups that hold a squad of this counter, largest first.

    Of two groups of one size, the one with more of the counter's squads comes first.
    """
    own = [group for group in found if unit.id in group]
    return sorted(own, key=lambda group: (-len(group), -group.count(unit.id))) or found


def group_of(state: State, unit: Unit) -> tuple[str, ...]:
    """Return the group that an attack on this counter hits by default."""
    return groups_of(state, unit)[0]


def lose_squad(play: Play, squads: Sequence[str], by: str | None = None) -> None:
    """Remove one squad from a group.

    A roll picks the squad if the group mixes Marines and infantry (3.021). Otherwise it comes from the
    counter with the highest id.
    """
    ranked = sorted(squads, key=id_order)
    loser = ranked[-1]
    if len({play.unit(counter).type for counter in ranked}) > 1:
        if (roll := play.roll()) is None:
            for counter in ranked:
                play.doubt(counter, "health")
            return
        loser = ranked[(roll.total - 1) * len(ranked) // 6]
        play.emit(DamageRolled(loser, "3.021", roll))
    damage.lose_squads(play, loser, 1, by)
