"""A transcript's entries, as far as their signatures, order and dice are right. No ruling is checked."""

from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.verify.reading import is_campaign, read_entries
from pbem.trust.audit import Audit
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault
from pbem.trust.peer_audit import PeerAudit, is_peer_game
from pbem.trust.records import Record


class Signed(NamedTuple):
    entry: Entry
    record: Record
    seed: str  # of its dice, if it has any


def signed_entries(data: bytes) -> list[Signed]:
    entries, _ = read_entries(data)
    refuse_campaign(entries)
    audit, signed = PeerAudit() if is_peer_game(entries) else Audit(), []
    for entry in entries:
        try:
            signed.append(Signed(entry, audit.admit(entry), audit.seed))
        except Fault:
            break
    return signed


def refuse_campaign(entries: list[Entry]) -> None:
    if is_campaign(entries):
        raise InputError("This file is a whole campaign. For this, give one battle's: `pbem export GAME`.")


def signers(entries: list[Entry]) -> dict[str, str]:
    """The keys that these entries name, each with whose it is in words."""
    if not is_peer_game(entries):
        return {str(entry.fields().get("key")): "the referee" for entry in entries[:1]}
    seats = (entry.fields() for entry in entries[:2])
    return {str(seat.get("key")): f"the player of {seat.get('side')}" for seat in seats}
