import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from support.map_positions import (
    attack,
    briefing,
    counters,
    drawn,
    everything,
    mid_game,
    part,
    parts,
    place,
    position,
    setting_up,
    walk,
    words,
)
from support.paths import TESTS

from pbem.bot.selfplay import play_game
from pbem.game import events as ev
from pbem.game.loading.load import load_scenario
from pbem.game.units import Unit

DUEL = position()
TANKS = (
    place(DUEL, "HVY1", "red", "HVY", "0202"),
    place(DUEL, "GEV1", "blue", "GEV", "0404"),
    place(DUEL, "O1", "blue", "MARK-III", "0303"),
    ev.TurnBegan("red", 1),
)


def board_after(*events):
    return part(drawn(briefing(DUEL, TANKS, events)), "board")


@pytest.mark.parametrize("low", ["odd", "even"])
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (2, 1), (1, 99), (99, 1), (23, 23)])
def test_every_hex_has_its_number_on_the_page(columns, rows, low):
    made = briefing(position(f'columns = {columns}\nrows = {rows}\nlow_columns = "{low}"'))
    page = drawn(made)
    left, top = map(float, part(page, "board").get("transform").removeprefix("translate(")[:-1].split())
    numbers = part(page, "numbers").findall("{*}text")
    assert [number.text for number in numbers] == list(made.view.board.spots)
    for number in numbers:
        assert 20 < left + float(number.get("x")) < int(page.get("width")) - 20
        assert 0 < top + float(number.get("y")) < int(page.get("height")) - 20


@pytest.mark.parametrize(("low", "lower"), [("odd", "0101"), ("even", "0201")])
def test_low_columns_are_drawn_lower(low, lower):
    page = drawn(briefing(position(f'columns = 2\nrows = 1\nlow_columns = "{low}"')))
    assert max(part(page, "numbers"), key=lambda number: float(number.get("y"))).text == lower


@pytest.mark.parametrize(
    ("type", "fields", "figures"),
    [
        ("HVY", {}, ["4/2 D3 M3"]),
        ("GEV", {}, ["2/2 D2 M4-3"]),
        ("SHVY", {}, ["6/3 D5 M3"]),
        ("INF", {"squads": 2}, ["2/1 D2 M2"]),
        ("CP", {"defense": 3}, ["D3 M0"]),
        ("MARK-III", {"treads": 15}, ["T15 M1"]),
        ("MSL", {"disabled_until": 2}, ["3/4 D2 M2", "D"]),
        ("UNKNOWN", {}, []),
    ],
)
def test_a_counter_shows_its_id_and_present_figures(type, fields, figures):
    counter = counters(drawn(briefing(DUEL, [place(DUEL, "A1", "red", type, "0304", **fields)])))["A1"]
    assert words(counter) == ["A1", *figures]
    assert counter.get("data-hex") == "0304"


def test_a_stuck_unit_has_a_badge_that_the_legend_explains():
    page = drawn(briefing(DUEL, [place(DUEL, "HVY1", "red", "HVY", "0101", stuck=True)]))
    assert words(counters(page)["HVY1"])[-1] == "S"
    assert "stuck" in words(part(page, "legend"))


def test_each_type_has_its_own_silhouette():
    made = everything()
    pictures = [item for item in drawn(made).find("{*}defs") if item.get("id").startswith("unit-")]
    shapes = {b"".join(map(ElementTree.tostring, picture)) for picture in pictures}
    assert len(shapes) == len(made.view.scenario.tables.units) + 1


def test_a_scenario_s_own_type_is_drawn_as_one_of_its_kind():
    scenario = position(
        'columns = 2\nrows = 2\n[tables.units.JEEP]\nname = "Jeep"\nkind = "transport"\nmobility = "wheeled"'
    )
    units = [place(scenario, "J1", "red", "JEEP", "0101"), place(scenario, "T1", "red", "TRUCK", "0102")]
    jeep, truck = (
        [shape.attrib for shape in item] for item in drawn(briefing(scenario, units)).find("{*}defs")
    )
    assert jeep == truck != []


def test_six_sides_differ_in_shape_and_in_colour():
    scenario = position(sides="abcdef")
    units = [place(scenario, side.upper(), side, "HVY", f"01{n:02}") for n, side in enumerate("abcdef", 1)]
    bodies = [
        counter.findall("{*}path")[-1] for counter in counters(drawn(briefing(scenario, units))).values()
    ]
    assert len({body.get("d") for body in bodies}) == len({body.get("fill") for body in bodies}) == 6


@pytest.mark.parametrize("size", range(1, 10))
def test_every_unit_of_a_stack_can_be_read(size):
    units = [place(DUEL, f"LT{n}", "red", "LT", "0303") for n in range(size)]
    page = drawn(briefing(DUEL, units))
    shown = counters(page)
    assert len({counter.get("transform") for counter in shown.values()}) == (size if size <= 4 else 3)
    assert (f"+{size - 3}" in words(page)) == (size > 4)
    for n in range(size):
        assert f"LT{n}" in " ".join(words(page))


def test_the_legend_holds_only_what_is_on_the_map():
    features = {"town", "forest", "swamp", "water", "rubble", "beach", "stream", "road", "railroad", "bridge"}
    classic = set(words(part(drawn(mid_game()), "legend")))
    assert {"crater", "ridge", "hit", "miss", "ram", "disabled", "Howitzer", "Lost: GEV2 at 1114"} <= classic
    assert not classic & {*features, "stuck", "Light Tank"}
    assert features | {"damaged", "road or rail cut"} <= set(words(part(drawn(everything()), "legend")))


def test_terrain_that_play_has_changed_replaces_the_printed_one():
    scenario = position('columns = 2\nrows = 2\ntown = "0101"')
    made = briefing(scenario, [place(scenario, "LT1", "red", "LT", "0101")])
    assert parts(drawn(made), "town")
    made.view.terrain["0101"] = "rubble"
    page = drawn(made)
    assert parts(page, "rubble") and not parts(page, "town")
    assert "Under counters: 0101 rubble" in words(page)


def test_set_up_shows_zones_limits_and_who_waits_to_enter():
    page = drawn(setting_up())
    board = part(page, "board")
    assert len(parts(board, "zone")) == 2
    assert {"north zone", "central zone: at most 20 attack strength", "ogre enters here"} <= set(words(board))
    assert list(counters(part(page, "legend"))) == ["O1"]
    assert not parts(drawn(mid_game()), "zone")


@pytest.mark.parametrize(
    ("events", "title"),
    [
        ([ev.SetupBegan(("red", "blue"))], "Set-up: red and blue to place units"),
        ([ev.TurnBegan("blue", 7)], "Turn 7: blue to move"),
        ([ev.TurnBegan("red", 2), ev.PhaseBegan("fire")], "Turn 2: red to move (fire phase)"),
        ([ev.GameEnded("red", "marginal victory")], "Game over: marginal victory (red wins)"),
        ([ev.GameEnded(None, "draw")], "Game over: draw"),
    ],
)
def test_the_title_says_where_the_game_stands(events, title):
    assert words(part(drawn(briefing(DUEL, events)), "title")) == ["iron-duke", title]


@pytest.mark.parametrize(
    ("shots", "hits", "misses"),
    [
        ([("GEV1", "0404", "NE")], 0, 1),
        ([("GEV1", "0404", "D")], 1, 0),
        ([("O1", "0303", "D")], 0, 1),
        ([("O1", "0303", "X"), ("O1", "0303", "NE")], 1, 0),
        ([("O1", "0303", "X"), ("GEV1", "0404", "NE")], 1, 1),
        ([("O1", "0202", "X")], 1, 0),
    ],
)
def test_shots_between_two_hexes_are_one_line(shots, hits, misses):
    board = board_after(*(attack("HVY1", *shot) for shot in shots))
    assert (len(parts(board, "hit")), len(parts(board, "miss"))) == (hits, misses)


def test_shots_lie_above_counters_and_mark_the_firer_wherever_it_went():
    board = board_after(attack("HVY1", "O1", "0303", "X"), *walk("HVY1", "0202 0201"))
    order = list(board.iter())
    assert order.index(part(board, "hit")) > max(map(order.index, parts(board, "counter")))
    assert [id for id, counter in counters(board).items() if parts(counter, "fired")] == ["HVY1"]
    assert len(parts(board, "muzzle")) == len(parts(board, "struck")) == 1


def test_an_attack_with_no_roll_is_a_planned_shot():
    page = drawn(briefing(DUEL, TANKS, [attack("HVY1", "GEV1", "0404", "X", rolled=False)]))
    board = part(page, "board")
    assert [len(parts(board, name)) for name in ("planned", "hit", "miss", "struck")] == [1, 0, 0, 0]
    assert "planned shot" in words(part(page, "legend"))


def test_a_counter_has_the_sign_of_the_terrain_that_it_hides():
    scenario = position('columns = 3\nrows = 3\ntown = "0101 0102"\nforest = "0201"')
    units = [place(scenario, f"LT{n}", "red", "LT", f"0{n}01") for n in (1, 2, 3)]
    signs = parts(drawn(briefing(scenario, units)), "under")
    assert [sign.get("class") for sign in signs] == ["under town", "under forest"]


def test_a_shot_starts_where_it_was_fired():
    shot = attack("HVY1", "O1", "0303", "NE")
    north, west = (board_after(shot, *walk("HVY1", f"0202 {hex}")) for hex in ("0201", "0102"))
    assert part(north, "miss")[0].get("d") == part(west, "miss")[0].get("d")


@pytest.mark.parametrize(
    ("events", "arrows"),
    [
        (walk("HVY1", "0202 0203 0204"), 1),
        (walk("HVY1", "0202 0203 0202"), 1),
        (walk("HVY1", "0202 0202"), 0),
        ([*walk("HVY1", "0202 0203"), ev.Withdrew("HVY1", "0203", "0202")], 0),
        ([*walk("HVY1", "0202 0201"), ev.Escaped("HVY1", "0201", "north")], 1),
        ([place(DUEL, "LT1", "red", "LT", None), *walk("LT1", "off 0103")], 1),
        (
            [
                place(DUEL, "LT1", "red", "LT", None),
                *walk("LT1", "off 0103"),
                ev.Withdrew("LT1", "0103", None),
            ],
            0,
        ),
    ],
)
def test_a_unit_that_went_somewhere_has_one_arrow(events, arrows):
    assert len(parts(board_after(*events), "move")) == arrows


def test_only_the_last_round_is_traced_but_every_loss_is_marked():
    board = board_after(
        *walk("HVY1", "0202 0203"),
        ev.Destroyed("GEV1", "0404"),
        ev.TurnBegan("blue", 1),
        *walk("O1", "0303 0304"),
        ev.TurnBegan("red", 2),
        *walk("HVY1", "0203 0304"),
        ev.Rammed("HVY1", "O1", "0304"),
        ev.Destroyed("HVY1", "0304"),
        ev.TurnBegan("blue", 2),
    )
    counts = {name: len(parts(board, name)) for name in ("latest", "earlier", "move", "ram", "loss")}
    assert counts == {"latest": 1, "earlier": 1, "move": 2, "ram": 1, "loss": 2}


def test_every_turn_of_a_played_game_shows_each_unit_where_it_is():
    scenario = load_scenario("basic")
    game = play_game(scenario, seed=1, turn_limit=7)
    earlier = list(game.events[: -sum(len(sheet.events) for sheet in game.sheets)])
    for sheet in game.sheets:
        made = briefing(scenario, earlier, sheet.events)
        shown = {id: counter.get("data-hex") for id, counter in counters(drawn(made)).items()}
        assert shown == {unit.id: unit.hex or "" for unit in made.view.units.values() if not unit.fate}
        earlier += sheet.events


def test_what_users_wrote_stays_text():
    text = '<a b="c">&\x00\x1b\ud800\uffff'
    unit = Unit(text, "red", text, "0101")
    made = briefing(replace(DUEL, title=text), [ev.Placed(unit)], game=text, players={"blue": text})
    page = drawn(made)
    shown = '<a b="c">&' + "\ufffd" * 4
    assert words(part(page, "title"))[0] == shown
    assert f"blue ({shown})" in words(page)
    assert list(counters(page)) == [shown]
    assert page.find(".//{*}a") is None


def test_the_same_briefing_gives_the_same_maps_in_any_process():
    code = (
        "from support import map_positions as p; from pbem.report import maps\n"
        "for made in p.everything(), p.setting_up(): print(ascii(maps.svg_map(made)), maps.text_map(made))"
    )
    path = str(TESTS)
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": path}
        )
        for seed in "12"
    )
    assert first == second
