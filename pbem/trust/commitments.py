"""Commitments: publishing the hash of a secret value, and checking the value when it is opened."""

import secrets
from typing import Any, TypeAlias

from msgspec import Struct

from pbem.trust.fault import Fault
from pbem.trust.hashing import canonical, digest

Place: TypeAlias = tuple[int, str]
"""Where a commitment is: an entry's `seq`, and a name in its `seals` or "" for its `commitment` field."""


class Sealed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The secret value that entry `seq` committed to. The random nonce keeps it from being guessed."""

    seq: int
    nonce: str
    value: dict[str, Any]
    seal: str = ""

    @property
    def place(self) -> Place:
        return self.seq, self.seal

    @property
    def commitment(self) -> str:
        return commitment_to(self.nonce, canonical(self.value))


def commitment_to(nonce: str, value: bytes) -> str:
    """Return the commitment to a value that is already in its canonical JSON form."""
    return digest(f"{nonce} ".encode() + value)


def seal(seq: int, value: dict[str, Any], name: str = "") -> Sealed:
    """Return the value with a fresh nonce, for entry `seq` to commit to under the seal `name`."""
    return Sealed(seq, secrets.token_hex(32), value, name)


class Commitments:
    """The closed and the opened commitments of a transcript, as far as it has been read."""

    def __init__(self) -> None:
        self.closed: dict[Place, str] = {}
        self.opened: dict[Place, dict[str, Any]] = {}

    def open(self, openings: tuple[Sealed, ...]) -> None:
        """Check each value against its commitment and mark it opened. On a `Fault`, none is opened."""
        if len({sealed.place for sealed in openings} & self.closed.keys()) < len(openings):
            raise Fault("commitment", "It opens a commitment that was never made, or is open already.")
        for sealed in openings:
            if sealed.commitment != self.closed[sealed.place]:
                reason = f"Its opening is false: what it shows is not what entry {sealed.seq} committed to."
                raise Fault("commitment", reason)
        for sealed in openings:
            del self.closed[sealed.place]
            self.opened[sealed.place] = sealed.value
