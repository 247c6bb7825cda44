"""The moves that the table offers."""

from collections.abc import Callable, Iterator

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.movement import crowds, hulks, leaving, overruns, rams, riders, trains, walking
from pbem.report.table.movement.legs import open_routes
from pbem.report.table.movement.movers import Movers, movers_of
from pbem.rules.engine.play import Illegal
from pbem.rules.movement.stacking import enforce_stacking
from pbem.rules.movement.steps import mobile_unit
from pbem.rules.turn.arrivals import sides_to_uncover
from pbem.text import listed


def can_move(draft: Draft, unit: Unit) -> bool:
    """Return whether the unit can still move, or enter the map, in the draft's phase."""
    movers = movers_of(draft)
    if unit.fate or not movers.open:
        return False
    unit = movers.state.units[unit.id]
    if movers.is_train(unit):
        return trains.can_run(movers, unit)
    if not movers.is_free(unit):
        return False
    return (
        any(movers.fit([unit], route.path[-1]) for route in open_routes(movers, unit))
        or any(_assaults(movers, [unit]))
        or leaving.way_off(movers, unit) is not None
    )


def has_second_moves(draft: Draft) -> bool:
    """Return whether there would be anything to order in the second movement phase, if the draft went on."""
    if sides_to_uncover(draft.view, draft.side):
        return False
    play = draft.advanced("second movement")
    asked = play.trial()
    for unit in play.state.force(draft.side):
        try:
            mobile_unit(asked, unit.id)
        except Illegal:
            continue
        return True
    return bool(trains.changes_speed(draft, play.state))


def moves_of(draft: Draft, units: list[Unit]) -> Offer:
    """Return where these units can go together. They share a hex, or are all waiting to enter."""
    movers = movers_of(draft)
    if not movers.open:
        return _after_the_moves(movers, units)
    units = movers.own(*(unit.id for unit in units))
    buttons = riders.buttons(movers, units)
    if walk := walking.walk_of(movers, tuple(unit.id for unit in units)):
        offer, buttons = _walked(walk, buttons)
    elif train := next(filter(movers.is_train, units), None):
        offer = trains.runs_of(movers, train)
        buttons = [*leaving.buttons(movers, [train]), *buttons, *trains.buttons(movers, train)]
    else:
        reason = movers.hindrance(units[0]) or f"{listed(unit.id for unit in units)}: no movement is left."
        offer = Offer(blocks=[Words(reason, "aside")])
    if offer.taps and not (buttons or offer.blocks):  # there is room for a hint
        offer.blocks.append(Words(f"Tap a shaded hex to {'move' if units[0].hex else 'enter'}."))
    return Offer(blocks=_crowding(movers, units[0].hex)) | offer | _strip(buttons)


def _walked(walk: walking.Walk, more: list[Choice]) -> tuple[Offer, list[Choice]]:
    movers, units = walk.movers, walk.units
    offer, buttons = walk.on_the_map(), crowds.back_button(movers, units, "Go back")
    if not units[0].hex and units[1:] and not walk.empty:  # they cannot all end in one hex
        taps = {
            hex: [Choice("Enter near here", pick=("toward", hex, *walk.ids))]
            for legs in walk.each
            for hex in legs
        }
        words = Words("Tap a shaded hex. They enter as near to it as they can.")
        return Offer(blocks=[words], taps=taps, shades=dict.fromkeys(taps, "open"), focus=list(taps)), more
    for hex, choice in _assaults(movers, units):
        if hex == units[0].hex:
            buttons.append(choice)
        else:
            offer.taps.setdefault(hex, []).append(choice)
            offer.shades[hex] = "foe"
    buttons += hulks.buttons(movers, units[0])
    return offer, [*buttons, *more, *walk.buttons(), *leaving.buttons(movers, units)]


def _assaults(movers: Movers, units: list[Unit]) -> Iterator[tuple[Hex, Choice]]:
    """Yield each enemy hex that any of these units can go into, with each thing that it can do there."""
    for hex in sorted({enemy.hex for enemy in movers.state.enemies(movers.side) if enemy.hex}):
        if ids := tuple(unit.id for unit in units if overruns.way_in(movers, unit, hex) is not None):
            again = hex in movers.state.overruns
            yield hex, Choice(f"Overrun{' again' * again}", pick=overruns.Storming(hex, ids).pick)
        ways = (list(rams.thrusts(movers, unit, hex)) for unit in units)
        for thrust in next(filter(None, ways), []):
            # Only a panel says which unit of a stack is meant.
            yield hex, Choice(thrust.label, pick=thrust.pick) if units[1:] else thrust.choice()


def _after_the_moves(movers: Movers, units: list[Unit]) -> Offer:
    """Say why a unit that has not moved can no longer do so."""
    kind = movers.state.type_of(units[0])
    if movers.draft.phase != "fire" or units[0].id in movers.state.began or not kind.move:
        return Offer()
    words = "It can move again after all your fire." if kind.second_move else "Movement ended when you fired."
    return Offer(blocks=[Words(words, "aside")])


def _strip(buttons: list[Choice]) -> Offer:
    return Offer(blocks=[Choices(tuple(buttons), layout="strip")] if buttons else [])


def _crowding(movers: Movers, only: Hex | None) -> list[Block]:
    """Warn of each hex that is too full for the phase to end, or of only this one."""
    ending = movers.play.trial()
    enforce_stacking(ending)
    fates = {}
    for event in ending.events:
        if isinstance(event, ev.Withdrew):
            fates[event.origin] = f"{event.unit} cannot stay in {event.origin}. Move it on."
        elif isinstance(event, ev.Abandoned):
            fates[event.hex] = f"{event.hex} is too full. Move a unit on, or one is lost."
    return [Words(words, "harm") for hex, words in fates.items() if only in (None, hex)]


def assaults_on(draft: Draft, hex: Hex) -> list[Choice]:
    """Return the buttons to overrun a hex or to ram in it, with no unit in hand."""
    movers = movers_of(draft)
    if not (movers.open and movers.state.enemies_at(hex, movers.side)):
        return []
    thrust = rams.first_ram(movers, hex)
    ram = thrust and Choice(thrust.verb, pick=thrust.pick)
    return [button for button in (overruns.button_for(movers, hex), ram) if button]


def moves_to(draft: Draft, hex: Hex, assaults: bool) -> Offer:
    """Return the buttons for a hex with no unit in hand: to go toward it, and if wanted to assault it."""
    movers = movers_of(draft)
    toward = crowds.toward_button(movers, hex) if movers.open else []
    return _strip([*(assaults_on(draft, hex) if assaults else ()), *toward])


def moves_of_side(draft: Draft) -> Offer:
    """Return the part of the idle panel that is about movement."""
    movers = movers_of(draft)
    if not movers.open:
        return Offer()
    blocks = _crowding(movers, None)
    if movers.second:
        force = [unit for unit in units_of(movers.state, movers.side) if not unit.fate]
        blocks += _strip(crowds.back_button(movers, force, "Send all back")).blocks
        for train in trains.changes_speed(draft, movers.state):
            blocks += trains.speeds(movers, train)
    return Offer(blocks=blocks)


PICKS: dict[str, Callable[[Draft, Pick], Offer]] = {
    "batter": hulks.batter,
    "chance": walking.chance,
    "leave": leaving.leave,
    "onto": walking.onto_friends,
    "overrun": overruns.overrun,
    "ram": rams.ram,
    "run": trains.run,
    "toward": crowds.toward,
}
