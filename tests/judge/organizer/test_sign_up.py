"""A tournament that is open for sign-up, from the host's commands and from what a mail calls."""

from pathlib import Path

import pytest
from support.hosting import SKIRMISH, Terminal
from support.series.cup import Cup, act

from pbem.judge.games.host_conflicts import Host
from pbem.judge.organizer import sign_up, whole_series
from pbem.judge.play.acts import NotAllowed
from pbem.judge.series.overview import series_for, standings_lines


def test_from_sign_up_to_the_verified_file(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem("tournament new --name cup --sign-up --swiss --rounds 9 --player Ann=ann@example.org", SKIRMISH)
    assert "needs at least 2" in pbem("tournament start cup", status=1)
    assert "nothing to export" in pbem("tournament export cup -o cup.jsonl", status=2)
    assert "is taken" in pbem("tournament enter cup Bob=bot ANN=bot", status=1)
    pbem("tournament enter cup Bob=forum:Bob Cy=cy@example.org")
    assert "2 players so far: Ann and Bob." in pbem("tournament drop cup cy")
    assert "cup is in round 1 of 1." in pbem("tournament start cup")
    assert "sign-up is closed" in pbem("tournament enter cup Cy=bot", status=1)
    pbem("tournament substitute cup bob Sue=sue@example.org --reason Ill")
    assert "cup is over: Sue wins the tournament." in pbem("tournament withdraw cup Ann --reason Gone")
    pbem("tournament export cup -o cup.jsonl")
    assert pbem("export cup -o -").encode() == Path("cup.jsonl").read_bytes()
    assert "Ann (withdrew)" in pbem("verify cup.jsonl")
    assert (
        pbem.json("verify cup.jsonl --json")["standings"]
        == pbem.json("tournament standings cup --json")["standings"]
    )


def test_a_players_name_is_never_taken_from_the_address(judge):
    Cup(judge, 1, sign_up=True)
    assert act(judge, sign_up.join, "", "Bob B <bob@example.org>") == "Bob B"
    assert act(judge, sign_up.join, "", "cy@example.org") == "Player 3"
    assert act(judge, standings_lines)[1] == "3 players so far: ann, Bob B and Player 3."
    assert act(judge, sign_up.leave, "BOB@example.org") == "Bob B"
    with judge.home.transaction() as db:
        assert series_for(db, "cy@example.org") == sign_up.open_tournaments(db) != []
        assert series_for(db, "bob@example.org") == []


@pytest.mark.parametrize(
    ("name", "address", "says"),
    [
        ("Other", "Ann@example.org", "already, as ann"),
        ("ann@example.org", "bob@example.org", "no mail address"),
        ("Bob\nPlace 1", "bob@example.org", "cannot be a player's name"),
        ("Me", "host+cup@example.org", "is the host"),
    ],
)
def test_who_cannot_join(judge, name, address, says):
    Cup(judge, 1, sign_up=True)
    with pytest.raises(NotAllowed, match=says):
        act(judge, sign_up.join, name, address, Host(("host@example.org",)))


def test_a_full_or_cancelled_tournament_takes_nobody(judge):
    cup = Cup(judge, 0, sign_up=True)
    with pytest.raises(NotAllowed, match="full"):
        act(judge, lambda db, one: [sign_up.join(db, one, "", f"p{n}@example.org") for n in range(33)])
    act(judge, whole_series.end, "Too few.", 0)
    assert cup.status.stage == "over"
    with pytest.raises(NotAllowed, match="is over"):
        act(judge, sign_up.join, "Bob", "bot")
