"""Turns in players' own words are read rightly or refused, and never read wrongly."""

import pytest
from support.player_turns import turns_in, verdict


@pytest.mark.parametrize(("name", "right"), [("first", 55), ("second", 47)])
def test_no_turn_is_read_wrongly_and_no_fewer_are_read_rightly(name, right):
    verdicts = [(verdict(turn), turn["typed"]) for turn in turns_in(name)]
    assert [typed for found, typed in verdicts if found == "wrong"] == []
    assert sum(found == "right" for found, _ in verdicts) >= right
