"""An Ogre blows up its power plant (Moriya VII): by `detonate`, or in the enemy's turn by standing order."""

from collections.abc import Callable

from pbem.game.events import Attacked, Event, MarkerSet, OptionApplied, Rammed
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.orders.model import Special
from pbem.orders.words import part_named
from pbem.rules.combat import damage
from pbem.rules.engine.hiding import is_unknown, reveal
from pbem.rules.engine.names import active_unit, on_map, own_unit
from pbem.rules.engine.option_orders import verb
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import option_subject
from pbem.rules.sheet import after_line
from pbem.text import listed, with_article

_OPTION = "moriya-self-destruct"
_RULE = "Moriya VII"
_KILLS, _DISABLES = 4, 5  # the blast's two radii, in hexes
_FILLERS = ("WHEN", "IF", "AT", "OR", "LEFT", "LESS", "FEWER")


@verb("detonate", _OPTION, "fire")
def _detonate(play: Play, order: Special) -> None:
    ogres = [_an_ogre(play, active_unit(play, name, "detonate")) for name in order.words if name != "AND"]
    for ogre in ogres:
        on_map(ogre)
    for ogre in ogres:
        if not play.unit(ogre.id).fate:
            _blow_up(play, ogre)


def _an_ogre(play: Play, unit: Unit) -> Unit:
    if (kind := play.state.type_of(unit)).kind != "ogre":
        raise Illegal(_RULE, f"Only an Ogre can detonate, and {unit.id} is {with_article(kind.name)}.")
    return unit


def _near(state: State, ogre: Unit, reach: int) -> list[Unit]:
    """Return the units within `reach` of the Ogre, riders first so that none outlasts its carrier."""
    units = (u for u in state.units.values() if u.hex and state.board.distance(u.hex, on_map(ogre)) <= reach)
    return sorted(units, key=lambda unit: (unit.riding is None, id_order(unit.alias or unit.id)))


def _blow_up(play: Play, ogre: Unit) -> None:
    state, hex = play.state, on_map(ogre)
    adrift = play.unsure(ogre.id, "place")
    reveal(play, _near(state, ogre, _DISABLES))
    inner, locked = _near(state, ogre, _KILLS), _just_rammed(play, ogre)
    killed = [u for u in inner if u.id != ogre.id and (state.type_of(u).kind != "ogre" or u.id in locked)]
    outer = [unit for unit in _near(state, ogre, _DISABLES) if unit not in inner]
    if own := [unit.id for unit in killed if state.scenario.allied(unit.side, ogre.side)]:
        play.note(f"The blast of {ogre.id} also destroys {listed(own)}, on your own side.")
    for unit in list(state.units.values()) if adrift else ():
        play.doubt(unit.id, "health")
    play.emit(OptionApplied(_OPTION, f"{ogre.id} blows itself up in {hex}.", hex=hex))
    damage.destroy(play, ogre.id, by=ogre.side)
    for unit in killed:
        if is_unknown(play, unit) or play.in_doubt(unit.id, "place"):
            play.doubt(unit.id, "health")
        else:
            damage.destroy(play, unit.id, by=ogre.side)
    for unit in outer:
        if state.type_of(unit).kind in ("armor", "transport") and not play.unit(unit.id).fate:
            damage.disable(play, unit.id, by=ogre.side)


def _ram_key(one: Unit, other: Unit) -> str:
    return f"moriya rammed {' '.join(sorted((one.id, other.id)))}"


def _moment(side: str, turn: int, one: Unit, other: Unit) -> str:
    """Return a text that identifies a side's turn and the hexes that the two Ogres are in."""
    return " ".join((side, str(turn), *sorted((one.hex or "", other.hex or ""))))


def _just_rammed(play: Play, ogre: Unit) -> list[str]:
    """Return the ids of the Ogres that rammed this Ogre, or were rammed by it, and so die in its blast.

    The ram must be in this turn or the enemy's last, and neither Ogre may have moved since.
    """
    state = play.state
    return [
        other.id
        for other in state.units.values()
        if isinstance(moments := state.markers.get(_ram_key(ogre, other)), tuple)
        if _moment(play.side, state.turn, ogre, other) in moments
    ]


def _note_ram(play: Play, one: Unit, other: Unit) -> None:
    """Record a ram between two Ogres, for this turn and for the rammed side's next."""
    state = play.state
    if all(unit.hex and state.type_of(unit).kind == "ogre" for unit in (one, other)):
        turns = ((play.side, state.turn), (other.side, damage.next_turn(play, other.side)))
        play.emit(MarkerSet(_ram_key(one, other), tuple(_moment(*turn, one, other) for turn in turns)))


@after_line.modify(_OPTION)
def _after_line(rule: Callable[[Play, list[Event]], None], play: Play, events: list[Event]) -> None:
    """Record the line's rams, and blow up any enemy Ogre whose standing order the line has set off."""
    rule(play, events)
    rams = [event for event in events if isinstance(event, Rammed)]
    for ram in rams:
        _note_ram(play, play.unit(ram.unit), play.unit(ram.target))
    struck = {event.target for event in events if isinstance(event, Attacked | Rammed)}
    for id in sorted(struck & play.state.units.keys(), key=id_order):
        ogre = play.unit(id)
        wishes = play.state.standing.get((ogre.side, f"detonate {id}"), ())
        if not (wishes and ogre.hex) or play.scenario.allied(ogre.side, play.side):
            continue
        rammed = "when rammed" in wishes and any(ram.target == id for ram in rams)
        lame = any(ogre.treads <= int(wish.split()[1]) for wish in wishes if wish.startswith("at "))
        if play.checking:
            for unit in _near(play.state, ogre, _DISABLES):
                play.doubt(unit.id, "health")
        elif rammed or lame:
            _blow_up(play, ogre)


@option_subject("detonate")
def _read(play: Play, typed: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Read `standing detonate O1 when rammed or at 10 treads`. With no id, it covers all the side's Ogres."""
    ogres, wishes = [], []
    words = [word for word in typed if word not in _FILLERS and part_named(word) != "treads"]
    for word in words:
        if word == "RAMMED" or (word.isdigit() and len(word) < 4):
            wishes.append("when rammed" if word == "RAMMED" else f"at {int(word)} treads")
        elif word not in ("NEVER", "NONE", "NO", "OFF", "DEFAULT"):
            ogres.append(_an_ogre(play, own_unit(play, word)))
    ends = len(words) - len(ogres) - len(wishes)
    if bool(wishes) == bool(ends):
        raise Illegal(_RULE, "Write standing detonate O1 and then: when rammed, at 10 treads, or never.")
    ogres = ogres or [unit for unit in play.state.force(play.side) if play.state.type_of(unit).kind == "ogre"]
    if not ogres:
        raise Illegal(_RULE, "You have no Ogre to detonate.")
    return {f"detonate {ogre.id}": tuple(dict.fromkeys(wishes)) for ogre in ogres}
