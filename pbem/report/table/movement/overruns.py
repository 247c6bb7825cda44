"""Overruns: who goes in together, what they shoot first, and what an Ogre rams."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.state import State
from pbem.game.trains import train_id
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of, weapon_name
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.looking import terrain_in_words
from pbem.report.table.movement import trains
from pbem.report.table.movement.losses import prospects
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.report.table.movement.ventures import Venture
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import priorities
from pbem.rules.movement.overrun_fire import overrun_strength, targets_among, weapons_of
from pbem.rules.movement.overrun_rounds import within_ram
from pbem.rules.movement.step_cost import OrderedStep
from pbem.rules.movement.steps import plan_step
from pbem.text import listed

_FIRST, _RAM = "first:", "ram:"
_ABOUT = "The sides fire in turn, the defenders first, until only one is left."


class Storming(NamedTuple):
    """The switches of an overrun's panel."""

    hex: Hex
    ids: tuple[str, ...]
    targets: tuple[str, ...] = ()
    victim: str = ""

    @property
    def pick(self) -> Pick:
        targets = (_FIRST + target for target in self.targets)
        return "overrun", self.hex, *self.ids, *targets, *[_RAM + self.victim] * bool(self.victim)


def way_in(movers: Movers, unit: Unit, hex: Hex) -> tuple[Hex, ...] | None:
    """Return the hexes that the unit enters before it overruns this one, or None if it cannot do that."""
    if not (movers.state.scenario.uses_overruns and movers.state.enemies_at(hex, unit.side)):
        return None
    if movers.is_train(unit):
        return trains.way_to_overrun(movers, unit, hex)
    if not (route := movers.approach(unit, hex)) or not movers.is_free(unit):
        return None
    if unit.hex == hex:
        return None if movers.trial(movers.line(unit, (), hex)).problems else ()
    if movers.state.scenario.options:  # one of them may keep this unit out of the hex
        try:
            there = replace(unit, hex=(unit.hex, *route.path)[-2])
            plan_step(Play(movers.state, movers.side, None), there, OrderedStep(hex))
        except Illegal:
            return None
    return route.path[:-1]


def _able(movers: Movers, hex: Hex) -> Iterator[tuple[Unit, tuple[Hex, ...]]]:
    """Yield each unit that can join an overrun of the hex, the nearest first, with its way there."""
    state = movers.state
    force = (unit for unit in units_of(state, movers.side) if not unit.fate)
    for unit in sorted(force, key=lambda unit: state.board.distance(unit.hex, hex) if unit.hex else 99):
        if (way := way_in(movers, unit, hex)) is not None:
            yield unit, way


def button_for(movers: Movers, hex: Hex) -> Choice | None:
    """Return the button for an overrun by all the units next to the hex, or else by the nearest."""
    ids: list[str] = []
    for unit, way in _able(movers, hex):
        if ids and (way or not unit.hex):
            break
        ids += [unit.id] * (not (ids and movers.is_train(unit)))
    return Choice("Overrun", pick=Storming(hex, tuple(ids)).pick) if ids else None


def overrun(draft: Draft, pick: Pick) -> Offer:
    """Answer ("overrun", HEX, ID..., "first:TARGET"..., "ram:TARGET")."""
    movers, hex, words = movers_of(draft), draft.hex(pick[1]), tuple(dict.fromkeys(pick[2:]))
    able = {unit.id: (unit, way) for unit, way in _able(movers, hex)}
    if not able:
        return Offer()
    units = [unit for id, (unit, _) in able.items() if id in words]
    targets, victims = _targets(movers, hex), _victims(movers, hex)
    first = tuple(word.removeprefix(_FIRST) for word in words if word.removeprefix(_FIRST) in targets)
    alone = len(units) == 1 and movers.state.type_of(units[0]).kind == "ogre"
    victim = next((id for id in victims if _RAM + id in words and alone), "")
    storming = Storming(hex, tuple(unit.id for unit in units), () if victim else first, victim)
    venture = Venture(movers, *_lines(movers, storming, [able[id] for id in storming.ids])) if units else None
    blocks: list[Block] = [_switches(draft, storming, [unit for unit, _ in able.values()])]
    blocks += _preferences(storming, targets)
    if victims and any(movers.state.type_of(unit).kind == "ogre" for unit in units):
        blocks.append(_rams(storming, victims, alone))
    blocks += venture.notes(" overruns ") if venture else []
    blocks.append(Words(f"{hex}: {terrain_in_words(draft.state, hex)}. {_ABOUT}", "aside"))
    enemies = movers.state.enemies_at(hex, movers.side)
    return Offer(
        title=f"Overrun {listed(enemy.id for enemy in enemies)}",
        subtitle=_outlook(venture, storming, units, enemies) if venture else "Choose the units that go in.",
        blocks=blocks,
        shades={**{unit.hex: "helper" for unit in units if unit.hex}, hex: "foe"},
        paths=venture.paths() if venture else [],
        focus=[hex],
        main=_go_in(venture, units, hex) if venture else Choice("Overrun", off=True),
    )


def _go_in(venture: Venture, units: list[Unit], hex: Hex) -> Choice:
    crowded = f"{hex} cannot hold them all. Some must then move on, or be lost."
    pick = ("units", *(unit.id for unit in units))
    return venture.button("Overrun", pick, () if venture.movers.fit(units, hex) else (crowded,))


def _lines(movers: Movers, storming: Storming, ways: list[tuple[Unit, tuple[Hex, ...]]]) -> list[str]:
    if len(ways) == 1 and not storming.targets:  # only a `move` can name an Ogre's ram, or be a charge
        return [movers.line(*ways[0], f"ram {storming.victim}" if storming.victim else storming.hex)]
    targets = ("targets", ", ".join(storming.targets)) if storming.targets else ()
    return [
        *(movers.line(unit, way) for unit, way in ways if way),
        movers.order(
            "overrun", storming.hex, "with", ", ".join(train_id(unit) for unit, _ in ways), *targets
        ),
    ]


def _toggled(chosen: tuple[str, ...], word: str) -> tuple[str, ...]:
    return tuple(one for one in chosen if one != word) if word in chosen else (*chosen, word)


def _switches(draft: Draft, storming: Storming, units: list[Unit]) -> Choices:
    chips = (
        Choice(
            unit.id,
            face=draft.face(unit),
            pick=storming._replace(ids=_toggled(storming.ids, unit.id)).pick,
            on=unit.id in storming.ids,
        )
        for unit in units
    )
    return Choices(tuple(chips), layout="strip")


def _targets(movers: Movers, hex: Hex) -> dict[str, str]:
    """Return what can be shot at in the hex, as an order names it and as a button does."""
    state, found = movers.state, {}
    enemies = state.enemies_at(hex, movers.side)
    ogres = [enemy for enemy in enemies if state.type_of(enemy).kind == "ogre"]
    for target in targets_among(state, ogres, cover=True):
        id, part = target.unit.id, target.part or ""
        found[f"{id} {part}"] = f"{id} {weapon_name(state, part)}"
    return found | {enemy.id: enemy.id for enemy in enemies if not (enemy.riding or enemy in ogres)}


def _preferences(storming: Storming, targets: dict[str, str]) -> list[Block]:
    chips = []
    for target, label in targets.items():
        place = f"{storming.targets.index(target) + 1}. " if target in storming.targets else ""
        pick = storming._replace(targets=_toggled(storming.targets, target), victim="").pick
        chips.append(Choice(place + label, pick=pick, on=bool(place)))
    return [Choices(tuple(chips), "Shoot first (optional)", "strip")] if chips[1:] else []


def _victims(movers: Movers, hex: Hex) -> list[str]:
    """Return the enemies that an Ogre can be told to ram as it overruns them (8.052)."""
    state = movers.state
    ogres = [
        replace(unit, hex=hex) for unit in state.force(movers.side) if state.type_of(unit).kind == "ogre"
    ]
    return [
        enemy.id
        for enemy in state.enemies_at(hex, movers.side)
        if not (enemy.squads or enemy.riding or enemy.sp or movers.is_train(enemy))
        if state.type_of(enemy).kind != "unknown" and any(within_ram(state, ogre, enemy) for ogre in ogres)
    ]


def _rams(storming: Storming, victims: list[str], alone: bool) -> Choices:
    chips = (
        Choice(
            f"Ram {id}",
            pick=storming._replace(targets=(), victim="" if id == storming.victim else id).pick,
            on=id == storming.victim,
            off=not alone,
        )
        for id in victims
    )
    return Choices(tuple(chips), "An Ogre that goes in alone can choose its ram", "strip")


def _outlook(venture: Venture, storming: Storming, units: list[Unit], enemies: list[Unit]) -> str:
    """Return each side's strength in one round of fire and who should win, or why that cannot be said."""
    if venture.refusal:
        return venture.refusal
    if venture.uncovers:
        return "The enemy is face down, and fires first."
    state = venture.movers.state
    attackers = [one for unit in units for one in (unit, *state.riders(unit))]
    ours, theirs = _strength(state, attackers, enemies), _strength(state, enemies, attackers)
    strengths = f"Strength {ours:g} against {theirs:g}."
    if all(enemy.sp for enemy in enemies):
        return strengths
    wanted = priorities(venture.movers.play, storming.targets)
    return f"{strengths} {prospects(state, units, storming.hex, wanted, storming.victim or None)}"


def _strength(state: State, camp: list[Unit], foes: list[Unit]) -> float:
    shots = (shot for unit in camp for shot in weapons_of(state, unit))
    soft = any(target.soft for target in targets_among(state, foes, cover=False))
    return sum(overrun_strength(state, shot, foes[0]) for shot in shots if soft or shot.weapon != "ap")
