"""A dice table's page, on a phone."""

import pytest
from support.table.dice_tables import ANN, CRT, ZOE, close_table, play_at, start_table
from support.table.person import Person, Tab, phone_context
from support.table.serving import until


class DicePlayer(Person):
    def settle(self):
        ready = (
            "() => document.querySelector('#rows li, .menu a') && !document.querySelector('[aria-busy=true]')"
        )
        self.page.wait_for_function(ready, polling=20)
        return self

    @property
    def page(self):
        return self.tab.page

    def sees(self, words, id="rows"):
        return until(lambda: words in self.text(id))


@pytest.fixture
def table(server, game):
    start_table(server.home, game)
    return game


@pytest.fixture
def join(browser, server, table):
    context, tabs = phone_context(browser), []

    def join(*sides, name=table):
        tabs.append(Tab(context))
        return DicePlayer(tabs[-1], server.link(name, *sides))

    yield join
    context.close()
    assert not [fault for tab in tabs for fault in tab.faults]


def test_typing_and_tapping_rolls(server, table, join):
    ann = join(ANN)
    assert ann.page.url == server.link(table, ANN)
    ann.page.click("text=Your salt")
    ann.page.fill(".salt input", "purple heron")
    ann.page.fill("#line", "4d6kh3")
    ann.press("Send")
    assert "what the roll is for" in ann.text("typing") and ann.page.input_value("#line") == "4d6kh3"
    ann.page.fill("#line", "6d6 needing 5+")
    ann.press("Send")
    assert "`" not in ann.text("typing") and "6d6>=5 for ..." in ann.page.locator("code").all_inner_texts()
    ann.page.fill("#line", "4d6kh3 leaders")
    ann.press("Send")
    assert "#1 Ann rolls 4d6kh3" in ann.text("rows") and not ann.page.input_value("#line")
    assert ann.page.locator("#rows s").count() == 1 and "salt" not in ann.text("typing")

    ann.press("Dice", "d10", "How many: more", "Modifier: less", "Roll 2d10-1")
    assert "what the roll is for" in ann.text("tall")
    ann.page.get_by_label("What is it for?").fill("Minsk")
    ann.press("Roll 2d10-1", "Menu", "Add a result table")
    file = {"name": "CRT.csv", "mimeType": "text/csv", "buffer": CRT.encode("cp1252")}
    ann.page.set_input_files("[type=file]", file)
    ann.press("Add the table")
    ann.page.fill("#line", "faces battle flag, star")
    ann.press("Send")
    for taps in (("crt", "3-1", "Modifier: more"), ("battle",), ("4d6kh3",)):
        ann.press("Dice", *taps)
        ann.page.get_by_label("What is it for?").fill("Sedan")
        ann.press("Roll")
    rolls = server.seat(table, ZOE).view["rolls"]
    assert [roll["dice"] for roll in rolls] == ["4d6kh3", "2d10-1", "1d6+1", "2d{flag, star}", "4d6kh3"]
    assert rolls[0]["salt"] == "purple heron" and rolls[2]["column"] == "3-1"
    assert ann.page.locator("#rows .unbroken").all_inner_texts().count("3-1")


def test_a_hand_is_held_and_no_slip_reveals_it(server, table, join):
    ann, zoe = join(ANN), join(ANN, ZOE)
    zoe.page.click(f"text={ZOE}")
    zoe.page.wait_for_selector("#line")
    zoe.press("Cards", "New deck")
    zoe.page.get_by_label("Its name").fill("events")
    zoe.page.get_by_label("Its cards").fill('Ox\n"Guns, of August"\n7')
    zoe.press("Make the deck", "Take to hand", "How many: more", "How many: more", "Take 3")
    zoe.press("Guns, of August", "Ox", "Ox")
    seat = server.seat(table, ZOE)
    head = seat.head
    zoe.page.evaluate("""() => {
        [...document.querySelectorAll("button")].find((one) => one.textContent === "Show").click();
        document.querySelector("#tall .go").click();
    }""")
    assert "Show this card?" in zoe.text("tall") and seat.head == head
    zoe.press("Show", "Cards", "Ox", "Discard", "Discard", "Cards", "7", "Return", "Return")
    assert 'You discarded "Ox"' in zoe.text("rows") and seat.view["hand"] == {"events": []}
    zoe.press("Cards", "Draw face up", "Draw 1", "Cards")
    zoe.page.click("text=Face up (2)")
    zoe.press("7", "Put back", "Put back", "Cards", "Shuffle", "Shuffle", "Cards", "Take to hand", "Take 1")
    ann.page.bring_to_front()
    assert ann.sees("takes 1 hidden card") and 'shows "Guns, of August"' in ann.text("rows")
    assert "Only you" not in ann.text("rows")
    close_table(server.home, table)
    assert ann.sees("has ended", "standing") and f"At the end, {ZOE} holds" in ann.text("rows")
    assert not ann.has("Send")


def test_a_roll_is_made_once_whatever_befalls_it(server, table, join):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    def let_zoe_in_first(route):
        play_at(server.home, table, ZOE, "say Wait!")
        route.continue_()

    ann = join(ANN).press("Say")
    ann.page.keyboard.type("Good luck")
    ann.press("Say it")
    ann.page.fill("#line", "1d6 tapped twice")
    ann.page.dblclick("text=Send")
    ann.settle().page.route("**/submit", lose_the_answer, times=1)
    ann.page.fill("#line", "1d6 unheard")
    ann.press("Send")
    assert not ann.page.input_value("#line")
    ann.page.route("**/submit", let_zoe_in_first, times=1)
    ann.page.fill("#line", "1d6 too late")
    ann.press("Send")
    assert f"{ZOE} got in first" in ann.text("typing") and ann.page.input_value("#line") == "1d6 too late"
    assert [roll["purpose"] for roll in server.seat(table, ANN).view["rolls"]] == ["tapped twice", "unheard"]
    ann.press("Menu", "Get a new link", "Yes")
    assert ann.sees("You have a new link", "asking") and ann.page.url == server.link(table, ANN)


def test_a_long_log_is_drawn_in_part_and_searched_whole(server, table, join):
    for batch in range(6):
        play_at(server.home, table, ZOE, *(f"1d6 hex {1000 + 20 * batch + n}" for n in range(20)))
    ann = join(ANN)
    rows = ann.page.locator("#rows li")
    assert rows.count() == 100 and "#120" in rows.first.inner_text()
    ann.press("Show older")
    with ann.page.expect_request("**/dice?since=121"):
        play_at(server.home, table, ZOE, "say Your turn")
    assert ann.sees("Your turn") and rows.count() == 122
    for words, count in (("1003", 1), ("100", 1), ("#7", 1), ("zoe hex", 100)):
        ann.page.fill("#search", words)
        assert rows.count() == count


def test_a_roll_that_waits_for_the_beacon_says_so(server, table, join):
    start_table(server.home, name := f"{table}-beacon", notice=86_400)
    ann = join(ANN, name=name)
    for line in ("2d6 Sedan", "1d6 more"):
        ann.page.fill("#line", line)
        ann.press("Send")
    assert "wait for the beacon" in ann.text("standing") and "sealed" in ann.text("rows")
    assert "beacon" in ann.text("typing") and ann.page.input_value("#line") == "1d6 more"
