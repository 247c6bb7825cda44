"""The beacon: the times of its rounds, and checking their signatures.

The beacon is drand's quicknet. It publishes a signature every three seconds, which nobody can know early.
"""

import hashlib
from types import ModuleType

from pbem.errors import InputError

CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
PUBLIC_KEY = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
GENESIS = 1_692_803_367  # the Unix time of round 1
PERIOD = 3  # seconds


def due_at(round: int) -> int:
    """Return the Unix time at which a round is published."""
    return GENESIS + PERIOD * (round - 1)


def first_round_from(time: int) -> int:
    """Return the first round that is due at this Unix time or later."""
    return max(1, -((GENESIS - time) // PERIOD) + 1)


def is_genuine(round: int, signature: str) -> bool:
    """Return whether `signature` is drand's signature of the round.

    A round has exactly one valid signature, so nobody can choose among several.
    """
    bls = require_bls()
    try:
        point = bls.G1Point.from_compressed_bytes(bytes.fromhex(signature))
    except ValueError:
        return False
    message = bls.G1Point.hash_to_curve(hashlib.sha256(round.to_bytes(8, "big")).digest(), TAG)
    key = bls.G2Point.from_compressed_bytes(bytes.fromhex(PUBLIC_KEY))
    paired = bls.GT.pairing_check([point, -message], [bls.G2Point(), key])
    return bool(paired and point.to_compressed_bytes().hex() == signature)


def require_bls() -> ModuleType:
    """Import the optional library for BLS signatures, or raise `InputError` saying how to install it."""
    try:
        import py_arkworks_bls12381
    except ImportError:
        raise InputError("Beacon dice need an extra. In the checkout, run: pip install '.[beacon]'") from None
    return py_arkworks_bls12381
