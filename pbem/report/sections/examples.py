"""Sample orders made from a side's own units and map, so that they can be copied and changed."""

from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.report.document.phrases import in_sheet_order, units_of
from pbem.rules.movement.routes import reach


def _from_the_middle(view: State, hexes: Iterable[Hex]) -> list[Hex]:
    """Return the hexes sorted by their distance from the middle of the group, nearest first."""
    spots = {hex: view.board.spots[hex] for hex in sorted(hexes)}
    x, y = (sum(spot[axis] for spot in spots.values()) / max(len(spots), 1) for axis in (0, 1))
    return sorted(spots, key=lambda hex: 3 * (spots[hex].x - x) ** 2 + (spots[hex].y - y) ** 2)


def path_for(view: State, unit: Unit) -> tuple[Hex, ...]:
    """Return a path that the unit can take towards the middle of the map, or () if there is none to show."""
    if view.type_of(unit).kind == "train" or unit.riding:  # the blank sheet has hints for these
        return ()
    routes = reach(view, unit)
    if all(map(view.at, routes)):  # it is hemmed in, as most of a large army may be
        return ()
    ends = (hex for hex in _from_the_middle(view, view.board.spots) if hex in routes and not view.at(hex))
    return next((routes[hex].path for hex in ends), ())


def turn_orders(view: State, side: str) -> list[tuple[str, str]]:
    """Return (sample order, meaning) pairs for each common kind of order that the side has a unit for."""
    units = [unit for unit in units_of(view, side) if not unit.fate and not unit.disabled]
    samples = []
    for unit, path in ((unit, path_for(view, unit)) for unit in units):
        if path:
            samples.append((f"move {unit.id} {' '.join(path)}", "Name every hex that it enters."))
            samples.append((f"move {unit.id} to {path[-1]}", "Or let the judge find the way."))
            break
    armed = [unit for unit in units if armament(view, unit)]
    enemies = sorted(view.enemies(side), key=lambda unit: view.type_of(unit).kind != "ogre")
    if armed and enemies:
        targets = " else ".join([name for enemy in enemies[:2] for name in _targets(view, enemy)][:2])
        meaning = "Combine fire with commas. A target after `else` is used if the first is gone or too far."
        samples.append((f"fire {_firers(view, armed)} at {targets}", meaning))
    for gev in (unit for unit in units if view.type_of(unit).second_move):
        if back := gev.hex or next(iter(path_for(view, gev)[-2:]), None):
            samples.append((f"second move {gev.id} to {back}", "A GEV moves again after firing."))
            break
    samples.append(("say Good luck", "A message for the other side."))
    samples.append(("pause", "Play this much, see the dice, and then finish the turn."))
    samples.append(("pass", "Do nothing this turn."))
    return samples


def _firers(view: State, armed: list[Unit]) -> str:
    if ogre := next((unit for unit in armed if view.type_of(unit).kind == "ogre"), None):
        arms = in_sheet_order(armament(view, ogre))[:2]
        return f"{ogre.id} " + ", ".join(f"2 {weapon}" if count > 1 else weapon for weapon, count in arms)
    return ", ".join(unit.id for unit in armed[:2])


def _targets(view: State, enemy: Unit) -> list[str]:
    if view.type_of(enemy).kind != "ogre":
        return [enemy.id]
    parts = [weapon for weapon, _ in in_sheet_order(armament(view, enemy))[:1]]
    return [f"{enemy.id} {part}" for part in (*parts, "treads")]
