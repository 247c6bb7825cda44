"""The size limits on a mail, and the error for a mail that the judge cannot read."""

from pbem.errors import InputError

MAIL_BYTES = 10_000_000  # room for a photograph or two
MAIL_LINES = 200_000  # enough for MAIL_BYTES of base64, with some to spare
DEPTH = 16  # parts within parts; a signed mail with pictures that went through a list has 5
PARTS = 100
HEADER_LENGTH = 4_000  # of one header, which the standard library reads in quadratic time
TEXT_BYTES = 1_000_000  # all the text and HTML of one mail, with what it quotes
TEXT_LINES = 20_000
TAGS = 100_000  # in one HTML part

PLAIN_TEXT = "Send the orders again as plain text, in the body of a mail or in a .txt file."


class Unreadable(InputError):
    """A mail or file is too large, or its text cannot be trusted. The message says why, and what to do."""


def at_most(count: int, limit: int, what: str) -> None:
    """Raise `Unreadable` if `count` is over `limit`. `what` is the plural name of the things counted."""
    if count > limit:
        raise Unreadable(
            f"This is too large to read: the limit is {limit:,} {what}. Send the orders on their own."
        )
