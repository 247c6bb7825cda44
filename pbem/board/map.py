"""The board: hexes, terrain, roads and railroads, read from a stored map (section 2)."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, TypeAlias, get_args

from pbem.board.hexes import Edge, Hex, column_and_row, distance, hex_name
from pbem.board.numbering import lay_out
from pbem.board.stored_map import MapSpec as MapSpec
from pbem.errors import InputError
from pbem.lazy_regex import lazy_regex
from pbem.text import listed

Terrain: TypeAlias = Literal["clear", "town", "forest", "swamp", "water", "crater", "rubble", "beach"]
Damage: TypeAlias = Literal["cut", "damaged", "rubble", "crater"]  # from least to worst
Hexside: TypeAlias = frozenset[Hex]

_HEX_OR_WORD = lazy_regex(r"(?:[A-Za-z][A-Za-z0-9]*-)?[^\s,;>→-]+")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_LINES = ("roads", "rails")


class Board:
    """The map as it is before play, with its geometry. Damage done in play is kept in the game's state."""

    def __init__(self, spec: MapSpec) -> None:
        self.spec = spec
        self.spots, self._sheets = lay_out(spec)
        self._by_spot = {spot: hex for hex, spot in self.spots.items()}
        self._neighbours: dict[Hex, tuple[Hex, ...]] = {}
        self._along: dict[Edge, tuple[Hex, ...]] = {}
        self.known_steps: dict[object, Any] = {}  # what the rules have worked out for undamaged ground
        self.terrain = self._read_terrain()
        self.water = frozenset(hex for hex, terrain in self.terrain.items() if terrain == "water")
        self.ridges = self.read_hexsides(spec.ridges, "ridges")
        self.streams = self.read_hexsides(spec.streams, "streams")
        self.roads = self.read_links(spec.roads, "roads")
        self.rails = self.read_links(spec.rails, "rails")
        self.road_hexes = frozenset(hex for link in self.roads for hex in link)
        self.rail_hexes = frozenset(hex for link in self.rails for hex in link)
        self.damage = self._read_damage()
        grounds = set(self.terrain.values())
        # A plain board has only clear hexes, craters and ridges, like the Ogre map.
        self.plain = grounds <= {"clear", "crater"} and not (self.streams or self.roads or self.rails)

    def find(self, text: str) -> Hex | None:
        """Return the hex that a typed number means, or None if it fits no hex or several."""
        if text in self.spots:
            return text
        fits = self.fitting(text)
        return fits[0] if len(fits) == 1 else None

    def fitting(self, text: str) -> list[Hex]:
        """Every hex that a typed number could mean. Joined maps each have their own 0822."""
        sheet, _, number = (hex_name(text) or "").rpartition("-")
        found = (numbers.get(number) for name, numbers in self._sheets.items() if sheet in ("", name))
        return list(dict.fromkeys(hex for hex in found if hex))

    @property
    def sheets(self) -> tuple[str, ...]:
        """The names of the maps that make up the board, in reading order."""
        return tuple(name for name in self._sheets if name)

    def on_sheet(self, name: str) -> frozenset[Hex]:
        """The hexes of one map, with those that it shares with its neighbours."""
        return frozenset(self.places_on(name))

    def places_on(self, name: str) -> dict[Hex, tuple[int, int]]:
        """The column and row that one map prints in each of its hexes, shared or not."""
        if (numbers := self._sheets.get(name.strip().upper())) is None:
            has = f"It has: {', '.join(self.sheets)}." if self.sheets else "Its one map has no name."
            raise InputError(f"This board has no sheet `{name}`. {has}")
        return {hex: column_and_row(number) for number, hex in numbers.items()}

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """The hexes next to this one, lowest number first."""
        if (known := self._neighbours.get(hex)) is None:
            found = map(self._by_spot.get, self.spots[hex].around())
            known = self._neighbours[hex] = tuple(sorted(filter(None, found)))
        return known

    def distance(self, a: Hex, b: Hex) -> int:
        return distance(self.spots[a], self.spots[b])

    def within(self, centres: Iterable[Hex], distance: int) -> set[Hex]:
        """Return the hexes at most `distance` from any of `centres`, the centres included."""
        found = set(centres)
        ring = set(found)
        for _ in range(distance):
            ring = {around for hex in ring for around in self.neighbours(hex)} - found
            found |= ring
        return found

    def edges(self, hex: Hex) -> tuple[Edge, ...]:
        """The map edges that this hex lies on."""
        north, north_east, south_east, south, south_west, north_west = (
            spot in self._by_spot for spot in self.spots[hex].around()
        )
        inside: dict[Edge, bool] = {
            "north": north,
            "south": south,
            "east": north_east or south_east,
            "west": north_west or south_west,
        }
        return tuple(edge for edge, more in inside.items() if not more)

    def along(self, edge: Edge) -> list[Hex]:
        """Return the hexes that lie on this edge of the map."""
        if edge not in self._along:
            self._along[edge] = tuple(hex for hex in self.spots if edge in self.edges(hex))
        return list(self._along[edge])

    def river_bridges(self) -> list[Hex]:
        """Return the water hexes that a road or railroad crosses, whether or not the bridge stands."""
        return sorted(hex for hex in self.road_hexes | self.rail_hexes if self.terrain[hex] == "water")

    def stream_bridges(self) -> frozenset[Hexside]:
        """Return the stream hexsides that a road or railroad crosses, whether or not the bridge stands."""
        return self.streams & (self.roads | self.rails)

    def read_hexes(self, text: str, key: str, sheet: str = "") -> list[Hex]:
        """The hexes that a scenario lists under `key`. Bare numbers are on `sheet`, if one is given."""
        hexes = []
        for word in _HEX_OR_WORD.findall(text.translate(_DASHES)):
            if (hex := self.find(f"{sheet}-{word}" if sheet and word.isdigit() else word)) is None:
                if fits := self.fitting(word):
                    raise InputError(f"`{key}` names `{word}`, which could be {listed(fits, 'or')}.")
                raise InputError(f"`{key}` names `{word}`, which is not a hex of this map.")
            hexes.append(hex)
        return hexes

    def _read_terrain(self) -> dict[Hex, Terrain]:
        terrain: dict[Hex, Terrain] = dict.fromkeys(self.spots, "clear")
        for kind in get_args(Terrain)[1:]:
            for hex in self.read_hexes(getattr(self.spec, kind), kind):
                if terrain[hex] not in ("clear", kind):
                    raise InputError(f"`{hex}` is both {terrain[hex]} and {kind}; a hex has one terrain.")
                terrain[hex] = kind
        return terrain

    def _read_damage(self) -> dict[str, Damage]:
        bridges = map(hexside_name, self.read_hexsides(self.spec.cut_bridges, "cut_bridges"))
        cut: dict[str, Damage] = dict.fromkeys(
            [*self.read_hexes(self.spec.cut, "cut"), *sorted(bridges)], "cut"
        )
        return cut | dict.fromkeys(self.read_hexes(self.spec.damaged, "damaged"), "damaged")

    def read_hexsides(self, text: str, key: str) -> frozenset[Hexside]:
        """Return the hexsides that a map lists under `key` as pairs of hexes, such as "0707-0708"."""
        hexes = self.read_hexes(text, key)
        if len(hexes) % 2:
            raise InputError(f"`{key}` takes pairs of hexes, as 0707-0708, and one hex has no partner.")
        return frozenset(self._between(a, b, key) for a, b in zip(hexes[::2], hexes[1::2], strict=True))

    def read_links(self, lines: tuple[str, ...], key: str) -> frozenset[Hexside]:
        """Return the hexsides that roads or railroads cross. Each line lists the hexes of one, in order."""
        pairs = (pair for line in lines for pair in pairwise(self.read_hexes(line, key)))
        return frozenset(self._between(a, b, key) for a, b in pairs)

    def _between(self, a: Hex, b: Hex, key: str) -> Hexside:
        if self.distance(a, b) != 1:
            skipped = [hex for hex in self.neighbours(a) if a != b and hex in self.neighbours(b)]
            hint = f" Is {listed(skipped, 'or')} missing?" if skipped and key.endswith(_LINES) else ""
            raise InputError(f"`{key}` joins `{a}` and `{b}`, which do not touch.{hint}")
        return frozenset((a, b))


def hexside_name(hexes: Iterable[Hex]) -> str:
    """Return the name of the hexside between two hexes, such as "0707-0708"."""
    return "-".join(sorted(hexes))


@lru_cache(maxsize=32)
def board_of(spec: MapSpec) -> Board:
    """Return the board for a stored map. Boards are cached and shared, so do not change one."""
    return Board(spec)
