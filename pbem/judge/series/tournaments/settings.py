"""A tournament's stored settings and entrants. They include mail addresses, so they never leave the home."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.judge.games.masking import masked
from pbem.judge.series.tournaments.charter import MOST_PLAYERS, Departure, TournamentCharter
from pbem.judge.series.tournaments.pairing import round_robin
from pbem.judge.series.tournaments.swiss import usual_rounds
from pbem.players import Player, mailbox, read_player
from pbem.store.database import Database
from pbem.store.series import Series, set_charter
from pbem.trust.records import Terms

LONGEST_NAME = 60


class TournamentSettings(Struct):
    """All that a home keeps about a tournament, besides its games."""

    scenario: Scenario
    players: dict[str, Player]  # by public name, in order of entry; substitutes come last
    terms: Terms | None
    observers: tuple[str, ...]
    notice: int | None
    host_plays: bool = False  # the host is an entrant, and so has a stake in every game
    swiss: bool = False
    rounds: int | None = None  # of a Swiss, if the host chose
    in_games: bool = False  # see `TournamentCharter`
    departures: tuple[Departure, ...] = ()

    def save(self, db: Database, series: Series) -> None:
        set_charter(db, series, msgspec.json.encode(self))

    def charter(self, name: str, key: str) -> TournamentCharter:
        """Return the charter. It never changes once the first round has started, as the games hash it."""
        substitutes = {one.substitute for one in self.departures}
        first = tuple(player for player in self.players if player not in substitutes)
        most = len(round_robin(first))
        return TournamentCharter(
            "tournament",
            1,
            name,
            key,
            self.scenario.id,
            self.scenario.options,
            first,
            "swiss" if self.swiss else "round robin",
            min(most, self.rounds or usual_rounds(len(first))) if self.swiss else most,
            self.terms,
            self.notice,
            self.in_games,
        )

    @property
    def present(self) -> dict[str, Player]:
        """The players who have neither withdrawn nor been replaced."""
        gone = {one.player for one in self.departures}
        return {name: player for name, player in self.players.items() if name not in gone}

    def name_at(self, address: str) -> str | None:
        """Return the name of the player who has this mail address, if there is one."""
        found = (name for name, one in reversed(self.players.items()) if one.address and is_at(one, address))
        return next(found, None)

    def mails(self, address: str) -> bool:
        """Return whether this is the address of a player or of an observer."""
        return bool(self.name_at(address)) or mailbox(address) in map(mailbox, self.observers)

    def name_of(self, typed: str) -> str | None:
        """Return the name of the player whom a name, in any letter case, or an address stands for."""
        wanted = " ".join(typed.split()).casefold()
        named = (name for name in self.players if name.casefold() == wanted)
        on_forum = (
            name
            for name, one in reversed(self.players.items())
            if one.kind == "forum" and f"forum:{one.name}".casefold() == wanted
        )
        return next(named, None) or self.name_at(wanted) or next(on_forum, None)

    def enter(self, words: str, address: str) -> str:
        """Add a player and return the public name. Raises `InputError` if that or the address is taken."""
        name = " ".join(words.split())
        if not (words.isprintable() and 0 < len(name) <= LONGEST_NAME) or "@" in name or masked(name) != name:
            rule = f"Use at most {LONGEST_NAME} characters on one line, and no mail address: it is public."
            raise InputError(f"{words!a} cannot be a player's name. {rule}")
        if len(self.present) >= MOST_PLAYERS:
            raise InputError(f"A tournament needs 2 to {MOST_PLAYERS} players, and this one is full.")
        player = self.player_for(name, address)
        if self.name_of(name):
            raise InputError(f"Two players are called {name}. Give each a name of their own.")
        self.players[name] = player
        return name

    def player_for(self, name: str, address: str) -> Player:
        """Return the player of this name at a typed address, which no other present player may have."""
        player = read_player(address.strip())
        for other, one in self.present.items():
            if other != name and player.kind != "bot" and is_same_person(one, player):
                raise InputError(f"{player.address or player.name} is entered twice.")
        keeps_name = player.kind == "forum" or player.plays_plainly
        return replace(player, name=player.name if keeps_name else name, code="")


def settings_of(series: Series) -> TournamentSettings:
    return msgspec.json.decode(series.charter, type=TournamentSettings)


def is_at(player: Player, address: str) -> bool:
    return mailbox(player.address) == mailbox(address)


def is_same_person(one: Player, other: Player) -> bool:
    """Return whether two players have one mail address or one forum name, or are both the computer."""
    if one.kind == other.kind == "forum":
        return one.name.casefold() == other.name.casefold()
    return one.kind == other.kind and is_at(one, other.address)
