"""Reading a transcript's entries as far as their signatures, order and dice are right, ignoring rulings."""

from typing import NamedTuple

from pbem.errors import InputError
from pbem.judge.verify.reading import read_entries, series_kind
from pbem.trust.audit import Audit
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault
from pbem.trust.peer_audit import PeerAudit, is_peer_game
from pbem.trust.records import Record


class Signed(NamedTuple):
    """An entry whose signature, place and dice have been checked, with its decoded record."""

    entry: Entry
    record: Record
    seed: str  # the seed of its dice, if it has any


def signed_entries(data: bytes) -> list[Signed]:
    """Return a transcript's entries, up to the first whose signature, place or dice are wrong."""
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
    """Raise `InputError` if the entries are a whole campaign's or tournament's rather than one game's."""
    if kind := series_kind(entries):
        part = "battle" if kind == "campaign" else "game"
        raise InputError(f"This file is a whole {kind}. For this, give one {part}'s: `pbem export GAME`.")


def signers(entries: list[Entry]) -> dict[str, str]:
    """Return each key that signs this game, with its owner in words, such as "the referee"."""
    if not is_peer_game(entries):
        return {str(entry.fields().get("key")): "the referee" for entry in entries[:1]}
    seats = (entry.fields() for entry in entries[:2])
    return {str(seat.get("key")): f"the player of {seat.get('side')}" for seat in seats}
