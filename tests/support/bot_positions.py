"""Small positions for the computer to play."""

import random

from pbem.bot.plain import compose
from pbem.game.loading.load import read_scenario
from pbem.orders.sheet import read_sheet
from pbem.rules.adjudicate import adjudicate, check, opening
from pbem.rules.engine.dice import RandomDice


def position(red, blue, board="", more="", rules="ogre", options=()):
    """Return a scenario with these units, each written "ID TYPE HEX key=value". The hex - is off the map."""

    def table(unit):
        id, kind, hex, *keys = unit.split()
        return "{" + ", ".join([f'id="{id}"', f'type="{kind}"', *[f'at="{hex}"'] * (hex != "-"), *keys]) + "}"

    text = f'rules = "{rules}"\noptions = {list(options)}\n[map]\ncolumns = 15\nrows = 20\n{board}\n'
    for name, units in (("red", red), ("blue", blue)):
        text += f'[[sides]]\nname = "{name}"\nescape = ["south"]\nunits = [{", ".join(map(table, units))}]\n'
    return read_scenario(text + more)


def play(state, text=None):
    """Play a sheet for the side to move, by default the computer's. Return its text and the new state."""
    side = state.to_move
    if text is None:
        text, _, _, dropped = compose(state, side, random.Random(1))
        assert dropped == ()
    sheet = read_sheet(text)
    assert check(state, side, sheet).problems == ()
    return text, adjudicate(state, side, sheet, RandomDice(random.Random(1))).state


def first_turn(*args, **kwargs):
    return play(opening(position(*args, **kwargs)).state)
