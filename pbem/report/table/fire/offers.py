"""The attacks that the table offers."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.game.units import Unit
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire import ground, launching, planning
from pbem.report.table.fire.battery import Battery, battery_of
from pbem.report.table.fire.defaults import likeliest
from pbem.report.table.fire.intent import ATTACK, Intent
from pbem.report.table.fire.marks import Mark, enemy_marks
from pbem.report.table.fire.panel import attack_panel, attack_picked, marks_in_reach, ranging_button
from pbem.report.table.movement.movers import has_moved
from pbem.report.table.wording import why_refused
from pbem.rules.combat.attack import MISSILES
from pbem.rules.combat.targets import cannot_hit

PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {
    ATTACK: attack_picked,
    ground.GROUND: ground.ground_picked,
    launching.LAUNCH: launching.launch_picked,
    planning.PLANNED: planning.planned,
}


def unfired_guns(draft: Draft) -> list[Shot]:
    """Return the side's guns that have an enemy in range, and no order."""
    battery = battery_of(draft)
    return [shot for shot in battery.guns if battery.choices[shot] and battery.is_spare(shot)]


def still_armed(draft: Draft) -> set[str]:
    """Return the units that have a shot to fire or a missile to launch."""
    return {*(shot.unit for shot in unfired_guns(draft)), *launching.missile_sources(battery_of(draft))}


def open_fire(draft: Draft) -> tuple[set[str], Offer]:
    """Return the units that have a shot, and an offer that marks their targets and leads to the first."""
    battery = battery_of(draft)
    buttons = (*planning.link_to_planned(draft), *launching.launch_buttons(battery))
    offer = Offer(blocks=[Choices(buttons)] if buttons else [])
    if battery.targets:
        offer.shades = {marks[0].hex: "target" for marks in battery.targets}
        # A missile is fired only once, so what the guns can reach comes first.
        first = min(
            battery.targets, key=lambda marks: all(s.weapon in MISSILES for s in battery.able(marks[0]))
        )
        offer.main = _attack(battery, first)
    return {shot.unit for shot in unfired_guns(draft)}, offer


def _attack(battery: Battery, marks: list[Mark], hand: tuple[str, ...] = ()) -> Choice:
    mark = likeliest(battery, marks, hand)
    name = mark.unit.id if mark.unit else mark.name
    return Choice(f"Attack {name}", pick=Intent(mark.hex, mark.name, hand=hand).pick)


def attacks_by(draft: Draft, units: list[Unit]) -> Offer:
    """Return the targets of these units, and their buttons for missiles and for fire at the ground."""
    battery, hand = battery_of(draft), tuple(unit.id for unit in units)
    by_hex: dict[Hex, list[Mark]] = {}
    for marks in battery.targets:
        if any(shot.unit in hand for shot in battery.able(marks[0])):
            by_hex.setdefault(marks[0].hex, []).extend(marks)
    # A unit that is still in hand after its move was not picked up to fire alone.
    chosen = () if draft.phase == "movement" and all(map(has_moved, units)) else hand
    attacks = {hex: _attack(battery, marks, chosen) for hex, marks in by_hex.items()}
    buttons = (
        *(attack for hex, attack in attacks.items() if draft.phase == "fire" or hex == units[0].hex),
        *launching.launch_buttons(battery, hand),
        *ground.ground_button(battery, hand),
    )
    return Offer(
        blocks=[Choices(buttons, layout="strip")] if buttons else [],
        taps={hex: [choice] for hex, choice in attacks.items()},
        shades=dict.fromkeys(attacks, "target"),
    )


def attack_on(draft: Draft, hex: Hex) -> Offer:
    """Return the panel for attacking the enemy in a hex, with its title; or else only buttons and reasons."""
    battery = battery_of(draft)
    marks = marks_in_reach(battery, hex) if battery.guns else []
    if enemies := [mark for mark in marks if mark.unit]:
        return attack_panel(draft, Intent(hex, likeliest(battery, enemies).name), marks)
    why = _why_not(draft, battery, hex) if draft.state.enemies_at(hex, draft.side) else ""
    blocks: list[Block] = [Words(why, "aside")] if why else []
    buttons = (
        *ground.buttons_for(marks),
        *ranging_button(battery, hex),
        *launching.launch_buttons(battery, at=hex),
    )
    return Offer(blocks=[*blocks, Choices(buttons)] if buttons else blocks)


def _why_not(draft: Draft, battery: Battery, hex: Hex) -> str:
    """Say why no gun can be fired at the enemy in a hex."""
    if battery.uncovers:
        return "Send your moves first. The enemy is then uncovered, and you can fire."
    if draft.phase == "second movement":
        return "The fire phase is over." + " Undo leads back to it." * (draft.view.phase != draft.phase)
    play = battery.best_case
    near = (shot for shot in battery.near((hex,)) if shot.weapon != "ap")
    faults = (cannot_hit(play, shot, mark.found) for shot in near for mark in enemy_marks(play, hex))
    return next(
        (why_refused(fault.message) for fault in faults if fault), "None of your unfired guns can hit it."
    )
