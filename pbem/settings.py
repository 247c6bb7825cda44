"""The host's settings: `judge.toml` in the home."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Literal, TypeVar
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.players import member_name, read_address
from pbem.store.home import SETTINGS_NAME
from pbem.text import expanded
from pbem.toml_files.read import opened, parse
from pbem.toml_files.records import convert, lower_keys
from pbem.trust.beacon import CHAIN
from pbem.web_request import check_url, is_loopback

Security = Literal["tls", "starttls", "none"]

_PORTS = {"imap": {"tls": 993, "plain": 143}, "smtp": {"tls": 465, "starttls": 587, "plain": 25}}
_HOST = r"(?:[A-Za-z0-9_-]{1,63}(?:\.[A-Za-z0-9_-]{1,63})*|\[[0-9a-fA-F.]*(?::[0-9a-fA-F.]*){2,7}\])"


class Server(Struct, frozen=True):
    """The settings of one mail server: the table `[smtp]`, and most of `[imap]`."""

    host: str
    port: int = 0  # 0 in the file: the usual one for the security
    security: Security | None = None  # None in the file: the usual one for the port
    user: str = ""
    password_env: str = ""  # the environment variable that holds the password
    ca_file: str = ""

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class ImapServer(Server, frozen=True):
    """The table `[imap]`: a mail server, and the folder on it that the judge reads."""

    folder: str = "INBOX"


class OAuth2(Struct, frozen=True):
    """The table `[oauth2]`, used to sign in to each server that has a `user` and no `password_env`."""

    token_url: str
    client_id: str
    client_secret_env: str = ""
    refresh_token_env: str = ""
    auth_url: str = ""
    scope: str = ""
    ca_file: str = ""


class Beacon(Struct, frozen=True):
    """The table `[beacon]`: the relay that the beacon's rounds are fetched from."""

    url: str = "https://api.drand.sh"


class Web(Struct, frozen=True):
    """The table `[web]`: where the table is served, and the address at which players reach it."""

    url: str = ""
    listen: str = "127.0.0.1:8080"

    @property
    def socket_address(self) -> tuple[str, int]:
        host, _, port = self.listen.rpartition(":")
        return host.strip("[]"), int(port)

    @property
    def is_unencrypted(self) -> bool:
        """Whether players' links would cross a network in the clear."""
        parts = urlsplit(self.url)
        return parts.scheme == "http" and not is_loopback(parts.hostname or "")

    def link(self, game: str, *tokens: str) -> str:
        """Return the link to a seat. The token is in the fragment, which browsers send to no server."""
        return f"{self.url}/play/{game}#{','.join(tokens)}"

    def replay(self, game: str) -> str:
        """Return the address at which anyone can watch a public game."""
        return f"{self.url}/games/{game}"


class Discourse(Struct, frozen=True):
    """The table `[discourse]`: the forum on which the judge reads and posts, and its account there."""

    url: str
    user: str
    key_env: str  # the environment variable that holds the API key
    key_kind: Literal["admin", "user"] = "admin"  # made by an admin for the account, or by the account itself
    category: int | None = None  # the number of the category for new topics


class Discord(Struct, frozen=True):
    """The table `[discord]`: the channel that is told of public games."""

    webhook_env: str  # the environment variable that holds the webhook's URL


class Settings(Struct, frozen=True):
    """The contents of `judge.toml`."""

    address: str = ""  # the judge's own mail address
    host: str = ""  # the host's mail address, for alerts
    club: str = ""  # the title of the public pages
    dkim: bool = False  # require a DKIM signature from the sender's domain
    open_games: bool = False  # anyone may start a game by mail...
    may_start: tuple[str, ...] = ()  # ...or only these addresses
    poll_seconds: float = 60  # between looks at a mailbox that cannot announce new mail
    folder: Path | None = None  # a folder that serves as the mailbox
    smtp: Server | None = None
    imap: ImapServer | None = None
    oauth2: OAuth2 | None = None
    beacon: Beacon = Beacon()
    web: Web | None = None
    discourse: Discourse | None = None
    discord: Discord | None = None


class _File(Settings, frozen=True):
    """The settings as they are typed in the file, before they are checked."""

    folder: Any = None  # text, until it is joined to the home


S = TypeVar("S", bound=Server)


def load_settings(home: Path) -> Settings:
    """Read and check a home's `judge.toml`. A missing file gives the defaults.

    Anything wrong in the file raises an `InputError` that names the key.
    """
    with _settings_text(home) as text:
        return read_settings(text, home)


def load_beacon(home: Path) -> Beacon:
    """Read only the table `[beacon]`, so that a fault in the mail settings delays no announced sheet."""
    with _settings_text(home) as text:
        return _beacon(convert({"beacon": lower_keys(parse(text)).get("beacon", {})}, _File).beacon)


def load_web(home: Path) -> Web | None:
    """Read only the table `[web]`, whatever faults the mail settings have."""
    with _settings_text(home) as text:
        web = convert(
            {key: value for key, value in lower_keys(parse(text)).items() if key == "web"}, _File
        ).web
        return web and _web(web)


def _settings_text(home: Path) -> AbstractContextManager[str]:
    path = home / SETTINGS_NAME
    return opened(path) if path.exists() or path.is_symlink() else nullcontext("")


def read_settings(text: str, home: Path) -> Settings:
    """Parse and check the text of a `judge.toml`. Paths in it are relative to the home."""
    table = lower_keys(parse(text))
    for name in ("smtp", "imap"):
        if isinstance(server := table.get(name), dict):
            table[name] = _as_typed(lower_keys(server), name)
    file = convert(table, _File)
    if not isinstance(file.folder, str | None):
        raise InputError('`folder` is a path in quotes, as folder = "mailbox".')
    if file.folder and (file.smtp or file.imap):
        raise InputError(
            "`folder` at the top serves in place of [imap] and [smtp]; remove one or the other. "
            "To watch one folder of a real mailbox, put `folder` under [imap]."
        )
    if not 0.1 <= file.poll_seconds <= 3600:
        raise InputError("`poll_seconds` must be from 0.1 to 3600.")
    if (file.smtp or file.imap or file.folder) and not file.address.strip():
        raise InputError('`address` is missing. Put address = "judge@example.org" above the first [table].')
    oauth2 = file.oauth2 and _oauth2(file.oauth2, home)
    return Settings(
        address=file.address.strip() and _address(file.address, "address"),
        host=file.host.strip() and _address(file.host, "host"),
        club=" ".join(file.club.split()),
        dkim=file.dkim,
        open_games=file.open_games,
        may_start=tuple(_address(address, "may_start") for address in file.may_start),
        poll_seconds=file.poll_seconds,
        folder=Path(_path(file.folder, home)) if file.folder else None,
        smtp=file.smtp and _server(file.smtp, "smtp", home, bool(oauth2)),
        imap=file.imap and _server(file.imap, "imap", home, bool(oauth2)),
        oauth2=oauth2,
        beacon=_beacon(file.beacon),
        web=file.web and _web(file.web),
        discourse=file.discourse and _discourse(file.discourse),
        discord=file.discord and _discord(file.discord),
    )


@contextmanager
def _about(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any `InputError` that the block raises."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def _as_typed(server: dict[str, Any], name: str) -> dict[str, Any]:
    """Mend the usual slips in a server's table, such as a port in quotes, and refuse a `password` key."""
    if "password" in server:
        raise InputError(
            f'[{name}] cannot hold a `password`. Write password_env = "PBEM_PASSWORD", and put the '
            "password in that environment variable."
        )
    if isinstance(port := server.get("port"), str) and re.fullmatch(r"[0-9]{1,5}", port.strip()):
        server["port"] = int(port)
    if str(server.get("security")).strip().lower() in ("ssl", "ssl/tls"):  # providers' names for it
        server["security"] = "tls"
    return server


def _address(typed: str, key: str) -> str:
    try:
        return read_address(typed)
    except InputError:
        raise InputError(f"`{key}` must be a mail address, and `{typed}` is not one.") from None


def _path(typed: str, home: Path) -> str:
    return typed and str(home / expanded(typed))


def _variable(typed: str, key: str) -> str:
    # The value is not quoted back, as it may be the secret itself.
    if not re.fullmatch(r"(?:[A-Za-z_][A-Za-z0-9_]*)?", name := typed.strip().removeprefix("$")):
        raise InputError(f"`{key}` must be the name of an environment variable, not the secret itself.")
    return name


def _server(server: S, name: str, home: Path, oauth2: bool) -> S:
    """Check a server's settings, and fill in its default port and security."""
    host, user, ports = server.host.strip().strip("[]"), server.user.strip(), _PORTS[name]
    security = server.security or ("tls" if server.port in (0, ports["tls"]) else "starttls")
    with _about(f"In [{name}], "):
        variable = _variable(server.password_env, "password_env")
        if not re.fullmatch(r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|[0-9a-fA-F.]*(?::[0-9a-fA-F.]*){2,7}", host):
            raise InputError(f"`host` must be only the server's name, as {name}.example.org.")
        if not 0 <= server.port <= 65535:
            raise InputError("`port` must be from 1 to 65535.")
        if not user.isprintable():
            raise InputError("`user` has a line break or a control character.")
        if variable and not user:
            raise InputError("`password_env` needs a `user` to go with it.")
        if security == "none" and user and (variable or oauth2) and not is_loopback(host):
            raise InputError(
                f'security = "none" would send the password to {host} unencrypted. Use "tls" or "starttls".'
            )
    port = server.port or ports.get(security, ports["plain"])
    ca_file = _path(server.ca_file, home)
    return replace(
        server, host=host, port=port, security=security, user=user, password_env=variable, ca_file=ca_file
    )


def _beacon(beacon: Beacon) -> Beacon:
    url = beacon.url.strip().rstrip("/").removesuffix(f"/{CHAIN}")
    with _about("In [beacon], "):
        check_url(url, "url")
    return Beacon(url)


def _web(web: Web) -> Web:
    scheme, slashes, rest = web.url.strip().rstrip("/").partition("://")
    web = Web(scheme.lower() + slashes + rest, web.listen.strip())
    with _about("In [web], "):
        if not _is_address(f"//{web.listen}", rf"//{_HOST}:[0-9]{{1,5}}"):
            raise InputError('`listen` is an address and a port, as listen = "127.0.0.1:8080".')
        if not _is_address(web.url, rf"https?://{_HOST}(?::[0-9]{{1,5}})?(?:/[\w.~%-]+)*"):
            raise InputError(
                '`url` is the address that players reach, as url = "https://ogre.example.org". '
                f'To try the table on this machine, write url = "http://localhost:{web.socket_address[1]}".'
            )
    return web


def _is_address(url: str, shape: str) -> bool:
    """Return whether a URL has this shape, and a host and port that can exist."""
    with suppress(ValueError):
        return bool(re.fullmatch(shape, url, re.ASCII)) and urlsplit(url).port != 0
    return False


def _discourse(forum: Discourse) -> Discourse:
    url, user = forum.url.strip().rstrip("/"), member_name(forum.user)
    with _about("In [discourse], "):
        check_url(url, "url")
        if not _is_address(url, rf"(?i:https?)://{_HOST}(?::[0-9]{{1,5}})?(?:/[\w.~%-]+)*"):
            raise InputError('`url` is the forum\'s first page, as url = "https://forum.example.org".')
        if not (user and user.isascii()):
            raise InputError('`user` is the name of the judge\'s account, as user = "judge".')
        return replace(forum, url=url, user=user, key_env=_needed_variable(forum.key_env, "key_env"))


def _discord(discord: Discord) -> Discord:
    with _about("In [discord], "):
        return Discord(_needed_variable(discord.webhook_env, "webhook_env"))


def _needed_variable(typed: str, key: str) -> str:
    if not (name := _variable(typed, key)):
        raise InputError(f"`{key}` is empty. Give the name of an environment variable.")
    return name


def _oauth2(oauth2: OAuth2, home: Path) -> OAuth2:
    with _about("In [oauth2], "):
        check_url(oauth2.token_url, "token_url")
        if oauth2.auth_url:
            check_url(oauth2.auth_url, "auth_url")
        return replace(
            oauth2,
            client_secret_env=_variable(oauth2.client_secret_env, "client_secret_env"),
            refresh_token_env=_variable(oauth2.refresh_token_env, "refresh_token_env"),
            ca_file=_path(oauth2.ca_file, home),
        )
