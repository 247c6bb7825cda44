"""Ed25519 keys and signatures, all written in hex. `cryptography` is imported only when one is used."""

import re
import secrets

from pbem.errors import InputError

FINGERPRINT_DIGITS = 32


def new_private_key() -> str:
    return secrets.token_hex(32)


class Signer:
    """Signs data with a private key. `key` is the matching public key."""

    def __init__(self, private_key: str) -> None:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        self._private = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
        self.key = self._private.public_key().public_bytes_raw().hex()

    def sign(self, data: bytes) -> str:
        return self._private.sign(data).hex()


def signed_by(key: str, signature: str, data: bytes) -> bool:
    """Return whether `signature` is the public key's signature of `data`. Malformed hex gives False."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        raw = bytes.fromhex(signature)
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(raw, data)
    except (InvalidSignature, ValueError):
        return False
    return raw.hex() == signature  # `fromhex` also takes capitals and spaces


def fingerprint(key: str) -> str:
    """Return a public key's first half, which is too long to forge but easy to compare by eye."""
    return key[:FINGERPRINT_DIGITS]


def typed_hex(typed: str, what: str) -> str:
    """Return the hex digits of a key or head that a person copied, whole or at least its first half.

    Case, spaces, colons and hyphens are ignored. `what` names the value in the `InputError` for a bad one.
    """
    digits = re.sub(r"[\s:-]", "", typed.lower())
    if not re.fullmatch(f"[0-9a-f]{{{FINGERPRINT_DIGITS},64}}", digits):
        raise InputError(f"The {what} must be {FINGERPRINT_DIGITS} to 64 hex digits, as a report prints it.")
    return digits
