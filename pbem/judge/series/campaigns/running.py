"""A campaign in a home: starting it, going on after a battle, its standings and its file."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.state import State
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, Host, remedy_for
from pbem.judge.games.start import Plan
from pbem.judge.series.campaigns.course import Course
from pbem.judge.series.campaigns.plan import Battle, Campaign, Charter, Closing
from pbem.judge.series.directions import directions_of
from pbem.judge.series.fixtures import free_name, series_name, start_fixture
from pbem.judge.series.scoring import SCORING, outcome_of
from pbem.judge.series.standings import Placing, in_sentences, result_in_words, winner_in_words
from pbem.players import Player, new_code, read_address, read_player
from pbem.store.database import Database
from pbem.store.home import Home
from pbem.store.seats import observers_of
from pbem.store.series import (
    Fixture,
    Outcome,
    Series,
    add_series,
    fixtures_of,
    post_standings,
    set_outcome,
)
from pbem.store.signing_key import signer_of
from pbem.text import listed
from pbem.trust.beacon import require_bls
from pbem.trust.entries import Entry, sign_statement
from pbem.trust.hashing import digest
from pbem.trust.records import Stage, Terms
from pbem.trust.transcript import write_transcript


class BattleStatus(Struct, frozen=True):
    """A battle that has begun: its game, who plays which side, and its outcome if it is over."""

    battle: str
    game: str
    sides: dict[str, str]
    outcome: Outcome | None


class CampaignStatus(Struct, frozen=True):
    """How a campaign stands: its battles so far, its standings and any result."""

    campaign: str
    title: str
    result: str | None  # in words, once it is over
    battles: list[BattleStatus]
    standings: list[Placing]
    paused: bool = False

    def story(self) -> list[str]:
        """Return a headline, and a sentence for each battle so far."""
        how = f" is over: {self.result}" if self.result else " is paused" * self.paused
        lines = [f"{self.title} ({self.campaign}){how}."]
        for number, one in enumerate(self.battles, 1):
            parts = listed(f"{name} plays {side}" for name, side in one.sides.items() if name != side)
            how = result_in_words(one.outcome) + f"; {parts}" * bool(parts and not one.outcome)
            lines.append(f"Battle {number}, {one.battle}, is the game {one.game}: {how}.")
        return lines


def start_campaign(
    home: Home,
    name: str,
    campaign: Campaign,
    players: Iterable[tuple[str, str]],
    terms: Terms | None = None,
    observers: Iterable[str] = (),
    notice: int | None = None,
    host: Host = NO_HOST,
    public: bool = False,
) -> Game:
    """Start a campaign and return its first battle, in which the computer has not played yet.

    `players` are pairs of a campaign's side and an address, as for a game.
    """
    name, seated = series_name(name, "campaign"), _seated(campaign, players)
    watching = tuple(map(read_address, observers))
    host_plays = host.plays(seated.values(), remedy_for(notice))
    if notice:
        require_bls()
    with home.transaction(write=True, create=True) as db:
        signer = signer_of(db)
        try:
            charter = Charter("campaign", 1, name, signer.key, campaign, terms, notice, SCORING)
            signed = sign_statement(signer, charter)
        except ValueError as error:
            raise InputError(f"This campaign cannot be signed: {error}.") from None
        series = add_series(db, name, "campaign", signed.body, signed.sig, public)
        course = Course(_charter(series).campaign, series.scoring)
        game = _start_battle(db, series, course, seated, watching, None, host_plays)
        _next_battle(db, series, game.name)
    return game


def battle_over(db: Database, series: Series, fixture: Fixture, state: State) -> None:
    """Record how a battle ended, and go on to the next."""
    _note(db, series, fixture, state)
    _next_battle(db, series, fixture.game)


def _note(db: Database, series: Series, fixture: Fixture, state: State) -> None:
    set_outcome(db, replace(fixture, outcome=outcome_of(state, fixture.sides, series.scoring), stand_ins={}))


def _next_battle(db: Database, series: Series, ended: str) -> None:
    """Start the battle that is due, if any, and update the standings that reports show.

    The new battle has the players and observers that the last one had at its end.
    """
    course, games = _course(db, series)
    told = [ended]
    while course.battle and (last := games[-1]).state.result:
        players = {name: last.players[side] for name, side in course.fought[-1][0].seats.items()}
        observers = observers_of(db, last.id)
        games.append(_start_battle(db, series, course, players, observers, last.head, last.host_plays))
        course.note(games[-1].state)
        told.append(games[-1].name)
    status = _status(series, course, games)
    post_standings(db, told, status.story() + in_sentences(status.standings))


def status_in(db: Database, series: Series) -> CampaignStatus:
    return _status(series, *_course(db, series))


def campaign_file(db: Database, series: Series) -> bytes:
    """Return the campaign's file: its charter, each battle's transcript, and a closing if it needs one."""
    course, games = _course(db, series)
    entries = [Entry(series.charter, series.sig), *(entry.signed for game in games for entry in game.entries)]
    ended = directions_of(series).ended
    if not course.battle and (ended or series.scoring != _charter(series).scoring):
        closing = Closing("closing", entries[0].hash, games[-1].head, SCORING, ended)
        entries.append(sign_statement(signer_of(db), closing))
    return write_transcript(entries)


def _seated(campaign: Campaign, typed: Iterable[tuple[str, str]]) -> dict[str, Player]:
    players: dict[str, Player] = {}
    for word, address in typed:
        if (side := campaign.side(word)) in players:
            raise InputError(f"The side {side} is given two players.")
        players[side] = read_player(address.strip())
    if missing := [side for side in campaign.sides if side not in players]:
        raise InputError(f"Nobody plays {listed(missing)}. Add --player {missing[0]}=ADDRESS.")
    return players


def _charter(series: Series) -> Charter:
    return msgspec.json.decode(series.charter, type=Charter)


def _course(db: Database, series: Series) -> tuple[Course, list[Game]]:
    """Return the campaign's progress, worked out from its stored games, and those games."""
    course = Course(_charter(series).campaign, series.scoring)
    games = [Game(db, fixture.game) for fixture in fixtures_of(db, series)]
    for game in games:
        course.note(game.state)
    if directions_of(series).ended and games[-1].state.result:
        course.battle = None
    return course, games


def _start_battle(
    db: Database,
    series: Series,
    course: Course,
    players: dict[str, Player],
    observers: tuple[str, ...],
    after: str | None,
    host_plays: bool,
) -> Game:
    battle = course.battle
    assert battle
    charter, scenario, number = _charter(series), course.scenario(battle), len(course.fought) + 1
    by_side = {side: replace(players[name], code=new_code()) for name, side in battle.seats.items()}
    seated = {side: by_side[side] for side in scenario.side_names}
    name = free_name(db, f"{series.name}-{number}")
    stage = Stage(digest(series.charter), battle.name, after)
    plan = Plan(name, scenario, seated, charter.terms, observers, charter.notice, stage, host_plays)
    start_fixture(db, series, number, battle.seats, plan)
    game = Game(db, name)
    _note(db, series, fixtures_of(db, series)[-1], game.state)
    return game


def _status(series: Series, course: Course, games: list[Game]) -> CampaignStatus:
    battles: list[tuple[Battle, Outcome | None]] = [*course.fought]
    battles += [(course.battle, None)] if course.battle else []
    rows, directions = course.standings(), directions_of(series)
    return CampaignStatus(
        series.name,
        course.campaign.title,
        None if course.battle else winner_in_words(rows, "campaign", bool(directions.ended)),
        [
            BattleStatus(battle.name, game.name, battle.seats, outcome)
            for (battle, outcome), game in zip(battles, games, strict=True)
        ],
        rows,
        bool(course.battle and directions.pause),
    )
