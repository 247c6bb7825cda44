"""A host who has a stake in a game uses the beacon or says so."""

from pathlib import Path

import pytest
from support.hosting import SKIRMISH, Terminal
from support.paths import TESTS

from pbem.cli import main

HOST = 'host = "me@example.org"\naddress = "judge@example.org"'
CASES = {
    "declared": (HOST, "me@example.org you@example.org", "--host-plays", "that the host plays"),
    "with secrets": (HOST, "me@example.org forum:You", "--host-plays --option mines", "read its secrets"),
    "with the beacon": (HOST, "me@example.org you@example.org", "--dice beacon", None),
    "and secrets too": (HOST, "me@example.org forum:You", "--dice beacon --option mines", "No beacon stops"),
    "against the computer": (HOST, "me@example.org bot", "", "If others care who wins"),
    "the computer, watched": (HOST, "you@example.org bot", "--observer she@example.org", "host's machine"),
    "the computer, for practice": (HOST, "you@example.org bot", "", None),
    "a neutral host": (HOST, "you@example.org she@example.org", "", None),
    "an unknown host": ("", "you@example.org she@example.org", "", "pbem peer"),
}


@pytest.mark.parametrize(("settings", "players", "more", "words"), CASES.values(), ids=CASES)
def test_the_warning(tmp_path, capsys, settings, players, more, words):
    Path(tmp_path, "judge.toml").write_text(settings)
    line = "new basic --game duel --player ogre={} --player defense={} ".format(*players.split()) + more
    with pytest.raises(SystemExit) as ended:
        main(["--home", str(tmp_path), *line.split()])
    warning = capsys.readouterr().err
    assert ended.value.code == 0 and (words in warning if words else not warning)


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    terminal = Terminal(tmp_path, monkeypatch, capsys)
    Path("home").mkdir()
    Path("home/judge.toml").write_text(HOST)
    return terminal


WAR = TESTS / "fixtures" / "campaign" / "war.toml"
STARTS = {
    "g": f"new {SKIRMISH} --game g --player red=HOST --player blue=you@example.org",
    "pub": "new dice --game pub --player Ann=HOST --player Bo=forum:Bo",
    "bid": "new basic --game bid --bid HOST=9 --bid you@example.org=10",
    "cup-r1-1a": f"tournament new {SKIRMISH} --name cup --player A=HOST --player B=you@example.org",
    "war-1": f"campaign new {WAR} --name war --player red=HOST --player blue=you@example.org",
}


@pytest.mark.parametrize("host", ["ME@example.org", "judge+me@example.org"])
@pytest.mark.parametrize("game", STARTS)
def test_the_host_is_seated_only_if_the_others_are_told(pbem, game, host):
    line = STARTS[game].replace("HOST", host)
    assert "--host-plays" in pbem(line, status=2) and not Path("home/pbem.sqlite").exists()
    pbem(f"{line} --host-plays")
    assert "The host is also a player, and can foresee the dice." in " ".join(pbem(f"report {game}").split())
    pbem(f"export {game} -o game.jsonl")
    assert '"host_plays":true' in Path("game.jsonl").read_text()
    assert "the host plays" in pbem("verify game.jsonl")


def test_the_host_takes_a_side_over_only_if_the_others_are_told(pbem):
    pbem.start()
    assert pbem.json("report duel --json")["dice_source"] == "referee"
    assert "--host-plays" in pbem("replace duel red=me@example.org --reason Gone", status=2)
    assert "the host now plays" in " ".join(
        pbem("replace duel red=me@example.org --reason Gone --host-plays").split()
    )
    assert pbem.json("report duel --json")["host_plays"]
    pbem("export duel -o game.jsonl")
    assert "the host plays" in pbem("verify game.jsonl")
