"""What the table asks after each tap, and what it is told. `templates/pages/types/answers.js` mirrors this.

The page knows no rules. It shows the choices that it is given, and asks again when one is taken.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from pbem.board.hexes import Hex
from pbem.game.state import Phase
from pbem.orders import limits
from pbem.report.document.blocks import Track
from pbem.report.document.vocabulary import Reword

Pick: TypeAlias = tuple[str, ...]
"""What the player has in hand, such as ("units", "HVY1"). Its first word says who answers it."""

Shade: TypeAlias = Literal[
    "open", "risky", "foe", "target", "chosen", "helper", "blast", "limit", "reach", "fire"
]


class Question(Struct, frozen=True):
    """A draft, and what the player has in hand."""

    lines: Annotated[tuple[str, ...], Meta(max_length=limits.SHEET_LINES)] = ()
    pick: Annotated[Pick, Meta(max_length=1000)] = ()
    phase: Phase | None = None  # a phase that the player has gone on to, though no line is in it yet


class Choice(Struct, frozen=True, omit_defaults=True):
    """Something that a tap can do. The page drops lines, adds lines, sends if told to, and asks again."""

    label: str
    detail: str = ""  # smaller, below the label
    face: str = ""  # a counter's picture
    pick: Pick = ()  # what is in hand afterwards
    add: tuple[str, ...] = ()  # lines for the end of the draft
    drop: tuple[int, ...] = ()  # lines of the draft, counted from 0
    phase: Phase | None = None
    # "part" sends the draft and `pause`, and "turn" the draft as it is. "aside" sends only `add`.
    sends: Literal["part", "turn", "aside"] | None = None
    warnings: tuple[str, ...] = ()  # the page shows these, and asks before it acts
    on: bool | None = None  # for a switch, its setting
    off: bool = False  # shown, but not to be had; `detail` says why
    tone: Literal["plain", "go", "harm"] = "plain"


class Words(Struct, frozen=True, tag_field="block", tag="words"):
    """A sentence or two."""

    text: str
    tone: Literal["plain", "aside", "warning", "harm", "heading"] = "plain"


class Choices(Struct, frozen=True, tag_field="block", tag="choices"):
    """Buttons that wrap, lie in one strip that scrolls sideways, or take a row each."""

    choices: tuple[Choice, ...]
    title: str = ""
    layout: Literal["wrap", "strip", "rows"] = "wrap"


class Record(Struct, frozen=True, tag_field="block", tag="record"):
    """A unit's record sheet."""

    tracks: tuple[Track, ...]


class DieResult(Struct, frozen=True):
    """What some faces of the die would do."""

    faces: tuple[int, ...]
    text: str  # a word or two: "miss", "disabled", "4 treads"
    tone: Literal["miss", "harm", "kill"]


class Odds(Struct, frozen=True, tag_field="block", tag="odds"):
    """An attack's odds, shown as the faces of the die."""

    odds: str  # "2-1"
    strengths: str  # "6 vs 3"
    outcomes: tuple[DieResult, ...]


Block: TypeAlias = Words | Choices | Record | Odds


class Path(Struct, frozen=True):
    """A line drawn from hex to hex."""

    hexes: tuple[Hex, ...]
    kind: Literal["move", "second", "shot", "missile"] = "move"


class Offer(Struct, kw_only=True):
    """One part of an answer, as the module that knows that kind of order gives it."""

    title: str = ""
    subtitle: str = ""
    blocks: list[Block] = []
    # A hex with several choices, or with the reader's units too, opens a list. Any other hex is looked at.
    taps: dict[Hex, list[Choice]] = {}
    firm: bool = False  # a hex's only choice is taken at once, even if the reader's units are there
    shades: dict[Hex, Shade] = {}
    paths: list[Path] = []
    tags: dict[Hex, str] = {}
    focus: list[Hex] = []  # to be brought into view
    main: Choice | None = None  # the big button
    held: tuple[str, ...] = ()  # the reader's units that are in hand
    idle: bool = False  # nothing is in hand, whatever was picked
    now: Choice | None = None  # taken without a tap, once its warnings are accepted

    def __or__(self, other: "Offer") -> "Offer":
        """Return both offers as one. Where they clash, this one wins."""
        hexes = {**self.taps, **other.taps}
        return Offer(
            title=self.title or other.title,
            subtitle=self.subtitle or other.subtitle,
            blocks=self.blocks + other.blocks,
            taps={hex: self.taps.get(hex, []) + other.taps.get(hex, []) for hex in hexes},
            firm=self.firm or other.firm,
            shades=other.shades | self.shades,
            paths=self.paths + other.paths,
            tags=other.tags | self.tags,
            focus=self.focus + other.focus,
            main=self.main or other.main,
            held=self.held or other.held,
            idle=self.idle or other.idle,
            now=self.now or other.now,
        )


class ShownCounter(Struct, frozen=True, omit_defaults=True):
    """A counter on the board."""

    id: str
    hex: Hex
    face: str
    spent: bool = False  # it is the reader's, and has nothing left to do in this phase


class Answer(Struct, kw_only=True):
    """All that the page shows for one question."""

    title: str
    subtitle: str
    blocks: list[Block]
    taps: dict[Hex, Choice]  # a tap on any other hex asks for ("hex", HEX, *held)
    shades: dict[Hex, Shade]
    paths: list[Path]
    tags: dict[Hex, str]
    focus: list[Hex]
    counters: list[ShownCounter]
    faces: dict[str, str]  # the SVG of each face that the position before the draft does not have
    phase: Phase
    held: tuple[str, ...]
    idle: bool
    main: Choice | None
    end: Choice | None  # the button that leads on: to the second moves, or the end of the turn
    now: Choice | None


def choice_in(say: Reword, choice: Choice) -> Choice:
    """Return the choice in the game's own words. Its order lines stay as the grammar has them."""
    warnings = tuple(map(say, choice.warnings))
    return replace(choice, label=say(choice.label), detail=say(choice.detail), warnings=warnings)


def block_in(say: Reword, block: Block) -> Block:
    match block:
        case Words():
            return replace(block, text=say(block.text))
        case Choices():
            return replace(block, choices=tuple(choice_in(say, choice) for choice in block.choices))
        case Record():
            return Record(tuple(replace(track, name=say(track.name)) for track in block.tracks))
        case Odds():
            return replace(block, outcomes=tuple(replace(one, text=say(one.text)) for one in block.outcomes))
