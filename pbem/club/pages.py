"""The club's pages as HTML. Their layout is in `templates/club`."""

import re
import time
from collections.abc import Iterable
from importlib.resources import files

from pbem.club.members import ClubMember, members_of, ranked
from pbem.club.pictures import EMBLEM
from pbem.club.ratings import PROVISIONAL, START
from pbem.club.series import ShownSeries
from pbem.club.summaries import ClubSide, Fortune, Summary
from pbem.judge.games.masking import masked
from pbem.judge.series.standings import result_in_words
from pbem.report.document.blocks import sanitized
from pbem.report.document.templating import template
from pbem.report.pages.replay import Preview
from pbem.text import capital, counted, listed

STYLE, BANNER = "club.css", "club.png"
MOST_CARDS = 24  # games in play whose maps are on the front page


def style() -> bytes:
    """Return the style sheet, which takes its colours from the table's."""
    folder = files("pbem.templates")
    shared = (folder / "pages" / "common" / "page.css").read_bytes()
    colours = re.findall(rb"^(?::root|@media \(prefers-color).*?^\}\r?\n", shared, re.M | re.S)
    return b"".join(colours) + (folder / "club" / STYLE).read_bytes()


class ClubPages:
    """The pages of a club with these games, oldest first, and these series. `missing` games are damaged."""

    def __init__(
        self, name: str, url: str, games: list[Summary], series: list[ShownSeries], missing: int = 0
    ) -> None:
        self.name, self.missing = masked(sanitized(name)) or "Ogre and G.E.V.", missing
        self._url = url and f"{url}/"
        self.members = members_of(games)
        self.ranking = ranked(self.members.values())
        rated = {one.file: one.rating for one in self.ranking if one.rating is not None}
        ratings = list(rated.values())
        self.places = {file: 1 + ratings.index(rating) for file, rating in rated.items()}
        self.games = {game.name: game for game in games}
        newest = sorted(games, key=lambda game: -game.listing.order)
        self.playing = [game for game in newest if game.level is None]
        self.finished = [game for game in newest if game.level is not None]
        self.series = sorted(series, key=lambda one: (not one.status.result, one.is_open))[::-1]
        self.series_of = {game: one for one in series for game in one.seats}

    def front(self) -> bytes:
        return self._page("front", self.name, self.tally, "index.html", most=MOST_CARDS)

    def listing(self, name: str) -> bytes:
        title = "Tournaments and campaigns" if name == "series" else capital(name)
        return self._page(name, title, self.tally, f"{name}.html")

    def game(self, game: Summary) -> bytes:
        preview = self.preview(game)
        return self._render("game", preview, "games.html", game=game)

    def player(self, member: ClubMember) -> bytes:
        record = ", ".join(f"{member.record.get(one, 0)} {one}" for one in ("won", "drawn", "lost"))
        rating = (
            f"Rated {member.rating}{' (provisional)' * member.provisional}" if member.rating else "Unrated"
        )
        return self._page("player", member.name, f"{rating}: {record}.", "players.html", member=member)

    def one_series(self, shown: ShownSeries) -> bytes:
        description = f"{shown.about}. {shown.standing}."
        return self._page(shown.kind, shown.name, description, "series.html", shown=shown)

    def not_found(self) -> bytes:
        return self._page("not-found", "No such page", "There is no public page at this address.", "")

    def preview(self, game: Summary) -> Preview:
        sides = " v ".join(listed(self.member(part).name for part in team) for team in game.teams)
        description = f"{game.title}. {self.standing(game)}. {'' if game.level else game.latest}".strip()
        picture = f"{self._url}picture-{game.name}.png"
        return Preview(f"{game.name}: {sides}", description, picture, f"game-{game.name}.html")

    @property
    def tally(self) -> str:
        if not self.games:
            return "Ogre and G.E.V., played by mail and on the web."
        players = counted(sum(not one.is_computer for one in self.ranking), "player")
        return f"{counted(len(self.playing), 'game')} in play, {len(self.finished)} finished, and {players}."

    def member(self, part: ClubSide) -> ClubMember:
        return self.members[part.person]

    def fortune(self, game: Summary, member: ClubMember) -> Fortune | None:
        """Return what a game adds to the record of one of its players, if anything."""
        own = next(part for part in game.parts if self.member(part) is member)
        return None if game.uncounted else own.fortune

    def standing(self, game: Summary) -> str:
        """Say who has won, or whose turn it is."""
        if game.level is not None:
            winners = self._names(part for part in game.parts if part.fortune == "won")
            wins = f"{listed(winners)} {'win' if winners[1:] else 'wins'}"
            plain = re.fullmatch("victory( by .*)?", game.level)
            level = (plain[1] or "") if plain else f": {game.level}"
            return wins + level if winners else capital(game.level)
        turn = f"Turn {game.turn}" if game.turn else "Set-up"
        awaited = listed(self._names(part for part in game.parts if part.awaited))
        return f"{turn}: paused" if game.paused else turn + f": {awaited} to play" * bool(awaited)

    def entrant(self, shown: ShownSeries, name: str) -> ClubMember | None:
        """Return the member who has this name in a series' standings, or None if they have no game."""
        for played, sides in reversed(shown.seats.items()):
            if name in sides and (game := self.games.get(played)):
                return next((self.member(part) for part in game.parts if part.side == sides[name]), None)
        return None

    def has_export(self, shown: ShownSeries) -> bool:
        games = map(self.games.get, shown.seats)
        return not (shown.is_open or shown.withheld) and all(game and not game.withheld for game in games)

    def _names(self, parts: Iterable[ClubSide]) -> list[str]:
        return [*dict.fromkeys(self.member(part).name for part in parts)]

    def _page(self, layout: str, title: str, description: str, tab: str, **values: object) -> bytes:
        return self._render(layout, Preview(title, description, self._url + BANNER, ""), tab, **values)

    def _render(self, layout: str, preview: Preview, tab: str, **values: object) -> bytes:
        helpers = {"day": _day, "capital": capital, "counted": counted, "result_in_words": result_in_words}
        figures = {"START": START, "PROVISIONAL": PROVISIONAL, "mark": EMBLEM}
        page = template(f"club/{layout}.html.j2")
        return page.render(club=self, preview=preview, tab=tab, **helpers, **figures, **values).encode()


def _day(at: int) -> str:
    return time.strftime("%d %b %Y", time.gmtime(at)).lstrip("0")
