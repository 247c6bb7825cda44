"""Deciding whether a line such as `join spring` is meant for the judge."""

import re
from functools import cached_property

from pbem.errors import suggestion
from pbem.lazy_regex import lazy_regex
from pbem.messages.commands import Command
from pbem.store.database import Database
from pbem.store.series import Series, all_series, series_named

_UNIT = lazy_regex(r"[a-z]{1,5}[0-9]{1,3}")
_TRY = lazy_regex(r"join(?:[.!]?$| ([\w-]+))", re.I)


class KnownSeries:
    """The campaigns and tournaments that one sender may be told of."""

    def __init__(self, db: Database, sender: str) -> None:
        self._db, self._sender = db, sender

    @cached_property
    def own(self) -> list[Series]:
        """Those that the sender is entered in, plays or observes."""
        from pbem.judge.series.overview import series_for

        return series_for(self._db, self._sender)

    @cached_property
    def visible(self) -> dict[str, Series]:
        """The sender's own, and then the public ones, newest first."""
        public = (one for one in reversed(all_series(self._db)) if one.public)
        return {one.name: one for one in (*self.own, *public)}

    def named_in(self, command: Command) -> Series | None:
        """Return the series that a command names. Whoever has been told a tournament's name may join it."""
        series = series_named(self._db, command.argument) if command.word == "join" else None
        return series if series and series.kind == "tournament" else self.visible.get(command.argument)

    def is_try_to_join(self, line: str) -> bool:
        """Return whether a line is `join` with no name, or runs on after one, while sign-up is open."""
        if not (match := _TRY.match(line)):
            return False
        from pbem.judge.organizer.sign_up import open_tournaments

        names = [one.name for one in open_tournaments(self._db)]
        return match[1].lower() in names if match[1] else bool(names)

    def is_meant(self, command: Command, is_terse: bool, is_player: bool) -> bool:
        """Return whether a line that reads as this command is one, and not talk or a mistyped order.

        A name that the judge does not know counts if it is nearly one that it does, or if the mail `is_terse`
        and so can be about nothing else.
        """
        if self.named_in(command) or (not command.argument and (is_player or self.visible)):
            return True
        if is_player and _UNIT.fullmatch(command.argument):
            return False
        return is_terse or bool(command.argument and suggestion(command.argument, self.visible))
