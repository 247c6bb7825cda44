"""Binding oneself to a value now and showing it later."""

import secrets
from typing import Any, TypeAlias

from msgspec import Struct

from pbem.trust.fault import Fault
from pbem.trust.hashing import canonical, digest

Place: TypeAlias = tuple[int, str]
"""An entry's `seq` and one of its `seals`, or "" for its own `commitment`."""


class Sealed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the entry `seq` committed to. The nonce keeps a small value from being guessed."""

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
    """The commitment to a value that is already in its canonical JSON form."""
    return digest(f"{nonce} ".encode() + value)


def seal(seq: int, value: dict[str, Any], name: str = "") -> Sealed:
    return Sealed(seq, secrets.token_hex(32), value, name)


class Commitments:
    """A transcript's commitments, as its reader meets them."""

    def __init__(self) -> None:
        self.closed: dict[Place, str] = {}
        self.opened: dict[Place, dict[str, Any]] = {}

    def open(self, openings: tuple[Sealed, ...]) -> None:
        """All of them, or on a `Fault` none."""
        if len({sealed.place for sealed in openings} & self.closed.keys()) < len(openings):
            raise Fault("commitment", "It opens a commitment that was never made, or is open already.")
        for sealed in openings:
            if sealed.commitment != self.closed[sealed.place]:
                reason = f"Its opening is false: what it shows is not what entry {sealed.seq} committed to."
                raise Fault("commitment", reason)
        for sealed in openings:
            del self.closed[sealed.place]
            self.opened[sealed.place] = sealed.value
