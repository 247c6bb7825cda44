"""Fetching a beacon's round. The relay is not trusted: what it sends is checked against the pinned key."""

import msgspec
from msgspec import Struct

from pbem.errors import InputError
from pbem.trust import beacon
from pbem.web_request import request

_TIMEOUT = 10


class NoBeacon(InputError):
    """The beacon's round cannot be fetched at present. The sheet waits, and nothing is lost."""


class _Round(Struct):
    signature: str


def fetch_signature(url: str, round: int) -> str:
    """Fetch and check the beacon's signature of a round from the relay at `url`, or raise `NoBeacon`."""
    relay = f"The beacon at {url}"
    try:
        status, body, _ = request(f"{url}/{beacon.CHAIN}/public/{round}", _TIMEOUT)
    except OSError as error:
        raise NoBeacon(f"{relay} cannot be reached: {getattr(error, 'reason', error)}.") from None
    if status != 200:
        raise NoBeacon(f"{relay} does not give round {round} (HTTP {status}).")
    try:
        signature = msgspec.json.decode(body, type=_Round).signature.lower()
    except (msgspec.DecodeError, ValueError, RecursionError):
        signature = ""
    if not beacon.is_genuine(round, signature):
        raise NoBeacon(f"{relay} sent something other than drand's signature of round {round}.")
    return signature
