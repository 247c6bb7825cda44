"""The captions, and the order of units in a stack, that the SVG, PNG and text maps share."""

from pbem.game.figures import armament, movement_points, printed_defense
from pbem.game.state import State
from pbem.game.trains import speed_name
from pbem.game.units import Unit, id_order
from pbem.report.document.condition import is_drained, leads
from pbem.text import listed


def turn_caption(view: State) -> str:
    """Return a caption with the turn and who is to move, or with the game's result."""
    if view.result:
        winner = f" ({view.result.winner} wins)" if view.result.winner else ""
        return f"Game over: {view.result.level}{winner}"
    sides = listed(view.awaiting)
    if view.phase == "setup":
        return f"Set-up: {sides} to place units" if sides else "Set-up"
    phase = "" if view.phase == "movement" else f" ({view.phase} phase)"
    return f"Turn {view.turn}: {sides} to move{phase}" if sides else f"Turn {view.turn}"


def stats(view: State, unit: Unit) -> str:
    """Return a unit's attack/range, defense and move, such as "4/2 D3 M3".

    An Ogre shows its treads and move instead, such as "T45 M3".
    """
    kind = view.type_of(unit)
    if kind.kind in ("unknown", "dummy"):
        return ""
    move = f"M{movement_points(view, unit)}" + (f"-{kind.second_move}" if kind.second_move else "")
    if kind.kind == "ogre":
        return f"{_tread_letter(view)}{unit.treads} {move}"
    arms = armament(view, unit)
    attack = kind.attack * (arms.get("gun", 0) + arms.get("squad", 0))
    guns = f"{attack}/{kind.range} " if attack else ""
    if kind.kind == "building":
        return f"{guns}SP{unit.sp}"
    if kind.kind == "train":
        move = f"M{speed_name(unit.speed)}" * leads(view, unit)
    return f"{guns}D{printed_defense(view, unit)} {move}".strip()


def _tread_letter(view: State) -> str:
    return view.scenario.tables.words.get("treads", "treads")[:1].upper()


def conditions(view: State, unit: Unit) -> list[str]:
    """Return the conditions that a unit's counter shows as badges, the most serious first."""
    states = {
        "disabled": unit.disabled_until is not None or unit.crippled or unit.asleep,
        "bogged down": unit.bogged,
        "stuck": unit.stuck,
        "riding": unit.riding,
        "under a bridge": unit.under,
        "drained": is_drained(view, unit),
        "face down": unit.hidden,
    }
    return [name for name, holds in states.items() if holds]


def description(view: State, unit: Unit) -> str:
    """Return a unit's id, figures and condition, such as "HVY1 4/2 D3 M3 disabled"."""
    condition = (f"on {unit.riding}" if name == "riding" else name for name in conditions(view, unit))
    type = unit.type if unit.id == unit.alias else ""  # an alias like X3 hides the type
    return " ".join(filter(None, (unit.id, type, stats(view, unit), *condition)))


def stats_key(view: State) -> list[str]:
    """Return the legend's sentences on how to read the figures of the units in play."""
    kinds = {view.type_of(unit).kind for unit in view.units.values() if not unit.fate}
    lines = {
        "4/2 D3 M3 is attack/range, defense, move.": kinds - {"ogre", "unknown", "dummy"},
        f"{_tread_letter(view)} is an Ogre's {view.scenario.tables.words.get('treads', 'treads')}.": "ogre"
        in kinds,
        "SP is structure points.": "building" in kinds,
        "A train's M is its speed.": "train" in kinds,
    }
    return [line for line, needed in lines.items() if needed]


def stacks(view: State) -> dict[str, list[Unit]]:
    """Return the units in each occupied hex: Ogres first, and riders straight after their carrier."""

    def order(unit: Unit) -> tuple[bool, tuple[str, int, str], bool]:
        carrier = view.units.get(unit.riding or unit.id, unit)
        return view.type_of(carrier).kind != "ogre", id_order(carrier.id), carrier is not unit

    hexes = sorted({unit.hex for unit in view.units.values() if unit.hex})
    return {hex: sorted(view.at(hex), key=order) for hex in hexes}
