"""The hash chain that fixes a game's dice before play: `link[i-1] = H(link[i])`."""

import secrets
from typing import NamedTuple

from pbem.errors import InputError
from pbem.trust.hashing import digest

LINKS = 20_000
_STRIDE = 200  # links between checkpoints; changing it would break the chains already stored
_SIZE = 32


class Chain(NamedTuple):
    """A game's chain of links, stored as every 200th link so that finding any link takes few hashes."""

    checkpoints: bytes

    @property
    def anchor(self) -> str:
        return self.link(0)

    def link(self, number: int) -> str:
        """Return the link with this number, where 0 is the anchor. Raises `InputError` past the end."""
        checkpoint = -(-number // _STRIDE)
        link = self.checkpoints[checkpoint * _SIZE : (checkpoint + 1) * _SIZE].hex()
        if not link:
            raise InputError(f"This game has used all its dice: its chain has no link {number:,}.")
        for _ in range(checkpoint * _STRIDE - number):
            link = digest(link)
        return link


def new_chain() -> Chain:
    """Return a fresh chain, whose last link is random."""
    return chain_ending_in(secrets.token_hex(_SIZE))


def chain_ending_in(link: str) -> Chain:
    """Return the chain whose last link is these 64 hex digits."""
    checkpoints = [link]
    for _ in range(LINKS // _STRIDE):
        for _ in range(_STRIDE):
            link = digest(link)
        checkpoints.append(link)
    return Chain(bytes.fromhex("".join(reversed(checkpoints))))


def follows(link: str, previous: str) -> bool:
    """Return whether `link` comes straight after `previous` in a chain."""
    return digest(link) == previous
