"""DKIM: whether the domain of a mail's From address signed the whole mail."""

import re
from collections.abc import Callable
from typing import Literal, TypeAlias

from pbem.errors import InputError

Signature: TypeAlias = Literal["good", "bad", "unknown"]
"""The result of a DKIM check. `unknown` means that the key could not be fetched, but may be later."""

Lookup: TypeAlias = Callable[..., bytes | None]
"""A `dnsfunc` for dkimpy: a name's TXT record, or None if it has none. It raises if DNS fails."""

_MOST = 5  # the most signatures that are tried in one mail
# dkimpy takes quadratic time over white space, in a signature and in the body.
_LONGEST_SIGNATURE, _LONG_GAP = 5_000, b" " * 1_000
_SLACK = 10 * 3_600  # seconds past a signature's `x=`, as dkimpy allows
# dkimpy checks the last header of a name, and the judge reads the first.
_SINGLE = (b"from", b"subject", b"content-type", b"content-transfer-encoding")


class _NoAnswer(Exception):
    pass


def require_dkimpy() -> None:
    """Raise `InputError` if the optional dkimpy package is not installed."""
    try:
        import dkim  # noqa: F401
    except ImportError:
        raise InputError("judge.toml has dkim = true. In the checkout, run: pip install '.[dkim]'") from None


def check_signature(raw: bytes, sender: str, arrived: float, dnsfunc: Lookup | None = None) -> Signature:
    """Check whether a mail has a valid DKIM signature from the domain of `sender`."""
    import dkim

    def lookup(name: bytes, timeout: float = 5) -> bytes | None:
        try:
            return (dnsfunc or _text_record)(name, timeout=timeout)
        except Exception as error:  # dkimpy would take a time-out for a bad signature
            raise _NoAnswer from error

    if _reads_two_ways(raw) or _LONG_GAP in raw.replace(b"\t", b" "):
        return "bad"
    try:
        mail = dkim.DKIM(re.sub(rb"\AFrom [^\n]*\n", b"", raw))
    except (dkim.DKIMException, IndexError):
        return "bad"
    names = [name.lower() for name, _ in mail.headers]
    if any(names.count(name) > 1 for name in _SINGLE):
        return "bad"
    needed = {b"from", b"subject"}.intersection(names)  # a subject can hold a code or a command
    found: Signature = "bad"
    signatures = [header for header in mail.headers if header[0].lower() == b"dkim-signature"]
    for header in signatures[:_MOST]:
        if len(header[1]) > _LONGEST_SIGNATURE:
            continue
        try:
            tags = dkim.util.parse_tag_value(header[1])
            covered = [name.strip() for name in tags[b"h"].lower().split(b":")]
            if (
                needed.issubset(covered)
                and _would_prove(tags, sender, arrived)
                and mail.verify_sig(tags, covered, header, lookup)
            ):
                return "good"
        except _NoAnswer:
            found = "unknown"
        except Exception:  # dkimpy raises many things on a malformed signature or key
            continue
    return found


def _reads_two_ways(raw: bytes) -> bool:
    """Return whether the judge would find headers or a body in what dkimpy skips as unsigned headers."""
    head = re.split(rb"\n\r?\n", raw, maxsplit=1)[0] + b"\n"
    return bool(re.search(rb"\r(?!\n)|\nFrom ", head))


def _would_prove(tags: dict[bytes, bytes], sender: str, arrived: float) -> bool:
    """Return whether a signature with these tags, if valid, would prove that the sender wrote the mail.

    dkimpy alone passes any domain's signature, SHA-1 (RFC 8301), and an `l=` that lets orders be added.
    """
    import dkim

    # Compare the expiry `x=` with the arrival, not the present: some last a day, and the judge may be late.
    dkim.validate_signature_fields({tag: value for tag, value in tags.items() if tag != b"x"})
    expired = b"x" in tags and int(tags[b"x"]) + _SLACK < arrived
    signer, domain = tags[b"d"].decode().lower(), sender.rpartition("@")[2]
    aligned = domain == signer or ("." in signer and domain.endswith(f".{signer}"))
    return aligned and not expired and b"l" not in tags and tags[b"a"] != b"rsa-sha1"


def _text_record(name: bytes, timeout: float) -> bytes | None:
    """Fetch a DKIM key's TXT record from DNS, or return None if there is none."""
    from dns import exception, resolver
    from dns.name import from_text

    try:
        asked = from_text(name.decode())
    except (exception.DNSException, ValueError):  # no such name can exist, so there is nothing to wait for
        return None
    try:
        records = [b"".join(record.strings) for record in resolver.resolve(asked, "TXT", lifetime=timeout)]
    except (resolver.NXDOMAIN, resolver.NoAnswer):
        return None
    return next((record for record in records if b"p=" in record), None)
