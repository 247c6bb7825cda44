"""A cruise missile that rams a vehicle. It stands in for Peters' flying units, which the game lacks."""

from pbem.board.hexes import hex_name
from pbem.game.events import OptionApplied
from pbem.game.units import Unit
from pbem.orders.model import Launch, Special
from pbem.rules.combat import damage
from pbem.rules.combat.missiles import launch
from pbem.rules.engine.hiding import is_unknown, reveal_enemies, seen_at
from pbem.rules.engine.names import hex_named, on_map, unit_named
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Ambiguous, Illegal, Play
from pbem.rules.variants.peters.charging import roll_contest
from pbem.rules.variants.peters.ramming import apply_contest_result, ignores_contest
from pbem.rules.variants.peters.size import is_vehicle, size_of
from pbem.text import listed

OPTION = "peters-kamikaze"
SIZE = 3
TREADS = 2  # what it costs an Ogre: the same as a ram by a Heavy Tank, which is of its size (6.071)


@verb("kamikaze", OPTION, "fire")
def _kamikaze(play: Play, order: Special) -> None:
    """Carry out `kamikaze MC1 via 0610 at HVY2`.

    A hex may stand for the only enemy vehicle in it, and `offboard` for the crawler, as in a launch.
    """
    source, *rest = (word for word in order.words if word not in ("VIA", "AT", "TO", "ON", "RAM", "AND"))
    if not rest or hex_name(source) or not all(map(hex_name, rest[:-1])):
        raise Illegal(OPTION, "Name the crawler, any waypoints and the target: kamikaze MC1 via 0610 at HVY2")
    target = _target(play, rest[-1])
    play.unsure(target.id, "health")
    crawler = None if source == "OFFBOARD" else source
    flight = Launch(
        crawler, tuple(rest[:-1]), on_map(target), line=order.line, text=order.text, condition=order.condition
    )
    launch(play, flight, lambda: _dive(play, target))


def _target(play: Play, word: str) -> Unit:
    state = play.state
    if hex_name(word):
        hex = hex_named(state, word)
        units = [unit for unit in seen_at(play, hex) if is_vehicle(state, unit) or is_unknown(play, unit)]
        if not units:
            raise Illegal(OPTION, f"There is no enemy vehicle in {hex} to ram.")
        if units[1:]:
            ids = listed(unit.id for unit in units)
            raise Ambiguous(OPTION, f"{hex} holds {ids}. Name the target, as in: at {units[0].id}")
        return units[0]
    unit = unit_named(play, word, own=False)
    if state.scenario.allied(play.side, unit.side) or not (is_vehicle(state, unit) or is_unknown(play, unit)):
        raise Illegal(OPTION, f"A missile can ram only an enemy vehicle, which {unit.id} is not.")
    if unit.fate:
        raise Illegal(OPTION, f"{unit.id} is already gone.")
    return unit


def _dive(play: Play, aimed_at: Unit) -> None:
    """Ram the target with the missile that has reached its hex."""
    reveal_enemies(play, on_map(aimed_at), play.side)
    state, target = play.state, unit_named(play, aimed_at.id)
    if is_unknown(play, target):
        return
    if target.fate or not is_vehicle(state, target):
        play.emit(OptionApplied(OPTION, "The missile finds no vehicle to ram, and is lost."))
        return
    play.emit(OptionApplied(OPTION, f"The missile rams {target.id}.", hex=target.hex))
    if ignores_contest(state, target):
        damage.lose_treads(play, target.id, TREADS, by=play.side)
        return
    size = size_of(state, target)
    play.note(f"It rams {target.id}: each rolls a die and adds its size, {SIZE} against {size}.")
    lead = roll_contest(play, OPTION, 1, ("The missile", SIZE), (target.id, size))
    apply_contest_result(play, target, None if lead is None else -lead, play.side)
