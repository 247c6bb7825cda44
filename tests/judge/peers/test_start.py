"""A game that begins with a roll, which the joiner must not be able to choose."""

import pytest
from support.hosting import VOLLEY
from support.outsider import dice_from, dumps, sha
from support.peer_games import Pair, assert_sound, rolls_at_once, signed_on

from pbem.judge.verify.transcript import verify


@pytest.fixture
def pair(tmp_path):
    with Pair(tmp_path, rolls_at_once()) as pair:
        yield pair


def test_the_first_roll_needs_both_players(pair):
    first, _, start = entries = pair.entries("red")
    assert (first["events"], start["kind"], len(start["rolls"])) == ([], "start", 2)
    pair.hand_over("red")
    pair.play([("red", VOLLEY), ("blue", "pass")])
    assert_sound(entries := pair.entries("blue"))
    assert verify(dumps(entries)).ok


def test_the_starter_cannot_choose_it(pair):
    *earlier, start = pair.entries("red")
    secret = sha("another")
    false = start | {"secret": secret, "rolls": dice_from(f"{secret} {earlier[1]['anchor']}", 2)}
    failure = verify(dumps(signed_on(earlier, false, pair.private_keys()["red"]))).failure
    assert (failure.entry, failure.test) == (2, "commitment")


def test_nor_roll_it_alone_in_the_invitation(pair):
    first, _, start = pair.entries("red")
    for more in ({}, {"rolls": start["rolls"]}):
        false = signed_on([], first | {"events": start["events"]} | more, pair.private_keys()["red"])
        assert verify(dumps(false)).failure.entry == 0
