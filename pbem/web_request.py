"""Making an HTTP request to a server named in the host's settings: the beacon's relay or an OAuth2 server."""

import ipaddress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pbem.errors import InputError

if TYPE_CHECKING:
    import ssl

_MOST_BYTES = 1_000_000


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
    url: str, timeout: float, form: bytes | None = None, context: "ssl.SSLContext | None" = None
) -> tuple[int, bytes]:
    """GET a URL, or POST `form` to it, and return the status and the body.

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
        with opener.open(url, form, timeout) as response:
            return response.status, response.read(_MOST_BYTES)
    except (ValueError, http.client.HTTPException) as error:
        raise OSError(str(error) or type(error).__name__) from error
