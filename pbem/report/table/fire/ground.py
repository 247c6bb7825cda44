"""Finding the terrain, roads, bridges and hulks that the guns can be fired at."""

from collections.abc import Sequence

from pbem.board.hexes import Hex
from pbem.game.figures import weapon_of
from pbem.game.markers import shown_markers
from pbem.report.table.answers import Choice, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire.battery import Battery, battery_of
from pbem.report.table.fire.intent import Intent
from pbem.report.table.fire.marks import Mark, ground_marks
from pbem.rules.combat.demolition import can_be_harmed
from pbem.rules.engine.names import on_map

GROUND = "ground"


def buttons_for(marks: Sequence[Mark]) -> list[Choice]:
    """Return a button for each of these marks on the ground."""
    return [Choice(f"Fire at {mark.words}", pick=Intent(mark.hex, mark.name).pick) for mark in marks]


def ground_button(battery: Battery, hand: Sequence[str]) -> list[Choice]:
    """Return the button that shows what these units can hit on the ground, if there is anything."""
    found = any(_mark_for(battery, hex, hand) for hex in _likely_hexes(battery, hand))
    return [Choice("Fire at the ground", pick=(GROUND, *hand))] * found


def ground_picked(draft: Draft, pick: Pick) -> Offer:
    """Answer ("ground", UNIT...) with the hexes in which those units can damage something."""
    battery, hand = battery_of(draft), pick[1:]
    marks = [mark for hex in _likely_hexes(battery, hand) if (mark := _mark_for(battery, hex, hand))]
    if not marks:
        return Offer()
    return Offer(
        title="Fire at the ground",
        blocks=[Words("Tap a hex ringed in red.")],
        taps={one.hex: [Choice(one.words, pick=Intent(one.hex, one.name, hand=hand).pick)] for one in marks},
        firm=True,
        shades={mark.hex: "target" for mark in marks},
        main=Choice("Back", pick=("units", *hand)),
    )


def _likely_hexes(battery: Battery, hand: Sequence[str]) -> list[Hex]:
    """Return the hexes near these units that are not bare, nearest first."""
    state, board = battery.state, battery.state.board
    guns = [(state.units[shot.unit], shot.weapon) for shot in battery.guns if shot.unit in hand]
    if not (guns and state.scenario.options):
        return []
    reach = 1 + max(weapon_of(state, unit, weapon).range for unit, weapon in guns)  # a bridge has ends
    littered = {marker.hex for marker in shown_markers(state)}
    littered |= {unit.hex for unit in state.force(battery.side) if unit.hex and unit.disabled}
    ways = board.road_hexes | board.rail_hexes
    here = on_map(guns[0][0])
    near = (
        hex
        for hex in board.within([here], reach)
        if hex in littered or hex in ways or can_be_harmed(state, hex)
    )
    return sorted(near, key=lambda hex: (board.distance(here, hex), hex))


def _mark_for(battery: Battery, hex: Hex, hand: Sequence[str]) -> Mark | None:
    marks = ground_marks(battery.best_case, hex)
    return next((mark for mark in marks if battery.reaches(mark, hand)), None)
