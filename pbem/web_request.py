"""Making an HTTP request to a server named in the host's settings, such as the beacon's relay or a forum."""

import ipaddress
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from pbem.errors import InputError

if TYPE_CHECKING:
    import ssl


class WebAnswer(NamedTuple):
    """What a server answered."""

    status: int
    body: bytes
    headers: dict[str, str]  # by their names in lower case


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_url(url: str, key: str) -> None:
    """Raise `InputError` unless the URL is https, or http to this machine. `key` is the setting's name."""
    try:
        parts = urlsplit(url)
        safe = parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname or ""))
    except ValueError:
        safe = False
    if not safe:
        raise InputError(f"`{key}` must begin with https://.")


def request(
    url: str,
    timeout: float,
    form: bytes | None = None,
    context: "ssl.SSLContext | None" = None,
    headers: Mapping[str, str] | None = None,
    most_bytes: int = 1_000_000,
) -> WebAnswer:
    """GET a URL, or POST `form` to it.

    Raises `OSError` if there is no answer.
    """
    import http.client
    import urllib.request

    # Built by hand so that it follows no redirect: the request goes to `url` or nowhere.
    opener = urllib.request.OpenerDirector()
    opener.addheaders = [("User-Agent", "pbem")]  # Cloudflare, in front of some relays, bars urllib's own
    opener.add_handler(urllib.request.ProxyHandler({} if is_loopback(urlsplit(url).hostname or "") else None))
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=context))
    try:
        with opener.open(urllib.request.Request(url, form, dict(headers or {})), timeout=timeout) as response:
            named = {name.lower(): value for name, value in response.headers.items()}
            return WebAnswer(response.status, response.read(most_bytes), named)
    except (ValueError, http.client.HTTPException) as error:
        raise OSError(str(error) or type(error).__name__) from error
