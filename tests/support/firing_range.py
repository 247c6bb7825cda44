"""A seat at the table in a small position, written as a rule case is, with dice that a test can load."""

from pbem.judge.memory_game import Table
from pbem.report.table.answers import Odds
from support.rule_cases import position
from support.staging import LoadedDice
from support.tapping import Tapper


def seated(red, blue, dice=(), live=True, **case):
    loaded = LoadedDice()
    table = Table(position({"red": red, "blue": blue} | case), loaded)
    loaded.queue = list(dice)
    return Tapper(table, live)


def odds_shown(player):
    """Return the panel's odds, and the faces of the die that give each outcome."""
    block = next(block for block in player.answer.blocks if isinstance(block, Odds))
    return block.odds, {outcome.text: outcome.faces for outcome in block.outcomes}
