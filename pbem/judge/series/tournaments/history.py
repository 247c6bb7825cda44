"""A tournament's pairings and standings, worked out from its public facts. `verify` uses this too."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pbem.game.scenario.model import Scenario
from pbem.game.state import NO_RESULT, Result, State
from pbem.judge.series.scoring import BEST_LEVEL, BY_FORFEIT, BY_RULING, no_result, outcome_of
from pbem.judge.series.standings import Placing, ranked, tallied
from pbem.judge.series.tournaments.charter import Departure, TournamentCharter
from pbem.judge.series.tournaments.pairing import Round, round_robin
from pbem.judge.series.tournaments.swiss import swiss_round
from pbem.rules.adjudicate import opening
from pbem.store.series import Fixture, Outcome
from pbem.trust.dice import SeededDice

BYE_SCORE = 2  # in a Swiss: as much as winning both games of a meeting


class Seating(NamedTuple):
    """A game that a round calls for."""

    name: str  # a number is added to it if another game in the home has it
    sides: dict[str, str]


class History:
    """Says what follows from a tournament's charter, its departures and its games so far.

    `fixtures` name the players who started each game. `ended` is whether the moderator has ended it early.
    """

    def __init__(
        self,
        charter: TournamentCharter,
        scenario: Scenario,
        departures: tuple[Departure, ...],
        fixtures: list[Fixture],
        ended: bool,
    ) -> None:
        self.charter, self.scenario, self.departures = charter, scenario, departures
        self.fixtures, self.ended = fixtures, ended
        self.swiss = charter.system == "swiss"
        self.round = fixtures[-1].round if fixtures else 0  # the last that has games
        self.in_play = not all(fixture.outcome for fixture in fixtures)
        self._withdrawn = {one.player: one for one in departures if not one.substitute}

    def due(self) -> tuple[int, list[Seating]] | None:
        """Return the round that is to start now and its games. A round of only walkovers is passed over."""
        if self.in_play or self.ended:
            return None
        for number in range(self.round + 1, self.charter.rounds + 1):
            seatings = self._seatings(
                number, self._pair_swiss(number) if self.swiss else self.pairing(number)
            )
            if games := [one for one in seatings if not self._absent(one.sides, number)]:
                return number, games
        return None

    def pairing(self, number: int) -> Round:
        """Return who meets whom in a round, which in a Swiss must have started."""
        holders = self._holders(number)
        if not self.swiss:
            return round_robin(list(holders.values()))[number - 1]
        seated = [name for game in self._games_in(number)[::2] for name in game.sides]
        idle = (name for name in holders.values() if name not in seated and not self._absent([name], number))
        return Round(list(zip(seated[::2], seated[1::2], strict=True)), next(idle, None))

    @property
    def reached(self) -> int:
        """The last round that counts so far: after the last game come any rounds of only walkovers."""
        return self.round if self.in_play or self.ended or self.swiss else self.charter.rounds

    def games(self, number: int) -> list[Fixture]:
        """Return a round's games as they count, under the names of those who finished them."""
        games = [self._credited(game) for game in self._games_in(number)]
        # A forfeit earns nothing for a player who was absent from both games of the meeting too.
        idle = [bool(game.outcome and game.outcome.idle) for game in games]
        mutual = [
            idle[at] and idle[at ^ 1] and _winners(games[at]) != _winners(games[at ^ 1])
            for at in range(len(games))
        ]
        return [
            replace(game, outcome=game.outcome and replace(game.outcome, idle=both))
            for game, both in zip(games, mutual, strict=True)
        ]

    def walkovers(self, number: int) -> Iterator[tuple[dict[str, str], Outcome]]:
        """Yield the sides and outcome of each of a round's games that a withdrawal kept from starting."""
        if self.swiss or not self._withdrawn or number > self.reached:
            return
        for _, sides in self._seatings(number, self.pairing(number)):
            if self._absent(sides, number):
                state = self._start.copy()
                left = [side for name, side in sides.items() if name not in self._withdrawn]
                state.resigned = frozenset(sides.values()) - set(left)
                state.result = Result(left[0], BY_FORFEIT) if left else Result(None, NO_RESULT)
                yield sides, outcome_of(state, sides) or no_result(sides)

    def standings(self, rounds: int | None = None) -> list[Placing]:
        """Return the standings now, or as they were for the pairing that followed so many `rounds`."""
        numbers = range(1, (self.reached if rounds is None else rounds) + 1)
        games = [game for number in numbers for game in self.games(number)]
        outcomes = [game.outcome for game in games if game.outcome]
        outcomes += [outcome for number in numbers for _, outcome in self.walkovers(number)]
        entrants = [*self.charter.players, *(one.substitute for one in self.departures if one.substitute)]
        stand_ins = [name for game in games for name in game.sides if name not in entrants]
        rows = tallied(entrants + stand_ins, ((outcome, 1) for outcome in outcomes))
        for name in stand_ins:
            rows[name].note = "stand-in"
        for one in self.departures if rounds is None else ():
            rows[one.player].note = f"replaced by {one.substitute}" if one.substitute else "withdrew"
        for game in (game for game in self.fixtures if game.round in numbers and game.stand_ins):
            self._charge_leavers(rows, game)
        for number in numbers if self.swiss else ():
            unfinished = number == self.round and (self.in_play or self.ended)
            if not unfinished and (bye := self._bye_earned(number)):
                rows[bye].byes += 1
                rows[bye].score += BYE_SCORE
        return ranked(rows)

    def _bye_earned(self, number: int) -> str | None:
        """Return who scores a round's bye. Like a game in play, it goes to a substitute or is forfeited."""
        bye = self.pairing(number).bye
        for one in self.departures:
            if one.round == number and one.player == bye:
                bye = one.substitute
        return bye

    def players_of(self, game: Fixture) -> dict[str, str]:
        """Return the side that each entrant has in a game, once substitutes have taken over."""
        sides = game.sides
        for one in self.departures:
            if one.substitute and game.game in one.games:
                sides = {one.substitute if name == one.player else name: side for name, side in sides.items()}
        return sides

    def _charge_leavers(self, rows: dict[str, Placing], game: Fixture) -> None:
        """Count a game that was left to a stand-in as given up, or leaving would be a way round a defeat."""
        for name, side in self.players_of(game).items():
            if side in (game.stand_ins or ()) and game.outcome and game.outcome.level != NO_RESULT:
                rows[name].gave_up += 1
                rows[name].levels -= BEST_LEVEL * bool(game.outcome.levels)

    def _credited(self, game: Fixture) -> Fixture:
        entrants, stand_ins = self.players_of(game), game.stand_ins or {}
        sides = {
            f"{stand_ins[side]} for {name}" if side in stand_ins else name: side
            for name, side in entrants.items()
        }
        if not (outcome := game.outcome):
            return replace(game, sides=sides)
        gone = [self._withdrawn[name] for name in entrants if name in self._withdrawn]
        if len(gone) == 2 and outcome.level == BY_RULING and any(game.game in one.games for one in gone):
            return replace(game, sides=sides, outcome=no_result(sides))
        name = dict(zip(game.sides, sides, strict=True))
        outcome = replace(
            outcome,
            winners=tuple(name[old] for old in outcome.winners),
            points={name[old]: points for old, points in outcome.points.items()},
            levels={name[old]: level for old, level in outcome.levels.items()},
            gave_up=tuple(name[old] for old in outcome.gave_up),
        )
        return replace(game, sides=sides, outcome=outcome)

    def _pair_swiss(self, number: int) -> Round:
        holders = self._holders(number)
        present = [name for name in holders.values() if not self._absent([name], number)]
        if len(present) < 2:
            return Round([], None)
        earlier = []
        for past in range(1, number):  # a substitute has met whom the place has met, and had its byes
            now = {name: holders[place] for place, name in self._holders(past).items()}
            pairs, bye = self.pairing(past)
            earlier.append(Round([(now[one], now[other]) for one, other in pairs], bye and now[bye]))
        ranking = [row.name for row in self.standings(number - 1) if row.name in present]
        return swiss_round(ranking, earlier, more=number < self.charter.rounds)

    def _holders(self, number: int) -> dict[str, str]:
        """Return who holds each first entrant's place as a round starts."""
        holders = {name: name for name in self.charter.players}
        for one in self.departures:
            if one.substitute and one.round < number:
                holders = {at: one.substitute if name == one.player else name for at, name in holders.items()}
        return holders

    def _absent(self, names: list[str] | dict[str, str], number: int) -> bool:
        """Return whether any of these players withdrew before a round started."""
        return any(name in self._withdrawn and self._withdrawn[name].round < number for name in names)

    def _games_in(self, number: int) -> list[Fixture]:
        return [game for game in self.fixtures if game.round == number]

    def _seatings(self, number: int, round: Round) -> Iterator[Seating]:
        for table, pair in enumerate(round.pairs, 1):
            for leg, names in (("a", pair), ("b", pair[::-1])):
                sides = dict(zip(names, self.scenario.side_names, strict=True))
                yield Seating(f"{self.charter.name}-r{number}-{table}{leg}", sides)

    @cached_property
    def _start(self) -> State:
        """The position that a walkover is scored from. Its dice are fixed, so that `verify` has the same."""
        return opening(self.scenario, SeededDice("walkover", "walkover")).state


def round_outcome(state: State, sides: dict[str, str], scoring: int) -> Outcome | None:
    """Return a tournament game's outcome, marked if its winner by forfeit had not played either."""
    if not (outcome := outcome_of(state, sides, scoring)):
        return None
    unplayed = all(sides[name] not in state.played for name in outcome.winners)
    return replace(outcome, idle=scoring > 1 and outcome.level == BY_FORFEIT and unplayed)


def _winners(game: Fixture) -> tuple[str, ...]:
    return game.outcome.winners if game.outcome else ()
