"""What each kind of entry says. Scenarios and events are plain JSON here; only the judge reads them.

Signed bytes are never migrated, so a field keeps its meaning for good and a new field needs a default.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from pbem.trust.commitments import Sealed

FORMAT = 1

Hash: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Faces: TypeAlias = tuple[Annotated[int, Meta(ge=1)], ...]  # each die's sides, unless all have six

Policy: TypeAlias = Literal["wait", "pass", "bot", "forfeit"]
StandIn: TypeAlias = Literal["deadline", "forfeit"]
Confirmation: TypeAlias = Literal["mail", "host", "transcript", "computer", "nobody"]
Act: TypeAlias = Literal[
    "offer draw",
    "accept draw",
    "decline draw",
    "offer undo",
    "accept undo",
    "decline undo",
    "vacation",
    "reminder",
    "overdue",
    "missed",
]
Intervention: TypeAlias = Literal["correct", "replace", "extend", "pause", "resume", "end"]

LONGEST_REASON = 1_000
Reason: TypeAlias = Annotated[str, Meta(pattern=r"\S", max_length=LONGEST_REASON)]


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's deadline. The times are in seconds."""

    deadline: Annotated[int, Meta(ge=1)]
    grace: Annotated[int, Meta(ge=0)]
    vacation_days: Annotated[int, Meta(ge=0)]  # for each side
    policy: Policy


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's place in a campaign."""

    charter: Hash
    battle: str
    after: Hash | None  # the last entry of the battle before


class _Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    pass


class Ruled(_Record, frozen=True, kw_only=True):
    """A record with a ruling. Its `events` are those that a spectator sees."""

    events: list[Any]
    seals: dict[Annotated[str, Meta(min_length=1)], Hash] = {}  # secrets that may be opened before the end
    unsealed: tuple[Sealed, ...] = ()


class GameRecord(Ruled, frozen=True, tag="game"):
    format: int
    game: str
    key: Hash
    dice: Literal["referee", "peers", "beacon"]
    anchor: Hash
    commitment: Hash  # to the `secret` of the secret dice; with secrets, also to `sides` and `events` in full
    options: tuple[str, ...]
    scenario: dict[str, Any]  # its public view
    revision: int
    key_orders: tuple[tuple[str, ...], ...] = ()  # of the scenario's tables, since signing sorts keys
    terms: Terms | None = None
    notice: Annotated[int, Meta(ge=1)] | None = None  # with beacon dice, seconds from a notice to its round
    campaign: Stage | None = None
    side: str | None = None  # in a peer game, that of the player whose `key` and `anchor` these are
    rolls: tuple[int, ...] = ()  # as in a sheet, with the anchor for a seed
    faces: Faces = ()
    host_plays: bool = False  # the host, who can see what the players cannot, is one of them


class SheetRecord(Ruled, frozen=True, tag="sheet"):
    side: str
    orders: str | None  # None in a game with secrets
    salt: str | None
    link: Hash
    rolls: tuple[int, ...]
    revision: int
    faces: Faces = ()
    by: StandIn | None = None  # the judge wrote it, as the side had missed a deadline
    commitment: Hash | None = None  # in a game with secrets, to `orders` and `events` in full
    round: int | None = None  # with beacon dice: that of its notice...
    beacon: str | None = None  # ...and drand's signature of it


class MessageRecord(Ruled, frozen=True, tag="message"):
    """A sheet of only messages and standing orders. It reveals no link."""

    side: str
    orders: str | None
    revision: int
    commitment: Hash | None = None


class ActRecord(_Record, frozen=True, tag="act"):
    """A step towards a draw or an undo, or one of a deadline. It reveals no link. Times are Unix seconds."""

    act: Act
    side: str
    at: int
    due: int | None = None
    then: Policy | None = None  # what the judge does about a missed deadline
    days: int = 0  # of vacation
    events: list[Any] = []
    first: int | None = None  # the entry that an offered undo goes back to


class UndoRecord(_Record, frozen=True, tag="undo"):
    """The position is again what it was before the entry `first`. Links and salts are not taken back."""

    first: int
    at: int
    reason: Reason | None  # a moderator's; None if every side agreed


class ModerationRecord(Ruled, frozen=True, tag="moderation"):
    """Any other act of a moderator's. It reveals no link."""

    act: Intervention
    at: int
    reason: Reason
    side: str | None = None  # that has a new player, has more time, or wins
    name: str | None = None  # the new player's, if it is public
    seconds: Annotated[int, Meta(ge=1)] | None = None  # of more time
    orders: str | None = None  # a correction's lines, unless the game has secrets...
    commitment: Hash | None = None  # ...when this commits to them, and to `events` in full
    revision: int | None = None
    host_plays: bool = False  # the new player is the host


class NoticeRecord(_Record, frozen=True, tag="notice"):
    """With beacon dice, a sheet is accepted. The next entry plays it, once the round is out."""

    side: str
    commitment: Hash  # to its `orders`
    at: int
    round: int


class AnchorRecord(_Record, frozen=True, tag="anchor"):
    """The home was restored from a backup, so the links from here on are those of a fresh chain."""

    anchor: Hash
    at: int
    confirmed: dict[str, Confirmation]  # for each side, on whose word the entry before was its newest


class OpeningRecord(_Record, frozen=True, tag="opening"):
    """The game is over, and every commitment that is still closed is opened."""

    opened: tuple[Sealed, ...]


class JoinRecord(_Record, frozen=True, tag="join"):
    """The second player of a peer game accepts its first entry."""

    side: str
    key: Hash
    anchor: Hash


class StartRecord(_Record, frozen=True, tag="start"):
    """How a peer game begins, if that takes dice. `secret` hashes to the first entry's commitment."""

    secret: Hash
    rolls: tuple[int, ...]
    revision: int
    events: list[Any]
    faces: Faces = ()


class OrdersRecord(_Record, frozen=True, tag="orders"):
    """A peer's sheet, signed before its dice can be known. The opponent answers it with a `sheet`."""

    side: str
    orders: str
    link: Hash
    revision: int


PeerRecord: TypeAlias = JoinRecord | StartRecord | OrdersRecord
Record: TypeAlias = (
    GameRecord
    | SheetRecord
    | MessageRecord
    | ActRecord
    | UndoRecord
    | ModerationRecord
    | NoticeRecord
    | AnchorRecord
    | OpeningRecord
    | PeerRecord
)


def faces_field(faces: list[int]) -> tuple[int, ...]:
    return () if set(faces) <= {6} else tuple(faces)
