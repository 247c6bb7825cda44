"""What the table's page does for any game: drafts, the network, the other player, keys and secrets."""

import json

from support.table.serving import until

SKIRMISH = """
rules = "gev"
[map]
columns = 10
rows = 12
forest = "0303"
[[sides]]
name = "red"
units = [
  { id = "HVY1", type = "HVY", at = "0503" },
  { id = "HVY2", type = "HVY", at = "0703" },
  { id = "HWZ1", type = "HWZ", at = "0402" },
]
[[sides]]
name = "blue"
units = [
  { id = "O1", type = "MARK-III", at = "0509" },
  { id = "LT1", type = "LT", at = "0908" },
  { id = "LT2", type = "LT", at = "0908" },
  { id = "INF1", type = "INF", at = "0908", squads = 2 },
]
"""


def sheets(server, game, side="red"):
    entries = map(json.loads, server.seat(game, side).ask("/transcript").data.splitlines())
    bodies = (entry.get("body", entry) for entry in entries)
    bodies = (json.loads(body) if isinstance(body, str) else body for body in bodies)
    return [body["orders"] for body in bodies if body.get("kind") == "sheet"]


def seated(server, game, sit, side="red", **device):
    server.new(game, SKIRMISH)
    return sit(server.link(game, side), **device)


def test_a_draft_outlasts_a_reload_and_is_shared_with_a_second_tab(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0505")
    red.open(server.link(game, "red"))
    assert red.counters["HVY1"] == "0505"
    other = sit(server.link(game, "red"), beside=red).press("#drop").tap("0703", "0704")
    until(lambda: red.counters["HVY2"] == "0704")
    red.settle().press("Undo", "Undo")
    until(lambda: other.counters["HVY1"] == "0503")
    assert not sheets(server, game)


def test_one_units_move_is_taken_back_and_later_moves_stay(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0506", "0703", "0706", "0506").press("Take back")
    assert (red.counters["HVY1"], red.counters["HVY2"]) == ("0503", "0706")


def test_a_roll_shows_its_die_and_cannot_be_undone(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0506", "0509").press("Roll", "#yes")
    assert "HWZ1" in red.text("result")
    assert red.tab.page.locator("#result .pips").count() == 1
    assert not red.has("Undo")
    assert [sheet.splitlines()[-1] for sheet in sheets(server, game)] == ["pause"]


def test_the_first_roll_asks_about_units_that_have_not_moved(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0506", "0509").press("Roll")
    assert "HVY2 will not have moved" in red.text("asking")
    assert red.press("Go back", "#drop").tap("0703").shaded("open")
    assert not sheets(server, game)


def test_a_double_tap_on_roll_plays_once_and_nothing_else(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0506", "0703", "0706", "0509")
    red.tab.page.dblclick("#main", delay=60)
    assert not red.settle().has("#yes")
    assert len(sheets(server, game)) == 1


def test_a_roll_whose_answer_is_lost_is_played_once(server, game, sit):
    red = seated(server, game, sit).tap("0509")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    red.tab.page.route("**/submit", lose_the_answer, times=1)
    assert "HWZ1" in red.press("Roll", "#yes").text("result")
    assert len(sheets(server, game)) == 1


def test_play_goes_on_when_the_connection_comes_back(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0506")
    red.tab.page.context.set_offline(True)
    red.tab.page.tap("#undo")
    until(lambda: "No connection" in red.text("trouble"))
    red.tab.page.context.set_offline(False)
    assert red.settle().counters["HVY1"] == "0503"
    assert red.tab.page.is_hidden("#trouble")


def test_talk_spoils_no_draft_and_stays_text(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0506")
    words = "<img src=x onerror=alert(1)><b>Run</b> &amp; hide"
    server.seat(game, "blue").play(f"say {words}")
    red.tap("0509").press("Roll", "#yes")
    assert red.counters["HVY1"] == "0506"
    assert words in red.press("Talk").text("said")
    red.tab.page.fill("#say", "Never.")
    assert "Never." in red.press("Send").text("said")
    assert red.tab.page.locator("#said img, #said b, #log img").count() == 0


def test_ending_a_turn_with_a_gun_in_range_asks_first(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0504").press("End turn")
    assert "HWZ1" in red.text("asking")
    red.press("Go back")
    assert not sheets(server, game)
    assert "waiting for blue" in red.press("End turn", "#yes").text("headline")


def test_the_enemys_turn_arrives_by_itself_and_is_played_back_once(server, game, sit):
    blue = seated(server, game, sit, "blue")
    server.seat(game, "red").play("move HVY1 0504 0505\nfire HWZ1 at O1 treads")
    until(lambda: blue.has("Skip"))
    assert "HVY1" in blue.text("told")
    assert "HWZ1" in blue.press("#step-on").text("told")
    assert "your move" in blue.press("Skip").text("headline")
    assert not blue.open(server.link(game, "blue")).has("Skip")
    assert blue.press("Watch again").has("Skip")
    assert sit(server.link(game, "blue")).has("Skip")


def test_a_playback_runs_by_itself_but_not_behind_the_menu(server, game, sit):
    blue = seated(server, game, sit, "blue", reduced_motion="no-preference").press("Menu")
    server.seat(game, "red").play("move HVY1 0504")
    blue.tab.page.wait_for_selector("#playback")
    blue.tab.page.wait_for_timeout(2000)  # longer than its one step lasts
    assert blue.tab.page.is_visible("#playback")
    blue.press("Close")
    until(lambda: blue.has("End turn"))


def test_any_hex_tells_its_terrain_its_units_and_an_ogres_record(server, game, sit):
    blue = seated(server, game, sit, "blue")
    assert "Forest" in blue.tap("0303").text()
    assert all(id in blue.tap("0908").text() for id in ("LT1", "LT2", "INF1"))
    assert "Treads 45/45" in blue.tap("0509").text()


def test_the_enemys_reach_is_shown_on_request(server, game, sit):
    red = seated(server, game, sit).press("#dangers")
    until(lambda: "0506" in red.shaded("reach", layer="danger"))
    assert "0502" in red.shaded("fire", layer="danger")
    until(lambda: not red.press("#dangers").shaded("reach", "fire", layer="danger"))


def test_the_bar_stays_where_it_is(server, game, sit):
    red = seated(server, game, sit)
    where = "() => JSON.stringify(['undo', 'main', 'end', 'map'].map((id) => window[id].getClientRects()))"
    places = {red.tap(hex).tab.run(where) for hex in ("0503", "0506", "0908", "0303", "0509")}
    assert {red.press("Roll", "#yes").tab.run(where)} == places


def test_a_turn_is_played_by_keyboard_on_a_wide_dark_screen(server, game, sit):
    screen = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
    red = seated(server, game, sit, color_scheme="dark", **screen)
    red.tab.page.focus("#window")
    for key in ("n", "ArrowDown", "ArrowDown", "Enter", "e"):
        red.tab.page.keyboard.press(key)
        red.settle()
    red.tab.page.keyboard.press("Tab")
    until(lambda: red.tab.page.keyboard.press("Enter") or sheets(server, game))
    assert server.seat(game, "red").view["units"]["HVY1"]["hex"] == "0505"


def test_a_draw_is_offered_and_agreed(server, game, sit):
    red = seated(server, game, sit).press("Menu", "Offer a draw", "#yes")
    assert red.has("Withdraw the draw")
    blue = sit(server.link(game, "blue")).go_on().press("Agree to the draw", "#yes")
    assert "a draw" in blue.text("headline")
    until(lambda: "draw" in red.text("headline"))


def test_resigning_asks_first(server, game, sit):
    blue = seated(server, game, sit, "blue").press("Menu", "Resign", "Go back")
    assert not server.seat(game, "red").view["result"]
    assert "resigned" in blue.press("Menu", "Resign", "#yes").go_on().text("panel")


def test_a_turn_against_the_computer_is_taken_back(server, game, sit):
    server.new(game, SKIRMISH.replace("MARK-III", "LGEV"), blue="bot")  # too weak to win in one turn
    red = sit(server.link(game, "red")).tap("0503", "0504").press("End turn").go_on()
    until(lambda: "Turn 2" in red.text("headline"))
    red.settle().go_on().press("Menu", "Take back", "#yes").go_on()
    assert "Turn 1" in red.text("headline")
    assert (red.counters["HVY1"], red.counters["O1"]) == ("0503", "0509")


def test_a_faulty_typed_order_is_explained_and_can_be_taken_out(server, game, sit):
    red = seated(server, game, sit).press("Menu", "Type orders")
    red.tab.page.fill("#typed", "move HVY1 to 0505\nmove HWZ1 0403")
    assert "HWZ1" in red.press("Show on the map").text("panel")
    assert red.press("Take out").counters["HVY1"] == "0505"


def test_two_players_at_one_screen_see_no_secret_of_the_other(server, game, sit):
    hidden = SKIRMISH.replace('at = "0402"', 'at = "0402", camouflaged = true')
    server.new(game, hidden, options=["camouflage"])
    both = sit(server.link(game, "red", "blue")).press("I am red").tap("0503", "0504")
    both.press("End turn", "#yes")
    assert both.tab.page.is_hidden("#board")
    assert "as blue" in both.press("I am blue").go_on().text("headline")
    assert "HWZ1" not in {*both.counters, *both.text("log").split()}


def test_a_new_link_replaces_the_old_one(server, game, sit):
    red = seated(server, game, sit)
    old = server.link(game, "red")
    red.press("Menu", "Get a new link", "#yes", "#yes")
    assert red.tab.page.url == server.link(game, "red") != old
    assert red.tap("0503").shaded("open")
    red.tab.go(old)
    red.tab.page.get_by_text("This link does not open a game").wait_for()


def test_the_next_player_at_one_screen_finds_no_trace_of_the_last(server, game, sit):
    both = sit(server.link(game, *server.new(game, "ceasefire-collapse"))).go_on()
    whole = both.tab.run("() => board.getAttribute('viewBox')")
    both.press("Suggest").tap(min(both.counters.values())).press("Finish")
    assert both.has("I am")
    assert both.tab.run("() => title.textContent + subtitle.textContent + panel.textContent") == ""
    assert (both.counters, both.tab.run("() => board.getAttribute('viewBox')")) == ({}, whole)


def test_players_at_one_screen_take_a_turn_back_together(server, game, sit):
    both = sit(server.link(game, *server.new(game, SKIRMISH))).tap("0503", "0504").press("End turn").go_on()
    both.press("Menu", "Ask for an undo", "#yes").go_on()
    assert "as red" in both.text("headline")
    assert both.counters["HVY1"] == "0503"


def test_a_message_that_never_arrived_is_sent_after_the_other_sides(server, game, sit):
    red = seated(server, game, sit).press("Talk")

    def lose_it(route):
        server.seat(game, "blue").play("say First.")
        route.abort()

    red.tab.page.route("**/submit", lose_it, times=1)
    red.tab.page.fill("#say", "Second.")
    assert red.press("Send").text("said") == "blue First. red Second."


def test_a_question_left_open_does_not_undo_another_tabs_move(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0504").press("End turn")
    sit(server.link(game, "red"), beside=red).tap("0703", "0704")
    assert red.press("#yes").counters["HVY2"] == "0704"
    assert not sheets(server, game)


def test_a_die_that_was_rolled_as_the_page_closed_is_shown(server, game, sit):
    red = seated(server, game, sit)
    server.seat(game, "red").play("fire HWZ1 at O1 main\npause")
    assert "HWZ1" in red.open(server.link(game, "red")).text("result")


def test_a_tap_beyond_a_units_reach_keeps_it_in_hand(server, game, sit):
    red = seated(server, game, sit).tap("0503", "0108")
    assert "HVY1 cannot get here" in red.text()
    assert red.tap("0505").counters["HVY1"] == "0505"


def test_back_closes_the_menu(server, game, sit):
    red = seated(server, game, sit).press("Menu")
    red.tab.page.go_back()
    until(lambda: red.has("End turn"))


def test_a_turns_last_roll_is_shown_before_the_screen_is_passed(server, game, sit):
    hidden = SKIRMISH.replace('at = "0402"', 'at = "0402", camouflaged = true')
    server.new(game, hidden.replace("forest", "swamp"), options=["camouflage"])
    both = (
        sit(server.link(game, "red", "blue")).press("I am red").tap("0503", "0303").press("End turn", "#yes")
    )
    assert "swamp" in both.text("told")
    both.press("Skip", "I am blue")
    assert both.has("Skip")
    assert "HWZ1" not in both.counters
