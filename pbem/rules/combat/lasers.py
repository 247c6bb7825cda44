"""Lasers: their line of fire, and their shots at Ogre missiles (section 12)."""

from pbem.board.hexes import Hex
from pbem.board.straight_lines import hexes_touched, touches_hexside
from pbem.game.events import Drained, Fired, Intercepted, Shot
from pbem.game.state import State
from pbem.game.units import Unit, id_order
from pbem.rules.combat import damage
from pbem.rules.combat.attack import MISSILES, spend_missiles
from pbem.rules.combat.firers import cannot_fire
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.names import on_map
from pbem.rules.engine.play import Illegal, Play
from pbem.rules.engine.standing import interception
from pbem.text import listed

RAISED = ("forest", "swamp", "town", "rubble")
NEEDS = 9  # the two-dice total that a laser needs to hit either kind of missile (10.032, 12.05)


def line_fault(state: State, laser: Unit, hex: Hex, missile: bool = False) -> Illegal | None:
    """Return why the laser has no line of fire to this hex, or None if it has one (12.02, 12.03).

    With `missile`, the target is a missile over the hex and not a unit in it.
    """
    board, origin, tower = state.board, on_map(laser), state.type_of(laser).laser == "tower"
    rule = "12.03" if tower else "12.02"
    if hex != origin and state.terrain_at(hex) in RAISED and not (tower and missile):
        return Illegal(rule, f"{hex} is {state.terrain_at(hex)}, which {laser.id} cannot fire into.")
    if tower:
        return None
    for between in hexes_touched(board, origin, hex):
        if state.terrain_at(between) in RAISED:
            return Illegal(
                rule, f"The {state.terrain_at(between)} in {between} blocks {laser.id}'s line to {hex}."
            )
    for ridge in sorted(map(sorted, board.ridges)):
        if touches_hexside(board, origin, hex, frozenset(ridge)):
            return Illegal(rule, f"The ridge between {listed(ridge)} blocks {laser.id}'s line to {hex}.")
    return None


def covers(state: State, laser: Unit, hex: Hex) -> bool:
    """Return whether the laser could fire at a missile over this hex."""
    in_range = state.board.distance(on_map(laser), hex) <= state.type_of(laser).range
    return in_range and not line_fault(state, laser, hex, missile=True)


def drain(play: Play, laser: Unit) -> None:
    """Record that a laser has fired in an enemy's turn, and so cannot attack in its own next turn (12.06)."""
    turn = damage.next_turn(play, laser.side)
    if play.unit(laser.id).drained != turn:
        play.emit(Drained(laser.id, turn))


def intercept_ogre_missiles(play: Play, shots: tuple[Shot, ...], hex: Hex) -> tuple[Shot, ...]:
    """Let enemy lasers fire at the Ogre missiles among these shots, and return the shots that get through.

    Every laser that is able fires at each missile, until one hits it (12.05).
    """
    through = []
    for shot in shots:
        if shot.weapon not in MISSILES:
            through += [shot] if shot.count else []
            continue
        lasers = _able_lasers(play, play.unit(shot.unit), hex)
        if lasers and play.checking:
            play.note(f"{listed(laser.id for laser in lasers)} may shoot down each missile, on a 9 (12.05).")
            play.waver()
        count = shot.count - sum(
            _stopped(play, lasers, shot, hex) for _ in range(shot.count if lasers else 0)
        )
        if count:
            through.append(Shot(shot.unit, shot.weapon, count))
    return tuple(through)


def _able_lasers(play: Play, ogre: Unit, hex: Hex) -> list[Unit]:
    state = play.state
    lasers = [
        unit
        for unit in state.enemies(ogre.side)
        if unit.sp and unit.hex and state.type_of(unit).laser and not cannot_fire(state, unit)
        if interception(state, unit) not in ("NONE", "CRUISE")
        if covers(state, unit, hex) or covers(state, unit, on_map(ogre))
    ]
    return sorted(lasers, key=lambda unit: id_order(unit.id))


def _stopped(play: Play, lasers: list[Unit], shot: Shot, hex: Hex) -> bool:
    """Let each laser in turn fire at one Ogre missile, and return whether one hit it."""
    for laser in lasers:
        if roll := play.roll(2):
            reveal(play, [play.unit(laser.id)])
            hit = roll.total >= NEEDS
            play.emit(Intercepted(Shot(laser.id, "gun", 1), hex, NEEDS, roll, hit, missile="ogre"))
            drain(play, laser)
            if hit:
                lost = (Shot(shot.unit, shot.weapon, 1),)
                play.emit(Fired(lost, hex, "12.05"))
                spend_missiles(play, lost, laser.side)
                return True
    return False
