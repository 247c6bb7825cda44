"""How the map that a game is played on differs from its scenario's, after a moderator's corrections."""

from pbem.board.amending import HEXSIDE_FEATURES, hexsides_of
from pbem.board.hexes import Hex
from pbem.board.map import Terrain, board_of, hexside_name
from pbem.game.state import State


def corrected_terrain(state: State) -> dict[Hex, Terrain]:
    """Return the terrain of each hex that the scenario's map shows as something else."""
    if state.board.spec == state.scenario.map:
        return {}
    printed = board_of(state.scenario.map).terrain
    return {hex: terrain for hex, terrain in state.board.terrain.items() if terrain != printed[hex]}


def map_corrections(state: State) -> dict[str, str]:
    """Return words, such as "forest" or "no ridge", for each hex or hexside that has been corrected."""
    if state.board.spec == state.scenario.map:
        return {}
    board, printed = state.board, board_of(state.scenario.map)
    changes: list[tuple[str, str]] = [*corrected_terrain(state).items()]
    for feature in HEXSIDE_FEATURES:
        now, was = hexsides_of(board, feature), hexsides_of(printed, feature)
        changes += [(hexside_name(one), feature if one in now else f"no {feature}") for one in now ^ was]
    mended = printed.damage.keys() - board.damage.keys() - state.terrain.keys() - dict(changes).keys()
    words: dict[str, list[str]] = {place: ["mended"] for place in mended}
    for place, word in changes:
        words.setdefault(place, []).append(word)
    return {place: ", ".join(words[place]) for place in sorted(words)}
