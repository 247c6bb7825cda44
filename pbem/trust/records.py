"""The fields of each kind of transcript entry.

Scenarios and events are plain JSON here; only the judge reads them. Signed bytes are never migrated, so a
field keeps its meaning for good and a new field needs a default.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from pbem.trust.commitments import Sealed

FORMAT = 1

Hash: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Faces: TypeAlias = tuple[Annotated[int, Meta(ge=1)], ...]  # each die's sides; empty if all have six

Policy: TypeAlias = Literal["wait", "pass", "bot", "forfeit"]  # what the judge does at a missed deadline
StandIn: TypeAlias = Literal["deadline", "forfeit"]  # why the judge wrote a side's sheet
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
    """A game's deadline rules. `deadline` and `grace` are in seconds."""

    deadline: Annotated[int, Meta(ge=1)]
    grace: Annotated[int, Meta(ge=0)]
    vacation_days: Annotated[int, Meta(ge=0)]  # for each side
    policy: Policy


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's place in a campaign."""

    charter: Hash  # the hash of the campaign's charter
    battle: str
    after: Hash | None  # the head of the previous battle


class _Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    pass


class Ruled(_Record, frozen=True, kw_only=True):
    """The base of the records that carry a ruling. `events` holds only what a spectator sees."""

    events: list[Any]
    seals: dict[Annotated[str, Meta(min_length=1)], Hash] = {}  # commitments that may be opened during play
    unsealed: tuple[Sealed, ...] = ()  # the earlier commitments that this entry opens


class GameRecord(Ruled, frozen=True, tag="game"):
    """The first entry of a transcript: the game's scenario, options, key and anchor."""

    format: int
    game: str
    key: Hash
    dice: Literal["referee", "peers", "beacon"]
    anchor: Hash
    # Commits to the `secret` behind the secret dice, and in a game with secrets to the full `sides` and
    # `events` too.
    commitment: Hash
    options: tuple[str, ...]
    scenario: dict[str, Any]  # without its secrets
    revision: int
    key_orders: tuple[tuple[str, ...], ...] = ()  # the scenario's order of keys, which signing sorts away
    terms: Terms | None = None
    notice: Annotated[int, Meta(ge=1)] | None = None  # with beacon dice, seconds from a notice to its round
    campaign: Stage | None = None
    side: str | None = None  # in a peer game, the side that `key` and `anchor` belong to
    rolls: tuple[int, ...] = ()  # the public dice that start the game; their seed is the anchor
    faces: Faces = ()
    host_plays: bool = False  # the host, who can see what the players cannot, is one of them
    computer: tuple[str, ...] = ()  # the computer's sides, if an undo needs no consent of theirs


class SheetRecord(Ruled, frozen=True, tag="sheet"):
    """A sheet that was played, with its link, its public dice and its events."""

    side: str
    orders: str | None  # None in a game with secrets
    salt: str | None
    link: Hash
    rolls: tuple[int, ...]
    revision: int
    faces: Faces = ()
    by: StandIn | None = None  # set if the judge wrote the sheet because the side missed a deadline
    commitment: Hash | None = None  # in a game with secrets, commits to the full `orders` and `events`
    round: int | None = None  # with beacon dice, the round that the notice announced
    beacon: str | None = None  # drand's signature of that round
    results: tuple[str, ...] = ()  # at a dice table, what result tables gave, and then the cards drawn


class MessageRecord(Ruled, frozen=True, tag="message"):
    """A sheet of only messages and standing orders. It reveals no link."""

    side: str
    orders: str | None
    revision: int
    commitment: Hash | None = None


class ActRecord(_Record, frozen=True, tag="act"):
    """An offer of a draw or an undo, an answer to one, a vacation, or a step in enforcing a deadline.

    The entry reveals no link. Times are Unix seconds.
    """

    act: Act
    side: str
    at: int
    due: int | None = None
    then: Policy | None = None  # what the judge does about a missed deadline
    days: int = 0  # of vacation
    events: list[Any] = []
    first: int | None = None  # the entry that an offered undo goes back to


class UndoRecord(_Record, frozen=True, tag="undo"):
    """An undo, which restores the position from before entry `first`. Links and salts are not taken back."""

    first: int
    at: int
    reason: Reason | None  # the moderator's reason; None if the undo is the players' own
    side: str | None = None  # the lone player who takes a turn back against the computer


class ModerationRecord(Ruled, frozen=True, tag="moderation"):
    """A moderator's act other than an undo. The entry reveals no link."""

    act: Intervention
    at: int
    reason: Reason
    side: str | None = None  # the side that gets a new player, gets more time, or wins
    name: str | None = None  # the new player's name, if it is public
    seconds: Annotated[int, Meta(ge=1)] | None = None  # the extra time given
    orders: str | None = None  # a correction's lines; None in a game with secrets
    commitment: Hash | None = None  # in a game with secrets, commits to those lines and the full `events`
    revision: int | None = None
    host_plays: bool = False  # the new player is the host
    computer: bool = False  # the new player is the computer, and an undo needs no consent of its
    no_result: bool = False  # the game ends with no winner, and is not a draw


class NoticeRecord(_Record, frozen=True, tag="notice"):
    """A notice that a sheet is fixed. The next entry plays the sheet, once beacon round `round` is out."""

    side: str
    commitment: Hash  # commits to the sheet's `orders`
    at: int
    round: int


class AnchorRecord(_Record, frozen=True, tag="anchor"):
    """The anchor of a fresh chain, which supplies all later links after a restore from a backup."""

    anchor: Hash
    at: int
    confirmed: dict[str, Confirmation]  # for each side, who confirmed that the restore lost no entry


class OpeningRecord(_Record, frozen=True, tag="opening"):
    """The last entry of a finished game, which opens every commitment that is still closed."""

    opened: tuple[Sealed, ...]


class JoinRecord(_Record, frozen=True, tag="join"):
    """The second entry of a peer game, in which the second player accepts the first entry."""

    side: str
    key: Hash
    anchor: Hash


class StartRecord(_Record, frozen=True, tag="start"):
    """The dice and events that start a peer game, if starting takes dice.

    `secret` hashes to the first entry's commitment.
    """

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
    """Return the `faces` field for dice with these numbers of sides. It is empty if all have six."""
    return () if set(faces) <= {6} else tuple(faces)
