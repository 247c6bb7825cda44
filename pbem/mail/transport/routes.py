"""Building the `Inbox` and the `Outlet` that the settings describe."""

from collections.abc import Callable
from datetime import date

from pbem.credentials import Secrets
from pbem.mail.transport.account import Account
from pbem.mail.transport.folder import FolderMailbox
from pbem.mail.transport.interfaces import Inbox, Outlet
from pbem.mail.transport.oauth2 import Tokens
from pbem.mail.transport.providers import check_dkim
from pbem.mail.transport.saved_state import SavedState
from pbem.settings import Settings


def open_routes(
    settings: Settings, memory: SavedState, since: Callable[[], date] = date.today
) -> tuple[Inbox | None, Outlet | None]:
    """Return the inbox and the outlet, with None for either that is not set up. Neither connects yet.

    `since` gives the day from which a new IMAP folder is read. A missing password or `ca_file` is an
    `InputError`.
    """
    check_dkim(settings)
    if settings.folder:
        mailbox = FolderMailbox(settings.folder, memory)
        return mailbox, mailbox
    known = Secrets()
    tokens = Tokens(settings.oauth2, memory, known) if settings.oauth2 else None
    inbox: Inbox | None = None
    outlet: Outlet | None = None
    if settings.imap:
        from pbem.mail.transport.imap import ImapInbox

        inbox = ImapInbox(Account("IMAP", settings.imap, known, tokens), settings.imap.folder, memory, since)
    if settings.smtp:
        from pbem.mail.transport.smtp import SmtpOutlet

        outlet = SmtpOutlet(Account("SMTP", settings.smtp, known, tokens), settings.address)
    return inbox, outlet
