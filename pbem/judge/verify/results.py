"""What checking a transcript returns."""

from msgspec import Struct

from pbem.game.state import Result
from pbem.judge.verify.revisions import Revision
from pbem.trust.fault import Test


class Failure(Struct, frozen=True):
    entry: int  # the `seq` that belongs at this place
    test: Test
    reason: str


class Finding(Struct, frozen=True):
    """About a report or a second transcript that was given too."""

    file: str
    kind: str  # "report" or "transcript"; or "battle", for one of a campaign's
    ok: bool
    proof: bool  # of cheating: one key has signed two histories
    entry: int  # its head, or where it parts from this history
    finding: str


class Verification(Struct, frozen=True, kw_only=True):
    """The counts and the head are those of the entries before any failure."""

    ok: bool
    failure: Failure | None
    unchecked: tuple[()] = ()  # a key of the JSON. Every revision's rulings are checked, so it is empty
    closed: tuple[int, ...]  # the entries whose rulings rest on a secret which is not yet open
    not_proved: tuple[str, ...]
    game: str | None
    key: str | None
    head: str | None
    entries: int
    sheets: int
    dice: int
    result: Result | None
    revisions: tuple[Revision, ...] = ()  # of the rules: the first entry's, and each rise
    peers: dict[str, str] = {}  # in a peer game, each side's key
    beside: tuple[Finding, ...] = ()
