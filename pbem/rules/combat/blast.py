"""A cruise missile's explosion (10.04)."""

from collections.abc import Iterator

from pbem.board.hexes import Hex
from pbem.game.events import Detonated, TerrainChanged
from pbem.game.figures import printed_defense
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.rules.combat import damage
from pbem.rules.combat.attack import AttackStrength, results, strike, suffer, weapons_as_targets
from pbem.rules.combat.defense import Defender
from pbem.rules.combat.demolition import Ground, bridges_shaken, can_be_harmed, cut, strike_ground
from pbem.rules.engine.hiding import reveal
from pbem.rules.engine.odds import AUTOMATIC as X
from pbem.rules.engine.play import Play

REACH = 6  # the range in hexes of the farthest effect, which is on towns and forests
LUMP = 5  # the treads or SP that one roll is for

# The odds at 0, 1, 2... hexes. Past the last there is no effect.
_BY_DEFENSE = (
    (X, X, X, "4-1", "2-1", "1-1"),  # defense 0, and any GEV; the next rows are for 1, 2, and 3 or more
    (X, X, X, "2-1", "1-1", "1-2"),
    (X, X, "4-1", "2-1", "1-1"),
    (X, "4-1", "2-1", "1-1"),
)
_INFANTRY = (X, X, "2-1", "1-1")
_TOWN_OR_FOREST = (X, X, X, X, "4-1", "2-1", "1-1")
_HARD = (X, "2-1")  # each part of an Ogre, roads, rails and bridges
_SHELTER = {"forest": 1, "swamp": 1, "town": 2, "water": 2}  # hexes added to the distance


def reached(state: State, centre: Hex) -> Iterator[tuple[Unit, str]]:
    """Yield the units that a blast here would reach, nearest first, each with its odds in words."""
    for hex in _around(state, centre):
        for unit in state.at(hex):
            if state.type_of(unit).kind == "unknown" and state.board.distance(centre, hex) < REACH:
                yield unit, "unknown"
            elif state.type_of(unit).kind == "dummy" and hex != centre:
                continue
            elif odds := _odds(state, unit, centre):
                yield unit, "destroyed" if odds == X else odds


def doubt_blast(play: Play, centre: Hex) -> None:
    """In a check, put in doubt every unit and hex that a possible blast here could harm."""
    for unit, _ in reached(play.state, centre):
        play.doubt(unit.id, "health")
    for hex in _around(play.state, centre):
        play.doubt(hex, "health")
    for hex in (centre, *play.state.board.neighbours(centre)):
        for bridge in bridges_shaken(play.state, hex):
            for unit in play.state.at(bridge.place):  # it may go down with the span
                play.doubt(unit.id, "health")


def detonate(play: Play, centre: Hex) -> None:
    """Explode a cruise missile: destroy everything in this hex, and attack the units and ground around it."""
    state, hexes = play.state, _around(play.state, centre)
    # The odds are read before any cover burns.
    victims = [(unit, _odds(state, unit, centre)) for hex in hexes[1:] for unit in state.at(hex)]
    play.emit(Detonated(centre))
    reveal(play, state.at(centre))
    damage.destroy_all(play, state.at(centre))
    for unit, odds in victims:
        if odds and state.type_of(unit).kind not in ("unknown", "dummy") and not play.unit(unit.id).fate:
            (_hit_unseen if play.unit(unit.id).hidden else _hit)(play, play.unit(unit.id), odds)
    for bridge in bridges_shaken(state, centre):
        cut(play, bridge.place)
    if state.board.terrain[centre] != "water" and state.terrain_at(centre) != "crater":
        play.emit(TerrainChanged(centre, "crater"))
    _hit_ground(play, centre, hexes[1:])


def _around(state: State, centre: Hex) -> list[Hex]:
    board = state.board
    return sorted(board.within([centre], REACH), key=lambda hex: (board.distance(centre, hex), hex))


def _odds(state: State, unit: Unit, centre: Hex) -> str | None:
    """Return the odds of a blast at `centre` against the unit, or None if the unit is out of its reach."""
    assert unit.hex
    kind, terrain = state.type_of(unit), state.terrain_at(unit.hex)
    row: tuple[str, ...]
    if kind.kind == "building":
        row = (X, "2-1" if unit.sp <= 20 else "1-1" if unit.sp <= 50 else "1-2")
    elif kind.kind in ("ogre", "infantry"):
        row = _INFANTRY if unit.squads else _HARD
    else:
        row = _BY_DEFENSE[0 if kind.mobility == "gev" else min(3, printed_defense(state, unit))]
    distance = state.board.distance(centre, unit.hex)
    if distance:
        distance += 2 if unit.squads and terrain == "rubble" else _SHELTER.get(terrain, 0)
    return row[distance] if distance < len(row) else None


def _parts(state: State, unit: Unit) -> list[Defender]:
    """Return the targets that get a roll each: every squad, Ogre weapon, and five treads or SP."""
    if state.type_of(unit).kind == "ogre":
        return weapons_as_targets(state, unit) + [Defender(unit, 0, "treads")] * -(-unit.treads // LUMP)
    if unit.sp:
        return [Defender(unit, 0)] * -(-unit.sp // LUMP)
    return [Defender(unit, 0, squads=(unit.id,))] * unit.squads or [Defender(unit, 0)]


def _hit(play: Play, unit: Unit, odds: str) -> None:
    for part in _parts(play.state, unit):
        if not play.unit(unit.id).fate:
            strike(play, part, odds, "blast", LUMP if part.part == "treads" or unit.sp else 0)


def _hit_unseen(play: Play, unit: Unit, odds: str) -> None:
    """Attack a face-down unit, and turn it face up only if it is harmed.

    The dice are secret, since their number would give away its type.
    """
    if play.dice is None:
        _hit(play, unit, odds)
        return
    for part in _parts(play.state, unit):
        if not play.unit(unit.id).fate:
            face = 0 if odds == X else play.dice.secret() - 1
            if (outcome := results(play.state, odds, part, "blast")[face]) != "NE":
                reveal(play, [play.unit(unit.id)])
                suffer(play, part, outcome, LUMP, None)


def _hit_ground(play: Play, centre: Hex, hexes: list[Hex]) -> None:
    """Attack the terrain, roads and bridges in the hexes around a blast."""
    state = play.state
    bridges: dict[str, Ground] = {}
    for hex in hexes:
        distance = state.board.distance(centre, hex)
        row = _TOWN_OR_FOREST if state.terrain_at(hex) in ("town", "forest") else _HARD
        if distance == 1:
            bridges |= {bridge.place: bridge for bridge in bridges_shaken(state, hex)}
        if distance < len(row) and can_be_harmed(state, hex):
            _strike(play, Ground("terrain", hex, (hex,)), row[distance])
    for bridge in bridges.values():
        if not state.damage_at(bridge.place):
            _strike(play, bridge, _HARD[1])


def _strike(play: Play, target: Ground, odds: str) -> None:
    strike_ground(play, target, odds, AttackStrength((), 0, kind="blast", odds=odds))
