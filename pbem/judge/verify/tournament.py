"""Checking a tournament's file: each game, and that its pairings and standings follow from the games."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from pbem.game.scenario.model import Scenario
from pbem.judge.policy.stored_scenario import scenario_of
from pbem.judge.series.scoring import SCORING
from pbem.judge.series.standings import result_in_words
from pbem.judge.series.tournaments.charter import FORFEIT, ListedGame, Statement, TournamentCharter, stage_of
from pbem.judge.series.tournaments.history import History, Seating, round_outcome
from pbem.judge.series.tournaments.status import TournamentStatus, status_from
from pbem.judge.verify.not_proved import scenario_gaps
from pbem.judge.verify.readjudicate import Readjudication
from pbem.judge.verify.refereed import verify_entries
from pbem.judge.verify.results import Failure, Finding, Verification
from pbem.judge.verify.series_files import (
    NO_KEY,
    NOTHING,
    ending_gap,
    own_gaps,
    signed_statement,
    split_games,
    summed,
)
from pbem.judge.verify.tournament_departures import check_departures, check_game_of_leavers
from pbem.orders.clean import visible
from pbem.store.series import Fixture
from pbem.text import listed
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import GameRecord


class _Checked(NamedTuple):
    """A game that has passed as a game."""

    listed: ListedGame
    entries: list[Entry]
    found: Verification
    replay: Readjudication


def verify_tournament(entries: list[Entry], damage: Failure | None, key: str, head: str) -> Verification:
    """Verify a tournament's charter, games, pairings and standings.

    A failure's entry is numbered within its own game, and its reason names that game.
    """
    games: list[_Checked] = []
    try:
        charter = signed_statement(entries[0], TournamentCharter, key, "The charter")
    except Fault as fault:
        return replace(NOTHING, failure=Failure(0, fault.test, fault.reason))

    def failed(failure: Failure) -> Verification:
        return summed(charter.name, charter.key, [game.found for game in games], failure, [], None)

    if damage:
        return failed(damage)
    try:
        statement = _statement(entries, charter)
        for one, part in zip_longest(statement.games, split_games(entries[1:-1])):
            if not part or not one:
                what = f"The game {quoted(one.game)} is missing" if one else "The file has a game too many"
                raise Fault("chain", f"{what}.")
            found, replay = verify_entries(part, None, charter.key, "")
            if found.failure or not replay:
                failure = found.failure or Failure(0, "form", "It is not a game.")
                return failed(replace(failure, reason=f"The game {quoted(one.game)}: {failure.reason}"))
            if (found.game, found.head) != (one.game, one.head):
                raise Fault(
                    "chain", f"The game {quoted(one.game)} is due here, and is missing, moved or not whole."
                )
            games.append(_Checked(one, part, found, replay))
        status = _status(charter, entries[0].hash, statement, games)
    except Fault as fault:
        return failed(Failure(0, fault.test, fault.reason))
    except Exception as error:  # A referee can sign anything, so a file that crashes the pairing fails.
        return failed(Failure(0, "form", f"The charter cannot be followed: {quoted(repr(error))}."))
    if head and not any(entry.hash.startswith(head) for entry in entries):
        return failed(
            Failure(0, "head", "The head that you gave is in no game. This file is older, or not yours.")
        )
    played = [game for round in status.rounds for game in round.games]
    found = summed(
        charter.name, charter.key, [one.found for one in games], None, status.standings, status.result
    )
    return replace(
        found,
        head=entries[-1].hash,
        entries=len(entries),
        closed=tuple(seq for game in games for seq in game.found.closed),
        beside=tuple(_finding(*pair) for pair in zip(played, games, strict=True)),
        not_proved=tuple(_gaps(charter, statement, games, key, head, entries[-1].hash)),
    )


def _statement(entries: list[Entry], charter: TournamentCharter) -> Statement:
    if entries[-1].fields().get("kind") != "standings":
        raise Fault("chain", "The file is cut short: its last line, with the standings, is missing.")
    statement = signed_statement(entries[-1], Statement, charter.key, "The standings")
    if statement.charter != entries[0].hash:
        raise Fault("chain", "The standings are those of another charter.")
    if not statement.games or (charter.in_games and statement.scoring != SCORING):
        raise Fault("form", "The standings list no game, or use a scoring from before this tournament.")
    check_departures(charter, statement)
    return statement


def _status(
    charter: TournamentCharter, hash: str, told: Statement, games: list[_Checked]
) -> TournamentStatus:
    """Pair each round again, match the games to it, and return the status. Raises `Fault` if one differs."""
    scenario = _scenario(charter, games)
    fixtures: list[Fixture] = []
    while True:
        # Each round is paired from what was known as it started.
        known = tuple(one for one in told.departures if fixtures and one.round <= fixtures[-1].round)
        ended = bool(told.ended) and len(fixtures) == len(games)
        if not (due := History(charter, scenario, known, fixtures, ended).due()):
            break
        for seating in due[1]:
            if len(fixtures) == len(games):
                raise Fault(
                    "chain", f"The pairings call for the game {quoted(seating.name)}, which is missing."
                )
            game = games[len(fixtures)]
            _check_place(charter, hash, due[0], seating, game)
            outcome = round_outcome(game.replay.state, seating.sides, told.scoring)
            fixtures.append(Fixture(game.listed.game, due[0], seating.sides, outcome, game.listed.stand_ins))
    if extra := games[len(fixtures) :]:
        raise Fault("ruling", f"The pairings do not call for the game {quoted(extra[0].listed.game)}.")
    history = History(charter, scenario, told.departures, fixtures, bool(told.ended))
    for fixture, game in zip(fixtures, games, strict=True):
        check_game_of_leavers(history, fixture, game.replay)
    if any(one.round not in {fixture.round for fixture in fixtures} for one in told.departures):
        raise Fault("ruling", "A player is said to have left in a round that was never in play.")
    status = status_from(history)
    for said, row in zip_longest(told.standings, status.standings):
        if said != row:
            raise Fault(
                "ruling", f"The standings are not what the games give, for {quoted((row or said).name)}."
            )
    if told.result != status.result:
        raise Fault("ruling", f"The result is {quoted(status.result)}, and not {quoted(told.result)}.")
    return status


def _first(game: _Checked) -> GameRecord:
    record = record_of(game.entries[0].fields())
    assert isinstance(record, GameRecord)
    return record


def _scenario(charter: TournamentCharter, games: list[_Checked]) -> Scenario:
    """Return the scenario, with its secrets if a game has opened them. Raises `Fault` if a game's differs."""
    public = scenario_of(_first(games[0]))
    whole = next((game.replay.state.scenario for game in games if not game.replay.blind), public)
    if (public.id, public.options) != (charter.scenario, charter.options):
        raise Fault("ruling", "The games' scenario or options are not the charter's.")
    for game in games:
        if scenario_of(_first(game)) != public or (
            not game.replay.blind and game.replay.state.scenario != whole
        ):
            raise Fault("ruling", f"The game {quoted(game.listed.game)} has a scenario unlike the others'.")
    return whole


def _check_place(charter: TournamentCharter, hash: str, round: int, due: Seating, game: _Checked) -> None:
    """Raise `Fault` unless this is the game that the pairings call for, on the charter's terms."""
    record, name = _first(game), quoted(game.listed.game)
    if not re.fullmatch(rf"{re.escape(due.name)}(-[0-9]+)?", record.game):
        raise Fault("ruling", f"The pairings call for the game {quoted(due.name)}, and not {name}.")
    stage = stage_of(hash, round, due.sides)
    if record.campaign != (stage if charter.in_games else None):
        raise Fault(
            "ruling", f"The game {name} was not started as {quoted(stage.battle)}, under this charter."
        )
    if (record.terms, record.notice) != (charter.terms, charter.notice):
        raise Fault("form", f"The game {name} has a deadline or a source of dice that is not the charter's.")


def _finding(fixture: Fixture, game: _Checked) -> Finding:
    sides = listed(f"{name} as {side}" for name, side in fixture.sides.items())
    words = visible(f"Round {fixture.round}, {sides}: {result_in_words(fixture.outcome)}.")
    return Finding(fixture.game, "game", True, False, game.found.entries - 1, words)


def _gaps(
    charter: TournamentCharter, told: Statement, games: list[_Checked], key: str, head: str, last: str
) -> Iterator[str]:
    """Yield what a tournament with no fault still does not prove."""
    if not key:
        yield NO_KEY
    if not head:
        yield "That these are the games that were played. Give --head from your newest report."
    elif not last.startswith(head):
        yield "That the other games, and the entries after your head, are those that their players were sent."
    if not told.result:
        yield "How the tournament ends: it is unfinished here."
    yield "Who is behind each name, and that the order of entry, which sets the first pairings, was fair."
    if not charter.in_games:
        yield "Who had which side: it began before games recorded that, so the file's word stands alone."
    for one in told.departures:
        what = f"handed over to {one.substitute}" if one.substitute else "withdrew"
        yield visible(
            f'That {one.player} {what} by choice or for good cause. The reason given: "{one.reason}"'
        )
    if told.ended:
        yield ending_gap(told.ended)
    yield from scenario_gaps(games[0].replay.state.scenario, games[0].replay.blind)
    by_gap: dict[str, list[str]] = {}
    for game in games:
        for gap in own_gaps(game.found, game.replay):
            if FORFEIT not in gap:  # the withdrawal is listed above
                by_gap.setdefault(gap, []).append(game.listed.game)
    for gap, names in by_gap.items():
        yield f"In {'every game' if len(names) == len(games) else listed(names)}: {gap[0].lower()}{gap[1:]}"
