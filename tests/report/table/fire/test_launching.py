"""Cruise missiles by taps."""

from support.table.tapping import seated

CRAWLERS = ["MC1 MC 0202", "MC2 MC 1802"]


def aiming(red=CRAWLERS, blue=("HVY1 HVY 1012", "GEV1 GEV 1014"), **case):
    return seated(red, list(blue), rules="gev", **case).press("Aim a cruise missile")


def test_a_tap_aims_and_the_button_launches():
    player = aiming().tap("1012")
    assert player.answer.paths[0].hexes[0] == "0202"
    assert player.answer.tags["1012"] == "X"
    assert "1013" in player.shaded("blast")
    assert player.shaded("target") == {"1014"}
    assert "It can be shot at by HVY1" in player.text
    assert player.press("Launch").sent == [("launch MC1 at 1012", "pause")]
    assert not [choice for choice in player.choices if "missile" in choice.label]


def test_a_tap_on_another_crawler_asks_what_is_meant():
    player = aiming().tap("1012", "1802")
    assert not player.answer.main.add
    player.press("Aim MC2's missile").tap("1818")
    assert player.answer.main.add == ("launch MC1 at 1012", "launch MC2 at 1818")
    assert "MC2" in aiming().tap("1802").press("Aim here").answer.main.warnings[0]


def test_waypoints():
    player = aiming().tap("0210").press("Fly on from here")
    assert player.answer.main.off
    assert player.tap("1012").answer.main.add == ("launch MC1 via 0210 at 1012",)
    assert player.tap("0205").answer.main.off
    assert "twice" in player.text


def test_all_of_a_turns_launches_go_together():
    player = aiming().tap("1012").press("Add a missile").tap("1818").press("Launch 2 missiles")
    assert player.sent == [("launch MC1 at 1012", "launch MC2 at 1818", "pause")]


def test_a_missile_from_off_the_map_comes_in_by_the_nearest_hex_or_the_one_tapped():
    player = aiming([], red_side={"missiles": 1, "enter": ["north"]}).tap("1012")
    assert player.answer.main.add == ("launch offboard via 1001 at 1012",)
    player.tap("0301").press("Fly on").tap("1012")
    assert player.answer.main.add == ("launch offboard via 0301 at 1012",)


def test_a_whole_turn_adds_its_launches_one_by_one():
    player = (
        aiming(live=False).tap("1012").press("Add launch", "Aim a cruise").tap("1818").press("Add launch")
    )
    assert player.lines == ("launch MC1 at 1012", "launch MC2 at 1818")


def test_friends_near_where_it_can_be_shot_down_are_named():
    player = aiming(["MC1 MC 0202", "HVY2 HVY 0305"], ["HVY1 HVY 0206"]).tap("0218")
    assert "If it is shot down, it may explode near your own HVY2" in player.text


def test_a_crawler_that_has_moved_is_not_spent_until_it_has_launched():
    player = seated(CRAWLERS[:1], ["HVY1 HVY 1012"], rules="gev", live=False).tap("0202", "0203")
    assert not any(counter.spent for counter in player.answer.counters if counter.id == "MC1")
    player.press("Aim a cruise").tap("1012").press("Add launch")
    assert any(counter.spent for counter in player.answer.counters if counter.id == "MC1")
