"""Finding a fork: two different entries that one key signed for the same place in a game.

No accident of the mail can produce a fork, so it is proof of cheating.
"""

from pbem.judge.verify.evidence.signed import signers
from pbem.trust.entries import Entry
from pbem.trust.keys import fingerprint, signed_by

_PLACE = ("seq", "prev", "game")


def first_difference(one: list[Entry], other: list[Entry]) -> int | None:
    """Return the first entry number at which both transcripts have an entry and the two differ, or None."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((seq for seq, (first, second) in pairs if first != second), None)


def fork_between(one: list[Entry], other: list[Entry]) -> str | None:
    """Return the proof of a fork, in words, if one key signed both entries where the transcripts part."""
    if (seq := first_difference(one, other)) is None:
        return None
    first, second = one[seq], other[seq]
    # An entry copied from elsewhere in the game, or from another game, is no proof against its signer.
    if first.hash == second.hash or any(first.fields().get(f) != second.fields().get(f) for f in _PLACE):
        return None
    for key, who in signers(one).items():
        if all(signed_by(key, entry.sig, entry.body) for entry in (first, second)):
            return accusation(who, key, seq, first.hash, second.hash)
    return None


def accusation(who: str, key: str, seq: int, one: str, other: str) -> str:
    """Return the sentences that report a fork. `one` and `other` are the two entries' hashes."""
    return (
        f"PROOF OF CHEATING: {who}, key {fingerprint(key)}, signed two histories that differ at entry {seq}. "
        f"Its hash is {one[:16]}... in one and {other[:16]}... in the other."
    )
