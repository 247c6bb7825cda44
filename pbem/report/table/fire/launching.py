"""Aiming cruise missiles (section 10).

All of a turn's launches go on one sheet (10.021), so a live table keeps them in the pick until they are sent.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.orders.limits import LAUNCHES
from pbem.orders.model import Launch
from pbem.orders.write import write_order
from pbem.report.checks.advice import named
from pbem.report.table.answers import Block, Choice, Choices, Offer, Path, Pick, Shade, Words
from pbem.report.table.draft import Draft
from pbem.report.table.fire import settling
from pbem.report.table.fire.battery import Battery, battery_of
from pbem.report.table.fire.risks import warnings_for
from pbem.report.table.wording import plain_notes, why_refused
from pbem.rules.combat.blast import REACH, reached
from pbem.rules.combat.firers import cannot_fire
from pbem.rules.combat.missiles import flight_path, missile_edges, shots_at_missile
from pbem.rules.engine.names import able_to, on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.text import counted

LAUNCH = "launch"
_OFF_MAP = "off the map"  # in place of a crawler's id
_MOST_WAYPOINTS = 100


class Sortie(Struct, frozen=True):
    """One missile, as far as the player has aimed it."""

    source: str
    via: tuple[Hex, ...] = ()
    target: Hex | None = None
    rams: str = ""  # the unit there that it rams, in place of exploding

    @property
    def word(self) -> str:
        """The flight as one word of a pick."""
        return ",".join((self.source, *self.via, self.target or "", self.rams))


def _pick(*flights: Sortie) -> Pick:
    return (LAUNCH, *(flight.word for flight in flights))


def _shaded(hexes: Iterable[Hex], shade: Shade) -> dict[Hex, Shade]:
    return dict.fromkeys(hexes, shade)


def missile_sources(battery: Battery) -> list[str]:
    """Return where each missile that could still be launched would come from."""
    play, state, side = battery.play, battery.state, battery.side
    if not battery.is_open or play.start.launched:
        return []
    crawlers = []
    for unit in state.force(side):
        if unit.hex and state.type_of(unit).launched and not play.claimed[unit.id, "cruise"]:
            with suppress(Illegal):
                crawlers += [] if cannot_fire(state, able_to(battery.best_case, unit, LAUNCH)) else [unit.id]
    off_map = play.start.offboard[side] - play.claimed[side, "cruise"]
    return (crawlers + [_OFF_MAP] * off_map)[: LAUNCHES - play.claimed[side, LAUNCH]]


def launch_buttons(
    battery: Battery, hand: Sequence[str] | None = None, at: Hex | None = None
) -> list[Choice]:
    """Return the buttons that begin a launch: by each of these units, or else by any."""
    sources = missile_sources(battery)
    if hand is not None:
        return [Choice(f"Aim {id}'s missile", pick=_pick(Sortie(id))) for id in sources if id in hand]
    label = f"Aim a cruise missile{' here' * bool(at)}"
    return [Choice(label, pick=_pick(Sortie(source, target=at))) for source in sources[:1]]


def launch_picked(draft: Draft, pick: Pick) -> Offer:
    """Answer ("launch", FLIGHT...). The last flight is being aimed, and the others wait to go with it."""
    battery = battery_of(draft)
    free, flights = missile_sources(battery), []
    for source, *via, target, rams in (word.split(",") for word in pick[1:]):
        if len(via) > _MOST_WAYPOINTS:
            raise InputError("That missile has too many waypoints.")
        if source in free:
            free.remove(source)
            flight = Sortie(source, tuple(map(draft.hex, via)), draft.hex(target) if target else None)
            flights.append(replace(flight, rams=rams) if rams in _victims(battery, flight) else flight)
    if not flights:
        return Offer()
    queue, flight = [one for one in flights[:-1] if one.target], flights[-1]
    offer = _outlook(draft, battery, queue, flight)
    ready = bool(offer.main and not offer.main.off)
    offer.blocks[:0] = _switches(draft, battery, queue, flight, free, ready)
    offer.title = f"Cruise missile from {flight.source}"
    offer.firm = True
    hexes = battery.state.board.spots
    aims = ((hex, _pick(*queue, replace(flight, target=hex))) for hex in hexes)
    offer.taps = {hex: [Choice("Aim here", pick=aim)] for hex, aim in aims}
    for crawler in (
        battery.state.units[id] for id in free if id != _OFF_MAP
    ):  # a tap may mean "now that one"
        kept = [flight] * (ready and draft.live)
        other = Choice(f"Aim {crawler.id}'s missile", pick=_pick(*queue, *kept, Sortie(crawler.id)))
        offer.taps[on_map(crawler)].insert(0, other)
    return offer


def _switches(
    draft: Draft, battery: Battery, queue: list[Sortie], flight: Sortie, free: list[str], ready: bool
) -> list[Block]:
    onward = Sortie(flight.source, (*flight.via, flight.target or ""))
    turns = bool(flight.target) and len(flight.via) < _MOST_WAYPOINTS
    buttons = [Choice("Fly on from here", pick=_pick(*queue, onward) if turns else (), off=not turns)]
    if draft.live and free:
        buttons.append(Choice("Add a missile", pick=_pick(*queue, flight, Sortie(free[0])), off=not ready))
    for id in _victims(battery, flight):
        other = replace(flight, rams="" if id == flight.rams else id)
        buttons.append(Choice(f"Ram {id}, no blast", pick=_pick(*queue, other), on=id == flight.rams))
    buttons.append(Choice("Cancel", pick=_pick(*queue) if queue else ()))
    blocks: list[Block] = [Choices(tuple(buttons), layout="strip")]
    if len(sources := sorted({flight.source, *free})) > 1:
        chips = (
            Choice(f"From {one}", pick=_pick(*queue, replace(flight, source=one)), on=one == flight.source)
            for one in sources
        )
        blocks.append(Choices(tuple(chips), layout="strip"))
    return blocks


def _order(battery: Battery, flight: Sortie) -> Launch:
    """Return a flight's order. One from off the map comes in by the nearest hex, unless it names another."""
    assert flight.target
    if flight.source != _OFF_MAP:
        return Launch(flight.source, flight.via, flight.target, line=0, text="")
    first, gates = (*flight.via, flight.target)[0], _gates(battery)
    gate = min(gates, key=lambda hex: (battery.state.board.distance(hex, first), hex[:-2] != first[:-2]))
    return Launch(None, (*[gate] * (gate != first), *flight.via), flight.target, line=0, text="")


def _line(battery: Battery, flight: Sortie) -> str:
    order = _order(battery, flight)
    if not flight.rams:
        return write_order(order)
    via = ("via", *order.via) if order.via else ()
    return " ".join(("kamikaze", order.unit or "offboard", *via, "at", flight.rams))


def _victims(battery: Battery, flight: Sortie) -> list[str]:
    """Return the enemies in the missile's target hex that an option lets it ram."""
    if not flight.target or "peters-kamikaze" not in battery.state.scenario.options:
        return []
    ids = (unit.id for unit in battery.state.enemies_at(flight.target, battery.side))
    return [id for id in ids if not battery.tried(_line(battery, replace(flight, rams=id))).problems]


def _gates(battery: Battery) -> list[Hex]:
    edges = missile_edges(battery.state, battery.side)
    return sorted({hex for edge in edges for hex in battery.state.board.along(edge)})


def _path(battery: Battery, flight: Sortie) -> list[Hex]:
    """Return the hexes that a missile flies over, or none if it may not fly that way."""
    crawler = battery.state.units.get(flight.source)
    with suppress(Illegal):
        return flight_path(battery.play.trial(), _order(battery, flight), crawler)
    return []


def _drawn(battery: Battery, flight: Sortie) -> Path:
    crawler = battery.state.units.get(flight.source)
    if not flight.target and flight.via:
        flight = Sortie(flight.source, flight.via[:-1], flight.via[-1])
    hexes = _path(battery, flight) if flight.target else []
    return Path((*([on_map(crawler)] if crawler else []), *hexes), "missile")


def _outlook(draft: Draft, battery: Battery, queue: list[Sortie], flight: Sortie) -> Offer:
    """Return the flights on the map, what the last would do, and the button that launches them all."""
    flights, verb = [*queue, flight], "Launch" if draft.live else "Add launch"
    paths = [path for one in flights if (path := _drawn(battery, one)).hexes[1:]]
    if not flight.target:
        ask = f"Tap the {'next hex' if flight.via else 'hex to hit'}."
        off_map = flight.source == _OFF_MAP and not flight.via
        shades = _shaded(_gates(battery) * off_map, "limit") | _shaded(flight.via, "helper")
        return Offer(subtitle=ask, paths=paths, shades=shades, main=Choice(verb, ask, off=True))
    lines = tuple(_line(battery, one) for one in flights)
    trial = battery.tried(*lines)
    offer = Offer(subtitle=f"Aimed at {flight.target}. Tap another hex to change.", paths=paths)
    if trial.problems:
        why = why_refused(trial.problems[0].message)
        offer.blocks, offer.main = [Words(why, "warning")], Choice(verb, why, off=True)
        return offer | Offer(shades={flight.target: "chosen"})
    state = battery.state
    caught = {
        unit.id: unit for one in flights if not one.rams for unit, _ in reached(state, one.target or "")
    }
    friends = {id for id, unit in caught.items() if state.scenario.allied(unit.side, draft.side)}
    exposed = settling.may_bog(battery, (one.source for one in flights if one.source != _OFF_MAP))
    first = settling.step_before(draft, battery, _pick(*flights), exposed)
    cautions = [
        first.detail if first else "",
        f"The blast reaches your own {named(friends)}." * bool(friends),
    ]
    if near := _friends_on_the_way(battery, flight) - friends:
        cautions.append(f"If it is shot down, it may explode near your own {named(near)}.")
    offer.blocks = [*(Words(text, "warning") for text in cautions if text), *_remarks(draft, trial, flights)]
    offer.main = (first and replace(first, detail="")) or Choice(
        f"Launch {len(lines)} missiles" if lines[1:] else verb,
        add=lines,
        sends="part" if draft.live else None,
        warnings=warnings_for(battery, trial, lines, friends),
        tone="go",
    )
    return offer | _blast(battery, flight, flight.target)


def _shots_at(battery: Battery, flight: Sortie) -> list[tuple[str, Hex, int]]:
    return shots_at_missile(battery.state, battery.side, _path(battery, flight), flight.source == _OFF_MAP)


def _friends_on_the_way(battery: Battery, flight: Sortie) -> set[str]:
    """Return the friends that the missile could harm if it went off where it is shot at (10.033)."""
    state, hexes = battery.state, {hex for _, hex, _ in _shots_at(battery, flight)}
    caught = (unit for hex in hexes for unit, _ in reached(state, hex))
    return {unit.id for unit in caught if state.scenario.allied(unit.side, battery.side)}


def _remarks(draft: Draft, trial: Play, flights: list[Sortie]) -> list[Block]:
    """Return the check's words on the last flight, but for its path, which the map shows."""
    notes = [
        note for note in plain_notes(trial.notes, len(flights)) if not note.startswith("The missile flies")
    ]
    if draft.live and flights[1:]:
        notes.append(f"It goes after {counted(len(flights) - 1, 'other missile')}.")
    blocks: list[Block] = [Words(note) for note in notes]
    return blocks + [Words("All of a turn's missiles must be launched together.", "aside")] * draft.live


def _blast(battery: Battery, flight: Sortie, centre: Hex) -> Offer:
    """Mark the blast with its odds on each hex's first unit, and the enemies that could shoot the missile."""
    state = battery.state
    shades = {} if flight.rams else _shaded(state.board.within([centre], REACH), "blast")
    shades |= _shaded((on_map(state.units[id]) for id, _, _ in _shots_at(battery, flight)), "target")
    shades |= _shaded(flight.via, "helper")
    words = {"destroyed": "X", "unknown": "?"}
    tags = {on_map(unit): words.get(odds, odds) for unit, odds in reversed([*reached(state, centre)])}
    return Offer(shades=shades | {centre: "chosen"}, tags={} if flight.rams else tags)
