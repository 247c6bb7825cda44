"""OAuth2 (RFC 6749): the first sign-in, and fresh access tokens ever after."""

import base64
import hashlib
import json
import secrets
import time
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

import msgspec

from pbem.credentials import Secrets
from pbem.errors import InputError
from pbem.mail.transport.interfaces import TIMEOUT, TransportError
from pbem.mail.transport.network import explain, tls_context
from pbem.mail.transport.saved_state import SavedState
from pbem.settings import OAuth2
from pbem.web_request import request

_REDIRECT = "http://localhost"  # Nothing listens there: the host copies the address, so any browser will do.
_MARGIN = 120  # a token is renewed this many seconds before it expires
_SIGN_IN = "Run `pbem setup --sign-in`."


class _Grant(msgspec.Struct):
    """A refresh token, with the newest access token and the time at which to renew that."""

    seed: str  # a hash of the token in the environment, so that a new one there replaces this grant
    refresh: str
    access: str = ""
    expires: float = 0


class Tokens:
    """The source of OAuth2 access tokens for the judge's mail account.

    The tokens are stored in the home, as a provider may replace the refresh token each time it is used.
    """

    def __init__(self, settings: OAuth2, memory: SavedState, known: Secrets) -> None:
        self._settings, self._memory, self._known = settings, memory, known
        self._key = f"oauth2 {settings.token_url} {settings.client_id}"
        self._secret = known.from_environment(settings.client_secret_env, "client_secret_env")
        self._first = known.from_environment(settings.refresh_token_env, "refresh_token_env", needed=False)
        self._seed = hashlib.sha256(self._first.strip().encode()).hexdigest()
        self._context = tls_context(settings.ca_file)
        self._unsaved: _Grant | None = None
        self._state, self._verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)

    def access_token(self, fresh: bool = False) -> str:
        """Return an access token, asking for a new one if the stored one has expired or `fresh` is set."""
        with self._memory.tokens_lock():  # A refresh token may serve only once.
            grant = self._grant()
            if fresh or grant.expires < time.time():
                grant = self._ask(grant.refresh, grant_type="refresh_token", refresh_token=grant.refresh)
        return self._known.add(grant.access)

    def sign_in_url(self) -> str:
        """Return the URL that the host opens in a browser to let the judge use the mailbox."""
        if not (url := self._settings.auth_url):
            raise InputError("Signing in needs `auth_url` under [oauth2].")
        digest = hashlib.sha256(self._verifier.encode()).digest()
        query = {
            "response_type": "code",
            "client_id": self._settings.client_id,
            "redirect_uri": _REDIRECT,
            "scope": self._settings.scope,
            "state": self._state,
            "code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("="),  # RFC 7636
            "code_challenge_method": "S256",
            "access_type": "offline",  # Google gives a refresh token only with these two.
            "prompt": "consent",
        }
        return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"

    def sign_in(self, address: str) -> None:
        """Finish signing in, given the address at which the browser arrived from `sign_in_url`."""
        query = parse_qs(address.strip().partition("?")[2].partition("#")[0])
        if "error" in query:
            raise TransportError(
                f"The sign-in was refused: {query.get('error_description', query['error'])[0]}"
            )
        if "code" not in query or query.get("state") != [self._state]:
            raise InputError(
                f"That is not the address at which this sign-in ended. It begins {_REDIRECT}/? and "
                f"has both code= and state= in it. {_SIGN_IN}"
            )
        code = self._known.add(query["code"][0])
        self._ask(
            "",
            grant_type="authorization_code",
            code=code,
            redirect_uri=_REDIRECT,
            code_verifier=self._verifier,
        )

    def _grant(self) -> _Grant:
        if self._unsaved:
            self._save(self._unsaved)
        if stored := self._memory.recall(self._key):
            grant = msgspec.json.decode(stored, type=_Grant)
            if grant.seed == self._seed or not self._first:
                return grant
        if not self._first:
            raise TransportError(f"The judge has not signed in to the mailbox yet. {_SIGN_IN}")
        return _Grant(self._seed, self._first.strip())

    def _save(self, grant: _Grant) -> None:
        self._unsaved = grant  # If the home cannot be written now, this is the only copy.
        self._memory.remember(self._key, msgspec.json.encode(grant).decode())
        self._unsaved = None

    def _ask(self, refresh: str, **form: str) -> _Grant:
        """Ask the server for tokens, and store them. `refresh` is kept unless the server sends a new one."""
        self._known.add(refresh)
        client = {"client_id": self._settings.client_id, "client_secret": self._secret}
        form |= client | {"scope": self._settings.scope}
        answer = self._post({key: value for key, value in form.items() if value})
        access, refresh = answer.get("access_token"), answer.get("refresh_token") or refresh
        if not isinstance(access, str) or not access:
            why = ": ".join(str(answer[key]) for key in ("error", "error_description") if key in answer)
            lapsed = answer.get("error") == "invalid_grant"
            advice = _SIGN_IN if lapsed else "If this lasts, check the keys under [oauth2]."
            raise TransportError(
                f"The OAuth2 server gave no token ({self._known.hide(why) or 'and no reason'}). {advice}"
            )
        if not refresh:
            raise TransportError("The OAuth2 server gave no refresh token. `scope` may need offline_access.")
        lifetime = str(answer.get("expires_in"))
        expires = time.time() + (int(lifetime) if lifetime.isdecimal() else 3600) - _MARGIN
        self._save(grant := _Grant(self._seed, str(refresh), access, expires))
        return grant

    def _post(self, form: dict[str, str]) -> dict[str, Any]:
        url = self._settings.token_url
        host = urlsplit(url).hostname or ""
        try:
            status, body, _ = request(url, TIMEOUT, urlencode(form).encode(), self._context)
        except OSError as error:
            raise TransportError(f"The OAuth2 server {host} {explain(error)}") from None
        try:
            answer = json.loads(body)
        except ValueError:
            answer = None
        return answer if isinstance(answer, dict) else {"error": f"HTTP {status}"}
