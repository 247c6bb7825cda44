"""A game with no result, undos of one's own sheet, and the moderator's commands on a whole tournament."""

from pathlib import Path

import pytest
from support.ambush import position
from support.hosting import SKIRMISH, Terminal

from pbem.web.acts import open_acts, take_act


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


def test_no_result_is_never_called_a_draw(pbem):
    pbem.start()
    assert "one of" in pbem("end duel --draw --no-result --reason Gone.", status=2)
    said = [pbem("end duel --no-result --reason Gone."), pbem("report duel --side red"), pbem("games")]
    pbem("export duel -o duel.jsonl")
    for words in (*said, pbem("verify duel.jsonl")):
        assert "no result" in words and "a draw" not in words
    assert pbem.json("report duel --format json")["result"] == {"winner": None, "level": "no result"}


@pytest.mark.parametrize(
    ("line", "is_secret"),
    [("move mine 0101 to 0202", True), ("set HWZ1 disabled", True), ("set 0303 town", False)],
)
def test_a_secret_correction_does_not_look_as_if_it_did_nothing(pbem, line, is_secret):
    Path("ambush.toml").write_text(position("usual"))
    pbem("new ambush.toml --game duel --player red=forum:Ann --player blue=forum:Bo")
    said = pbem("correct duel --reason Slip. --line", line)
    assert ("secret part is made" in said) == is_secret
    assert "0202" not in said and "HWZ1" not in said


def both_move(pbem):
    pbem.start()
    pbem.submit("red", "move INF1 0303")
    pbem.submit("blue", "pass")


@pytest.mark.parametrize("own", ["offer undo mine", "Undo my last move, please.", "take my turn back"])
def test_an_offer_says_whose_sheet_goes_back_and_how_to_ask_for_ones_own(pbem, own):
    both_move(pbem)
    told = " ".join(pbem.submit("red", "offer undo").split())
    assert "takes back blue's sheet, and nothing of yours" in told and '"offer undo mine"' in told
    assert "takes back your sheet, and nothing that red" in " ".join(pbem("report duel --side blue").split())
    assert "takes back your sheet and blue's sheet" in " ".join(pbem.submit("red", own).split())
    assert "on offer already" in pbem.submit("blue", "offer undo", status=1)
    pbem.submit("blue", "accept undo")
    assert pbem.json("report duel --format json")["units"]["INF1"]["hex"] == "0302"
    pbem("export duel -o duel.jsonl")
    pbem("verify duel.jsonl")


def test_the_table_offers_both_undos(pbem, judge):
    both_move(pbem)
    game = judge.open("duel")
    offered = dict(open_acts(game, "red"))
    assert "Nothing of yours" in offered["offer undo"] and "your last orders" in offered["offer undo mine"]
    assert "offer undo mine" not in dict(open_acts(game, "blue"))
    with judge.home.transaction(write=True) as db:
        take_act(db, game, "red", "offer undo mine", 0)
    assert game.moderation.offered == 1


def test_a_tournament_is_paused_observed_and_ended_by_its_name(pbem):
    def games():
        return pbem.json("games --json")

    pbem("tournament new --name cup --player A=forum:A --player B=forum:B --player C=forum:C", SKIRMISH)
    first = games()[0]["name"]
    for line in ("undo cup", "extend cup 2d", "correct cup --line x", "end cup --draw"):
        said = pbem(line, "--reason", "Why.", status=2)
        assert "cup is a tournament" in said and first in said
    assert "tournament substitute" in pbem(f"replace {first} red=forum:D --reason Away.")
    assert first in pbem("pause cup --reason Holidays.")
    assert all(game["halted"] for game in games())
    assert "paused already" in pbem("pause cup --reason Again.", status=1)
    pbem("resume cup --reason Back.")
    pbem("observe cup fan@example.org")
    assert all(not game["halted"] and game["observers"] == ["fan@example.org"] for game in games())
    pbem("observe cup fan@example.org --remove")
    pbem("end cup --no-result --reason Over.")
    assert {(game["result"], *game["observers"]) for game in games()} == {("no result",)}
    pbem("end cup --reason Over.", status=1)
