"""Fetching a beacon's round. The relay is not trusted: what it sends is checked against the pinned key."""

from pathlib import Path

import msgspec
from msgspec import Struct

from pbem.errors import InputError
from pbem.store.home import SETTINGS_NAME
from pbem.toml_files.read import opened, parse
from pbem.toml_files.records import convert, lower_keys
from pbem.trust import beacon
from pbem.web_request import check_url, request

_TIMEOUT = 10


class NoBeacon(InputError):
    """The round cannot be had now. The sheet waits, and nothing is lost."""


class _Round(Struct):
    signature: str


class Relay(Struct, frozen=True):
    """The table `[beacon]` of the host's settings."""

    url: str = "https://api.drand.sh"

    def checked(self) -> "Relay":
        check_url(url := self.url.strip().rstrip("/").removesuffix(f"/{beacon.CHAIN}"), "url")
        return Relay(url)

    def signature(self, round: int) -> str:
        relay = f"The beacon at {self.url}"
        try:
            status, body = request(f"{self.url}/{beacon.CHAIN}/public/{round}", _TIMEOUT)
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


class _Holder(Struct):
    beacon: Relay


def relay_of(home: Path) -> Relay:
    if not (path := home / SETTINGS_NAME).exists() and not path.is_symlink():
        return Relay()
    with opened(path) as text:
        return convert({"beacon": lower_keys(parse(text)).get("beacon", {})}, _Holder).beacon.checked()
