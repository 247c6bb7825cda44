"""Two entries signed for one place in a history. No accident of the mail can make that."""

from pbem.judge.verify.evidence.signed import signers
from pbem.trust.entries import Entry
from pbem.trust.keys import fingerprint, signed_by

_PLACE = ("seq", "prev", "game")


def parting(one: list[Entry], other: list[Entry]) -> int | None:
    """The first place at which both have an entry, and not the same one."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((seq for seq, (first, second) in pairs if first != second), None)


def fork_between(one: list[Entry], other: list[Entry]) -> str | None:
    """The proof, in words, if one key signed both entries at which these histories part."""
    if (seq := parting(one, other)) is None:
        return None
    first, second = one[seq], other[seq]
    # An entry lifted from elsewhere in the game, or from another game, must frame nobody.
    if first.hash == second.hash or any(first.fields().get(f) != second.fields().get(f) for f in _PLACE):
        return None
    for key, who in signers(one).items():
        if all(signed_by(key, entry.sig, entry.body) for entry in (first, second)):
            return accusation(who, key, seq, first.hash, second.hash)
    return None


def accusation(who: str, key: str, seq: int, one: str, other: str) -> str:
    return (
        f"PROOF OF CHEATING: {who}, key {fingerprint(key)}, signed two histories that differ at entry {seq}. "
        f"Its hash is {one[:16]}... in one and {other[:16]}... in the other."
    )
