"""A campaign, complete in itself, and the charter that the referee signs for it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pbem.game.scenario.model import Scenario
from pbem.game.scenario.tables import Count
from pbem.store.series import Outcome
from pbem.trust.records import Hash, Terms

END = "end"
DRAW = "draw"


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    """The part that one of the campaign's sides has in a battle."""

    plays: str = ""  # the scenario's side
    forces: Literal["both", "survivors", "fresh"] = "both"
    repair: Count = 0
    replacements: Count = 0  # in victory points
    buys: tuple[str, ...] = ()  # with those; if none is listed, what its own budget may


class Branch(Struct, frozen=True, forbid_unknown_fields=True):
    battle: str
    winner: str = ""  # one of the campaign's sides, or DRAW
    level: str = ""

    def follows(self, outcome: Outcome) -> bool:
        winners = outcome.winners or (DRAW,)
        return self.winner in ("", *winners) and self.level.lower() in ("", outcome.level.lower())


class Battle(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    scenario_json: str  # as text, because signing would sort its tables, whose order matters
    sides: dict[str, Role]
    worth: float
    next: tuple[Branch, ...]

    @property
    def scenario(self) -> Scenario:
        return msgspec.json.decode(self.scenario_json, type=Scenario)

    @property
    def seats(self) -> dict[str, str]:
        return {name: role.plays for name, role in sorted(self.sides.items())}


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    summary: str
    sides: Annotated[tuple[str, ...], Meta(min_length=2)]
    repair_costs: dict[str, Count]
    battles: Annotated[tuple[Battle, ...], Meta(min_length=1)]  # it begins with the first

    def battle(self, name: str) -> Battle:
        return {battle.name: battle for battle in self.battles}[name]


class Charter(Struct, frozen=True, forbid_unknown_fields=True):
    """The first line of a campaign's file. Each battle's first entry holds its hash."""

    kind: Literal["campaign"]
    format: Literal[1]
    name: str
    key: Hash
    campaign: Campaign
    terms: Terms | None
    notice: int | None
