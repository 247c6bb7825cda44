"""The set-up's orders that place nothing: a turn of entry, a train's guns, and repairs to veterans."""

from collections.abc import Callable

from pbem.game.scenario.forces import UnitSpec
from pbem.game.trains import train_id
from pbem.orders import model
from pbem.report.document.phrases import weapon_name
from pbem.report.table import looking
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.setup import shop
from pbem.report.table.setup.lineup import Lineup
from pbem.rules.setup.veterans import damage_of, repair_cost, veteran
from pbem.text import counted

_MOST_IN_A_LINE = 99


def buttons(draft: Draft, lineup: Lineup) -> list[Block]:
    """Return a button for each of these orders that the side has, and one to start again."""
    found = []
    for spec in _scheduled(draft):
        turn = next((order.turn for order in _schedules(lineup, spec)), None)
        detail = f"turn {turn}" if turn else "not chosen"
        found.append(Choice(f"When {spec.id} enters", detail, pick=("schedule", spec.id)))
    for id in _trains(draft, lineup):
        guns = sum(order.guns for order in _armings(lineup, id))
        found.append(Choice(f"Arm {id}", counted(guns, "gun") if guns else "no guns", pick=("arm", id)))
    found += [Choice(f"Repair {id}", pick=("refit", id)) for id in _damaged(draft, lineup)]
    if lineup.laid:
        found.append(Choice("Clear the set-up", drop=tuple(range(len(draft.lines)))))
    return [Choices(tuple(found))] if found else []


def next_owed(draft: Draft, lineup: Lineup) -> Choice | None:
    """Return the button for a turn of entry that is still to be chosen."""
    owed = (spec for spec in _scheduled(draft) if not _schedules(lineup, spec))
    return next((Choice("Choose its turn", pick=("schedule", spec.id)) for spec in owed), None)


def unspent(lineup: Lineup) -> list[str]:
    veterans = lineup.side_setup.veterans
    return [counted(veterans.points, "repair point")] * veterans.can_repair


def _scheduled(draft: Draft) -> list[UnitSpec]:
    return [spec for spec in draft.view.scenario.side(draft.side).units if spec.latest]


def _schedules(lineup: Lineup, spec: UnitSpec) -> list[model.Schedule]:
    return [
        one for one in lineup.orders if isinstance(one, model.Schedule) and one.unit in (spec.id, spec.type)
    ]


def _schedule(draft: Draft, lineup: Lineup, pick: Pick) -> Offer:
    """Answer ("schedule", UNIT)."""
    spec = {spec.id: spec for spec in _scheduled(draft)}[pick[1]]
    chosen, chips = _schedules(lineup, spec), []
    for turn in range(spec.turn or 1, (spec.latest or 1) + 1):
        drop, add = lineup.change(f"schedule {spec.id} turn {turn}", dropping=chosen)
        on = any(order.turn == turn for order in chosen)
        chips.append(Choice(f"Turn {turn}", pick=pick, add=add, drop=drop, on=on))
    secret = "The enemy is not told." if draft.view.scenario.has_secrets else ""
    return Offer(
        title=f"When does {spec.id} enter?",
        subtitle=secret,
        blocks=[Choices(tuple(chips))],
        main=Choice("Done"),
    )


def _trains(draft: Draft, lineup: Lineup) -> list[str]:
    trains = (unit for unit in draft.view.force(draft.side) if draft.view.type_of(unit).kind == "train")
    return list(dict.fromkeys(map(train_id, trains))) if lineup.side_setup.setup.train_guns else []


def _armings(lineup: Lineup, id: str) -> list[model.Arm]:
    return [one for one in lineup.orders if isinstance(one, model.Arm) and one.unit in (id, "TRAIN")]


def _arm(draft: Draft, lineup: Lineup, pick: Pick) -> Offer:
    """Answer ("arm", TRAIN)."""
    id = _trains(draft, lineup)[_trains(draft, lineup).index(pick[1])]
    chosen, chips = _armings(lineup, id), []
    now, refused = sum(order.guns for order in chosen), False
    for guns in range(lineup.side_setup.setup.train_guns + 1):
        change = lineup.change(*[f"arm {id} with {counted(guns, 'gun')}"] * bool(guns), dropping=chosen)
        refused = refused or (guns > now and bool(lineup.after(change).problems))
        label = counted(guns, "gun") if guns else "None"
        chips.append(Choice(label, pick=pick, add=change.add, drop=change.drop, on=guns == now, off=refused))
    words = "Each armor unit that you give up puts a 4/2 gun on each half."
    return Offer(
        title=f"Arm {id}",
        subtitle=shop.left_in_words(lineup),
        blocks=[Choices(tuple(chips)), Words(words + " For more, remove a unit first." * refused, "aside")],
        main=Choice("Done"),
    )


def _damaged(draft: Draft, lineup: Lineup) -> dict[str, dict[str, int]]:
    """Return what each veteran lacked before any repair."""
    scenario, setup = draft.view.scenario, lineup.side_setup.setup
    lacks = {spec.id: damage_of(scenario, veteran(scenario, draft.side, spec)) for spec in setup.carried}
    return {id: lost for id, lost in lacks.items() if lost and (setup.repair or setup.repair_costs)}


def _refit(draft: Draft, lineup: Lineup, pick: Pick) -> Offer:
    """Answer ("refit", VETERAN)."""
    id, veterans, chips = pick[1], lineup.side_setup.veterans, []
    for part, at_first in _damaged(draft, lineup)[id].items():
        lost = damage_of(draft.view.scenario, veterans.units[id]).get(part, 0)
        cost = repair_cost(lineup.side_setup.setup, part)
        most = min(lost, _MOST_IN_A_LINE, veterans.points // cost if cost else lost)
        name, names = (weapon_name(draft.view, part.removesuffix("s"), count) for count in (1, 2))
        for label, count in [(f"+1 {name}", min(most, 1)), *[(f"Most {names}", most)] * (at_first > 3)]:
            drop, add = lineup.change(f"repair {id} {count} {part}")
            detail = f"costs {cost * max(count, 1)}" if lost else "all mended"
            chips.append(Choice(label, detail, pick=pick, add=add, drop=drop, off=not count))
    done = [one for one in lineup.orders if isinstance(one, model.Special) and one.words[:1] == (id,)]
    drop, add = lineup.change(dropping=done)
    chips.append(Choice("No repairs", pick=pick, add=add, drop=drop, off=not done))
    return Offer(
        title=f"Repair {looking.name_in_full(draft.state, veterans.units[id])}",
        subtitle=f"Left: {counted(veterans.points, 'repair point')}",
        blocks=[Choices(tuple(chips), layout="strip"), *looking.description(draft.state, veterans.units[id])],
        main=Choice("Done"),
    )


PICKS: dict[str, Callable[[Draft, Lineup, Pick], Offer]] = {
    "schedule": _schedule,
    "arm": _arm,
    "refit": _refit,
}
