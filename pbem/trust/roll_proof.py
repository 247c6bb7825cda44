"""The proof that lets a dice table's mail or post be checked alone (see docs/reference/roll-proof.md)."""

import base64
import zlib
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pbem.errors import InputError
from pbem.trust.entries import Entry
from pbem.trust.fault import Fault
from pbem.trust.hashing import canonical, digest
from pbem.trust.keys import Signer, signed_by
from pbem.trust.records import Hash

MOST_PROVED = 100
"""The most entries that one proof carries."""

LONGEST_PROOF = 20_000
"""The most characters in a proof, as it is printed."""

MOST_UNPACKED = 500_000
"""The most bytes that a proof unpacks to."""

# It lacks the letters that write dice in some language (2d6, 2w6, 2t6, 2k6), so none of it reads as a roll.
ALPHABET = "0123456789abcefghijlmnopqrsuvxyz"

# What most proofs say, so that compression need not spell it out. It is part of the format.
DICTIONARY = (
    b'"at":,"round":"beacon":"commitment":"kind":"notice""kind":"message""host_plays":true,"earlier":[{'
    b'"faces":[,"results":["seals":{"card 1":"unsealed":[{"nonce":"","seal":"card ","value":{"card":" from '
    b'{"entries":[{"events":[],"kind":"sheet","link":"","orders":"roll 2d6 for the ","prev":"","revision":3,'
    b'"rolls":[],"salt":null,"seq":,"side":""}],"game":"","key":"","roll":,"salts":["'
)

DAMAGED = (
    "The proof at its foot is damaged or incomplete, so nothing in it can be checked. A mail program or a "
    "forum can do that, so it says nothing about the dice. Ask for the original, or for the transcript."
)

_BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_SIGNATURE_DIGITS = 128
_PLACE = ("seq", "prev")


class RollProof(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Some consecutive entries of a table, and what is needed from earlier ones to check them."""

    game: Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
    key: Hash
    # Only the first has `seq` and `prev`, since those of the others follow.
    entries: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MOST_PROVED)]
    earlier: list[dict[str, Any]] = []  # the entries whose commitments these open
    salts: tuple[Hash, ...] = ()  # the hashes of the salts before the first entry, in order
    roll: Annotated[int, Meta(ge=1)] = 1  # the number of the first roll in the entries
    beacon: bool = False
    host_plays: bool = False

    def chain(self) -> list[Entry]:
        """Return the whole entries. They have no signatures of their own, since the proof's covers them."""
        first, *others = self.entries
        whole = [Entry(canonical(first), "")]
        for seq, fields in enumerate(others, first["seq"] + 1):
            whole.append(Entry(canonical(fields | {"seq": seq, "prev": whole[-1].hash}), ""))
        return whole


def abridged(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Return consecutive entries as a proof holds them."""
    first, *others = (entry.fields() for entry in entries)
    return [first, *({name: one[name] for name in one if name not in _PLACE} for one in others)]


def packed(proof: RollProof, signer: Signer) -> str | None:
    """Return the proof, signed, as letters and digits; or None if it is past a limit."""
    body = canonical(msgspec.to_builtins(proof))
    text = body + signer.sign(_statement(body)).encode()
    packer = zlib.compressobj(9, wbits=-15, zdict=DICTIONARY)
    data = packer.compress(text) + packer.flush()
    letters = _in_letters(data + _checksum(data))
    return letters if len(text) <= MOST_UNPACKED and len(letters) <= LONGEST_PROOF else None


def unpacked(letters: str) -> RollProof:
    """Return the proof that `packed` wrote.

    Raises `InputError` if it is damaged, and `Fault` if it is whole but is not what its key signed.
    """
    text = _inflated(letters)
    body, signature = text[:-_SIGNATURE_DIGITS], text[-_SIGNATURE_DIGITS:].decode("latin-1")
    try:
        proof = msgspec.json.decode(body, type=RollProof)
        places = [fields.get("seq") for fields in (proof.entries[0], *proof.earlier)]
        is_exact = canonical(msgspec.to_builtins(proof)) == body
    except (ValueError, RecursionError):
        raise InputError("Its proof is not one that this version of pbem can read.") from None
    if not signed_by(proof.key, signature, _statement(body)):
        raise Fault("signature", "Its proof is not what the referee signed: it was changed and packed again.")
    if not is_exact or not all(type(seq) is int and 0 < seq < 10**9 for seq in places):
        raise Fault("form", "Its proof is signed, but is not as the judge writes one.")
    return proof


def _statement(body: bytes) -> bytes:
    """Return the bytes that are signed. They cannot be mistaken for an entry, or for a report's foot."""
    return f"pbem proof {digest(body)}".encode()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _in_letters(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").translate(str.maketrans(_BASE_32, ALPHABET))


def _inflated(letters: str) -> bytes:
    if len(letters) > LONGEST_PROOF:
        raise InputError(f"Its proof is too long: the limit is {LONGEST_PROOF:,} characters.")
    unpacker = zlib.decompressobj(wbits=-15, zdict=DICTIONARY)
    try:
        data = base64.b32decode(
            letters.translate(str.maketrans(ALPHABET, _BASE_32)) + "=" * (-len(letters) % 8)
        )
        if _in_letters(data) != letters or _checksum(data[:-4]) != data[-4:]:
            raise InputError(DAMAGED)
        text = unpacker.decompress(data[:-4], MOST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
    if len(text) > MOST_UNPACKED:
        raise InputError(f"Its proof is too large: the limit is {MOST_UNPACKED:,} bytes once unpacked.")
    if not unpacker.eof or unpacker.unused_data:
        raise InputError(DAMAGED)
    return text
