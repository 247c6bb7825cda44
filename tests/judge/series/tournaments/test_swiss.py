"""Swiss pairing: by score, with no repeat that can be avoided, and fair byes."""

from collections import Counter
from random import Random

import pytest
from support.series.cup import Cup, act

from pbem.errors import InputError
from pbem.judge.organizer.departures import substitute, withdraw
from pbem.judge.series.tournaments.pairing import Round
from pbem.judge.series.tournaments.swiss import swiss_round, usual_rounds


def test_neighbours_meet_and_the_last_has_the_bye():
    assert swiss_round(list("abcde"), [], True) == ([("a", "b"), ("c", "d")], "e")
    assert [usual_rounds(players) for players in (2, 3, 4, 5, 8, 9, 32)] == [1, 2, 2, 3, 3, 4, 5]


def test_the_top_table_gives_way_to_spare_the_last_a_repeat():
    assert swiss_round("abcd", [Round([("c", "d")], None)], False).pairs == [("a", "c"), ("b", "d")]


def test_a_forced_repeat_is_the_only_one():
    earlier = [Round([("a", other)], None) for other in "bcdef"] + [Round([("c", "d")], None)]
    assert swiss_round("abcdef", earlier, False).pairs == [("a", "b"), ("c", "e"), ("d", "f")]


@pytest.mark.parametrize(("players", "rounds", "seeds"), [(5, 5, 15), (6, 5, 15), (8, 7, 5), (31, 8, 1)])
def test_nobody_meets_twice_or_has_two_byes(players, rounds, seeds):
    for random in map(Random, range(seeds)):
        score, played = Counter({f"p{number}": 0 for number in range(players)}), []
        for number in range(1, rounds + 1):
            played.append(swiss_round([name for name, _ in score.most_common()], played, number < rounds))
            score.update(map(random.choice, played[-1].pairs))
        pairs = [frozenset(pair) for round in played for pair in round.pairs]
        assert len(set(pairs)) == len(pairs) == rounds * (players // 2)
        assert len({round.bye for round in played}) == (rounds if players % 2 else 1)


def test_winners_meet_and_a_bye_scores_as_two_wins(judge):
    cup = Cup(judge, 5, swiss=True)
    assert (cup.status.total_rounds, cup.rows["eve"].score) == (3, 0)
    cup.play_round()
    assert (cup.rows["eve"].score, cup.rows["eve"].byes, cup.status.rounds[1].pairs[0]) == (
        2,
        1,
        ("ann", "cy"),
    )
    status = cup.play_out()
    assert status.result == "ann wins the tournament" and len({one.bye for one in status.rounds}) == 3


def test_those_who_leave_are_not_paired_and_a_substitute_meets_nobody_again(judge):
    cup = Cup(judge, 6, swiss=True)
    act(judge, withdraw, "bob", "Gone.", 0)
    cup.play_round()
    act(judge, withdraw, "ann", "Gone too.", 0)  # which takes away the wins that round 2 was paired by
    act(judge, substitute, "cy", ("zed", "zed@example.org"), "Ill.", 0)
    status = cup.play_out()
    assert {*sum(status.rounds[2].pairs, ())} == {"zed", "dee", "eve", "flo"}
    assert {"zed", "dee"} not in map(set, status.rounds[2].pairs)


def test_a_swiss_ends_when_one_player_is_left(judge):
    cup = Cup(judge, 3, swiss=True)
    for name in ("bob", "cy"):
        act(judge, withdraw, name, "Gone.", 0)
    assert cup.verified().result == "ann wins the tournament"


@pytest.mark.parametrize("flags", [{"rounds": 2}, {"swiss": True, "rounds": 0}, {"swiss": True, "rounds": 4}])
def test_rounds_that_cannot_be_played_start_nothing(judge, flags):
    with pytest.raises(InputError, match="Swiss"):
        Cup(judge, **flags)
    assert not judge.home.folder.exists()


@pytest.mark.parametrize(("substitutes", "scorer"), [([], None), (["zed"], "zed"), (["yan", "zed"], "zed")])
def test_a_bye_scores_for_whoever_holds_the_place_when_its_round_is_over(judge, substitutes, scorer):
    cup = Cup(judge, 5, swiss=True)
    for old, new in zip(["eve", *substitutes], substitutes, strict=False):
        act(judge, substitute, old, (new, f"{new}@example.org"), "Ill.", 0)
    if not substitutes:
        act(judge, withdraw, "eve", "Gone.", 0)
    cup.play_round()
    assert [(row.name, row.score) for row in cup.verified().standings if row.byes] == [(scorer, 2)] * bool(
        scorer
    )
    cup.play_out()


def test_a_bye_that_has_scored_is_kept_on_leaving(judge):
    cup = Cup(judge, 5, swiss=True)
    cup.play_round()
    act(judge, withdraw, "eve", "Gone.", 0)
    cup.play_out()
    assert (cup.rows["eve"].score, cup.rows["eve"].byes) == (2, 1)
