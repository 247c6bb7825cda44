"""Withdrawals, substitutes and stand-ins."""

import pytest
from support import drand
from support.campaigning import give_up
from support.hosting import SKIRMISH, Terminal, dump, play, sql
from support.mail.post_office import Office, text
from support.series.cup import Cup, act, moderate

from pbem.errors import InputError
from pbem.judge.backups.back_up import back_up
from pbem.judge.backups.confirmation import rewind
from pbem.judge.backups.restore import restore
from pbem.judge.judge import Judge
from pbem.judge.organizer import whole_series
from pbem.judge.organizer.departures import substitute, withdraw
from pbem.judge.organizer.sign_up import entered_as
from pbem.trust import beacon


def test_a_withdrawn_player_forfeits_everything_and_is_mailed_once(judge):
    cup, office = Cup(judge), Office(judge)
    moderate(judge, "cup-r1-1a", "pause")
    assert act(judge, withdraw, "DEE", "Abroad.", 0) == ["cup-r1-1a", "cup-r1-1b"]
    mails = office.post()
    assert all(any(to in mail["To"] and "Abroad" in text(mail) for mail in mails) for to in cup.rows)
    status = cup.play_out()
    assert sql(judge.home.folder, "SELECT heading FROM outbox WHERE recipient = 'dee@example.org'") == [
        ("you are withdrawn from cup",)
    ]
    assert sql(judge.home.folder, "SELECT count(*) FROM players WHERE name = 'dee'") == [(2,)]
    # Each has as much for a forfeit, in play or not, as for a resignation.
    assert [(row.name, row.score, row.lost, row.points, row.levels) for row in status.standings] == [
        ("ann", 6, 0, 54, 18),
        ("bob", 4, 2, 36, 6),
        ("cy", 2, 4, 18, -6),
        ("dee", 0, 6, 0, -18),
    ]


@pytest.mark.parametrize("leavers", [("ann", "dee"), ("ann", "bob"), ("bob", "ann", "dee")])
def test_those_who_withdraw_score_nothing_against_each_other(judge, leavers):
    cup = Cup(judge)
    for name in leavers:
        act(judge, withdraw, name, "Gone.", 0)
    status = cup.play_out()
    assert [cup.rows[name].score for name in leavers] == [0] * len(leavers)
    assert status.standings[0].score == 6 and status.standings[0].name not in leavers


@pytest.mark.parametrize(
    ("who", "reason", "says"),
    [
        ("anne", "Gone.", "Did you mean ann"),
        ("dee", "Again.", "has left cup already"),
        ("ann", " ", "Give a reason"),
        ("ann", "Ask cy@example.org why.", "holds a mail address"),
    ],
)
def test_a_bad_withdrawal_changes_nothing(judge, who, reason, says):
    Cup(judge)
    act(judge, withdraw, "dee@example.org", "Gone.", 0)
    before = dump(judge.home.folder)
    with pytest.raises(InputError, match=says):
        act(judge, withdraw, who, reason, 0)
    assert dump(judge.home.folder) == before


def test_a_sheet_that_waits_for_the_beacon_is_played_before_the_forfeit(tmp_path, monkeypatch):
    monkeypatch.setattr(beacon, "PUBLIC_KEY", drand.OWN_KEY)
    times = [1_800_000_000]
    with drand.Relay(drand.own_signature).serve(tmp_path), Judge(tmp_path, lambda: times[-1]) as judge:
        cup = Cup(judge, 3, notice=60)
        play(judge, judge.open("cup-r1-1a"), "red", "pass")
        assert act(judge, withdraw, "bob", "Gone.", times[-1]) == ["cup-r1-1b"]
        act(judge, whole_series.pause, "Holiday.", times[-1])
        assert cup.verified().round == 1
        times.append(times[-1] + 100)
        judge.catch_up(judge.open("cup-r1-1a"))
        assert (cup.verified().round, cup.rows["ann"].won) == (2, 2)


def test_held_games_are_forfeited_at_once_and_paused_when_they_are_free(judge, tmp_path):
    cup = Cup(judge)
    back_up(judge.home, tmp_path / "copy")
    with Judge(tmp_path / "new") as cup.judge:
        restore(tmp_path / "copy", cup.judge.home)
        act(cup.judge, withdraw, "dee", "Gone.", 0)
        assert cup.playing == ["cup-r1-2a", "cup-r1-2b"] and not act(
            cup.judge, whole_series.pause, "Rest.", 0
        )
        game = cup.judge.open("cup-r1-2a")
        with cup.judge.home.transaction(write=True) as db:
            rewind(db, game, 0)
        assert game.moderation.paused and cup.verified().paused


def test_a_substitute_takes_over_for_good_with_a_row_of_their_own(judge):
    cup = Cup(judge)
    give_up(judge, "cup-r1-1a", "blue")
    act(judge, substitute, "ann", ("Abe", "abe@example.org"), "Ann is ill.", 0)
    assert cup.play_out().result == "Abe wins the tournament"
    assert (cup.rows["Abe"].won, cup.rows["ann"].won, cup.rows["ann"].note) == (5, 1, "replaced by Abe")
    seats = sql(judge.home.folder, "SELECT game FROM players WHERE address = 'ann@example.org'")
    assert seats == [(judge.open("cup-r1-1a").id,)]


def test_a_player_with_a_new_address_keeps_the_row(judge):
    cup = Cup(judge, 3)
    act(judge, substitute, "ann", ("Ann", "ann@example.net"), "A new address.", 0)
    assert [(row.name, row.won) for row in cup.play_out().standings] == [("ann", 4), ("bob", 2), ("cy", 0)]
    assert not sql(judge.home.folder, "SELECT 1 FROM players WHERE address = 'ann@example.org'")


@pytest.mark.parametrize(
    "new", [("bob", "x@example.org"), ("x", "bob@example.org"), ("x", "ann@example.org")]
)
def test_a_substitute_is_somebody_else(judge, new):
    Cup(judge, 2)
    before = dump(judge.home.folder)
    with pytest.raises(InputError):
        act(judge, substitute, "ann", new, "Ill.", 0)
    assert dump(judge.home.folder) == before


def test_a_stand_ins_win_is_not_the_players(judge):
    cup = Cup(judge, 2)
    moderate(judge, "cup-r1-1a", "replace_player", "red", "sue@example.org")
    moderate(judge, "cup-r1-1b", "replace_player", "blue", "sue@example.org")
    moderate(judge, "cup-r1-1b", "replace_player", "blue", "ann@example.org")  # she is back
    give_up(judge, "cup-r1-1a", "blue")
    give_up(judge, "cup-r1-1b", "red")
    assert [(row.name, row.won, row.gave_up, row.note) for row in cup.verified().standings] == [
        ("ann", 1, 1, ""),
        ("bob", 0, 2, ""),
        ("a substitute for ann", 1, 0, "stand-in"),
    ]
    assert b"example.org" not in cup.file()


def notes_to(judge, name):
    found = f"SELECT heading FROM outbox WHERE recipient = '{name}@example.org'"
    return [heading for (heading,) in sql(judge.home.folder, found)]


def test_a_player_who_is_withdrawn_before_the_start_is_told_why(judge):
    cup, office = Cup(judge, 3, sign_up=True), Office(judge)
    with pytest.raises(InputError, match="Give a reason"):
        act(judge, withdraw, "bob", " ", 0)
    act(judge, withdraw, "bob", "Abroad.", 0)
    (mail,) = office.post()
    assert "bob@" in mail["To"] and "Abroad." in text(mail) and list(cup.rows) == ["ann", "cy"]


def test_a_round_robins_bye_is_told_unless_the_player_has_left(judge):
    cup = Cup(judge, 3)
    assert notes_to(judge, "cy") == ["your bye in cup"]
    act(judge, withdraw, "bob", "Gone.", 0)
    assert (cup.status.round, cup.status.rounds[1].bye) == (2, "bob")
    assert notes_to(judge, "bob") == ["you are withdrawn from cup"]


def test_those_who_have_left_are_not_entered_and_come_back_only_under_another_name(judge):
    Cup(judge)
    act(judge, withdraw, "ann", "Gone.", 0)
    act(judge, substitute, "bob", ("zed", "zed@example.org"), "Ill.", 0)
    entered = [act(judge, entered_as, f"{name}@example.org") for name in ("ann", "bob", "zed")]
    assert entered == [None, None, "zed"]
    with pytest.raises(InputError, match="bob has left cup"):
        act(judge, substitute, "zed", ("Bob", "bob@example.org"), "Well again.", 0)
    act(judge, substitute, "zed", ("bob 2", "bob@example.org"), "Well again.", 0)
    assert act(judge, entered_as, "bob@example.org") == "bob 2"


def test_a_forum_player_leaves_by_forum_name_and_the_host_is_told_to_post(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem("tournament new --name cup --player Ann=forum:annie --player Bob=forum:bobby", SKIRMISH)
    for line in ("substitute cup forum:Annie Sue=forum:sue", "withdraw cup forum:bobby"):
        assert pbem(f"tournament {line} --reason Gone").endswith(" post cup\n")
