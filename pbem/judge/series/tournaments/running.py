"""A tournament in a home: its entrants, its rounds and its standings."""

import time
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, Host, remedy_for
from pbem.judge.games.start import Plan, plan_game
from pbem.judge.series.fixtures import free_name, series_name, start_fixture
from pbem.judge.series.standings import Placing, in_sentences, result_in_words, standings, winner_in_words
from pbem.judge.series.tournaments.pairing import round_robin
from pbem.players import Player, mailbox, new_code, read_player
from pbem.store.database import Database
from pbem.store.home import Home
from pbem.store.outbox import Note, queue_note
from pbem.store.series import Fixture, Series, add_series, find_series, fixtures_of, post_standings
from pbem.text import listed
from pbem.trust.records import Terms

MOST_PLAYERS = 32
_LONGEST_NAME = 60


class _Charter(Struct, frozen=True):
    """A tournament's stored settings. They include mail addresses, so they never leave the home."""

    scenario: Scenario
    players: dict[str, Player]
    terms: Terms | None
    observers: tuple[str, ...]
    notice: int | None
    host_plays: bool = False  # the host is an entrant, and so has a stake in every game


class RoundStatus(Struct, frozen=True):
    """One round's pairs and bye, with its games."""

    pairs: list[tuple[str, str]]
    bye: str | None
    games: list[Fixture]  # none until the round begins


class TournamentStatus(Struct, frozen=True):
    """How a tournament stands: its rounds, its standings and any result."""

    tournament: str
    scenario: str
    round: int
    result: str | None  # in words, once it is over
    rounds: list[RoundStatus]
    standings: list[Placing]

    @property
    def headline(self) -> str:
        if self.result:
            return f"{self.tournament} is over: {self.result}."
        return f"{self.tournament} is in round {self.round} of {len(self.rounds)}."

    def story(self) -> list[str]:
        """Return the headline, then a line for each round and for each of its games."""
        lines = [self.headline]
        for number, round in enumerate(self.rounds, 1):
            pairs = "; ".join(f"{one} meets {other}" for one, other in round.pairs)
            lines.append(f"Round {number}: {pairs}" + f"; {round.bye} has the bye" * bool(round.bye) + ".")
            for game in round.games:
                sides = listed(f"{name} as {side}" for name, side in game.sides.items())
                lines.append(f"  {game.game}, {sides}: {result_in_words(game.outcome)}.")
        return lines


def start_tournament(
    home: Home,
    name: str,
    scenario: Scenario,
    players: Iterable[tuple[str, str]],
    terms: Terms | None = None,
    observers: Iterable[str] = (),
    notice: int | None = None,
    host: Host = NO_HOST,
) -> list[Game]:
    """Start a tournament and return its first round's games, in which the computer has not played yet.

    `players` are pairs of a public name and an address, as for a game.
    """
    name, entrants = series_name(name, "tournament"), _entrants(players)
    if len(scenario.sides) != 2:
        raise InputError(
            f"A tournament needs a scenario of two sides; this has {listed(scenario.side_names)}."
        )
    trial = plan_game(
        name, scenario, ((side, "bot") for side in scenario.side_names), terms, observers, notice
    )
    host_plays = host.plays(entrants.values(), remedy_for(notice))
    charter = _Charter(scenario, entrants, terms, trial.observers, notice, host_plays)
    with home.transaction(write=True, create=True) as db:
        series = add_series(db, name, "tournament", msgspec.json.encode(charter))
        next_round(db, series, None)
        games = [Game(db, fixture.game) for fixture in fixtures_of(db, series)]
        if any(game.state.result for game in games):
            raise InputError("A game of this scenario is over before anyone has moved.")
    return games


def next_round(db: Database, series: Series, ended: str | None) -> None:
    """Start the next round if every game so far is over, and update the standings that reports show."""
    charter, fixtures = _charter(series), fixtures_of(db, series)
    rounds, number = round_robin(list(charter.players)), fixtures[-1].round + 1 if fixtures else 1
    if number <= len(rounds) and all(fixture.outcome for fixture in fixtures):
        for table, pair in enumerate(rounds[number - 1].pairs, 1):
            for leg, names in (("a", pair), ("b", pair[::-1])):
                sides = dict(zip(names, charter.scenario.side_names, strict=True))
                seated = {
                    side: replace(charter.players[name], code=new_code()) for name, side in sides.items()
                }
                name = free_name(db, f"{series.name}-r{number}-{table}{leg}")
                plan = Plan(name, charter.scenario, seated, charter.terms, charter.observers, charter.notice)
                plan = plan._replace(host_plays=charter.host_plays, ranked=True)
                start_fixture(db, series, number, sides, plan)
    status = _status(db, series)
    told = [one.game for one in status.rounds[status.round - 1].games] + ([ended] if ended else [])
    post_standings(db, told, lines := [status.headline, *in_sentences(status.standings)])
    if status.result:
        _tell_the_others(db, series, lines, ended)


def tournament_status(home: Home, name: str) -> TournamentStatus:
    with home.transaction() as db:
        return _status(db, find_series(db, name, "tournament"))


def _tell_the_others(db: Database, series: Series, lines: list[str], ended: str | None) -> None:
    """Mail the final standings to the players who were not in the last game, and so get no report of it."""
    last = next(one for one in fixtures_of(db, series) if one.game == ended)
    for name, player in _charter(series).players.items():
        if player.address and name not in last.sides:
            queue_note(db, player.address, f"{series.name} is over", Note("\n".join(lines)), time.time())


def _entrants(typed: Iterable[tuple[str, str]]) -> dict[str, Player]:
    players: dict[str, Player] = {}
    for words, address in typed:
        name, player = " ".join(words.split()), read_player(address.strip())
        if not (words.isprintable() and 0 < len(name) <= _LONGEST_NAME) or "@" in name:
            rule = f"Use at most {_LONGEST_NAME} characters on one line, and no mail address: it is public."
            raise InputError(f"{words!a} cannot be a player's name. {rule}")
        if name.casefold() in map(str.casefold, players):
            raise InputError(f"Two players are called {name}. Give each a name of their own.")
        if player.address and mailbox(player.address) in (mailbox(one.address) for one in players.values()):
            raise InputError(f"{player.address} is entered twice.")
        players[name] = replace(player, name=player.name if player.kind == "forum" else name, code="")
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise InputError(f"A tournament needs 2 to {MOST_PLAYERS} players, each as --player NAME=ADDRESS.")
    return players


def _charter(series: Series) -> _Charter:
    return msgspec.json.decode(series.charter, type=_Charter)


def _status(db: Database, series: Series) -> TournamentStatus:
    charter, fixtures = _charter(series), fixtures_of(db, series)
    rounds = [
        RoundStatus(*round, [fixture for fixture in fixtures if fixture.round == number])
        for number, round in enumerate(round_robin(list(charter.players)), 1)
    ]
    rows = standings(charter.players, ((one.outcome, 1) for one in fixtures if one.outcome))
    result = winner_in_words(rows, "tournament") if all(one.outcome for one in fixtures) else None
    return TournamentStatus(series.name, charter.scenario.id, fixtures[-1].round, result, rounds, rows)
