"""A tournament in a home: making it, starting its rounds, and noting their results."""

import time
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, Host, remedy_for
from pbem.judge.games.start import Plan, plan_game
from pbem.judge.series.directions import directions_of
from pbem.judge.series.fixtures import free_name, series_name, start_fixture
from pbem.judge.series.scoring import SCORING
from pbem.judge.series.standings import Placing, in_sentences
from pbem.judge.series.tournaments.charter import MOST_PLAYERS, stage_of
from pbem.judge.series.tournaments.history import History, round_outcome
from pbem.judge.series.tournaments.pairing import round_robin
from pbem.judge.series.tournaments.settings import TournamentSettings, is_same_person, settings_of
from pbem.judge.series.tournaments.status import TournamentStatus, status_from
from pbem.players import Player, new_code
from pbem.store.database import Database
from pbem.store.games import game_id
from pbem.store.home import Home
from pbem.store.outbox import WHOLE_TOURNAMENT, Note, queue_note
from pbem.store.seats import players_of
from pbem.store.series import (
    Fixture,
    Series,
    add_series,
    as_stored_now,
    fixtures_of,
    post_standings,
    set_outcome,
)
from pbem.store.signing_key import signer_of
from pbem.text import counted, fill, listed
from pbem.trust.hashing import canonical, digest
from pbem.trust.records import Terms


def start_tournament(
    home: Home,
    name: str,
    scenario: Scenario,
    players: Iterable[tuple[str, str]],
    terms: Terms | None = None,
    observers: Iterable[str] = (),
    notice: int | None = None,
    host: Host = NO_HOST,
    *,
    swiss: bool = False,
    rounds: int | None = None,
    public: bool = False,
    sign_up: bool = False,
) -> list[Game]:
    """Make a tournament and return its first round's games, in which the computer has not played yet.

    `players` are pairs of a public name and an address, as for a game. With `sign_up` more may join, and no
    game starts yet.
    """
    name = series_name(name, "tournament")
    if len(scenario.sides) != 2:
        raise InputError(
            f"A tournament needs a scenario of two sides; this has {listed(scenario.side_names)}."
        )
    trial = plan_game(
        name, scenario, ((side, "bot") for side in scenario.side_names), terms, observers, notice
    )
    settings = TournamentSettings(scenario, {}, terms, trial.observers, notice, False, swiss, rounds, True)
    for words, address in players:
        settings.enter(words, address)
    if not sign_up and len(settings.players) < 2:
        raise InputError(
            f"A tournament needs 2 to {MOST_PLAYERS} players, each as --player NAME=ADDRESS. "
            "To let them join by mail, add --sign-up."
        )
    _check_rounds(settings, MOST_PLAYERS if sign_up else len(settings.players))
    settings.host_plays = host.plays(settings.players.values(), remedy_for(notice))
    with home.transaction(write=True, create=True) as db:
        series = add_series(db, name, "tournament", msgspec.json.encode(settings), public=public)
        return [] if sign_up else first_round(db, series)


def _check_rounds(settings: TournamentSettings, players: int) -> None:
    if settings.rounds is None:
        return
    if not settings.swiss:
        raise InputError("Only a Swiss has a chosen number of rounds. Add --swiss.")
    most = len(round_robin(list(map(str, range(players)))))
    if not 1 <= settings.rounds <= most:
        raise InputError(
            f"A Swiss of {players} players has at least 1 round and at most {counted(most, 'round')}."
        )


def first_round(db: Database, series: Series) -> list[Game]:
    """Start a tournament's first round, and return its games."""
    go_on(db, series)
    games = [Game(db, fixture.game) for fixture in fixtures_of(db, series)]
    if any(game.state.result for game in games):
        raise InputError("A game of this scenario is over before anyone has moved.")
    return games


def round_game_over(db: Database, series: Series, fixture: Fixture, state: State) -> None:
    """Record how a game ended and who finished it, and go on."""
    set_outcome(db, _scored(db, history_of(db, series), settings_of(series), fixture, state))
    go_on(db, series, fixture)


def go_on(db: Database, series: Series, ended: Fixture | None = None) -> None:
    """Start the next round if it is due, and update the standings that reports show."""
    series = as_stored_now(db, series)
    history, settings = history_of(db, series, store=True), settings_of(series)
    since = history.round
    if due := history.due():
        number, seatings = due
        charter = digest(canonical(msgspec.to_builtins(history.charter)))
        for name, sides in seatings:
            seated = {side: replace(settings.players[name], code=new_code()) for name, side in sides.items()}
            plan = Plan(
                free_name(db, name),
                settings.scenario,
                seated,
                settings.terms,
                settings.observers,
                settings.notice,
                stage_of(charter, number, sides) if settings.in_games else None,
                settings.host_plays,
                ranked=True,
            )
            start_fixture(db, series, number, sides, plan)
        history = history_of(db, series)
    status = status_from(history, bool(directions_of(series).pause))
    lines = [status.headline, *in_sentences(status.standings)]
    post_standings(db, (one.game for one in history.fixtures if one.round >= since), lines)
    if status.result and ended:
        # The players of the last game have all this in its report.
        last = players_of(db, game_id(db, ended.game)).values()
        others = (one for one in settings.present.values() if not any(is_same_person(one, x) for x in last))
        note = Note("\n".join(map(fill, lines)), transcripts=(WHOLE_TOURNAMENT + series.name,))
        tell(db, others, f"{series.name} is over", note)
    elif due and (bye := history.pairing(due[0]).bye or "") in settings.present:
        score = "the score for two wins" if history.swiss else "no score, as each player has one bye"
        words = f"You have the bye in round {due[0]} of {series.name}: no game, and {score}."
        note = Note("\n".join(map(fill, [words, "", *status.in_brief()])))
        tell(db, [settings.players[bye]], f"your bye in {series.name}", note)


def tell(db: Database, players: Iterable[Player], heading: str, note: Note) -> None:
    """Queue a note for each of these players who has a mail address."""
    for player in players:
        if player.address:
            queue_note(db, player.address, heading, note, time.time())


def status_in(db: Database, series: Series) -> TournamentStatus:
    history, directions = history_of(db, series), directions_of(series)
    if history.fixtures:
        return status_from(history, bool(directions.pause))
    charter, result = history.charter, directions.ended and "the moderator called it off before it began"
    rows = [Placing(name) for name in charter.players]
    status = TournamentStatus(series.name, charter.scenario, 0, result, [], rows, charter.system)
    return replace(status, stage="over" if result else "sign-up")


def history_of(db: Database, series: Series, store: bool = False) -> History:
    """Return a tournament's history.

    One that was under way when the scoring changed has its finished games scored again, for good if `store`.
    """
    settings, ended = settings_of(series), bool(directions_of(series).ended)
    charter = settings.charter(series.name, signer_of(db).key)
    history = History(charter, settings.scenario, settings.departures, fixtures_of(db, series), ended)
    for at, fixture in enumerate(history.fixtures):
        if series.scoring == SCORING and fixture.outcome and fixture.stand_ins is None:
            history.fixtures[at] = _scored(db, history, settings, fixture, Game(db, fixture.game).state)
            if store:
                set_outcome(db, history.fixtures[at])
    return history


def _scored(
    db: Database, history: History, settings: TournamentSettings, fixture: Fixture, state: State
) -> Fixture:
    """Return a finished game's fixture with its outcome, and with anyone who finished it for an entrant."""
    seated, stand_ins = players_of(db, game_id(db, fixture.game)), {}
    for name, side in history.players_of(fixture).items():
        player = seated[side]
        if not is_same_person(player, settings.players[name]) and player.name.casefold() != name.casefold():
            stand_ins[side] = player.name or "a substitute"
    return replace(fixture, outcome=round_outcome(state, fixture.sides, SCORING), stand_ins=stand_ins)
