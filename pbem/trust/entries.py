"""Signing and reading transcript entries. Each entry includes the hash of the one before."""

from typing import Any

import msgspec
from msgspec import Struct

from pbem.trust.hashing import canonical, digest
from pbem.trust.keys import Signer
from pbem.trust.records import Record


class Entry(Struct, frozen=True):
    """One signed entry of a transcript."""

    body: bytes  # the RFC 8785 form without `sig`: what is hashed and signed
    sig: str

    @property
    def hash(self) -> str:
        return digest(self.body)

    def fields(self) -> dict[str, Any]:
        """Return the entry's fields, decoded from the signed bytes.

        Reading those bytes means that the key order and spelling in a file cannot change a ruling.
        """
        fields: dict[str, Any] = msgspec.json.decode(self.body)
        return fields


def sign_entry(signer: Signer, seq: int, prev: str | None, record: Record) -> Entry:
    """Return the record as signed entry number `seq`. `prev` is the hash of the entry before."""
    body = canonical(msgspec.to_builtins(record) | {"seq": seq, "prev": prev})
    return Entry(body, signer.sign(body))


def sign_statement(signer: Signer, statement: Struct) -> Entry:
    """Return a signed line that is in no game's chain, such as a charter.

    Raises `ValueError` if it has no canonical form.
    """
    body = canonical(msgspec.to_builtins(statement))
    return Entry(body, signer.sign(body))


def record_of(fields: dict[str, Any]) -> Record:
    """Return the typed record that an entry's fields make up.

    Raises `msgspec.ValidationError` on an unknown kind, or an unknown, missing or malformed field.
    """
    said = {name: value for name, value in fields.items() if name not in ("seq", "prev")}
    record: Record = msgspec.convert(said, Record)
    return record
