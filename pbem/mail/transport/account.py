"""The judge's account on a mail server: signing in, and wording the errors."""

from collections.abc import Callable

from pbem.credentials import Secrets
from pbem.mail.transport.interfaces import TransportError
from pbem.mail.transport.network import explain, tls_context
from pbem.mail.transport.oauth2 import Tokens
from pbem.settings import Server


class LoginRefused(Exception):
    """The server refused a login. The message is the server's own words."""


class LoginPutOff(Exception):
    """The server cannot check a login at present. The message is the server's own words."""


class Account:
    """An IMAP or SMTP server, with the password or OAuth2 tokens for signing in to it."""

    def __init__(self, kind: str, server: Server, known: Secrets, tokens: Tokens | None) -> None:
        self.server = server
        self.name = f"The {kind} server {server}"
        self.context = tls_context(server.ca_file)
        self.hide = known.hide
        self._password = known.from_environment(server.password_env, "password_env")
        self._tokens = None if server.password_env else tokens

    @property
    def signs_in(self) -> bool:
        """Whether the settings give a user, and a password or OAuth2 to sign in with."""
        return bool(self.server.user and (self._password or self._tokens))

    def sign_in(
        self, by_password: Callable[[str, str], object], by_token: Callable[[str, str], object]
    ) -> None:
        """Sign in by calling one of the two functions. Raises `TransportError` if the server refuses.

        Each function takes the user and a secret, and may raise `LoginRefused` or `LoginPutOff`.
        """
        user = self.server.user
        try:
            if not self._tokens:
                by_password(user, self._password)
                return
            try:
                by_token(user, self._tokens.access_token())
            except LoginRefused:  # A token can be withdrawn before its time.
                by_token(user, self._tokens.access_token(fresh=True))
        except LoginPutOff as said:
            raise TransportError(
                f"{self.name} is unavailable for now ({self.hide(str(said))}). Nothing need be changed."
            ) from None
        except LoginRefused as refusal:
            advice = (
                "Check `user` and `scope`, or run `pbem setup --sign-in` again."
                if self._tokens
                else f"Check `user`, and the password in {self.server.password_env}. Most providers want "
                "an app password here, not the account's own."
            )
            raise TransportError(
                f"{self.name} refused the login of {user} ({self.hide(str(refusal))}). {advice}"
            ) from None

    def broken(self, error: BaseException) -> TransportError:
        """Return the error to raise for a failed connection, in plain words and with secrets hidden."""
        return TransportError(f"{self.name} {self.hide(explain(error))}")

    def no_starttls(self) -> TransportError:
        """Return the error to raise when the server does not offer STARTTLS."""
        return TransportError(
            f"{self.name} does not offer STARTTLS, so the judge told it nothing. "
            'Try security = "tls" on its other port.'
        )
