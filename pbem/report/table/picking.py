"""The picks that every kind of order begins with: nothing, a hex, or some of the reader's units."""

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.units import Unit
from pbem.orders.model import Move
from pbem.report.document.phrases import units_of
from pbem.report.maps.captions import stacks
from pbem.report.table import looking
from pbem.report.table.answers import Block, Choice, Choices, Offer, Pick, Words
from pbem.report.table.draft import Draft
from pbem.report.table.ending import way_on
from pbem.report.table.fire import offers as fire
from pbem.report.table.movement import offers as movement
from pbem.report.table.movement.movers import has_moved
from pbem.report.table.option_orders import offers as option_orders
from pbem.text import counted, listed

_TITLES = {"movement": "Move", "fire": "Fire", "second movement": "Second move"}


def nothing(draft: Draft, pick: Pick = ()) -> Offer:
    """Say what there is to do, and lead to the next unit or target."""
    if not draft.playing:
        return Offer(blocks=[Words("Tap any hex to see its terrain and its units.", "aside")], idle=True)
    movers = [unit for unit in units_of(draft.state, draft.side) if movement.can_move(draft, unit)]
    fresh = [unit for unit in movers if not has_moved(unit)]
    gunners, targets = fire.open_fire(draft)
    hints = ["Tap one of your units to move it."] * any(unit.hex for unit in fresh)
    waiting = [unit for unit in movers if not unit.hex and not unit.riding]
    hints += [f"{waiting[0].id} is waiting to enter the map."] if len(waiting) == 1 else []
    if gunners:
        hints.append(f"{'Then tap' if hints else 'Tap'} an enemy ringed in red to attack it.")
    offer = Offer(
        title="Fire" if gunners and not fresh else _TITLES[draft.phase],
        idle=True,
        focus=[] if fresh else list(targets.shades),
        subtitle=_to_do(len(fresh), len(gunners)),
        main=_next_unit(draft, fresh[0]) if fresh else None,
    )
    if hints or not waiting:
        offer.blocks.append(Words(" ".join(hints) or f"When you are ready, tap {way_on(draft).label}."))
    if waiting[1:]:
        offer.blocks.append(Choices(tuple(_chip(draft, unit) for unit in waiting), "To enter", "strip"))
    return movement.moves_of_side(draft) | offer | targets | option_orders.orders_for_side(draft)


def _to_do(movers: int, gunners: int) -> str:
    counts = ((movers, "yet to move"), (gunners, "can fire"))
    return ", ".join(f"{counted(count, 'unit')} {words}" for count, words in counts if count)


def _next_unit(draft: Draft, unit: Unit) -> Choice:
    return Choice(f"{'Move' if unit.hex else 'Bring on'} {unit.id}", pick=("units", unit.id))


def _chip(draft: Draft, unit: Unit, pick: Pick = (), on: bool | None = None) -> Choice:
    return Choice(unit.id, face=draft.face(unit), pick=pick or ("units", unit.id), on=on)


def hex_picked(draft: Draft, pick: Pick) -> Offer:
    """Answer ("hex", HEX): take up the reader's units there, or aim at the enemy there, or list the hex.

    The units that were in hand may follow. A tap that only misses their reach does not put them down.
    """
    hex = draft.hex(pick[1])
    there = stacks(draft.state).get(hex, [])
    own = [unit for unit in there if unit.side == draft.side]
    if not (draft.playing and draft.view.turn):
        return contents(draft, hex)
    attack = fire.attack_on(draft, hex)
    able = [unit for unit in own if not unit.riding and movement.can_move(draft, unit)]
    # An Ogre that has rammed shares its hex with its victim, and is what the tap is for.
    if (own and len(own) == len(there)) or (able and (not attack.title or any(u.treads for u in able))):
        return _in_hand(draft, able or own)
    assaults = movement.moves_to(draft, hex, assaults=not attack.title)  # an attack's panel has its own
    if attack.title:
        rest = Offer(blocks=[*_rows(draft, there, "In this hex"), *_only(draft, there, hex)])
        return attack | assaults | rest
    return _missed(draft, hex, () if there else pick[2:]) | assaults | contents(draft, hex) | attack


def _missed(draft: Draft, hex: Hex, held: Pick) -> Offer:
    """Return the moves that the units in hand still have, after a tap on an empty hex beyond them."""
    units = [unit for id in held if (unit := draft.state.units.get(id)) and unit.side == draft.side]
    if not units or not all(unit.hex == units[0].hex and movement.can_move(draft, unit) for unit in units):
        return Offer()
    moves, words = (
        movement.moves_of(draft, units),
        f"{listed(unit.id for unit in units)} cannot get here now.",
    )
    return Offer(blocks=[Words(words)], taps=moves.taps, shades=moves.shades, held=held)


def contents(draft: Draft, hex: Hex) -> Offer:
    """Return a hex's terrain and units, with no orders."""
    there = stacks(draft.state).get(hex, [])
    if len(there) == 1:
        return _described(draft, there[0])
    blocks = _rows(draft, there)
    terrain = looking.terrain_in_words(draft.state, hex)
    return Offer(title=f"Hex {hex}", subtitle=terrain, blocks=blocks, shades={hex: "chosen"})


def _only(draft: Draft, there: list[Unit], hex: Hex) -> list[Block]:
    blocks = looking.description(draft.state, there[0]) if len(there) == 1 else []
    return [*blocks, Words(f"{hex}: {looking.terrain_in_words(draft.state, hex)}.", "aside")]


def _rows(draft: Draft, units: list[Unit], title: str = "") -> list[Block]:
    rows = tuple(row_for(draft, unit) for unit in units)
    return [Choices(rows, title, "rows")] if rows else []


def row_for(draft: Draft, unit: Unit) -> Choice:
    """Return a row of a list, which takes up the unit if it is the reader's and describes it otherwise."""
    words = looking.name_in_full(draft.state, unit), looking.in_brief(draft.state, unit)
    return Choice(*words, face=draft.face(unit), pick=("units", unit.id))


def units_picked(draft: Draft, pick: Pick) -> Offer:
    """Answer ("units", ID...), for units that share a hex or are all off the map."""
    units = [unit for id in dict.fromkeys(pick[1:]) if (unit := draft.state.units.get(id)) and not unit.fate]
    if not units:  # a roll has just destroyed them
        return nothing(draft)
    units = [unit for unit in units if unit.hex == units[0].hex]
    if not (draft.playing and draft.view.turn and units[0].side == draft.side):
        return _described(draft, units[0])
    if any(unit.side != draft.side for unit in units):
        raise InputError("Only your own units can be picked together.")
    return _in_hand(draft, units)


def _described(draft: Draft, unit: Unit) -> Offer:
    blocks = looking.description(draft.state, unit)
    if draft.view.turn and not draft.view.result and not draft.state.scenario.allied(draft.side, unit.side):
        blocks.append(Choices((Choice("Show its reach", pick=("danger", unit.id)),)))
    return _heading(draft, [unit]) | Offer(blocks=blocks)


def _heading(draft: Draft, units: list[Unit]) -> Offer:
    first, state = units[0], draft.state
    title = listed(unit.id for unit in units) if units[1:] else looking.name_in_full(state, first)
    if not first.hex:
        return Offer(title=title, subtitle="Waiting to enter")
    where = f"{first.hex}: {looking.terrain_in_words(state, first.hex)}"
    return Offer(title=title, subtitle=where, shades={first.hex: "chosen"}, focus=[first.hex])


def _in_hand(draft: Draft, units: list[Unit]) -> Offer:
    """Return all that these units of the reader's can do."""
    orders = (
        movement.moves_of(draft, units)
        | option_orders.orders_for(draft, units)
        | fire.attacks_by(draft, units)
    )
    about = [] if units[1:] else looking.description(draft.state, units[0])
    offer = _heading(draft, units) | Offer(blocks=_switches(draft, units)) | orders
    if orders.subtitle:
        offer.subtitle = f"{orders.subtitle}. {offer.subtitle}"
    return offer | Offer(
        blocks=[*_taking_back(draft, units), *about],
        main=_after(draft, units),
        held=tuple(unit.id for unit in units),
    )


def _taking_back(draft: Draft, units: list[Unit]) -> list[Block]:
    """Return a button that takes back these units' moves and leaves later lines, if those are still legal."""
    ids, second = [unit.id for unit in units], draft.phase == "second movement"
    moves = (order for order in draft.orders if isinstance(order, Move) and order.second == second)
    drop = tuple({move.line - 1 for move in moves if move.unit in ids})
    if not drop or not draft.stands_without(drop):
        return []
    label = f"Take back {'their moves' if units[1:] else 'its move'}"
    return [Choices((Choice(label, drop=drop, pick=("units", *ids)),))]


def _switches(draft: Draft, units: list[Unit]) -> list[Block]:
    """Return a switch for each unit that could be picked with these.

    A tap on one of a whole stack picks it alone, since that is the usual wish. Any other adds or removes it.
    """
    hex, ids = units[0].hex, [unit.id for unit in units]
    own = (unit for unit in units_of(draft.state, draft.side) if unit.hex == hex and not unit.fate)
    fellows = [unit for unit in own if hex or movement.can_move(draft, unit)]
    if len(fellows) < 2:
        return []
    whole = [unit.id for unit in fellows if not unit.riding and movement.can_move(draft, unit)]
    all_picked = bool(hex) and set(ids) in (set(whole), {unit.id for unit in fellows})
    chips = []
    for unit in fellows:
        others = [] if all_picked else [id for id in ids if id != unit.id]
        picked = others if unit.id in ids and others else [*others, unit.id]
        chips.append(_chip(draft, unit, ("units", *picked), unit.id in ids))
    if hex and whole[1:]:
        chips.append(Choice("All", pick=("units", *whole), on=set(ids) == set(whole)))
    return [Choices(tuple(chips), layout="strip")]


def _after(draft: Draft, units: list[Unit]) -> Choice:
    """Return the button that leaves these units as they are, for the next that has yet to move."""
    force = units_of(draft.state, draft.side)
    at = force.index(units[0])
    for unit in force[at + 1 :] + force[:at]:
        if unit not in units and not has_moved(unit) and movement.can_move(draft, unit):
            return Choice("Next unit", pick=("units", unit.id))
    return Choice("Done")
