"""The checks of a peer game's transcript that need no game rules: signatures, order and dice."""

import msgspec

from pbem.trust.audit import Audit, check_dice
from pbem.trust.chain import follows
from pbem.trust.dice import SeededDice
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault, quoted
from pbem.trust.hashing import digest
from pbem.trust.keys import signed_by
from pbem.trust.records import (
    GameRecord,
    JoinRecord,
    MessageRecord,
    OrdersRecord,
    Record,
    SheetRecord,
    StartRecord,
)

# The fields that peers may write in each kind of entry.
_FIELDS = {
    "game": "format game key dice side anchor commitment options scenario key_orders revision events",
    "join": "side key anchor",
    "start": "secret rolls faces revision events",
    "orders": "side orders link revision",
    "sheet": "side orders salt link rolls faces revision events",
    "message": "side orders revision events",
}


def is_peer_game(entries: list[Entry]) -> bool:
    return bool(entries) and entries[0].fields().get("dice") == "peers"


def peer_seed(first: str, second: str) -> str:
    """Return the seed of a peer game's dice, to which each player gives one part.

    For a sheet, the parts are the mover's link and the opponent's. For the start of the game, they are the
    first player's secret and the second player's anchor.
    """
    return f"{first} {second}"


def peer_dice(seed: str) -> SeededDice:
    """Return the dice for a peer game's seed.

    Peers have no game secret, so their secret dice are only a second stream, which both can work out.
    """
    return SeededDice(seed, "peers")


class PeerAudit(Audit):
    """Checks the entries of a peer game's transcript, one at a time and in order.

    If `key` is given, one of the two players' public keys must start with it.
    """

    def __init__(self, key: str = "") -> None:
        super().__init__()
        self._wanted = key
        self.keys: dict[str, str] = {}  # public keys by side, beginning with the player who started the game
        self.links: dict[str, str] = {}  # each side's newest link
        self.unanswered: OrdersRecord | None = None  # orders that await the opponent's `sheet` entry
        self._commitment = ""

    def admit(self, entry: Entry) -> Record:
        fields = entry.fields()
        self._check_place(fields)
        if not self.hashes:
            self._take_key(fields)
        try:
            record = record_of(fields)
        except msgspec.ValidationError as error:
            raise Fault("form", f"It is not an entry of a peer game: {quoted(str(error))}.") from None
        if fields["kind"] not in _FIELDS:
            raise Fault("form", f"A peer game has no entry of the kind {quoted(fields['kind'])}.")
        if extra := sorted(fields.keys() - {"seq", "prev", "kind", *_FIELDS[fields["kind"]].split()}):
            raise Fault("form", f"It has a field that peers do not write: {quoted(extra[0])}.")
        author, key = self._author(record)
        if not signed_by(key, entry.sig, entry.body):
            reason = (
                f"Its signature is not that of {quoted(author)}: it was changed, or someone else made it."
            )
            raise Fault("signature", reason)
        self._check_prev(fields)
        self._take(record, author, key)
        self.hashes.append(entry.hash)
        return record

    def other(self, side: str) -> str:
        """Return the opponent of `side`."""
        return next(name for name in self.keys if name != side)

    def _author(self, record: Record) -> tuple[str, str]:
        """Return the side that must have signed the record, and that side's key."""
        if isinstance(record, JoinRecord) != (len(self.hashes) == 1):
            raise Fault("form", 'The second entry, and no other, must be of the kind "join".')
        if isinstance(record, GameRecord | JoinRecord):
            return record.side or "", record.key
        if isinstance(record, SheetRecord) != bool(self.unanswered):
            waiting = "The sheet before it has not been answered, and nothing else may come first."
            raise Fault("chain", waiting if self.unanswered else "It answers a sheet that nobody sent.")
        if self.unanswered:
            side = self.other(self.unanswered.side)
        else:
            side = record.side if isinstance(record, OrdersRecord | MessageRecord) else next(iter(self.keys))
        if side not in self.keys:
            raise Fault("form", f"This game has no side {quoted(side)}.")
        return side, self.keys[side]

    def _take(self, record: Record, author: str, key: str) -> None:
        """Check the record's keys, secret, link and dice, and store what later entries depend on."""
        if isinstance(record, GameRecord | JoinRecord):
            self._seat(record, author, key)
        elif isinstance(record, StartRecord):
            if digest(record.secret) != self._commitment:
                raise Fault("commitment", "Its secret is not the one that the first entry committed to.")
            self._roll(record, peer_seed(record.secret, self.links[self.other(author)]))
        elif isinstance(record, OrdersRecord):
            self._reveal(author, record.link)
            self.unanswered = record
        elif isinstance(record, SheetRecord) and (sent := self.unanswered):
            if (record.side, record.orders, record.salt) != (sent.side, sent.orders, None):
                raise Fault("ruling", f"It does not play the orders that {quoted(sent.side)} signed.")
            self._reveal(author, record.link)
            self._roll(record, peer_seed(sent.link, record.link))
            self.unanswered = None

    def _seat(self, record: GameRecord | JoinRecord, side: str, key: str) -> None:
        """Store a player's key and anchor."""
        if side in self.keys or key in self.keys.values() or record.anchor in self.links.values():
            raise Fault("key", "The two players must differ in side, key and anchor.")
        self.keys[side], self.links[side] = key, record.anchor
        if isinstance(record, GameRecord):
            self._commitment = record.commitment
        elif not self.has_key(self._wanted):
            raise Fault("key", "Neither player's key is the one that you gave.")

    def has_key(self, start: str) -> bool:
        """Return whether either player's public key begins with `start`."""
        return any(key.startswith(start) for key in self.keys.values())

    def _reveal(self, side: str, link: str) -> None:
        if not follows(link, self.links[side]):
            reason = f"Its link is not the next that {quoted(side)} committed to: it would give other dice."
            raise Fault("link", reason)
        self.links[side] = link

    def _roll(self, record: StartRecord | SheetRecord, seed: str) -> None:
        self.seed = seed
        check_dice(record, self.seed)
