"""What the club's pages say of a campaign or a tournament."""

from msgspec import Struct

from pbem.judge.games.masking import masked, needs_masking
from pbem.judge.series.campaigns.running import CampaignStatus
from pbem.judge.series.overview import status_of
from pbem.judge.series.tournaments.settings import settings_of
from pbem.judge.series.tournaments.status import TournamentStatus
from pbem.report.document.blocks import sanitized
from pbem.store.club import SeriesListing
from pbem.store.database import Database
from pbem.store.series import signed_bytes
from pbem.text import capital, counted
from pbem.trust.transcript import MOST_BYTES

_MOST_SIGNED = MOST_BYTES * 0.8  # which leaves a file room for the signatures


class ShownSeries(Struct, frozen=True):
    """A public campaign or tournament as it stands."""

    listing: SeriesListing
    status: TournamentStatus | CampaignStatus
    about: str
    withheld: bool  # its file would be too large, or would hold an address outside its games

    @property
    def name(self) -> str:
        return self.listing.series.name

    @property
    def kind(self) -> str:
        return self.listing.series.kind

    @property
    def page(self) -> str:
        return f"{self.kind}-{self.name}.html"

    @property
    def export(self) -> str:
        return f"{self.kind}-{self.name}.jsonl"

    @property
    def is_open(self) -> bool:
        """Whether players may still sign up."""
        return isinstance(self.status, TournamentStatus) and self.status.stage == "sign-up"

    @property
    def seats(self) -> dict[str, dict[str, str]]:
        """For each game, oldest first, the side that each name in the standings has there."""
        if isinstance(status := self.status, CampaignStatus):
            return {battle.game: battle.sides for battle in status.battles}
        return {game.game: game.sides for round in status.rounds for game in round.games}

    @property
    def standing(self) -> str:
        status = self.status
        if status.result:
            named = status.result.startswith(tuple(row.name for row in status.standings))
            return status.result if named else capital(status.result)
        if self.is_open:
            return f"Open for sign-up, with {counted(len(status.standings), 'player')} so far"
        if isinstance(status, CampaignStatus):
            return f"Battle {len(status.battles)}" + ", paused" * status.paused
        return f"Round {status.round} of {status.total_rounds}" + ", paused" * status.paused


def shown_series(db: Database, listing: SeriesListing) -> ShownSeries:
    series = listing.series
    shown = masked(status := status_of(db, series))
    # A tournament's charter has its players' addresses, and is no part of its file.
    withheld = shown != status or (series.kind == "campaign" and needs_masking(series.charter))
    withheld |= signed_bytes(db, series) > _MOST_SIGNED
    if isinstance(status, CampaignStatus):
        about = f"Campaign: {status.title}"
    else:
        about = f"{capital(status.system)}: {settings_of(series).scenario.title or status.scenario}"
    return ShownSeries(listing, sanitized(shown), masked(sanitized(about)), withheld)
