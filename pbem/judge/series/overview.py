"""Looking at a campaign or a tournament without knowing which it is."""

from pbem.judge.series.campaigns import running as campaigns
from pbem.judge.series.standings import in_sentences
from pbem.judge.series.tournaments import running as tournaments
from pbem.judge.series.tournaments.export import tournament_file
from pbem.judge.series.tournaments.settings import settings_of
from pbem.judge.series.tournaments.status import TournamentStatus
from pbem.players import mailbox
from pbem.store.database import Database
from pbem.store.seats import seats_of
from pbem.store.series import Series, all_series, as_stored_now, fixtures_of


def status_of(db: Database, series: Series) -> TournamentStatus | campaigns.CampaignStatus:
    status_in = campaigns.status_in if series.kind == "campaign" else tournaments.status_in
    return status_in(db, as_stored_now(db, series))


def standings_lines(db: Database, series: Series) -> list[str]:
    """Return the standings and the present games as sentences, for a mail."""
    status = status_of(db, series)
    if isinstance(status, TournamentStatus):
        return status.in_brief()
    return status.story() + in_sentences(status.standings)


def series_file(db: Database, series: Series) -> bytes:
    """Return the signed file that `verify` checks. Raises `InputError` if there can be none."""
    write = campaigns.campaign_file if series.kind == "campaign" else tournament_file
    return write(db, as_stored_now(db, series))


def games_of(db: Database, series: Series) -> list[str]:
    """Return the names of all its games, oldest first."""
    return [fixture.game for fixture in fixtures_of(db, series)]


def games_in_play(db: Database, series: Series) -> list[str]:
    return [fixture.game for fixture in fixtures_of(db, series) if not fixture.outcome]


def series_for(db: Database, address: str) -> list[Series]:
    """Return those that the address is entered in, plays or observes: unfinished first, then newest first."""
    seated, found = {seat.name for seat in seats_of(db, mailbox(address))}, []
    for series in reversed(all_series(db)):
        games = games_of(db, series)
        entered = series.kind == "tournament" and settings_of(series).mails(address)
        if entered or seated.intersection(games):
            found.append((bool(games) and not games_in_play(db, series), series))
    return [series for _, series in sorted(found, key=lambda one: one[0])]
