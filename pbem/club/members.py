"""The club's players: who is one person across games, what they are called, and their records."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import count

from msgspec import Struct

from pbem.club.ratings import PROVISIONAL, Ratings
from pbem.club.summaries import Fortune, Summary

_LONGEST_SLUG = 40


class ClubMember(Struct):
    """One person, or one of the computer players, as the public games alone show them."""

    name: str  # no other member has it
    file: str
    is_computer: bool
    games: list[Summary] = []  # the last to change comes first
    record: dict[Fortune, int] = {}
    rating: int | None = None  # None until a game is rated
    changes: dict[str, int] = {}  # to the rating, by game

    @property
    def provisional(self) -> bool:
        return len(self.changes) < PROVISIONAL

    @property
    def playing(self) -> list[Summary]:
        return [game for game in self.games if game.level is None]

    @property
    def finished(self) -> list[Summary]:
        return [game for game in self.games if game.level is not None]


def members_of(games: Sequence[Summary]) -> dict[str, ClubMember]:
    """Return the players of these games, which come oldest first, by `ClubSide.person`."""
    members, ratings = _named(games), Ratings()
    for game in sorted(games, key=lambda game: game.listing.order):  # for finished games, as they ended
        fortunes = {part.person: part.fortune for part in game.parts}
        for person, fortune in fortunes.items():
            member = members[person]
            member.games.insert(0, game)
            if fortune and not game.uncounted:
                member.record[fortune] = member.record.get(fortune, 0) + 1
        if game.level is None or game.unrated:
            continue
        before = {person: ratings.of(person) for person in fortunes}
        teams = [list(dict.fromkeys(part.person for part in team)) for team in game.teams]
        ratings.rate(teams, [1 + (team[0].fortune == "lost") for team in game.teams])
        for person, rating in before.items():
            members[person].rating = ratings.of(person)
            members[person].changes[game.name] = ratings.of(person) - rating
    return members


def ranked(members: Iterable[ClubMember]) -> list[ClubMember]:
    """Return the members by rating, with the unrated last."""
    return sorted(members, key=lambda one: (one.rating is None, -(one.rating or 0), one.name.casefold()))


def _named(games: Sequence[Summary]) -> dict[str, ClubMember]:
    """Give each person the newest name that they gave. Namesakes, and those who gave none, get numbers."""
    parts = [part for game in games for part in game.parts]
    given = {part.person: "" for part in parts} | {part.person: part.name for part in parts if part.name}
    computers = {part.person for part in parts if part.is_computer}
    wanted = Counter(name.casefold() for name in given.values())
    members: dict[str, ClubMember] = {}
    names: set[str] = set()
    files: set[str] = set()
    for person in sorted(given, key=lambda person: person not in computers):
        name = given[person]
        if not name or name.casefold() in names:
            numbered = (f"{name} ({n + 1})" if name else f"Player {n}" for n in count(1))
            name = next(one for one in numbered if one.casefold() not in names and not wanted[one.casefold()])
        members[person] = ClubMember(name, _file(name, files), person in computers)
        names.add(name.casefold())
        files.add(members[person].file)
    return members


def _file(name: str, taken: Container[str]) -> str:
    """Return a file's name that any system and any URL can hold. It tells no more than the public name."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall("[a-z0-9]+", plain)).removeprefix("player-")[:_LONGEST_SLUG]
    slug = slug or str(zlib.crc32(name.encode()))
    files = (f"player-{slug}{f'-{n}' * (n > 1)}.html" for n in count(1))
    return next(file for file in files if file not in taken)
