"""Reading passwords from the environment, and keeping them, tokens and reply codes out of the log."""

import os
import re
from collections import deque

from pbem.errors import InputError
from pbem.players import SIGN_OF_TOKEN

# Wider than the judge's reply codes, since a saved mail's file name can hold one in any letter case.
_CODE = re.compile(r"(?<![a-z0-9])[b-z][2-9][b-df-hj-np-tv-z2-9]{8}(?![a-z0-9@])", re.IGNORECASE)
_LONGEST_LINE = 1000


class Secrets:
    """The passwords and tokens that the judge has used, remembered so that they can be hidden in messages."""

    def __init__(self) -> None:
        self._lasting: set[str] = set()
        self._tokens: deque[str] = deque(maxlen=20)

    def from_environment(self, variable: str, key: str, needed: bool = True) -> str:
        """Return and remember the secret in an environment variable, or "" if `variable` is empty.

        `key` is the setting in judge.toml that names the variable. If `needed`, an unset one is an
        `InputError`.
        """
        value = os.environ.get(variable, "").strip("\r\n") if variable else ""
        if variable and needed and not value:
            # An app password can pass for a name, so only what is spelled like a variable is quoted.
            name = f" {variable}" if variable.isupper() or "_" in variable else ""
            raise InputError(
                f"The environment variable{name}, which `{key}` names in judge.toml, is not set. "
                "Put the secret in it and try again."
            )
        if not value.isprintable():
            raise InputError(f"The environment variable {variable} has a control character in it.")
        self._lasting.add(value)
        return value

    def add(self, token: str) -> str:
        """Remember a token as one to hide, and return it."""
        if token not in self._tokens:
            self._tokens.append(token)
        return token

    def hide(self, text: str) -> str:
        """Return text from a server or a mail as one line for the log, with every known secret hidden."""
        for secret in sorted(filter(None, {*self._lasting, *self._tokens}), key=len, reverse=True):
            # A short one is hidden only as a whole word: the gaps in other words would spell it out.
            edge = (r"(?<!\w)", r"(?![\w-])") if len(secret) < 10 else ("", "")
            text = re.sub(re.escape(secret).join(edge), "[secret]", text)
        return plain_line(text)


def plain_line(text: str) -> str:
    """Return text as one line, with no reply code, no link, and nothing that could control a terminal."""
    line = re.sub(SIGN_OF_TOKEN, "[link]", " ".join(text.split()), flags=re.IGNORECASE)
    line = _CODE.sub("[code]", line)[:_LONGEST_LINE]
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in line)
