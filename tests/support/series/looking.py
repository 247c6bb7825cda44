"""Looking at a campaign or a tournament by its name."""

from pbem.judge.series import overview
from pbem.store.series import series_named


def series_status(home, name):
    with home.transaction() as db:
        return overview.status_of(db, series_named(db, name))


def export_series(home, name):
    with home.transaction() as db:
        return overview.series_file(db, series_named(db, name))
