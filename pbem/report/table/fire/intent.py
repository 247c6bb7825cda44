"""An attack that the player is putting together, as a pick holds it and as an order line says it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from pbem.board.hexes import Hex
from pbem.game.events import Shot
from pbem.game.figures import armament
from pbem.game.state import State
from pbem.game.trains import REAR
from pbem.orders.model import Condition, Fire, Firer
from pbem.orders.write import write_order
from pbem.report.table.answers import Pick
from pbem.report.table.fire.marks import Mark

ATTACK = "attack"
_KEYS = ("with", "none", "by", "part", "else", "if", "disable", "short", "again")


class Intent(Struct, frozen=True):
    """The player's choices for one attack. Some may have gone stale, so each is checked when it is used."""

    hex: Hex
    target: str  # a mark's name
    shots: tuple[Shot, ...] | None = None  # None leaves the guns to the default
    hand: tuple[str, ...] = ()  # the units that the default begins with
    part: str = ""  # what to hit, if a face-down target proves to be an Ogre
    fallbacks: tuple[str, ...] = ()  # marks' names
    condition: str = ""  # a mark's name, after "not " if the attack is for when that survives
    disable: bool = False
    short: bool = False  # it is ranging fire, by guns that are out of range
    again: bool = False  # an attack on this target has just been made

    @property
    def pick(self) -> Pick:
        return (
            ATTACK,
            self.hex,
            self.target,
            *(f"with {shot.count} {shot.weapon} {shot.unit}" for shot in self.shots or ()),
            *["none"] * (self.shots == ()),
            *(f"by {id}" for id in self.hand),
            *[f"part {self.part}"] * bool(self.part),
            *(f"else {name}" for name in self.fallbacks),
            *[f"if {self.condition}"] * bool(self.condition),
            *["disable"] * self.disable,
            *["short"] * self.short,
            *["again"] * self.again,
        )


def intent_of(pick: Pick) -> Intent:
    """Read a pick that `Intent.pick` wrote. Raises ValueError or LookupError for any other."""
    _, hex, target, *words = pick
    said: dict[str, list[str]] = {key: [] for key in _KEYS}
    for key, _, value in (word.partition(" ") for word in dict.fromkeys(words)):
        said[key].append(value)
    guns = (value.split(" ", 2) for value in said["with"])
    shots = tuple(Shot(unit, weapon, int(count)) for count, weapon, unit in guns)
    return Intent(
        hex,
        target,
        shots if shots or said["none"] else None,
        tuple(said["by"]),
        next(iter(said["part"]), ""),
        tuple(said["else"]),
        next(iter(said["if"]), ""),
        bool(said["disable"]),
        bool(said["short"]),
        bool(said["again"]),
    )


def fire_line(
    state: State,
    shots: Iterable[Shot],
    marks: Sequence[Mark],
    condition: Condition | None = None,
    disable: bool = False,
) -> str:
    """Return the order for these shots to attack the first of the marks that is still there."""
    firers, targets = tuple(_firer(state, shot) for shot in shots), tuple(mark.typed for mark in marks)
    return write_order(Fire(firers, targets, disable, line=0, text="", condition=condition))


def _firer(state: State, shot: Shot) -> Firer:
    unit = state.units[shot.unit]
    front = state.type_of(unit).kind == "train" and not unit.id.endswith(REAR)
    name = f"{unit.id} front" if front else unit.id
    whole = shot.weapon in ("gun", "squad") and shot.count == armament(state, unit)[shot.weapon]
    return Firer(name, None, None) if whole else Firer(name, shot.weapon, shot.count)
