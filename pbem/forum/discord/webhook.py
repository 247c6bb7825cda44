"""Posting to a Discord channel through its webhook. The webhook's URL is a secret."""

from hashlib import sha256
from importlib.metadata import version
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from pbem.credentials import Secrets
from pbem.errors import InputError
from pbem.forum.line import RequestRefused, ServiceLine, Surroundings
from pbem.settings import Discord
from pbem.store.memory import recall, remember
from pbem.web_request import check_url

MAP_FILE = "map.png"

_GONE = "the Discord webhook that is gone"


class WebhookRefused(RequestRefused):
    """Discord refuses the webhook itself, and so would refuse any message."""


class _Saved(msgspec.Struct):
    id: str | int


class Webhook:
    """A channel's webhook. Raises `InputError` if its URL is not in the environment."""

    def __init__(self, around: Surroundings, discord: Discord) -> None:
        secrets = Secrets()
        url = secrets.from_environment(discord.webhook_env, "webhook_env").strip()
        try:
            check_url(url, "")
        except InputError:
            raise InputError(
                "The environment variable that `webhook_env` names must hold the webhook's whole URL, from https://."
            ) from None
        parts = urlsplit(url)
        secrets.add(parts.path.rstrip("/").rpartition("/")[2])
        # Without `wait`, Discord answers before it knows whether the message was saved.
        self._url = parts._replace(
            query=urlencode(dict(parse_qsl(parts.query), wait="true")), fragment=""
        ).geturl()
        self._around, self._digest = around, sha256(self._url.encode()).hexdigest()
        site = around.settings.web.url if around.settings.web else "pbem"
        agent = {"User-Agent": f"DiscordBot ({site}, {version('pbem')})"}
        self._line = ServiceLine(around, "Discord", secrets, agent)

    @property
    def is_gone(self) -> bool:
        """Whether Discord has disowned this webhook. To use it again would get the host's address banned."""
        with self._around.transaction() as db:
            return recall(db, _GONE) == self._digest

    def post(self, message: dict[str, object], png: bytes) -> None:
        """Post a message with its map, and ping nobody.

        Raises `ServiceDown`, `WebhookRefused`, or `InputError` if it is this message that is refused.
        """
        payload = msgspec.json.encode(message | {"allowed_mentions": {"parse": []}}).decode()
        try:
            self._line.ask(
                self._url, _Saved, form={"payload_json": payload, "files[0]": (MAP_FILE, png, "image/png")}
            )
        except RequestRefused as refusal:
            if refusal.status in (400, 413):
                raise InputError(str(refusal)) from None
            if refusal.status in (401, 404):
                with self._around.transaction(write=True) as db:
                    remember(db, _GONE, self._digest)
            raise WebhookRefused(str(refusal), refusal.status) from None
