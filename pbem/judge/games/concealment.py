"""Keeping a game's secrets out of its entries: what is public, and what is only committed to."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.events import Event, Secret, Unsealed, encode_events
from pbem.game.view import project

if TYPE_CHECKING:
    from pbem.store.ledger import Ledger
    from pbem.trust.records import Ruled

R = TypeVar("R", bound="Ruled")


def under_seals(events: Sequence[Event]) -> dict[str, dict[str, Any]]:
    """Return the secret events grouped by seal, in the form that an entry commits to."""
    secrets = [event for event in events if isinstance(event, Secret) and event.seal]
    return {
        name: {"events": encode_events(secret.inner for secret in secrets if secret.seal == name)}
        for name in sorted({secret.seal for secret in secrets})
    }


def public_record(
    ledger: "Ledger", record: R, events: Sequence[Event], has_secrets: bool, undone: Collection[int] = ()
) -> R:
    """Return the record ready to append, with its events as a spectator sees them.

    The record also gets a commitment for each seal that the events use, and the contents of each seal that
    they open. What the `undone` entries sealed stays closed.
    """
    if not has_secrets and any(isinstance(event, Secret) for event in events):
        raise InputError("The rules made a secret in a game that has none, so nothing was played.")
    seals = {name: ledger.commit(value, name) for name, value in under_seals(events).items()}
    seen = project(events, None)
    unsealed = ledger.unseal({event.seal for event in seen if isinstance(event, Unsealed)}, undone)
    return replace(record, events=encode_events(seen), seals=seals, unsealed=record.unsealed + unsealed)
