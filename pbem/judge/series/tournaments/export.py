"""A tournament as one signed file."""

from pbem.errors import InputError
from pbem.judge.series.directions import directions_of
from pbem.judge.series.scoring import SCORING
from pbem.judge.series.tournaments.charter import ListedGame, Statement
from pbem.judge.series.tournaments.running import history_of
from pbem.judge.series.tournaments.status import status_from
from pbem.store.database import Database
from pbem.store.games import entries_from, game_id
from pbem.store.series import Series, signed_bytes
from pbem.store.signing_key import signer_of
from pbem.trust.entries import sign_statement
from pbem.trust.transcript import MOST_BYTES, is_too_large, write_transcript


def tournament_file(db: Database, series: Series) -> bytes:
    """Return the charter, each game's transcript, and the statement of the standings."""
    history, signer = history_of(db, series), signer_of(db)
    if not history.fixtures:
        raise InputError(f"{series.name} has no games, so there is nothing to export.")
    too_large = InputError(
        f"{series.name} is too large for one file, which may have {MOST_BYTES:,} bytes. "
        "Export its games one by one, with `pbem export GAME`."
    )
    if signed_bytes(db, series) > MOST_BYTES:
        raise too_large
    entries, games = [sign_statement(signer, history.charter)], []
    for fixture in history.fixtures:
        entries += [entry for entry, _ in entries_from(db, game_id(db, fixture.game), 0)]
        games.append(ListedGame(fixture.game, entries[-1].hash, fixture.stand_ins or {}))
    status = status_from(history)
    statement = Statement(
        "standings",
        entries[0].hash,
        SCORING if series.scoring == SCORING else 1,
        tuple(games),
        history.departures,
        directions_of(series).ended,
        tuple(status.standings),
        status.result,
    )
    if is_too_large(data := write_transcript([*entries, sign_statement(signer, statement)])):
        raise too_large
    return data
