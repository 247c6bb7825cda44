"""Sample orders made from a side's own units and map, so that they can be copied and changed."""

from collections import Counter
from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.game.units import Unit, id_order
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
    movers = [unit for unit in units if view.type_of(unit).move and view.type_of(unit).kind != "train"]
    if movers and (goal := next((enemy.id for enemy in view.enemies(side) if enemy.hex), None)):
        stem, number, _ = id_order(movers[0].id)
        groups = f" You can also list units with commas, or give a range, as in {stem}{number}-{number + 3}."
        meaning = "Go as near as is safe." + groups * bool(movers[1:])
        samples.append((f"move {_group(movers)} toward {goal}", meaning))
    armed = [unit for unit in units if armament(view, unit)]
    enemies = sorted(view.enemies(side), key=lambda unit: view.type_of(unit).kind != "ogre")
    if armed and enemies:
        targets = " else ".join([name for enemy in enemies[:2] for name in _targets(view, enemy)][:2])
        meaning = "Combine fire with commas. A target after `else` is used if the first is gone or too far."
        samples.append((f"fire {_firers(view, armed)} at {targets}", meaning))
        samples += _group_fire(view, armed, enemies[0])
    if gev := next((unit for unit in units if view.type_of(unit).second_move), None):
        if gev.hex:
            meaning = "A GEV moves again after firing: here, toward where it began the turn."
            samples.append((f"second move {gev.id} back", meaning))
        elif path := path_for(view, gev):
            samples.append((f"second move {gev.id} to {path[-2:][0]}", "A GEV moves again after firing."))
    samples.append(("say Good luck", "A message for the other side."))
    samples.append(("pause", "Play this much, see the dice, and then finish the turn."))
    samples.append(("pass", "Do nothing this turn."))
    return samples


def _group(units: list[Unit]) -> str:
    """Return the name of the units' commonest type as a group, such as 'all GEV', or else one unit's id."""
    ((type, count),) = Counter(unit.type for unit in units).most_common(1)
    return f"all {type}" if count > 1 else units[0].id


def _group_fire(view: State, armed: list[Unit], enemy: Unit) -> list[tuple[str, str]]:
    first, *others = _targets(view, enemy)
    samples = []
    if (group := _group(armed)).startswith("all "):
        samples.append((f"fire {group} at {first}", "All of them that are in range make one attack."))
    if not others and armed[1:] and view.type_of(armed[0]).kind != "ogre":
        order = f"fire each {_firers(view, armed)} at {first} until disabled"
        samples.append((order, "They attack one by one, and stop when that is done."))
    rest = "Every gun that no other line names, and that can hit. An Ogre's missiles are kept back."
    return [*samples, (f"fire rest at {(others or [first])[-1]}", rest)]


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
