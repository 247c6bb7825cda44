"""Setting up TLS with certificate checks, and explaining a failed connection in plain words."""

import socket
import ssl
from collections.abc import Iterator

from pbem.errors import InputError

_SECURITY = "Check that `security` suits `port`: usually tls on 993 and 465, and starttls on 143 and 587."


def tls_context(ca_file: str) -> ssl.SSLContext:
    """Return a TLS context that trusts this machine's certificate authorities, or only those in `ca_file`."""
    try:
        return ssl.create_default_context(cafile=ca_file or None)
    except ssl.SSLError:
        raise InputError(f"The `ca_file` {ca_file} holds no certificate in PEM form.") from None
    except OSError as error:
        raise InputError(f"Cannot read the `ca_file` {ca_file}: {error.strerror}.") from None


def explain(error: BaseException) -> str:
    """Describe a connection error in words to follow the server's name, as "refused the connection"."""
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"has a certificate that cannot be trusted ({cause.verify_message.rstrip('.')}). Check the "
                "server's name; if it has a private authority, give that one's certificate as `ca_file`."
            )
        if isinstance(cause, ssl.SSLError) and cause.reason and "EOF" not in cause.reason:
            return f"did not agree on encryption ({cause.reason}). {_SECURITY}"
        if isinstance(cause, socket.gaierror):
            return "cannot be found. Check the spelling of its name, and that this machine is online."
        if isinstance(cause, ConnectionRefusedError):
            return "refused the connection. It may be down, or the port may be wrong."
        if isinstance(cause, TimeoutError):
            return f"did not answer in time. It may be down or behind a firewall. {_SECURITY}"
    return f"broke off: {str(error).rstrip('.') or type(error).__name__}."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
