"""What the referee signs about a tournament. docs/reference/tournament-format.md describes the fields."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pbem.judge.series.scoring import Scoring
from pbem.judge.series.standings import Placing
from pbem.trust.records import Hash, Reason, Stage, Terms

MOST_PLAYERS = 32
MOST_CHANGES = 200
FORFEIT = "The player has withdrawn from the tournament, and forfeits. "
"""The words that begin the reason of the ruling which ends a withdrawn player's game."""

System: TypeAlias = Literal["round robin", "swiss"]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=150)]


class _Signed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class TournamentCharter(_Signed, frozen=True):
    """What is settled when the first round starts. It is the first line of the tournament's file."""

    kind: Literal["tournament"]
    format: Literal[1]
    name: str
    key: Hash
    scenario: str
    options: tuple[str, ...]
    players: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=MOST_PLAYERS)]  # in order of entry
    system: System
    rounds: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
    terms: Terms | None
    notice: int | None
    in_games: bool  # each game's first entry holds its hash; false if it began before there were charters


class Departure(_Signed, frozen=True):
    """A player's withdrawal, or the handing of their place to a substitute."""

    player: Name
    substitute: Name | None
    round: int  # the round that was in play
    games: tuple[str, ...]  # the player's unfinished games, which are forfeited or taken over
    reason: Reason


class ListedGame(_Signed, frozen=True):
    """One of the games in a tournament's file."""

    game: str
    head: Hash
    stand_ins: dict[str, Name]  # by side, who finished it in place of its player


class Statement(_Signed, frozen=True):
    """How the tournament stood when it was exported. It is the last line of the file."""

    kind: Literal["standings"]
    charter: Hash
    scoring: Scoring
    games: tuple[ListedGame, ...]
    departures: Annotated[tuple[Departure, ...], Meta(max_length=MOST_CHANGES)]
    ended: Reason | None  # why the moderator ended it early
    standings: tuple[Placing, ...]
    result: str | None


def stage_of(charter: str, round: int, sides: dict[str, str]) -> Stage:
    """Return what a game's first entry says of its place: the charter's hash, the round and the players."""
    seats = ", ".join(f"{name} as {side}" for name, side in sides.items())
    return Stage(charter, f"round {round}: {seats}", None)
