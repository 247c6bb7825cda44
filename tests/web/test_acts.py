"""The acts that are listed for a seat are exactly those that it may take."""

import shutil
from typing import get_args

import pytest
from support.hosting import play, start, start_solo

from pbem.judge.judge import Judge
from pbem.judge.play.acts import NotAllowed
from pbem.web.acts import TableAct, open_acts, take_act


def take(judge, side, act):
    with judge.home.transaction(write=True) as db:
        take_act(db, judge.games.open(db, "duel"), side, act, 0)


def is_taken(judge, side, act):
    copy = shutil.copytree(judge.home.folder, judge.home.folder.with_name("copy"), dirs_exist_ok=True)
    try:
        with Judge(copy) as other:
            take(other, side, act)
    except NotAllowed:
        return False
    return True


@pytest.mark.parametrize(
    "steps",
    [[], ["pass"], ["pass", "offer undo"], ["pass", "offer draw"], ["resign duel"]],
    ids=" ".join,
)
def test_between_people(judge, steps):
    game = start(judge)
    for step in steps:
        take(judge, "red", step) if step.startswith("offer") else play(judge, game, "red", step)
    for side in ("red", "blue"):
        listed = {act for act, _ in open_acts(judge.open("duel"), side)}
        taken = {act for act in get_args(TableAct) if act != "undo" and is_taken(judge, side, act)}
        assert listed == taken - {"offer undo mine"}  # which here would only repeat `offer undo`


def test_against_the_computer(judge):
    game = start_solo(judge)
    assert [act for act, _ in open_acts(game, "red")] == ["new link"]
    play(judge, game, "red", "pass")
    assert dict(open_acts(game, "red"))["undo"].startswith("Take back your last orders, from turn 1, and all")
