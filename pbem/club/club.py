"""Every file of the club's pages, by name. `pbem site` writes them all, and `serve` makes each on demand.

They lie in one folder, each with a prefix for its kind. So no link climbs, no two names meet, and no name is
one that Windows keeps for a device.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from itertools import count
from typing import NamedTuple

from pbem.club import pictures
from pbem.club.pages import BANNER, MOST_CARDS, STYLE, ClubPages, style
from pbem.club.records import public_file, public_replay
from pbem.club.series import ShownSeries, shown_series
from pbem.club.summaries import Summary, summary_of
from pbem.judge.games.game import Game
from pbem.judge.games.open_games import OpenGames
from pbem.judge.series.overview import series_file
from pbem.judge.upkeep.host_alerts import describe_error
from pbem.report.pages.replay import Preview
from pbem.store.club import Listing, SeriesListing, public_games, public_series
from pbem.store.database import Database
from pbem.store.home import HomeError
from pbem.trust.transcript import write_transcript

FILE_NAME = r"[a-z0-9][a-z0-9_-]{0,99}\.(?:html|css|png|svg|jsonl)"

Reading = Callable[[], AbstractContextManager[Database]]


class Survey(NamedTuple):
    """What is public in a home. It is quick to take, and no page changes unless it does."""

    games: list[Listing]
    series: list[SeriesListing]


class ClubFile(NamedTuple):
    """One file, not yet made."""

    make: Callable[[], bytes]
    key: str = ""  # the same for as long as the file is; empty for one that is quick to make again
    pictures: tuple[str, ...] = ()  # the files that a browser will ask for next


class Edition(NamedTuple):
    """The club's files as of one survey."""

    number: int
    survey: Survey
    pages: ClubPages
    files: dict[str, ClubFile]


class Club:
    """Makes editions, opening only the games that have moved since the last. It is for one thread at a time.

    `url` is where the pages are found, if that is known. `warn` is told of whatever has to be left out.
    """

    def __init__(self, name: str, url: str, reading: Reading, warn: Callable[[str], None]) -> None:
        self._name, self._url, self._reading, self._warn = name, url, reading, warn
        self._open, self._version = OpenGames(1), version("pbem")
        self._numbers = count()
        self._summaries: dict[Listing, Summary | None] = {}
        self._series: dict[SeriesListing, ShownSeries | None] = {}

    def survey(self) -> Survey:
        """Return what is public now. Any thread may ask."""
        with self._reading() as db:
            return Survey(public_games(db), public_series(db))

    def edition(
        self, survey: Survey, progress: Callable[[list[Listing]], Iterable[Listing]] = iter
    ) -> Edition:
        self._summaries = {listing: self._summary(listing) for listing in progress(survey.games)}
        self._series = {listing: self._shown(listing) for listing in survey.series}
        games = [one for one in self._summaries.values() if one]
        series = [one for one in self._series.values() if one]
        missing = len(survey.games) - len(games)
        pages = ClubPages(self._name, self._url, games, series, missing)
        cards = tuple(f"picture-{game.name}.png" for game in pages.playing[:MOST_CARDS])
        files = {
            STYLE: ClubFile(style, self._key()),
            BANNER: ClubFile(pictures.banner, self._key()),
            **{name: file for game in games for name, file in self._of_game(pages, game).items()},
            **{name: file for one in series for name, file in self._of_series(pages, one).items()},
            **{one.file: ClubFile(partial(pages.player, one)) for one in pages.members.values()},
            **{
                f"{name}.html": ClubFile(partial(pages.listing, name))
                for name in ("games", "series", "players")
            },
            "index.html": ClubFile(pages.front, pictures=cards),
        }
        return Edition(next(self._numbers), survey, pages, files)

    def _summary(self, listing: Listing) -> Summary | None:
        if listing in self._summaries:
            return self._summaries[listing]
        with self.leaving_out(listing.name):
            return summary_of(self._game(listing.name), listing)
        return None

    def _shown(self, listing: SeriesListing) -> ShownSeries | None:
        if listing in self._series:
            return self._series[listing]
        with self.leaving_out(listing.series.name), self._reading() as db:
            return shown_series(db, listing)
        return None

    @contextmanager
    def leaving_out(self, what: str) -> Iterator[None]:
        """Report a failure and go on, so that one damaged game does not take the other pages with it."""
        try:
            yield
        except (HomeError, OSError):
            raise
        except Exception as error:
            self._warn(f"{what} is left out of the club's pages. {describe_error(error)}")

    def _of_game(self, pages: ClubPages, game: Summary) -> dict[str, ClubFile]:
        name, preview = game.name, pages.preview(game)

        def drawn(draw: Callable[[Game], bytes]) -> ClubFile:
            return ClubFile(lambda: draw(self._game(name)), self._key(game.listing.head, preview))

        maps = {f"map-{name}.svg": drawn(pictures.whole_map), f"map-{name}.png": drawn(pictures.phone_map)}
        return {
            **maps,
            f"picture-{name}.png": drawn(pictures.glimpse),
            f"replay-{name}.html": drawn(partial(_replay, preview)),
            **({} if game.withheld else {f"transcript-{name}.jsonl": drawn(_transcript)}),
            f"game-{name}.html": ClubFile(partial(pages.game, game), pictures=tuple(maps)),
        }

    def _of_series(self, pages: ClubPages, shown: ShownSeries) -> dict[str, ClubFile]:
        def export() -> bytes:
            with self._reading() as db:
                return public_file(series_file(db, shown.listing.series))

        files = {shown.page: ClubFile(partial(pages.one_series, shown))}
        if pages.has_export(shown):
            files[shown.export] = ClubFile(export, self._key(shown.listing.heads, shown.status))
        return files

    def _game(self, name: str) -> Game:
        with self._reading() as db:
            return self._open.open(db, name)

    def _key(self, *facts: object) -> str:
        return sha256(ascii((self._version, *facts)).encode()).hexdigest()[:24]


def _transcript(game: Game) -> bytes:
    return public_file(write_transcript(entry.signed for entry in game.entries))


def _replay(preview: Preview, game: Game) -> bytes:
    return public_replay([entry.signed for entry in game.entries], game.players, preview).encode()
