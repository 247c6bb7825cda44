"""How a tournament stands, as data and in words."""

from typing import Literal

from msgspec import Struct

from pbem.judge.series.standings import Placing, in_sentences, result_in_words, winner_in_words
from pbem.judge.series.tournaments.charter import Departure, System
from pbem.judge.series.tournaments.history import History
from pbem.store.series import Fixture, Outcome
from pbem.text import counted, listed


class Walkover(Struct, frozen=True):
    """A game that was never started, because one of its players had withdrawn."""

    sides: dict[str, str]
    outcome: Outcome


class RoundStatus(Struct, frozen=True):
    """One round's pairs and bye, with its games."""

    pairs: list[tuple[str, str]]
    bye: str | None
    games: list[Fixture]  # none until the round begins
    walkovers: list[Walkover] = []

    def story(self, number: int) -> list[str]:
        """Return a line for the round, and one for each of its games."""
        pairs = "; ".join(f"{one} meets {other}" for one, other in self.pairs)
        lines = [f"Round {number}: {pairs}" + f"; {self.bye} has the bye" * bool(self.bye) + "."]
        games = [(one.game, one.sides, one.outcome) for one in self.games]
        for name, seats, outcome in games + [
            ("Not played", one.sides, one.outcome) for one in self.walkovers
        ]:
            sides = listed(f"{player} as {side}" for player, side in seats.items())
            lines.append(f"  {name}, {sides}: {result_in_words(outcome)}.")
        return lines


class TournamentStatus(Struct, frozen=True):
    """How a tournament stands: its rounds, its standings and any result."""

    tournament: str
    scenario: str
    round: int  # 0 until it starts
    result: str | None  # in words, once it is over
    rounds: list[RoundStatus]  # in a Swiss, those that are paired so far
    standings: list[Placing]
    system: System = "round robin"
    stage: Literal["sign-up", "play", "over"] = "play"
    total_rounds: int = 0
    paused: bool = False
    departures: tuple[Departure, ...] = ()

    @property
    def headline(self) -> str:
        if self.result:
            return f"{self.tournament} is over: {self.result}."
        if self.stage == "sign-up":
            system = "Swiss" if self.system == "swiss" else self.system
            return f"{self.tournament}, a {system} of {self.scenario}, is open for sign-up."
        return f"{self.tournament} is {'paused ' * self.paused}in round {self.round} of {self.total_rounds}."

    def story(self) -> list[str]:
        """Return the headline, then a line for each round, for each of its games and for who has left."""
        lines = [self.headline]
        if self.stage == "sign-up":
            names = [row.name for row in self.standings]
            lines.append(f"{counted(len(names), 'player')} so far{': ' * bool(names)}{listed(names)}.")
        for number, round in enumerate(self.rounds, 1):
            lines += round.story(number)
            lines += [_departure_in_words(one) for one in self.departures if one.round == number]
        return lines

    def in_brief(self) -> list[str]:
        """Return the headline, the standings and the round in play, as sentences for a mail."""
        if not self.round:
            return self.story()
        playing = [] if self.result else self.rounds[self.round - 1].story(self.round)
        return [self.headline, *in_sentences(self.standings), *map(str.strip, playing)]


def status_from(history: History, paused: bool = False) -> TournamentStatus:
    """Return the status of a tournament that has started, and in which no round is due to start."""
    charter, rows = history.charter, history.standings()
    shown = history.round if history.swiss or history.ended else charter.rounds
    rounds = [
        RoundStatus(
            *history.pairing(number),
            history.games(number),
            [Walkover(*one) for one in history.walkovers(number)],
        )
        for number in range(1, shown + 1)
    ]
    return TournamentStatus(
        charter.name,
        charter.scenario,
        history.reached,
        None if history.in_play else winner_in_words(rows, "tournament", history.ended),
        rounds,
        rows,
        charter.system,
        "play" if history.in_play else "over",
        charter.rounds,
        paused and history.in_play,
        history.departures,
    )


def _departure_in_words(one: Departure) -> str:
    what = f"{one.substitute} took over from {one.player}" if one.substitute else f"{one.player} withdrew"
    return f'  {what}: "{" ".join(one.reason.split())}"'
