"""Samples of the less common orders that a position calls for."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.game.entry_exit import entry_hexes
from pbem.game.figures import armament
from pbem.game.state import Phase, State
from pbem.game.trains import speed_name, train_id
from pbem.game.units import Unit
from pbem.report.document.phrases import units_of
from pbem.rules.movement.train import ahead, hexes_run, trains_of
from pbem.rules.turn.ceasefire import quiet_enough
from pbem.text import listed


class Hint(NamedTuple):
    """A sample order, with a few words on what it is for."""

    meaning: str
    order: str


def reminders(view: State, side: str) -> list[Hint]:
    """Return the hints for this turn's blank sheet: how far a train must go, and a ceasefire."""
    found = list(_trains(view, side, moving=_next_phase(view, side) == "movement"))
    if view.turn and quiet_enough(view, side):
        found.append(Hint("To end the game as it stands", "ceasefire"))
    return found


def _next_phase(view: State, side: str) -> Phase:
    return view.phase if side in view.awaiting and view.turn else "movement"


def hints(view: State, side: str) -> list[Hint]:
    """Return hints for the other orders that the side can still give in its next sheet."""
    units = [unit for unit in units_of(view, side) if not unit.fate]
    phase = _next_phase(view, side)
    found: list[Hint] = []
    if phase == "movement":
        found += [*_riders(view, units), *_contact(view, side, units)]
    if phase != "second movement":
        found += _missiles(view, side, units)
    return found + _standing(view, side, units)


def _trains(view: State, side: str, moving: bool) -> Iterator[Hint]:
    for train in trains_of(view, side):
        name, left = train_id(train), train.speed - hexes_run(view, train)
        if train.due > view.turn + (side not in view.awaiting):
            continue
        if train.hex is None:
            gate = next((hex for hex in entry_hexes(view, train) if hex in view.board.rail_hexes), "HEX")
            yield Hint(f"{name} comes on at any speed", f"speed {name} 4/5")
            yield Hint("And then goes that far", f"move {name} {gate} to HEX")
            continue
        if moving and left > 0:
            path: list[str] = []
            half = train
            while len(path) < left and (onward := ahead(view, half)):
                path.append(onward[0])
                half = Unit(half.id, side, half.type, onward[0], behind=half.hex)
            must = f"{name} must go {left} or {left + 1} hexes; with no order it goes {left}"
            yield Hint(must, f"move {name} to {path[-1]}" if len(path) == left else f"move {name} HEX... off")
        step = train.speed - 2 if train.speed == 6 else train.speed + 2
        yield Hint("Change speed by one step", f"speed {name} {speed_name(step)}")


def _riders(view: State, units: list[Unit]) -> Iterator[Hint]:
    if rider := next((unit for unit in units if unit.riding and unit.hex), None):
        yield Hint("Riders go with their carrier until they dismount", f"dismount {rider.id}")
    carriers: dict[str | None, list[Unit]] = {}
    for unit in units:
        if view.type_of(unit).carries and not unit.disabled:
            carriers.setdefault(unit.hex, []).append(unit)
    pairs = (
        (squad, carrier)
        for squad in units
        if squad.squads and not squad.riding
        for carrier in carriers.get(squad.hex, ())
        if not view.riders(carrier)
        if (kind := view.type_of(carrier)).carries >= squad.squads and kind.kind != "train"
    )
    if pair := next(pairs, None):
        yield Hint("To ride, before either moves", f"mount {pair[0].id} on {pair[1].id}")


def _contact(view: State, side: str, units: list[Unit]) -> Iterator[Hint]:
    """Yield a hint for a ram or an overrun, on the nearest enemy if one is within a move.

    This is for the G.E.V. rules only. Under the Ogre rules, the primer explains ramming.
    """
    near = [
        (distance, unit.id, enemy.hex, view.type_of(unit).kind)
        for unit in units
        if unit.hex and not (unit.disabled or unit.stuck or unit.riding) and view.scenario.rules == "gev"
        for enemy in view.near(unit.hex, view.type_of(unit).move)
        if enemy.hex and not view.scenario.allied(side, enemy.side)
        if (distance := view.board.distance(unit.hex, enemy.hex))
    ]
    near = near or [
        (0, unit.id, "HEX", view.type_of(unit).kind)
        for unit in units
        if view.scenario.rules == "gev" and view.type_of(unit).move and armament(view, unit)
    ]
    if view.scenario.uses_overruns and near:
        _, name, hex, _ = min(near)
        yield Hint("Enter an enemy's hex from the next one, and fight there", f"overrun {hex} with {name}")
    elif rammers := [pair for pair in near if pair[3] in ("armor", "ogre")]:
        _, name, hex, _ = min(rammers)
        yield Hint("This game has no overruns. Ram from the next hex", f"move {name} ram {hex}")


def _missiles(view: State, side: str, units: list[Unit]) -> Iterator[Hint]:
    if view.launched and side in view.awaiting:
        return
    if crawler := next((unit for unit in units if view.type_of(unit).launched and not unit.disabled), None):
        yield Hint("A cruise missile, by any waypoints", f"launch {crawler.id} via HEX at HEX")
    if view.offboard[side]:
        own = view.scenario.side(side)
        edges = listed(own.missiles_enter or own.enter, "or")
        yield Hint(f"A cruise missile, by the {edges} edge", "launch offboard via HEX at HEX")


def _standing(view: State, side: str, units: list[Unit]) -> list[Hint]:
    """Return hints for the standing orders that the side has not given and may need in the enemy's turn."""
    enemies = [view.type_of(enemy) for enemy in view.enemies(side)]
    stocked = any(view.offboard[other] for other in view.offboard if not view.scenario.allied(side, other))
    overruns = view.scenario.uses_overruns
    choices = {
        "targets": (overruns and enemies, "What to shoot first if overrun", "HWZ, INF"),
        "riders": (overruns and any(unit.riding for unit in units), "To stay mounted if overrun", "stay"),
        "intercept": (stocked or any(kind.launched for kind in enemies), "To hold fire at missiles", "none"),
        "track": (any(kind.kind == "train" for kind in enemies), "To stand in the train's way", "all"),
        "allies": (view.scenario.team_of(side)[1:], "To let allies fire your units", "yes"),
    }
    return [
        Hint(meaning, f"standing {subject} {words}")
        for subject, (arises, meaning, words) in choices.items()
        if arises and (side, subject) not in view.standing
    ]
