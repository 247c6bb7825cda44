"""Handling bounces, delays and unplayed mail: the host is told, and the player's clock stops or restarts."""

import re

from pbem.judge.upkeep.host_alerts import safe_for_log, tell_host
from pbem.mail.handling.incoming import codes_in
from pbem.mail.reading.envelope import OUR_MESSAGE, Envelope
from pbem.players import MAILBOX, mailbox
from pbem.settings import Settings
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.outbox import recipient_of
from pbem.store.seats import Seat, find_code, mark_bouncing, seats_of
from pbem.text import listed

_READ = 200_000  # how many bytes of a bounce are read; the mail that it returns may be long
_WAITS = " The player's clock waits until they write again, or until you run pbem extend or pbem replace."


def note_unplayed(db: Database, settings: Settings, seat: Seat, why: str, now: float) -> None:
    """Stop a seat's clock and tell the host, after a mail with its reply code went unplayed.

    This is for a mail that was neither played nor refused with a list of its faults.
    """
    waits = clocks.stop_for_trouble(db, seat.game, seat.side, "mail", now)
    text = (
        f"A mail with the reply code of {seat.side} in {seat.name} was not played: {why}. The player is "
        f"{seat.address}. If the orders are theirs, you can save the mail and give it to pbem submit."
    )
    tell_host(db, settings, f"a mail for {seat.side} in {seat.name} is unplayed", text + _WAITS * waits, now)


def note_bounce(db: Database, settings: Settings, address: str, reason: str, now: float) -> None:
    """Record that mail to a player or an observer bounces, stop their clocks, and tell the host."""
    address, reason = mailbox(address), safe_for_log(reason)
    if not (seats := seats_of(db, address)):
        return
    mark_bouncing(db, address, reason, now)
    waits = [clocks.stop_for_trouble(db, seat.game, seat.side, "bounce", now) for seat in seats]
    if address != mailbox(settings.host):
        games = listed(list(dict.fromkeys(seat.name for seat in seats))[:10])
        text = (
            f"Mail to {address}, in {games}, is not arriving: {reason.rstrip('.')}. "
            'Once the address works again, its owner can write "resend" to get the newest report.'
        )
        tell_host(db, settings, f"mail to {address} bounces", text + _WAITS * any(waits), now)


def note_delay(db: Database, settings: Settings, address: str, now: float) -> None:
    """Restart a player's running deadlines, because a server is still trying to deliver a report."""
    for seat in seats_of(db, mailbox(address)):
        clock = clocks.clocks_of(db, seat.game).get(seat.side)
        if clock and clock.due_at and clock.stage != "missed" and clock.due_at < now + clock.deadline:
            clock.running_until(round(now) + clock.deadline).save(db)
            text = f"Mail to {address} is delayed, so the deadline in {seat.name} has started again."
            tell_host(db, settings, f"mail to {address} is delayed", text, now)


def bounce_details(db: Database, envelope: Envelope) -> tuple[str, str] | None:
    """Return the address that a bounce is about, and the reason; None if the judge does not write there."""
    text = envelope.data[:_READ].decode("ascii", "replace")
    found = [address for token in re.findall(OUR_MESSAGE, text)[:20] if (address := recipient_of(db, token))]
    found += [code.seat.address for token in codes_in(text) if (code := find_code(db, token))]
    failed = re.findall(rf"^(?:final|original)-recipient:[^;\n]*+; *<?({MAILBOX})", text, re.I | re.M)[:20]
    failed += envelope.addresses("x-failed-recipients")
    found += [address for address in failed if seats_of(db, mailbox(address))]
    reason = re.search(r"^diagnostic-code:(.+(?:\n[ \t].+)*)", text, re.I | re.M)
    return (found[0], reason[1] if reason else envelope.subject or "no reason given") if found else None


def is_only_delayed(envelope: Envelope) -> bool:
    """Return whether a delivery report tells of no failure, as when a server is still trying."""
    actions = re.findall(rb"^action: *(\w+)", envelope.data[:_READ].lower(), re.M)
    return bool(actions) and b"failed" not in actions
