"""The definition of a campaign, scenarios included, and the charter that the referee signs for it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pbem.errors import InputError, suggestion
from pbem.game.scenario.model import Scenario
from pbem.game.scenario.tables import Count
from pbem.judge.series.scoring import Scoring
from pbem.store.series import Outcome
from pbem.text import listed
from pbem.trust.records import Hash, Reason, Terms

END = "end"
DRAW = "draw"


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    """The part that one of the campaign's sides has in a battle."""

    plays: str = ""  # the scenario's side
    forces: Literal["both", "survivors", "fresh"] = "both"
    repair: Count = 0  # points to spend on repairing survivors
    replacements: Count = 0  # in victory points
    buys: tuple[str, ...] = ()  # unit types for the replacements; if empty, those that its set-up allows


class Branch(Struct, frozen=True, forbid_unknown_fields=True):
    """A choice of the next battle, taken if the last battle had this winner and level of victory."""

    battle: str
    winner: str = ""  # one of the campaign's sides, or DRAW
    level: str = ""

    def follows(self, outcome: Outcome) -> bool:
        """Return whether this branch applies to the outcome. An empty `winner` or `level` matches any.

        A battle with no result has no winner, and so leads where a draw does.
        """
        winners = outcome.winners or (DRAW,)
        return self.winner in ("", *winners) and self.level.lower() in ("", outcome.level.lower())


class Battle(Struct, frozen=True, forbid_unknown_fields=True):
    """One battle of a campaign: its scenario, who plays which side, and which battles may follow."""

    name: str
    scenario_json: str  # as text, because signing would sort its tables, whose order matters
    sides: dict[str, Role]
    worth: float  # the score for winning it
    next: tuple[Branch, ...]

    @property
    def scenario(self) -> Scenario:
        return msgspec.json.decode(self.scenario_json, type=Scenario)

    @property
    def seats(self) -> dict[str, str]:
        """The scenario's side that each of the campaign's sides plays."""
        return {name: role.plays for name, role in sorted(self.sides.items())}


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    """A campaign's sides and all the battles that it can lead to."""

    id: str
    title: str
    summary: str
    sides: Annotated[tuple[str, ...], Meta(min_length=2)]
    repair_costs: dict[str, Count]
    battles: Annotated[tuple[Battle, ...], Meta(min_length=1)]  # it begins with the first

    def side(self, typed: str) -> str:
        """Return the name of the side that was typed, or raise `InputError`."""
        if (side := typed.strip().lower()) not in self.sides:
            hint = suggestion(side, self.sides) or f" Its sides are {listed(self.sides)}."
            raise InputError(f"This campaign has no side `{typed}`.{hint}")
        return side

    def battle(self, name: str) -> Battle:
        return {battle.name: battle for battle in self.battles}[name]


class Charter(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The signed definition of a campaign, which is the first line of its exported file.

    Each battle's first entry holds the charter's hash.
    """

    kind: Literal["campaign"]
    format: Literal[1]
    name: str
    key: Hash
    campaign: Campaign
    terms: Terms | None
    notice: int | None
    scoring: Scoring = 1


class Closing(Struct, frozen=True, forbid_unknown_fields=True):
    """The signed last line of a finished campaign's file, if its charter alone does not give its result."""

    kind: Literal["closing"]
    charter: Hash
    after: Hash  # the head of the last battle
    scoring: Scoring
    ended: Reason | None  # why the moderator ended it early
