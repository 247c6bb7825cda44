"""Mines (13.04). The judge is the rule's neutral referee, so a mine that does not go off stays secret.

In a face-up game every mine is known, and so is each roll for it.
"""

from collections.abc import Callable

from pbem.board.hexes import Hex
from pbem.game import ground
from pbem.game.events import MineExploded, Moved, OptionApplied
from pbem.game.scenario.model import FACE_UP
from pbem.rules.combat import damage
from pbem.rules.combat.demolition import bridges_shaken, cut
from pbem.rules.engine.play import Play
from pbem.rules.movement.steps import enter


@enter.modify("mines")
def _enter(rule: Callable[[Play, Moved], None], play: Play, advance: Moved) -> None:
    rule(play, advance)
    step_on_mines(play, advance, roads=True)


def step_on_mines(play: Play, advance: Moved, roads: bool) -> None:
    """Roll for the mines in the hex that a unit has just entered, and explode at most one.

    If `roads` is False, a mine on a road acts like any other, and no mine harms a road or bridge.
    """
    state, unit = play.state, play.unit(advance.unit)
    here = [(side, road, count) for (side, hex, road), count in state.mines.items() if hex == advance.hex]
    if unit.hex != advance.hex:  # another rule has already taken the unit out of the hex
        return
    if here and play.dice is None:
        layer = "your side" if state.scenario.allied(here[0][0], unit.side) else here[0][0]
        play.note(f"{unit.id} enters {advance.hex}, where {layer} has laid a mine (13.04).")
        play.doubt(unit.id, "health")
        return
    needs = 5 if state.type_of(unit).kind == "ogre" else 6
    for side, road, count in sorted(here, key=lambda mine: not mine[1]):
        certain = roads and road and advance.road
        if certain or any(_goes_off(play, advance, needs) for _ in range(count)):
            _explode(play, advance, side, road)
            if roads:
                _break_ways(play, advance.hex, road)
            return


def _goes_off(play: Play, advance: Moved, needs: int) -> bool:
    if play.scenario.has_secrets:
        return play.dice is not None and play.dice.secret() >= needs
    roll = play.roll()
    text = f"{advance.unit} is on a mine in {advance.hex}, which needs {needs} to go off."
    play.emit(OptionApplied(FACE_UP, text, roll, advance.hex))
    return roll is not None and roll.total >= needs


def _explode(play: Play, advance: Moved, side: str, road: bool) -> None:
    state, unit, hex = play.state, play.unit(advance.unit), advance.hex
    roll = play.roll() if state.type_of(unit).kind == "ogre" else None
    play.emit(MineExploded(side, hex, unit.id, road, roll))
    if roll:
        damage.lose_treads(play, unit.id, roll.total, by=side)
    elif unit.squads:
        damage.lose_squads(play, unit.id, 1, by=side)
    else:
        damage.destroy(play, unit.id, by=side)


def _break_ways(play: Play, hex: Hex, road: bool) -> None:
    """Cut the bridges, road or railroad that an exploding mine destroys."""
    state = play.state
    for bridge in bridges_shaken(state, hex):
        if road or bridge.place == hex:
            cut(play, bridge.place)
    if road and ground.has_way(state, hex):
        cut(play, hex)
