"""What the club's pages say of one game. All of it comes from a spectator's view."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from pbem.game.events import Played
from pbem.game.state import NO_RESULT, State
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.games.masking import masked, needs_masking
from pbem.judge.series.scoring import BY_FORFEIT
from pbem.judge.series.tournaments.charter import FORFEIT
from pbem.players import Player, mailbox
from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, Document, Item, Section, sanitized
from pbem.report.document.vocabulary import own_words, reworded
from pbem.report.maps.counters import liveries
from pbem.report.narrative.chapters import narrate
from pbem.report.sections.forces import losses, score
from pbem.report.sections.lead import enemy_deeds
from pbem.report.sections.verdict import verdict
from pbem.store.club import Listing
from pbem.text import capital
from pbem.trust.records import ModerationRecord, SheetRecord, UndoRecord

Fortune: TypeAlias = Literal["won", "drawn", "lost"]


class ClubSide(Struct, frozen=True):
    """One side of a game, and whoever has it now."""

    side: str
    person: str  # the same in all of one person's games; it may hold an address, so it is never shown
    name: str  # empty if the player gave none
    is_computer: bool
    team: tuple[str, ...]
    colour: str
    awaited: bool
    took_over: bool  # from another player, who had already played
    fortune: Fortune | None  # None until the game ends, and if it has no result


class Summary(Struct, frozen=True):
    """A public game as of one head."""

    listing: Listing
    title: str  # the scenario's
    about: str
    turn: int
    parts: list[ClubSide]
    level: str | None  # of the result
    paused: bool
    taken_back: bool  # a lone player has undone a turn against the computer
    abandoned: bool  # it was forfeited before anyone had played
    withheld: bool  # its transcript holds an address or a code
    latest: str  # the last turn, in a sentence
    lead: list[Block]
    news: list[Section]

    @property
    def name(self) -> str:
        return self.listing.name

    @property
    def teams(self) -> list[list[ClubSide]]:
        allied = dict.fromkeys(part.team for part in self.parts)
        return [[part for part in self.parts if part.team == team] for team in allied]

    @property
    def uncounted(self) -> str:
        """Why a finished game is in nobody's record, or "" if it counts."""
        people = [person for team in self.teams for person in {part.person for part in team}]
        reasons = {
            "it had no result": self.level == NO_RESULT,
            "nobody played": self.abandoned,
            "one player was on both sides": len(set(people)) < len(people),
            "there was no opponent": len(self.teams) < 2,
            "turns were taken back against the computer": self.taken_back,
            "the computer gave hints": self.listing.hinted,
        }
        return next((why for why, holds in reasons.items() if holds), "")

    @property
    def unrated(self) -> str:
        """Why a finished game changes no rating, or "" if it does."""
        return self.uncounted or "a side changed hands" * any(part.took_over for part in self.parts)


def public_name(player: Player) -> str:
    """Return a player's name, or "" if they gave none, or if it holds an address."""
    name = " ".join(sanitized(player.name).split())
    return name if masked(name) == name else ""


def spectators_briefing(game: Game) -> Briefing:
    """Return the last round of turns as the public may see it. It depends only on the game's head."""
    briefing = briefings.brief(game, None, briefings.latest(game, None))
    view = briefing.view
    view.scenario = replace(view.scenario, title=masked(view.scenario.title))  # a picture cannot be masked
    chapters = tuple(replace(chapter, salt=None) for chapter in briefing.chapters)
    return replace(briefing, chapters=chapters, players={}, deadline=None, halt=None, standings=())


def summary_of(game: Game, listing: Listing) -> Summary:
    briefing = spectators_briefing(game)
    view, say = briefing.view, own_words(briefing.view, game.name)
    lead = [*verdict(briefing), *score(briefing), *([] if view.result else losses(briefing))]
    told = masked(sanitized(reworded(Document(headline="", lead=lead, sections=narrate(briefing)), say)))
    return Summary(
        listing=listing,
        title=sanitized(view.scenario.title) or "A scenario",
        about=masked(sanitized(view.scenario.summary)),
        turn=view.turn,
        parts=[_part(game, view, side) for side in game.players],
        level=masked(sanitized(view.result.level)) if view.result else None,
        paused=game.moderation.paused,
        taken_back=any(isinstance(one.record, UndoRecord) and one.record.side for one in game.entries),
        abandoned=_forfeited(game, view) and all(record.by for _, record in game.sheets()),
        withheld=any(needs_masking(entry.signed.body) for entry in game.entries),
        latest=masked(sanitized(say(_latest(briefing)))),
        lead=told.lead,
        news=told.sections,
    )


def _part(game: Game, view: State, side: str) -> ClubSide:
    player = game.players[side]
    return ClubSide(
        side=side,
        person=f"{player.kind}:{mailbox(player.address) or ' '.join(player.name.casefold().split())}",
        name=capital(player.name) if player.kind == "bot" else public_name(player),
        is_computer=player.kind == "bot",
        team=view.scenario.team_of(side),
        colour=liveries(view)[side].fill,
        awaited=side in view.awaiting and not (view.result or game.moderation.paused),
        took_over=_changed_hands(game, side),
        fortune=_fortune(view, side),
    )


def _fortune(view: State, side: str) -> Fortune | None:
    if not (result := view.result) or result.level == NO_RESULT:
        return None
    if result.winner:
        return "won" if view.scenario.allied(side, result.winner) else "lost"
    return "lost" if view.resigned.issuperset(view.scenario.team_of(side)) else "drawn"


def _forfeited(game: Game, view: State) -> bool:
    """Return whether a deadline ended the game, or a withdrawal, which is signed as a ruling."""
    acts = (entry.record for entry in game.entries if isinstance(entry.record, ModerationRecord))
    withdrawn = any(act.act == "end" and act.reason.startswith(FORFEIT) for act in acts)
    return withdrawn or bool(view.result and view.result.level == BY_FORFEIT)


def _changed_hands(game: Game, side: str) -> bool:
    played = False
    for record in (entry.record for entry in game.entries):
        played |= isinstance(record, SheetRecord) and record.side == side
        if played and isinstance(record, ModerationRecord) and (record.act, record.side) == ("replace", side):
            return True
    return False


def _latest(briefing: Briefing) -> str:
    """Sum up the turn of the side that played last, as its enemy is told of it, from public events alone."""
    played = [one.side for one in briefing.chapters if one.side and Played in map(type, one.events)]
    scenario = briefing.view.scenario
    enemies = [
        side for last in played[-1:] for side in scenario.side_names if not scenario.allied(side, last)
    ]
    if not enemies:
        return ""
    own = tuple(one for one in briefing.chapters if one.side == played[-1])
    deeds = enemy_deeds(replace(briefing, side=enemies[0], chapters=own))
    return " ".join(one.text for one in deeds if isinstance(one, Item))
