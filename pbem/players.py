"""The players of a game, their mail addresses, and the reply codes that show a mail to be theirs."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.lazy_regex import lazy_regex
from pbem.text import listed

_CODE_LENGTH = 10
_CODE_LETTERS = "bcdfghjkmnpqrstvwxz"  # no vowels, so no words, and none that looks like a digit
_CODE_DIGITS = "23456789"

CODE = f"[{_CODE_LETTERS}][{_CODE_DIGITS}][{_CODE_LETTERS}{_CODE_DIGITS}]{{{_CODE_LENGTH - 2}}}"

TOKEN = "seat[0-9a-f]{32}"
"""The shape of the secret in a link to the table. Its fixed start lets it be found in any text."""

SIGN_OF_TOKEN = r"seat(?:[\s>]{0,4}[0-9a-f]){32}|seat[0-9a-f]{8,}"
"""A token as it may be pasted: whole, wrapped by a mail program, or cut short."""

MAILBOX = r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w-]+(?:\.[\w-]+)*"
_ADDRESS = lazy_regex(rf"(?:mailto:)?({MAILBOX})|([^<>]*)<({MAILBOX})>", re.IGNORECASE)
_LONGEST_NAME = 60
_COMPUTERS = {"bot": "the computer", "bot:strong": "the computer", "bot:plain": "the plain computer"}


class Player(Struct, frozen=True):
    """The person or program that plays one side."""

    kind: Literal["mail", "forum", "bot", "peer"]
    address: str  # empty unless the kind is mail
    name: str  # public, and so never an address; may be empty
    code: str  # the reply code for the side's next sheet

    @property
    def plays_plainly(self) -> bool:
        """Whether this is the plain computer player. Only its name distinguishes it from the strong one."""
        return self.kind == "bot" and self.name == _COMPUTERS["bot:plain"]


def new_code() -> str:
    """Return a new random reply code."""
    rest = (secrets.choice(_CODE_LETTERS + _CODE_DIGITS) for _ in range(_CODE_LENGTH - 2))
    return secrets.choice(_CODE_LETTERS) + secrets.choice(_CODE_DIGITS) + "".join(rest)


def new_token() -> str:
    """Return a new random token, of 128 bits, for a link to the table."""
    return f"seat{secrets.token_hex(16)}"


def secrets_of(players: Iterable[Player]) -> re.Pattern[str]:
    """Return a pattern for what must never be published: these players' reply codes, and anyone's token."""
    return re.compile("|".join([SIGN_OF_TOKEN, *(player.code for player in players)]), re.IGNORECASE)


def mailbox(address: str) -> str:
    """Return an address in the form used for comparing: in lower case, with its domain in ASCII."""
    local, at, domain = address.lower().rpartition("@")
    if not domain.isascii():
        with suppress(UnicodeError):
            domain = ".".join(map(_in_ascii, domain.split(".")))
    return local + at + domain


def _in_ascii(label: str) -> str:
    """Return one label of a domain name in ASCII.

    Python's codec is IDNA 2003, which turns straße into strasse: somebody else's domain (RFC 5892).
    """
    if "ß" in label or "ς" in label:
        return "xn--" + unicodedata.normalize("NFKC", label).encode("punycode").decode()
    return label.encode("idna").decode()


def deliverable(address: str) -> str:
    """Return an address with its domain in ASCII, which any mail server accepts."""
    return f"{address.rpartition('@')[0]}@{mailbox(address).rpartition('@')[2]}"


def untagged(address: str) -> str:
    """Return an address for comparing, without its +tag: judge+ogre@example.org gives judge@example.org."""
    return re.sub(r"\+[^@]*@", "@", mailbox(address))


def read_address(typed: str) -> str:
    """Return a typed mail address without its display name. Raises `InputError` if it is no address."""
    with suppress(InputError):
        if address := read_player(typed.strip()).address:
            return address
    raise InputError(f"{typed!a} is not a mail address.")


def member_name(typed: str) -> str:
    """Return a typed name as a Discourse username in lower case, or "" if it cannot be one.

    A comma in it would send a private message to two people.
    """
    name = unicodedata.normalize("NFC", typed.strip().removeprefix("@")).lower()
    return name if re.fullmatch(r"\w[\w.-]{0,59}", name) else ""


def seat_players(scenario: Scenario, addresses: Iterable[tuple[str, str]]) -> dict[str, Player]:
    """Return each side's player, in turn order, from typed pairs of a side and an address."""
    players: dict[str, Player] = {}
    for typed, address in addresses:
        side = scenario.side(typed.strip()).name
        if side in players:
            raise InputError(f"The side {side} is given two players.")
        players[side] = read_player(address.strip())
    if missing := [side for side in scenario.side_names if side not in players]:
        raise InputError(
            f"Nobody plays {listed(missing)}. Add --player {missing[0]}=ADDRESS, "
            "where ADDRESS is a mail address, forum:Name, bot or bot:plain."
        )
    return {side: players[side] for side in scenario.side_names}


def read_player(address: str) -> Player:
    """Parse a mail address, `forum:Name`, `bot` or `bot:plain` into a player with a new reply code."""
    if not address.isprintable():
        raise InputError(f"The player {address!a} has a line break or a control character.")
    if computer := _COMPUTERS.get(address.lower().replace(": ", ":")):
        return Player("bot", "", computer, new_code())
    if address.lower().startswith("forum:"):
        name = address[len("forum:") :].strip()
        if not 0 < len(name) <= _LONGEST_NAME:
            raise InputError(f"Write a forum player as forum:Name, in at most {_LONGEST_NAME} characters.")
        return Player("forum", "", name, new_code())
    if len(address) > 320 or not (match := _ADDRESS.fullmatch(address)):
        raise InputError(f"`{address}` is not a mail address, forum:Name, bot or bot:plain.")
    if re.match(r"(?:mailer.?daemon|postmaster)@", match[1] or match[3], re.I):
        raise InputError(
            f"Mail from `{address}` counts as a bounce, and is never played. Use another address."
        )
    name = (match[2] or "").strip(' "')
    return Player("mail", match[1] or match[3], "" if "@" in name else name[:_LONGEST_NAME], new_code())
