"""What only combat engineers can do: mend a road, and set a demolition charge."""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game import events as ev
from pbem.game import ground
from pbem.game.markers import words_at
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.orders.model import Special
from pbem.rules.combat import damage
from pbem.rules.combat.demolition import cut
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.names import able_to, on_map
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.movement.stacking import has_room
from pbem.rules.movement.steps import enter
from pbem.rules.movement.terrain import passable
from pbem.rules.sheet import after_line
from pbem.rules.turn.sequence import before_victory_check
from pbem.rules.variants.peters.marking import drop_word, mark, marked, places_of, unmark
from pbem.rules.variants.peters.order_words import has_moved, read, workers
from pbem.rules.variants.peters.roads import DAMAGE
from pbem.rules.variants.peters.size import ENGINEERS

MENDING, CHARGES = "peters-road-damage", "peters-demo-charges"
_REPAIR = "repair"  # a marker on the engineers, which holds the road's hex
_DEMOLITION = "demolition"  # a marker on the engineers: the hex or building, "turn N", perhaps "exit HEX"
_AbleTo = Callable[[Play, Unit, str], Unit]


def _engineers(play: Play, units: list[Unit], option: str, verb: str, example: str) -> list[Unit]:
    """Return the infantry among `units`, refusing any that is not engineers or has moved in this turn."""
    if not (crew := workers(play, units, verb)):
        raise Illegal(option, f"Name the engineers, as in: {example}")
    for unit in crew:
        on_map(unit)
        if unit.type != ENGINEERS:
            raise Illegal(option, f"Only combat engineers can {verb}, and {unit.id} has none.")
        if has_moved(unit):
            raise Illegal(option, f"{unit.id} has moved this turn, and must stand still to {verb}.")
    return crew


def _at_work(state: State, job: str, side: str) -> list[str]:
    """Return the ids with the marker `job`: the side's units, and any counter that a join has absorbed."""
    return [id for id in places_of(state, job) if id not in state.units or state.units[id].side == side]


@verb("repair", MENDING, "movement")
def _repair(play: Play, order: Special) -> None:
    state, example = play.state, "repair 0611 with CE1"
    units, hexes, _ = read(play, order, example, ("ROAD", "BRIDGE"))
    crew = _engineers(play, units, MENDING, "repair", example)
    if len(hexes) > 1 or len(crew) < len(units):
        raise Illegal(MENDING, f"Name one hex, and engineers alone, as in: {example}")
    sites = []
    for unit in crew:
        near = (on_map(unit), *state.board.neighbours(on_map(unit)))
        damaged = [hex for hex in near if marked(state, DAMAGE, hex) and hexes in ([], [hex])]
        if not damaged:
            where = f"{hexes[0]} is not a damaged road" if hexes else "There is no damaged road"
            raise Illegal(MENDING, f"{where} in {unit.id}'s hex or next to it.")
        sites.append(damaged[0])
    reveal(play, crew)
    for unit, hex in zip(crew, sites, strict=True):
        _abandon(play, unit.id)
        mark(play, _REPAIR, unit.id, hex)


@able_to.modify(MENDING)
def _busy_mending(rule: _AbleTo, play: Play, unit: Unit, verb: str) -> Unit:
    if hexes := words_at(play.state, _REPAIR, unit.id):
        raise Illegal(
            MENDING, f"{unit.id} spends this turn mending the road in {hexes[0]}, and cannot {verb}."
        )
    return rule(play, unit, verb)


@before_victory_check.modify(MENDING)
def _mend(rule: Callable[[Play], None], play: Play) -> None:
    """At the end of the turn, let each repairing squad remove one pile of rubble or one crater."""
    state = play.state
    for unit in map(play.unit, _at_work(state, _REPAIR, play.side)):
        (hex,) = words_at(state, _REPAIR, unit.id)
        unmark(play, _REPAIR, unit.id)
        for word in words_at(state, DAMAGE, hex)[: unit.squads]:
            play.emit(ev.OptionApplied(MENDING, f"{unit.id} rids the road in {hex} of the {word}.", hex=hex))
            drop_word(play, DAMAGE, hex, word)
    rule(play)


@verb("demolish", CHARGES, "movement")
def _demolish(play: Play, order: Special) -> None:
    """Carry out `demolish`: engineers set a charge, which goes off at the end of their next turn."""
    state, example = play.state, "demolish 0611 with CE1 to 0612"
    units, hexes, words = read(play, order, example, ("ROAD", "RAIL", "BRIDGE", "BUILDING", "EXIT"))
    unit, *more = _engineers(play, units, CHARGES, "demolish", example)
    named = [other for other in units if other is not unit]
    if more or named[1:]:
        raise Illegal(CHARGES, f"One counter sets one charge, as in: {example}")
    here = on_map(unit)
    working = words_at(state, _DEMOLITION, unit.id)
    site = _building(play, unit, named[0]) if named else _site(play, unit, words, working)
    going_on = working[:1] == (site,)
    exits = hexes[1:] if named and hexes[:1] == [named[0].hex] else hexes
    exits = [hex for hex in exits if hex != here]
    if exits[1:] or (exits and exits[0] not in _ways_out(state, unit)):
        ways = " ".join(_ways_out(state, unit)) or "none"
        raise Illegal(CHARGES, f"{unit.id} sets the charge from {here}, and leaves by one of these: {ways}.")
    if not working and _charges_left(state, play.side) < 1:
        raise Illegal(CHARGES, "Your engineers have no charge left. Each squad brings one.")
    due = working[1] if going_on else f"turn {state.turn + 1}"
    way_out = [f"exit {hex}" for hex in exits] or working[2:] * going_on
    reveal(play, [unit])
    mark(play, _DEMOLITION, unit.id, site, due, *way_out)
    what = f"the road in {site}" if site == here else site
    play.note(f"The charge goes off at the end of your {due}{', and kills all in the hex' * (site == here)}.")
    if not going_on:
        play.emit(ev.OptionApplied(CHARGES, f"{unit.id} begins to set a charge at {what}.", hex=here))


def _is_structure(state: State, unit: Unit) -> bool:
    kind = state.type_of(unit)
    return kind.kind == "building" or (kind.kind == "cp" and not kind.move)


def _building(play: Play, unit: Unit, target: Unit) -> str:
    """Return the id of the building that an order names, after checking that the unit can demolish it."""
    if not (target.hex and _is_structure(play.state, target)):
        raise Illegal(CHARGES, f"{target.id} is not a standing building or a fixed command post.")
    if play.state.board.distance(on_map(unit), target.hex) > 1:
        raise Illegal(CHARGES, f"{unit.id} must be in {target.hex} or next to it, to demolish {target.id}.")
    return target.id


def _site(play: Play, unit: Unit, words: list[str], working: tuple[str, ...]) -> str:
    """Return the hex or the building's id to demolish, for an order that names no building.

    The first that exists is chosen: the work in hand, an enemy building here, the road, or a friendly
    building.
    """
    state, hex = play.state, on_map(unit)
    road = [hex] * (ground.has_way(state, hex) and "BUILDING" not in words)
    if {"ROAD", "RAIL", "BRIDGE"} & set(words):
        choices = road
    else:
        enemy, own = (
            [
                one.id
                for one in units
                if _is_structure(state, one) and not (one.hidden and one.side != unit.side)
            ]
            for units in (state.enemies_at(hex, unit.side), state.friends_at(hex, unit.side))
        )
        choices = [*working[:1], *enemy, *road, *own]
    if not choices:
        advice = f"For a building in the next hex, write: demolish ADMIN1 with {unit.id}"
        raise Illegal(
            CHARGES, f"{hex}, where {unit.id} stands, has nothing of that kind to demolish. {advice}"
        )
    return choices[0]


def _ways_out(state: State, unit: Unit) -> list[Hex]:
    """Return the adjacent hexes that the engineers could step out to."""
    around = sorted(state.board.neighbours(on_map(unit)))
    free = (hex for hex in around if not state.enemies_at(hex, unit.side) and has_room(state, unit, hex))
    return [hex for hex in free if passable(state, unit, unit.hex, hex)]


def _users(state: State, side: str) -> tuple[str, ...]:
    """Return the id of the counter that set each of the side's spent charges."""
    users = state.markers.get(f"charges spent by {side}")
    return users if isinstance(users, tuple) else ()


def _charges_left(state: State, side: str) -> int:
    """Return how many charges the side can still set.

    Living squads pool their charges, one each. A destroyed counter takes its own with it, used or not.
    """
    spent = sum(id not in state.units or not state.units[id].fate for id in _users(state, side))
    squads = sum(unit.squads for unit in state.force(side) if unit.type == ENGINEERS)
    return squads - spent - len(_at_work(state, _DEMOLITION, side))


@able_to.modify(CHARGES)
def _busy_setting(rule: _AbleTo, play: Play, unit: Unit, verb: str) -> Unit:
    begun_now = f"turn {play.state.turn + 1}" in words_at(play.state, _DEMOLITION, unit.id)
    if begun_now and verb in ("move", "mount", "join"):
        raise Illegal(CHARGES, f"{unit.id} begins to set a charge this turn, and cannot also {verb}.")
    return rule(play, unit, verb)


@after_line.modify(CHARGES)
def _disturb(rule: Callable[[Play, list[ev.Event]], None], play: Play, events: list[ev.Event]) -> None:
    """Stop the work on a charge of any engineers that moved, were attacked or were absorbed in this line."""
    for event in events:
        if isinstance(event, ev.Attacked):
            for unit_id in (event.target, *event.group):
                _abandon(play, unit_id)
        elif isinstance(event, ev.Reduced | ev.Rammed):
            _abandon(play, event.target)
        elif isinstance(event, ev.Moved):
            _abandon(play, event.unit)
            _storm(play, event)
        elif isinstance(event, ev.Mounted | ev.SquadsLost | ev.Destroyed):
            _abandon(play, event.unit)
        elif isinstance(event, ev.Joined):
            _abandon(play, event.absorbed)
    rule(play, events)


def _storm(play: Play, advance: ev.Moved) -> None:
    """Stop the work of enemy engineers in the hex that a unit enters.

    An overrun or a vehicle's charge counts as an attack, even if it is beaten off before it fires.
    """
    mover = play.state.units.get(advance.unit)
    if mover and play.state.type_of(mover).kind != "train":
        for unit in play.state.enemies_at(advance.hex, mover.side):
            _abandon(play, unit.id)


def _abandon(play: Play, unit_id: str) -> None:
    if marked(play.state, _DEMOLITION, unit_id):
        unmark(play, _DEMOLITION, unit_id)
        text = f"{unit_id} breaks off its work on the charge."
        play.note(text)
        play.emit(ev.OptionApplied(CHARGES, text))


@before_victory_check.modify(CHARGES)
def _fire_charges(rule: Callable[[Play], None], play: Play) -> None:
    """At the end of the turn, move the engineers clear and set off the charges that are due."""
    state = play.state
    jobs = {id: words_at(state, _DEMOLITION, id) for id in _at_work(state, _DEMOLITION, play.side)}
    ready = []
    for unit_id, (site, due, *way_out) in jobs.items():
        unit, building = play.unit(unit_id), state.units.get(site)
        if unit.fate or (building.fate if building else not ground.has_way(state, site)):
            _abandon(play, unit_id)
        elif due == f"turn {state.turn}":
            unmark(play, _DEMOLITION, unit_id)
            play.emit(ev.MarkerSet(f"charges spent by {play.side}", (*_users(state, play.side), unit_id)))
            if way_out or not building or building.hex == unit.hex:
                _run(play, unit, [word.removeprefix("exit ") for word in way_out])
            ready.append((unit_id, site))
    for unit_id, site in ready:
        _blow_up(play, unit_id, site)
    rule(play)


def _run(play: Play, unit: Unit, chosen: list[Hex]) -> None:
    """Move the engineers out of the blast, to the chosen hex if it is still open.

    Otherwise they take the lowest-numbered open hex, dry land before water.
    """
    state = play.state
    ways = sorted(
        _ways_out(state, unit), key=lambda hex: (hex not in chosen, state.terrain_at(hex) == "water")
    )
    if ways:
        enter(play, ev.Moved(unit.id, unit.hex, ways[0], 0))


def _blow_up(play: Play, unit_id: str, site: str) -> None:
    state = play.state
    hex = state.units[site].hex if site in state.units else site
    play.emit(ev.OptionApplied(CHARGES, f"The charge that {unit_id} set at {site} goes off.", hex=hex))
    if site in state.units:
        damage.destroy(play, site)
        return
    victims = [unit for unit in state.at(site) if not (unit.under or unit.sp)]
    reveal(play, victims)
    damage.destroy_all(play, victims)
    cut(play, site)
