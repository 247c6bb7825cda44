"""What checking a transcript returns."""

from msgspec import Struct

from pbem.game.state import Result
from pbem.judge.series.standings import Placing
from pbem.judge.verify.revisions import Revision
from pbem.trust.fault import Test


class Failure(Struct, frozen=True):
    """The first fault in a transcript: where it is, which test it fails, and why."""

    entry: int  # counted by position in the file, whatever `seq` the entry claims
    test: Test
    reason: str


class Finding(Struct, frozen=True):
    """The result of checking one report, one more transcript, or one game of a series."""

    file: str
    kind: str  # "report" or "transcript"; or a campaign's "battle", or a tournament's "game"
    ok: bool
    proof: bool  # whether it proves cheating: one key has signed two histories
    entry: int  # its head, or where it parts from this history
    finding: str


class Verification(Struct, frozen=True, kw_only=True):
    """The result of verifying a transcript. The counts and the head cover the entries before any failure."""

    ok: bool
    failure: Failure | None
    unchecked: tuple[()] = ()  # kept for the JSON output; empty, since every revision is checked
    closed: tuple[int, ...]  # the entries whose rulings rest on a secret which is not yet open
    not_proved: tuple[str, ...]
    game: str | None
    key: str | None
    head: str | None
    entries: int
    sheets: int
    dice: int
    result: Result | None
    revisions: tuple[Revision, ...] = ()  # the first entry's revision of the rules, and each increase
    peers: dict[str, str] = {}  # in a peer game, each side's key
    beside: tuple[Finding, ...] = ()  # for each other file given, or each game of a series
    standings: tuple[Placing, ...] = ()  # of a campaign or a tournament, as worked out from its games
