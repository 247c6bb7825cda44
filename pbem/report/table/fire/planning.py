"""Attacks that go with the whole turn, before any die is seen: their fallbacks, conditions and list."""

from msgspec.structs import replace

from pbem.game.events import Shot
from pbem.orders.members import action_of
from pbem.orders.model import Condition, Fire, Is, Launch, Not
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick
from pbem.report.table.draft import Draft
from pbem.report.table.fire.battery import Battery
from pbem.report.table.fire.intent import Intent
from pbem.report.table.fire.marks import Mark, enemy_marks
from pbem.text import capital

PLANNED = "planned"


class Provisos:
    """The fallback targets and the condition that an attack could have, and those that it has."""

    def __init__(self, draft: Draft, battery: Battery, intent: Intent, mark: Mark) -> None:
        self._intent, shots = intent, intent.shots or ()
        self._others = {} if draft.live else _other_marks(battery, mark, shots)
        self._tests = {} if draft.live else _tests(draft, battery)
        self.fallbacks = [self._others[name] for name in intent.fallbacks if name in self._others]
        self.condition = self._tests[intent.condition][0] if intent.condition in self._tests else None

    def blocks(self) -> list[Block]:
        intent, chosen = self._intent, [mark.name for mark in self.fallbacks]
        others = []
        for name, mark in self._others.items():
            names = [one for one in chosen if one != name] if name in chosen else [*chosen, name]
            rank = f"choice {chosen.index(name) + 2}" if name in chosen else ""
            pick = replace(intent, fallbacks=tuple(names)).pick
            others.append(Choice(mark.words, rank, pick=pick, on=name in chosen))
        tests = [
            Choice(words, pick=replace(intent, condition="" if on else key).pick, on=on)
            for key, (_, words) in self._tests.items()
            for on in [key == intent.condition]
        ]
        strips = (("If the target is gone by then, fire at", others), ("Fire only if", tests))
        return [Choices(tuple(chips), title, "strip") for title, chips in strips if chips]


def _other_marks(battery: Battery, mark: Mark, shots: tuple[Shot, ...]) -> dict[str, Mark]:
    guns = {(shot.unit, shot.weapon) for shot in shots}
    reached = (
        marks
        for marks in battery.targets
        if guns <= {(one.unit, one.weapon) for one in battery.able(marks[0])}
    )
    others = (other for marks in reached for other in marks if other.name != mark.name)
    return {other.name: other for other in others if battery.met(other, shots)}


def _tests(draft: Draft, battery: Battery) -> dict[str, tuple[Condition, str]]:
    """Return the conditions on the targets of earlier lines, by their keys in a pick, each with its words."""
    aimed_at = {forecast.target for forecast in draft.checked.forecasts}
    tests: dict[str, tuple[Condition, str]] = {}
    enemies = battery.state.enemies(draft.side)
    hexes = {unit.hex for unit in enemies if unit.hex and battery.play.in_doubt(unit.id, "health")}
    for mark in (mark for hex in sorted(hexes) for mark in enemy_marks(battery.best_case, hex)):
        if mark.unit and mark.name in aimed_at:
            gone: Condition = Is(mark.unit.id, "destroyed", mark.part)
            yes = f"{mark.unit.id} has no {mark.part} left" if mark.part else f"{mark.name} is destroyed"
            no = f"{mark.unit.id} has {mark.part} left" if mark.part else f"{mark.name} survives"
            tests |= {mark.name: (gone, yes), f"not {mark.name}": (Not(gone), no)}
    return tests


def _planned_lines(draft: Draft) -> list[int]:
    return sorted({order.line for order in draft.orders if isinstance(action_of(order), Fire | Launch)})


def link_to_planned(draft: Draft) -> list[Choice]:
    """Return the button that lists the draft's attacks, if it has any."""
    count = len(_planned_lines(draft))
    return [Choice(f"Planned attacks ({count})", pick=(PLANNED,))] if count else []


def planned(draft: Draft, pick: Pick) -> Offer:
    """Answer ("planned",) with the draft's attacks in order, or ("planned", LINE) with one of them picked."""
    lines, rows = _planned_lines(draft), []
    picked = next((line for line in lines if str(line) in pick[1:]), None)
    for line in lines:
        odds = dict.fromkeys(
            one.odds for one in draft.checked.forecasts if one.line == line and not one.fallback
        )
        words = draft.lines[line - 1].removeprefix("fire ").replace(" then fire ", ": ")
        on = line == picked
        rows.append(Choice(capital(words), ", ".join(odds), pick=(PLANNED, *[str(line)] * (not on)), on=on))
    if not rows:
        return Offer()
    main, subtitle = Choice("Back"), "They are made in this order. Tap one to drop it."
    if picked and draft.stands_without((picked - 1,)):
        main = Choice("Drop this attack", pick=(PLANNED,), drop=(picked - 1,), tone="harm")
    elif picked:
        subtitle = "A later order depends on this one."
    blocks: list[Block] = [Choices(tuple(rows), layout="rows")]
    return Offer(title="Planned attacks", subtitle=subtitle, blocks=blocks, main=main)
