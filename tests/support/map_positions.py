"""Briefings for the map tests, folded from written events or really played, and ways to read an SVG."""

from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

from pbem.bot.selfplay import play_game
from pbem.game import events as ev
from pbem.game.apply import fold
from pbem.game.loading.load import load_scenario, read_scenario
from pbem.game.units import Unit
from pbem.game.view import project
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.briefing import Briefing, Chapter
from pbem.report.maps import svg_map
from pbem.report.maps.svg import Sketch
from pbem.rules.engine.dice import GivenDice
from pbem.rules.public_scenario import public_scenario
from support import rule_cases

RAILS = {"rails": ["0501 0502 0503 0504 0505 0506 0507 0508 0509 0510"]}

DEFENCE_1983 = {
    "CP": "1401",
    "HWZ": "0803 1205",
    "MSL": "1201 1503",
    "HVY": "0412 1211 0813",
    "GEV": "0815 1114 1415",
    "INF": "0603 0906 1207 1506 0904 1305 0605 0506 0110 0310",
}
SQUADS_1983 = (3, 3, 3, 3, 2, 2, 1, 1, 1, 1)

EVERY_TERRAIN = """
town = "0303 0304 0403 0404 1109 1110"
forest = "0702 0703 0802 0803 0902 0208 0209 0308"
swamp = "1102 1103 1202 1203"
water = "0611 0610 0710 0709 0809 0908 1007 1107 1206 1306"
beach = "0510 0511 0609"
rubble = "0504"
crater = "1304"
ridges = "0106-0206 0106-0205 0105-0205"
streams = "0501-0601 0502-0601 0502-0602 0503-0602 0503-0603 0504-0603 0504-0604 0505-0604"
roads = ["0103 0203 0303 0403 0503 0603 0704 0804 0805 0806 0907 0908 0909 1009 1109", "0404 0405 0406 0407"]
rails = ["0107 0207 0307 0407 0507 0606 0706 0805 0905 1004 1105 1204 1305"]
"""


def briefing(scenario, earlier=(), *chapters, **fields):
    events = [*earlier, *(event for chapter in chapters for event in chapter)]
    return Briefing(
        **{"game": "iron-duke", "side": None} | fields,
        before=fold(scenario, earlier),
        chapters=tuple(Chapter(tuple(chapter)) for chapter in chapters),
        view=fold(scenario, events),
    )


def played(case, *sheets, dice=""):
    """Play the sheets on a position written as a rule case, under G.E.V. rules, and return the `Table`."""
    table = Table(rule_cases.position({"rules": "gev"} | case), GivenDice(map(int, dice.split())))
    for sheet in sheets:
        assert table.play(read_sheet(sheet)).check.problems == ()
    return table


@cache
def self_played(id, turns):
    """Return the briefing that each sheet's writer had, in a game that the computer played on every side."""
    scenario = load_scenario(id)
    game, public = play_game(scenario, seed=1, turn_limit=turns), public_scenario(scenario)
    opening = game.events[: -sum(len(sheet.events) for sheet in game.sheets)]
    found = []
    for n, sheet in enumerate(game.sheets):
        start = max(0, n - len(scenario.sides))
        earlier = [*opening, *(event for one in game.sheets[:start] for event in one.events)]
        chapters = (list(project(one.events, sheet.side)) for one in game.sheets[start:n])
        found.append(briefing(public, list(project(earlier, sheet.side)), *chapters, side=sheet.side))
    return found


def position(board="columns = 6\nrows = 6", sides=("red", "blue")):
    tables = "".join(f'[[sides]]\nname = "{side}"\nenter = ["west"]\nsetup.armor = 1\n' for side in sides)
    return read_scenario(f'rules = "ogre"\n[map]\n{board}\n{tables}')


def place(scenario, id, side, type, hex, **fields):
    kind = scenario.tables.units.get(type)
    printed = {"treads": kind.treads, "weapons": kind.weapons} if kind else {}
    squads = {"squads": 3} if kind and kind.kind == "infantry" else {}
    return ev.Placed(Unit(id, side, type, hex, **printed | squads | fields))


def walk(unit, path):
    """Return the events of a move. `path` begins with the hex that the unit is in, or with "off"."""
    hexes = [None if hex == "off" else hex for hex in path.split()]
    return [ev.Moved(unit, origin, hex, 1) for origin, hex in pairwise(hexes)]


def attack(unit, target, hex, outcome, weapon="gun", part=None, rolled=True):
    roll = ev.Roll(1, (3,)) if rolled else None
    return ev.Attacked((ev.Shot(unit, weapon, 1),), target, hex, 4, 2, "2-1", outcome, roll, part)


def setting_up():
    scenario = load_scenario("basic")
    return briefing(
        scenario, (), [place(scenario, "O1", "ogre", "MARK-III", None), ev.SetupBegan(("defense",))]
    )


def mid_game():
    scenario = load_scenario("basic")
    earlier = [place(scenario, "O1", "ogre", "MARK-III", "0916", treads=38)]
    for type, hexes in DEFENCE_1983.items():
        for n, hex in enumerate(hexes.split(), 1):
            squads = SQUADS_1983[n - 1] if type == "INF" else 0
            earlier.append(
                place(scenario, "CP" if type == "CP" else f"{type}{n}", "defense", type, hex, squads=squads)
            )
    defense = [
        *walk("HVY1", "0412 0512 0613 0713"),
        *walk("HVY2", "1211 1212 1213 1113"),
        *walk("HVY3", "0813 0814 0914"),
        *walk("GEV3", "1415 1315 1216 1116"),
        *walk("MSL1", "1201 1202 1203"),
        *walk("MSL2", "1503 1504 1405"),
        *walk("INF2", "0906 1006 1007"),
        *walk("INF3", "1207 1208 1209"),
        *walk("INF10", "0310 0410 0510"),
        attack("HVY3", "O1", "0916", "X", part="main"),
        ev.WeaponLost("O1", "main"),
        attack("GEV1", "O1", "0916", "NE", part="treads"),
        attack("GEV3", "O1", "0916", "X", part="treads"),
        ev.TreadsLost("O1", 2),
        *walk("GEV3", "1116 1217 1317 1417"),
        *walk("GEV1", "0815 0714 0615"),
        ev.TurnBegan("ogre", 4),
    ]
    ogre = [
        *walk("O1", "0916 1016 1015 0914"),
        ev.Rammed("O1", "HVY3", "0914"),
        ev.Disabled("HVY3", 5),
        attack("O1", "GEV2", "1114", "X", "secondary"),
        ev.Destroyed("GEV2", "1114"),
        attack("O1", "HVY2", "1113", "D", "secondary"),
        ev.Disabled("HVY2", 5),
        attack("O1", "HVY1", "0713", "NE", "missile"),
        ev.TurnBegan("defense", 4),
    ]
    return briefing(scenario, [*earlier, ev.TurnBegan("defense", 3)], defense, ogre, side="defense")


def everything():
    """Return a briefing with every terrain and unit type, six sides, and stacks of two to eight."""
    sides = ("red", "blue", "gold", "black", "rose", "jade")
    scenario = position(f"columns = 13\nrows = 14\n{EVERY_TERRAIN}", sides)
    types = [*scenario.tables.units, "UNKNOWN"]
    hexes = [f"{column:02}{row}" for row in (12, 13, 14) for column in range(1, 14)]
    events = [
        place(scenario, f"{'O' if n > 16 else type}{n}", sides[n % 6], type, hex)
        for n, (type, hex) in enumerate(zip(types, hexes, strict=False))
    ]
    for size, hex in enumerate(("0303", "0802", "0414", "0614", "0814", "1014", "1214"), 2):
        events += [
            place(
                scenario, f"{type}{size}{n}", sides[size % 6], type, hex, disabled_until=2 if n == 1 else None
            )
            for n, type in enumerate(("HVY", "GEV", "MSL", "INF", "LT", "LGEV", "INF", "LT")[:size])
        ]
    events += [place(scenario, f"W{n}", "blue", "GEV", None) for n in (1, 2, 3)]
    made = briefing(scenario, [*events, ev.TurnBegan("blue", 1)], walk("W1", "off 0103 0203 0204"))
    made.view.terrain.update(
        {"0404": "damaged", "0703": "damaged", "1110": "rubble", "0806": "cut", "0307": "crater"}
    )
    return made


def drawn(made):
    return ElementTree.fromstring(svg_map(made).encode())


def on_phone(made, height=2400):
    """Return the SVG of each band of the picture for a phone."""
    return [ElementTree.fromstring(band.svg) for band in Sketch(made, plain=True).for_phone(height)]


def parts(element, name):
    return [part for part in element.iter() if name in part.get("class", "").split()]


def part(element, name):
    return parts(element, name)[0]


def words(element):
    return [text for item in element.iterfind(".//{*}text") for text in item.itertext()]


def counters(element):
    return {counter.get("data-unit"): counter for counter in parts(element, "counter")}
