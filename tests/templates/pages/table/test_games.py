"""Whole games, played by taps alone. Each is then verified from its transcript."""

import pytest
from support.table.newcomer import play_on
from support.table.other_browsers import firefox, webkit
from support.table.person import Person

from pbem import verify

AMBUSH = """
rules = "gev"
[map]
columns = 7
rows = 8
[[sides]]
name = "red"
units = [
  { id = "HVY1", type = "HVY", at = "0302" },
  { id = "HVY2", type = "HVY", at = "0502" },
  { id = "MSL1", type = "MSL", at = "0401" },
]
[[sides]]
name = "blue"
units = [{ id = "CP1", type = "CP", at = "0407" }, { id = "LT1", type = "LT", at = "0405" }]
"""


def events_of_the_verified_game(server, game, side):
    transcript = server.seat(game, side).ask("/transcript").data
    assert verify(transcript).ok
    assert server.seat(game, side).view["result"]
    return transcript.decode()


def test_basic_as_the_ogre(server, game, sit):
    server.new(game, "basic", defense="bot:plain")
    ogre = sit(server.link(game, "ogre"))
    play_on(ogre, lambda counters: counters.get("CP1", "0822"))
    assert "because" in ogre.text("panel")
    assert "Attacked" in events_of_the_verified_game(server, game, "ogre")


def test_basic_as_the_defense(server, game, sit):
    server.new(game, "basic", ogre="bot:plain")
    defense = sit(server.link(game, "defense"))
    play_on(defense, lambda counters: counters["O1"], together=True)
    assert "Attacked" in events_of_the_verified_game(server, game, "defense")


def test_the_train_at_one_screen_with_an_overrun(server, game, sit):
    both = sit(server.link(game, *server.new(game, "the-train"))).go_on()
    both.press("GEV").tap("1715", "1815", "2019").press("Finish").go_on()
    both.press("Infantry, 1").tap("1512").press("Done", "When TRAIN1", "Turn 4", "Finish").go_on()
    both.tap("1715", "1714", "1815", "1714").press("#main", "Second moves").go_on()
    both.tap("1714", "1713").press("End turn").go_on()  # the stack moves as one
    both.press("End turn").go_on()
    both.tap("1713", "1512").press("Overrun", "#main")

    def goal(counters):
        return "2222" if "attacker" in both.text("headline") else "2307"

    play_on(both, goal, stop="Turn 4: your move as defender")
    both.press("Bring on TRAIN1", "6/7").tap(max(both.shaded("open"))).press("#end").go_on()
    play_on(both, goal)
    events = events_of_the_verified_game(server, game, "attacker")
    assert "overrun 1512 with GEV1, GEV2" in events
    assert server.seat(game, "defender").view["units"]["TRAIN1"]["status"] == "escaped"


@pytest.mark.parametrize("browser_of", [firefox, webkit])
def test_a_short_game_in_another_browser(server, game, tmp_path, browser_of):
    server.new(game, AMBUSH, blue="bot:plain")
    with browser_of(tmp_path) as tab:
        red = Person(tab, server.link(game, "red"))
        play_on(red, lambda counters: counters.get("LT1", "0407"))
        assert red.press("Menu").has("Check the dice")
    assert "Attacked" in events_of_the_verified_game(server, game, "red")
