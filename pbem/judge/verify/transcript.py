"""Checking a transcript from its first entry to its last. It needs no home."""

from pbem.judge.verify.reading import begins_dice_table, read_entries, refuse_damaged_paste, series_kind
from pbem.judge.verify.refereed import verify_entries
from pbem.judge.verify.results import Verification
from pbem.trust.keys import typed_hex


def verify(data: bytes, key: str | None = None, head: str | None = None) -> Verification:
    """Check the transcript of a game, a dice table, a campaign or a tournament.

    `key` is the key or fingerprint that must have signed it, and `head` is the hash of an entry that must be
    in it. Raises `InputError` only if the data cannot be read as a transcript, or `key` or `head` is
    mistyped.
    """
    found = _verify(data, _hex(key, "key"), _hex(head, "head"))
    refuse_damaged_paste(data, found.failure)
    return found


def _verify(data: bytes, key: str, head: str) -> Verification:
    entries, damage = read_entries(data)
    if entries and (entries[0].fields().get("dice") == "peers" or begins_dice_table(entries[0])):
        from pbem.judge.verify.unrefereed import verify_unrefereed

        return verify_unrefereed(entries, damage, key, head)
    if (kind := series_kind(entries)) == "campaign":
        from pbem.judge.verify.campaign import verify_campaign

        return verify_campaign(entries, damage, key, head)
    if kind == "tournament":
        from pbem.judge.verify.tournament import verify_tournament

        return verify_tournament(entries, damage, key, head)
    return verify_entries(entries, damage, key, head)[0]


def _hex(typed: str | None, what: str) -> str:
    return "" if typed is None else typed_hex(typed, what)
