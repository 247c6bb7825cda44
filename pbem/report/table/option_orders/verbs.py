"""The verbs that only an option allows, each with the shapes that its order can take.

A shape is only a candidate: the rules say which are legal. `mines` is a piece of the set-up, and `disable`
and `kamikaze` are switches in the panels for fire.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from pbem.board.hexes import Hex
from pbem.game.markers import marker_key, words_at
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of


class Form(NamedTuple):
    """One order that some units might give."""

    label: str
    line: str  # with {crew} for the units, and {exit} for a hex to leave by
    hex: Hex | None = None  # a tap here leads to it
    helpers: tuple[str, ...] = ()  # other units that could join the crew
    exits: tuple[Hex, ...] = ()
    remark: str = ""  # the check must say this, or the line would do something else


class OfferedVerb(NamedTuple):
    """How the table offers one verb."""

    label: str
    about: str
    forms: Callable[[State, Unit], Iterator[Form]]
    # "quiet" takes one tap. "asks" opens a panel first, and "rolls" is sent from there at a live table.
    manner: Literal["quiet", "asks", "rolls"]
    together: bool = False  # several units can be named in one line


def _around(state: State, unit: Unit) -> list[Hex]:
    return [unit.hex, *sorted(state.board.neighbours(unit.hex))] if unit.hex else []


def _blocked(state: State, unit: Unit) -> Iterator[tuple[Hex, str, str]]:
    """Yield each hex by the unit whose road may be blocked: as a whole, and then by each obstacle's id."""
    for hex in _around(state, unit):
        ids = [*words_at(state, "hulk", hex), *(one.id for one in state.at(hex) if one.disabled)]
        if ids:
            yield hex, hex, f"the road in {hex}"
        yield from ((hex, id, f"only {id}") for id in ids if ids[1:])


def _shove(state: State, unit: Unit) -> Iterator[Form]:
    for hex, word, what in () if unit.squads else _blocked(state, unit):
        yield Form(
            f"Shove clear {what}" if word == hex else f"Shove {what}", f"shove {word} with {{crew}}", hex
        )


def _clear(state: State, unit: Unit) -> Iterator[Form]:
    for hex, word, what in _blocked(state, unit) if unit.squads else ():
        squads = (one for one in units_of(state, unit.side) if one.squads and one.hex and not one.riding)
        near = (one.id for one in squads if state.board.distance(one.hex or hex, hex) <= 1)
        yield Form(f"Clear {what}", f"clear {word} with {{crew}}", hex, tuple(near))


def _repair(state: State, unit: Unit) -> Iterator[Form]:
    for hex in _around(state, unit) if unit.squads else ():
        if words_at(state, "road damage", hex):
            yield Form(f"Mend the road in {hex}", f"repair {hex} with {{crew}}", hex)


def _demolish(state: State, unit: Unit) -> Iterator[Form]:
    if not (unit.squads and (around := _around(state, unit))):
        return
    exits = tuple(around[1:])
    yield Form(
        f"Cut the road in {unit.hex}",
        f"demolish road {unit.hex} with {{crew}}{{exit}}",
        unit.hex,
        exits=exits,
    )
    for one in (one for hex in around for one in state.at(hex)):
        if state.type_of(one).kind in ("building", "cp"):
            yield Form(f"Blow up {one.id}", f"demolish {one.id} with {{crew}}{{exit}}", one.hex, exits=exits)


def _level(state: State, unit: Unit) -> Iterator[Form]:
    if unit.squads and unit.hex and any(state.type_of(one).kind == "building" for one in state.at(unit.hex)):
        up = marker_key("roof", unit.id) not in state.markers
        yield Form("Up to the roof", "level {crew} roof") if up else Form("Come down", "level {crew} ground")


def _jump(state: State, unit: Unit) -> Iterator[Form]:
    for hex in _around(state, unit) if unit.hex and state.board.terrain[unit.hex] == "water" else ():
        yield Form(
            "Land under the bridge" if hex == unit.hex else f"Jump to {hex}", f"jump {{crew}} to {hex}", hex
        )


def _charge(state: State, unit: Unit) -> Iterator[Form]:
    """Yield the charges at infantry. A ram is a charge by itself, and is offered with the moves."""
    if unit.squads or "peters-overrun" not in state.scenario.options:
        return
    if state.markers.get(f"peters-overrun by {unit.id}") != state.turn:
        yield Form("Charge, and choose its path", "charge {crew}")
    near = state.near(unit.hex, state.type_of(unit).move + 1) if unit.hex else []
    for hex in sorted({one.hex for one in near if one.hex and one.squads and one.side != unit.side}):
        yield Form(f"Charge {hex}", f"charge {{crew}} to {hex}", hex, remark=" runs down ")


def _bail(state: State, unit: Unit) -> Iterator[Form]:
    riders = [unit] if unit.riding else state.riders(unit)
    told = (
        {id for id in state.units if state.markers.get(f"getgen bail {id}") == state.turn}
        if riders
        else set()
    )
    if any(told.isdisjoint((rider.id, rider.riding)) for rider in riders):
        yield Form("Bail out if fired at", "bail {crew}")


def _group(state: State, unit: Unit) -> Iterator[Form]:
    mates = state.markers.get(f"group of {unit.id}")
    others = (one for one in units_of(state, unit.side) if not one.fate and " " not in one.id)
    free = tuple(one.id for one in others if not (isinstance(mates, tuple) and one.id in mates))
    yield Form("Add to its group" if mates else "Form a group", "group {crew}", helpers=free)


def _detonate(state: State, unit: Unit) -> Iterator[Form]:
    if state.type_of(unit).kind == "ogre":
        yield Form(f"Blow up {unit.id}", "detonate {crew}")


VERBS = {
    "bail": OfferedVerb("Bail out", "", _bail, "quiet"),
    "level": OfferedVerb("Change level", "", _level, "quiet", together=True),
    "charge": OfferedVerb(
        "Charge", "A charging vehicle runs down infantry in the open, and does not fire.", _charge, "rolls"
    ),
    "shove": OfferedVerb(
        "Shove", "It enters the hex, and pushes aside what is two sizes smaller.", _shove, "rolls"
    ),
    "clear": OfferedVerb(
        "Clear a road",
        "The squads enter the hex, and drag one obstacle aside.",
        _clear,
        "rolls",
        together=True,
    ),
    "repair": OfferedVerb(
        "Mend a road", "Each squad removes one crater or pile of rubble.", _repair, "asks", together=True
    ),
    "demolish": OfferedVerb(
        "Set a charge", "The engineers must stay here until it goes off.", _demolish, "asks"
    ),
    "jump": OfferedVerb("Jump off", "It drives off the bridge, and rolls for the damage.", _jump, "rolls"),
    "detonate": OfferedVerb("Self-destruct", "It destroys all but Ogres within 4 hexes.", _detonate, "rolls"),
    "group": OfferedVerb(
        "Form a group",
        "One that recovers must rejoin the rest. None can leave.",
        _group,
        "asks",
        together=True,
    ),
}
