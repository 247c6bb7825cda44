"""Random positions, as rule cases: a small crowded map, so that most units can reach something.

To cover another rule, add to TERRAIN, HEXSIDES, TYPES or OPTIONS.
"""

from pbem.board.map import Board, MapSpec

SIZE = {"columns": 6, "rows": 6}
TERRAIN = {  # the most hexes of each terrain
    "ogre": {"crater": 3},
    "gev": {"crater": 1, "town": 4, "forest": 4, "swamp": 2, "water": 6, "rubble": 1, "beach": 2},
}
HEXSIDES = {"ogre": {"ridges": 6}, "gev": {"ridges": 2, "streams": 8}}
OGRES = ["MARK-I", "MARK-III", "MARK-IV", "MARK-V", "MARK-VI"]
BUILDINGS = ["ADMIN", "LASER", "TOWER"]
_BASIC = [*OGRES, *["HVY", "GEV", "INF"] * 3, "INF", "MSL", "HWZ", "SHVY", "LGEV", "MHWZ", "MAR", "CP", "MCP"]
TYPES = {
    "ogre": _BASIC,
    "gev": [*_BASIC, *BUILDINGS, "LT", "GEVPC", "TRUCK", "HT", "MC", "MC", "SHVY", "INF"],
}
OPTIONS = {"terrain-damage": 0.6, "bridge-damage": 0.6, "superheavy-damage": 0.4, "ramming": 0.15}
CARRIERS = {"HVY": 1, "LT": 1, "SHVY": 2, "GEVPC": 3, "TRUCK": 2, "HT": 2}
EDGES = {"red": "south", "blue": "north"}
BOARD = Board(MapSpec(**SIZE))


def random_case(rng, rules, secrets=False):
    free = rng.sample(sorted(BOARD.spots), len(BOARD.spots))
    ground = {
        kind: " ".join(free.pop() for _ in range(rng.randint(0, most)))
        for kind, most in TERRAIN[rules].items()
    }
    for kind, most in HEXSIDES[rules].items():
        hexes = rng.sample(free, rng.randint(0, most))
        ground[kind] = " ".join(f"{hex}-{rng.choice(BOARD.neighbours(hex))}" for hex in hexes)
    case = {"rules": rules, "map": SIZE | ground, "sentries": False}
    if rules == "gev":
        free = [hex for hex in BOARD.spots if hex not in ground["crater"] + ground["water"]]
        rng.shuffle(free)
        case["options"] = [option for option, share in OPTIONS.items() if rng.random() < share]
        case["map"] |= {"roads": [" ".join(_way(rng))], "rails": [" ".join(_way(rng))]}
    for side, edge in EDGES.items():
        case[side] = _force(rng, rules, side[0].upper(), free, secrets)
        case[f"{side}_side"] = {"enter": [edge], "escape": [edge]}
        if secrets:
            road = rng.choice([hex for hex in case["map"]["roads"][0].split() if hex != ground["crater"]])
            case[f"{side}_side"] |= {"mines": " ".join(rng.sample(free, 2)), "road_mines": road}
    if rules == "gev":
        case["red_side"]["missiles"] = rng.choice([0, 0, 1])
        case[rng.choice(list(EDGES))] += _train(rng, case["map"]["rails"][0].split(), free)
    return case


def _way(rng):
    """Return the hexes of a road or railroad from the north edge to the south."""
    hexes = [rng.choice(BOARD.along("north"))]
    while "south" not in BOARD.edges(hexes[-1]):
        here = BOARD.spots[hexes[-1]]
        hexes.append(rng.choice([hex for hex in BOARD.neighbours(hexes[-1]) if BOARD.spots[hex].y > here.y]))
    return hexes


def _force(rng, rules, letter, free, secrets):
    units, hex, stacked = [], None, False
    for id in [f"{letter}{number}" for number in range(1, rng.randint(4, 8))]:
        stacked = rules == "gev" and hex and not stacked and rng.random() < 0.4
        hex = hex if stacked else free.pop()
        hidden = secrets and rng.random() < 0.4
        type = "DUMMY" if hidden and rng.random() < 0.3 else rng.choice(TYPES[rules])
        waits = type not in ("CP", "HWZ", *BUILDINGS) and not hidden and rng.random() < 0.05
        words = [id, type, "-" if waits else hex, *figures(rng, type), *["camouflaged=true"] * hidden]
        units.append(" ".join(words))
        if rules == "gev" and type in CARRIERS and rng.random() < 0.6:
            riding = f" riding={id}" * (not waits and rng.random() < 0.6)
            units.append(f"{id}0 INF {words[2]} squads={rng.randint(1, CARRIERS[type])}{riding}")
    return units


def figures(rng, type):
    if type in OGRES:
        # Tread counts that a ram or one hit takes down to a slower speed.
        treads = [1, 2, 7, 13, 16, 17] + ([] if type == "MARK-I" else [21, 31, 41])
        found = [f"treads={rng.choice(treads)}"] * (rng.random() < 0.6)
        found += [f"{weapon}=0" for weapon in ("main", "secondary", "ap", "missile") if rng.random() < 0.3]
        return found + [f"internal={rng.randint(0, 2)}"] * (type == "MARK-IV")
    if type in ("INF", "MAR"):
        return [f"squads={rng.randint(1, 3)}"]
    if type in ("CP", "MCP"):
        return [f"defense={rng.randint(0, 3)}"]
    if type in BUILDINGS:
        return [f"sp={rng.choice([4, 12, 30])}"]
    return ["disabled=true"] * (type != "DUMMY" and rng.random() < 0.15)


def _train(rng, rails, free):
    rails = rails[:: rng.choice([1, -1])]
    rear, front = rails[:2]
    if rng.random() < 0.2 or not {front, rear} <= set(free):
        return []
    train = f"T1 TRAIN {front} rear={rear} speed={rng.choice(['0/1', '0/1', '2/3', '2/3', '4/5'])}"
    if rng.random() < 0.4:
        return [f"{train} gun={rng.randint(1, 2)}"]
    cargo = [f"C1 INF {front} squads=2", f"C2 HVY {rear}", f"C3 TRUCK {rear}"]
    return [train, *(f"{unit} riding=T1" for unit in cargo if rng.random() < 0.5)]
