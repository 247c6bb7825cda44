"""Dice tables for the tests of the server and of the pages."""

import time

from pbem.judge.dice_table.play import play_lines
from pbem.judge.dice_table.table import end_table, new_table
from pbem.judge.dice_table.typed_lines import TypedLine
from pbem.judge.judge import Judge

ANN, ZOE = "Ann", "Zoë O'Neil Jr."
CRT = "1d6,1-1,2-1,3-1\n1,AE,AR,EX\n2-4,AR,EX,DR\n5-6,DR,DR,Défenseur éliminé\n"


def start_table(home, name, notice=None):
    with Judge(home) as judge:
        new_table(judge.home, name, [(ANN, "forum:Ann"), (ZOE, "forum:Zoe")], notice=notice)


def play_at(home, name, side, *lines, tables=(), now=None):
    typed = [TypedLine(None, line) for line in lines]
    with Judge(home) as judge, judge.home.transaction(write=True) as db:
        play_lines(db, judge.games.open(db, name), side, typed, now or time.time(), tables)


def close_table(home, name):
    with Judge(home) as judge, judge.home.transaction(write=True) as db:
        end_table(db, judge.games.open(db, name), "Paris has fallen.", time.time(), None, False)
