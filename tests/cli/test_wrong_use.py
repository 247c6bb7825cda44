"""A beginner's slips: each is understood, or answered with what to type."""

from pathlib import Path

import pytest
from support.hosting import Terminal

import pbem as library
from pbem.cli.commands import pbem as commands


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    assert "pbem post duel" in terminal.start()
    Path("orders.txt").write_text("pass\n")
    return terminal


def test_help_lists_every_command_in_full(pbem):
    said = pbem("help")
    assert said == pbem("--help")
    assert all(f"\n  {name} " in said for name in commands.list_commands(None))
    assert "..." not in said.partition("Options:")[2]
    assert pbem("help peer turn") == pbem("peer turn --help")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("report duel --home home", "pbem --home DIR report"),
        ("timeout duel", "Add --side SIDE. The forum player"),
        ("peer start basic", "Add --game NAME"),
        ("map duel", "Add -o FILE. A .png"),
        ("submit duel pass --side red", "Write the orders in a text file"),
        ("verify duel", "pbem export duel -o duel.jsonl"),
        ("replay duel -o duel.png", "must end in .html"),
        ("peer turn orders.txt", "peer turn GAME orders.txt"),
        ("try basic orders.txt --dice 3 5", "in quotes"),
        ("try basic --option terain", "Did you mean terrain-damage?"),
        ("backup ~no-such-user/copy", "names a user that this machine does not have"),
        ("try iron-road", "pbem campaign new"),
    ],
)
def test_a_slip_is_answered_with_what_to_type(pbem, line, advice):
    assert advice in pbem(line, status=2)


def test_the_library_takes_one_option_as_a_word_and_names_a_wrong_side():
    scenario = library.load_scenario("basic", "mines")
    assert scenario.options == ("mines",)
    with pytest.raises(library.InputError, match="no side `orge`"):
        library.check(library.opening(scenario).state, "orge", library.read_sheet("pass"))


def test_a_near_spelling_is_understood(pbem):
    assert pbem("report duel --json") == pbem("report duel --format json")
    said = pbem("try basic --side defense --option mines,camouflage")
    assert "- mines:" in said and "- camouflage:" in said
    assert "Wrote map.txt" in pbem("map duel -o map.txt") and "Wrote" not in pbem("map duel -o -")


def test_a_file_of_the_wrong_kind_is_not_called_damaged(pbem):
    pbem("replay duel -o replay.html")
    for line in ("verify replay.html", "luck replay.html", "replay replay.html -o again.html"):
        assert "is a replay page" in pbem(line, status=2)
    pbem("campaign new iron-road --game war --player combine=forum:Ann --player paneurope=forum:Bo")
    pbem("campaign export war -o war.jsonl")
    assert "a whole campaign" in pbem("replay war.jsonl -o war.html", status=2)


def test_a_refused_correction_exits_as_a_refused_sheet_does(pbem):
    assert "Line 1" in pbem("correct duel --reason why --line", "kill INF1", status=1)


def test_the_library_names_a_wrong_side_or_format():
    table = library.Table(library.load_scenario("basic"), library.GivenDice([]))
    assert table.briefing("Ogre").side == "ogre"
    with pytest.raises(library.InputError, match="no side"):
        table.play(library.read_sheet("pass"), "orge")
    with pytest.raises(library.InputError, match="markdown"):
        library.render_report(table.briefing("ogre"), "md")
