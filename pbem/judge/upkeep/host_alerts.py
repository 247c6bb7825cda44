"""Telling the host of trouble by mail."""

import re

from pbem.errors import InputError
from pbem.orders.clean import visible
from pbem.players import CODE, SIGN_OF_TOKEN
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.memory import recall, remember
from pbem.store.outbox import Note, queue_note
from pbem.text import fill
from pbem.times import DAY


def safe_for_log(text: str) -> str:
    """Return text from a server or an exception, made safe to log: one short line, with no code or token."""
    return re.sub(f"{SIGN_OF_TOKEN}|{CODE}", "[...]", visible(text[:1000]), flags=re.I)[:300]


def tell_host(db: Database, settings: Settings, heading: str, text: str, now: float) -> None:
    """Queue a mail to the host, unless one with this heading was queued within the last day."""
    key = f"told the host: {heading}"
    if settings.host and abs(now - float(recall(db, key) or "-inf")) >= DAY:
        remember(db, key, str(now))
        queue_note(db, settings.host, heading, Note(fill(text)), now)


def describe_error(error: Exception) -> str:
    """Describe an error for the log or the host. Anything but an `InputError` is called a fault in pbem."""
    return safe_for_log(str(error) if isinstance(error, InputError) else f"{error!r}, a fault in pbem.")
