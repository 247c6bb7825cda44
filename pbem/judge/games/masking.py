"""Keeping mail addresses, links' tokens and reply codes out of what is shown to the public.

They are found by their shape, so a stranger's address and another game's code are hidden too.
"""

import re
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from pbem.orders.reply_codes import HIDDEN
from pbem.players import CODE, MAILBOX, SIGN_OF_TOKEN

T = TypeVar("T")

# Narrower than what a player's address may have, so that `HVY1@0412` and `hvy1@gev2` are no addresses.
_DOMAIN = (
    r"(?:(?:[\w-]{1,63}\.){1,8}[^\W\d_][\w-]*"  # example.org
    r"|\d{1,3}(?:\.\d{1,3}){3}"  # 192.0.2.1
    r"|(?<!\d.)[a-z]{2}[\w-]*"  # host-1, unless it follows what may be a unit
    r"|[^\W\d_]{2,}(?![\w-]))"  # localhost
)
_ADDRESS = re.compile(f"{MAILBOX.partition('@')[0]}[@＠]{_DOMAIN}")
_SECRET = re.compile(rf"{SIGN_OF_TOKEN}|\b{CODE}\b", re.IGNORECASE)


def masked(value: T) -> T:
    """Return a text, or any struct or JSON value, with each address, token and reply code blanked out."""
    return cast(T, _masked(value))


def needs_masking(json: bytes) -> bool:
    """Return whether JSON in UTF-8, such as a signed entry, holds anything that `masked` would hide."""
    text = re.sub(r"\\[nrt]", " ", json.decode(errors="replace"))
    return masked(text) != text


def _masked(value: Any) -> Any:
    if isinstance(value, str):
        may_be_address = "@" in value or "＠" in value  # the search is slow in a long text
        return _SECRET.sub(HIDDEN, _ADDRESS.sub(HIDDEN, value) if may_be_address else value)
    if type(value) in (list, tuple):
        return type(value)(map(_masked, value))
    if isinstance(value, dict):
        return {_masked(key): _masked(one) for key, one in value.items()}
    if isinstance(value, Struct):
        return replace(value, **{name: _masked(getattr(value, name)) for name in value.__struct_fields__})
    return value
