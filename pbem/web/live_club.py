"""The club's pages as the server keeps them: each file is made when it is first asked for, and only once."""

from collections.abc import Callable
from contextlib import suppress

from pbem.club.club import Club, ClubFile, Edition
from pbem.club.records import Withheld
from pbem.report.pages.replay import Preview
from pbem.settings import Settings
from pbem.web.replays import Replays
from pbem.web.shelf import Shelf


class LiveClub:
    """Shares one `Club` among the server's threads. It opens games for itself, so it locks no player out."""

    def __init__(
        self, settings: Settings, shelf: Shelf, replays: Replays, log: Callable[[str], None]
    ) -> None:
        self._club = Club(settings.club, settings.web.url if settings.web else "", shelf.reading, log)
        self._replays = replays
        self._edition: Edition | None = None

    def file(self, name: str, on_making: Callable[[], None]) -> bytes | None:
        """Return a file as it is now, or None for none. `on_making` is called if it is not at hand."""
        edition = self._edition
        if edition and edition.survey == self._club.survey():
            if name not in edition.files:
                return None
            if (kept := self._replays.at_hand(_key(edition, name))) is not None:
                return kept
        with self._replays.spectators_place(), self._replays.making:
            edition = self._fresh()
            if not (file := edition.files.get(name)):
                return None
            # A browser asks for many pictures at once, and does not ask again for one that was turned away.
            for picture in file.pictures:
                with self._club.leaving_out(picture):
                    self._made(edition, picture, edition.files[picture])
            if self._replays.at_hand(_key(edition, name)) is None:
                on_making()
            with suppress(Withheld):
                return self._made(edition, name, file)
            return None

    def not_found(self) -> bytes:
        """Return the page for an address at which `file` has found nothing."""
        assert self._edition
        return self._edition.pages.not_found()

    def preview(self, name: str) -> Preview | None:
        """Return what a link to a public game shows. The caller holds a spectator's place."""
        with self._replays.making:
            pages = self._fresh().pages
            return pages.preview(pages.games[name]) if name in pages.games else None

    def _fresh(self) -> Edition:
        survey = self._club.survey()
        if not self._edition or self._edition.survey != survey:
            self._edition = self._club.edition(survey)
        return self._edition

    def _made(self, edition: Edition, name: str, file: ClubFile) -> bytes:
        return self._replays.made(_key(edition, name), file.make)


def _key(edition: Edition, name: str) -> tuple[str, str | int]:
    return name, edition.files[name].key or edition.number
