"""Corrections to mines. In a game with secrets, only the mine's team learns of one.

add blue mine at 0909     add road mine at 0502     move mine 0909 to 0910     remove mine 0910
"""

import re

from pbem.board.hexes import Hex
from pbem.errors import InputError
from pbem.game.events import MineLaid, MineRemoved, Secret
from pbem.game.scenario.option_catalogue import role_of
from pbem.game.state import State
from pbem.judge.policy.corrections.editor import HEX, PositionEditor, words_in
from pbem.rules.turn.victory import sides_in_play
from pbem.text import listed

FORMS = "add blue mine at 0909, add blue road mine at 0502, move mine 0909 to 0910 or remove mine 0910"
_VERBS = {"add": "add", "place": "add", "lay": "add", "put": "add", "move": "move"}
_VERBS |= {"remove": "remove", "delete": "remove", "clear": "remove"}
_FILLERS = {
    "mine",
    "mines",
    "a",
    "the",
    "at",
    "in",
    "on",
    "to",
    "from",
    "for",
    "of",
    "and",
    "s",
    "hex",
    "off",
}
_MINE = re.compile(r"\b(?:road[-_]?)?mines?\b")


def is_about_mines(line: str) -> bool:
    return bool(_MINE.search(line))


def read(editor: PositionEditor, line: str) -> None:
    """Carry out a line about mines."""
    state, hexes = editor.state, editor.hexes_in(line)
    if "mines" not in map(role_of, state.scenario.options):
        raise InputError("This game is played without the option `mines`, so no mine could go off.")
    verb, _, rest = re.sub(r"\broad[-_]?(?=mine)", "road ", line).partition(" ")
    sides = [side for side in state.scenario.side_names if re.search(rf"\b{re.escape(side)}(?![\w-])", rest)]
    words = set(words_in(rest)) - _FILLERS - {word for side in sides for word in words_in(side)}
    verb, side = _VERBS.get(verb, ""), "".join(sides)
    road = False if re.search(r"\boff (?:the )?road", rest) else True if "road" in words else None
    if not verb or not hexes or sides[1:] or (verb == "move" and len(hexes) != 2):
        raise InputError(f"Write it as: {FORMS}")
    for word in sorted(words - {"road"}):
        if word.isdigit():
            raise InputError("Name the hex once for each mine, as: add blue mines at 0909 0909")
        state.scenario.side(word)  # its error suggests a side
    if verb == "move":
        # "road" before the first hex says which mine, and after the second says where it goes.
        placing = "road" in re.split(HEX, rest)[-1]
        old = _mine_in(state, hexes[0], side, None if placing else road)
        new = MineLaid(old.side, hexes[1], bool(road) if placing else old.road)
        if (new.hex, new.road) == (old.hex, old.road):
            raise InputError(f"The mine is at {old.hex} already.")
        _check_ground(state, new)
        _emit(editor, old)
        _emit(editor, new)
        return
    for hex in hexes:
        if verb == "remove":
            _emit(editor, _mine_in(state, hex, side, road))
        else:
            _check_ground(state, mine := MineLaid(_layer(state, side), hex, bool(road)))
            _emit(editor, mine)


def _layer(state: State, named: str) -> str:
    """Return the side that a new mine belongs to. It need not be named if only one side has had mines."""
    if named:
        if named not in sides_in_play(state):
            raise InputError(f"{named} is out of the game.")
        return named
    given = (
        one for one in state.scenario.sides if one.mines or one.road_mines or (one.setup and one.setup.mines)
    )
    layers = {one.name for one in given} | {side for side, _, _ in state.mines}
    if len(layers) != 1:
        raise InputError(f"Say whose mine it is, as: add {state.scenario.side_names[-1]} mine at 0909")
    return layers.pop()


def _mine_in(state: State, hex: Hex, side: str, road: bool | None) -> MineRemoved:
    """Return the removal of the one kind of mine in the hex that fits what the line says."""
    own = [MineRemoved(*key) for key in sorted(state.mines) if side in ("", key[0])]
    found = [mine for mine in own if mine.hex == hex and road in (None, mine.road)]
    if not found:
        hexes = dict.fromkeys(mine.hex + " (road)" * mine.road for mine in own)
        kind = f"{side} " * bool(side) + "road " * bool(road)
        raise InputError(
            f"There is no {kind}mine in {hex}." + f" There are mines in {listed(hexes)}." * bool(own)
        )
    if len({mine.side for mine in found}) > 1:
        raise InputError(f"More than one side has a mine in {hex}. Say whose, as: {found[0].side} mine")
    return found[0]  # of a plain mine and a road mine, "mine" means the plain one


def _check_ground(state: State, mine: MineLaid) -> None:
    if state.terrain_at(mine.hex) == "crater":
        raise InputError(f"{mine.hex} is a crater, where no mine can be.")
    if mine.road and mine.hex not in state.board.road_hexes | state.board.rail_hexes:
        raise InputError(f"{mine.hex} has no road or railroad. For a plain mine, end the line: off the road")


def _emit(editor: PositionEditor, event: MineLaid | MineRemoved) -> None:
    scenario = editor.state.scenario
    editor.emit(Secret(scenario.team_of(event.side), event) if scenario.has_secrets else event)
