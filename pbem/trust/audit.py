"""The checks of a refereed game's transcript that need no game rules.

They cover signatures, the order of entries, links, salts, dice and commitments.
"""

from typing import Any

import msgspec

from pbem.trust.beacon_audit import BeaconAudit
from pbem.trust.chain import follows
from pbem.trust.commitments import Commitments
from pbem.trust.dice import SeededDice, seed_of
from pbem.trust.entries import Entry, record_of
from pbem.trust.fault import Fault, quoted
from pbem.trust.keys import signed_by
from pbem.trust.records import (
    FORMAT,
    AnchorRecord,
    GameRecord,
    MessageRecord,
    ModerationRecord,
    NoticeRecord,
    OpeningRecord,
    PeerRecord,
    Record,
    SheetRecord,
    StartRecord,
)

FALSE_LINK = "Its link does not hash to the one before: these are not the committed dice."


def known_record(fields: dict[str, Any]) -> Record:
    """Return the record that an entry's fields make up, or raise `Fault`."""
    try:
        return record_of(fields)
    except msgspec.ValidationError as error:
        found = quoted(str(error))[1:-1]
        raise Fault("form", f"It is not an entry that this version of pbem knows: {found}.") from None


def check_dice(record: GameRecord | SheetRecord | StartRecord, seed: str) -> None:
    """Raise `Fault` unless the record's public dice are those that the seed gives."""
    faces = record.faces or (6,) * len(record.rolls)
    if len(faces) != len(record.rolls):
        raise Fault("dice", "Its `faces` and `rolls` differ in number.")
    dice = SeededDice(seed)
    for number, (roll, sides) in enumerate(zip(record.rolls, faces, strict=True), 1):
        if roll != (true := dice.roll(sides)):
            raise Fault("dice", f"Its dice are false: die {number} is {roll}, but the seed gives {true}.")


class Audit:
    """Checks the entries of a refereed game's transcript, one at a time and in order.

    If `key` is given, the referee's public key must start with it.
    """

    def __init__(self, key: str = "") -> None:
        self._pinned = key
        self.key = ""
        self.hashes: list[str] = []
        self.salts: dict[str, str | None] = {}  # by side, in the order of their first sheets
        self.seed = ""  # the seed of the newest sheet's dice
        self.opened = False  # whether the final opening has been read
        self.secret: str | None = None  # the game's secret, once it is opened
        self.commitments = Commitments()
        self.rounds = BeaconAudit(self.commitments)
        self.anchors: dict[int, AnchorRecord] = {}  # by `seq`: the anchors of new chains after a restore
        self._link = ""
        self._links: set[str] = set()

    def admit(self, entry: Entry) -> Record:
        """Check the next entry and return its record, or raise `Fault`."""
        fields = entry.fields()
        self._check_place(fields)
        if not self.hashes:
            self._take_key(fields)
        if not signed_by(self.key, entry.sig, entry.body):
            raise Fault("signature", "Its signature is not the referee's: it was changed after signing.")
        self._check_prev(fields)
        record = known_record(fields)
        if isinstance(record, PeerRecord) or (isinstance(record, GameRecord) and record.side is not None):
            raise Fault("form", "It belongs in a peer game, and this game has a referee.")
        if self.opened:
            raise Fault("commitment", "It comes after the final opening.")
        if isinstance(record, GameRecord | SheetRecord | MessageRecord | ModerationRecord):
            self._commit(record)
        elif isinstance(record, NoticeRecord):
            self.commitments.closed[len(self.hashes), ""] = record.commitment
        elif isinstance(record, OpeningRecord):
            self._open(record)
        self.rounds.admit(len(self.hashes), record)
        if isinstance(record, GameRecord):
            self._begin(record)
        elif isinstance(record, SheetRecord):
            self._play(record)
        elif isinstance(record, AnchorRecord):
            self._reach(record.anchor)
            self.anchors[len(self.hashes)] = record
        elif isinstance(record, OpeningRecord):
            self.opened, self.secret = True, record.opened[0].value["secret"]
        self.hashes.append(entry.hash)
        return record

    def _check_place(self, fields: dict[str, Any]) -> None:
        seq = fields.get("seq")
        if type(seq) is not int or seq != len(self.hashes):
            reason = f"The entry in its place has seq {quoted(seq)}: one was dropped, repeated or moved."
            raise Fault("chain", reason)
        if (fields.get("kind") == "game") != (seq == 0):
            raise Fault("form", 'The first entry, and no other, must be of the kind "game".')

    def _take_key(self, fields: dict[str, Any]) -> None:
        if fields.get("format") != FORMAT:
            found = quoted(fields.get("format"))
            raise Fault("form", f"Its format is {found}, and this version of pbem reads format {FORMAT}.")
        if not isinstance(key := fields.get("key"), str):
            raise Fault("key", "It names no referee's key.")
        if not key.startswith(self._pinned):
            raise Fault("key", f"The referee's key is {quoted(key)}, not the one that you gave.")
        self.key = key

    def _check_prev(self, fields: dict[str, Any]) -> None:
        if "prev" not in fields or fields["prev"] != (self.hashes[-1] if self.hashes else None):
            reason = "Its `prev` is not the hash of the entry before, so they are from different histories."
            raise Fault("chain", reason)

    def _commit(self, record: GameRecord | SheetRecord | MessageRecord | ModerationRecord) -> None:
        """Store the record's new commitments, and check the earlier ones that it opens."""
        for name, commitment in {"": record.commitment, **record.seals}.items():
            if commitment:
                self.commitments.closed[len(self.hashes), name] = commitment
        announced = self.rounds.notices.keys() & {len(self.hashes) - 1}
        if not all(sealed.seal or sealed.seq in announced for sealed in record.unsealed):
            raise Fault("commitment", "It opens what must stay closed until the game is over.")
        self.commitments.open(record.unsealed)

    def _begin(self, record: GameRecord) -> None:
        self._reach(record.anchor)
        self.seed = record.anchor
        check_dice(record, self.seed)

    def _reach(self, link: str) -> None:
        """Make `link` the newest link. A link that was shown before is a fault."""
        if link in self._links:
            raise Fault("link", "It goes back to a link that this game has already shown.")
        self._links.add(link)
        self._link = link

    def _play(self, record: SheetRecord) -> None:
        """Check a sheet's link, salt and dice."""
        if not follows(record.link, self._link):
            raise Fault("link", FALSE_LINK)
        if record.salt is not None and record.side in self.salts:
            raise Fault("salt", f"It has a salt, but it is not the first sheet of {quoted(record.side)}.")
        self._reach(record.link)
        self.salts.setdefault(record.side, record.salt)
        salts = (salt for salt in self.salts.values() if salt is not None)
        self.seed = seed_of(record.link, salts, record.beacon)
        check_dice(record, self.seed)

    def _open(self, record: OpeningRecord) -> None:
        """Check the final opening, which must open every commitment that is still closed."""
        if [sealed.place for sealed in record.opened] != sorted(self.commitments.closed):
            raise Fault("commitment", "It does not open each of the game's commitments once.")
        self.commitments.open(record.opened)
        if not isinstance(record.opened[0].value.get("secret"), str):
            raise Fault("form", "The first commitment must hold the game's secret.")
