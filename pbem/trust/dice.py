"""Working out a sheet's dice from its link and the salts (see docs/reference/transcript-format.md)."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

from pbem.trust.hashing import digest


class ClosedSecret(Exception):
    """A secret die was asked for by someone who does not have the game's secret."""


def seed_of(link: str, salts: Iterable[str], beacon: str | None = None) -> str:
    """Return the seed of a sheet's dice. `beacon` is the signature of a drand round, if the game uses one."""
    return " ".join([link, *map(digest, salts), *filter(None, [beacon])])


class SeededDice:
    """One sheet's dice, worked out from its seed. The public and the secret dice are independent."""

    def __init__(self, seed: str, secret: str | None = None) -> None:
        self.rolls: list[int] = []  # the public dice so far...
        self.faces: list[int] = []  # ...and how many sides each had
        self._public = _stream(seed)
        self._secret = None if secret is None else _stream(f"{secret} {seed}")

    def roll(self, sides: int = 6) -> int:
        """Roll a public die and add it to `rolls`."""
        self.rolls.append(_die(self._public, sides))
        self.faces.append(sides)
        return self.rolls[-1]

    def secret(self, sides: int = 6) -> int:
        """Roll a secret die, which is not listed. Raises `ClosedSecret` without the game's secret."""
        if self._secret is None:
            raise ClosedSecret
        return _die(self._secret, sides)


def _stream(prefix: str) -> Iterator[int]:
    """Yield endless bytes, by hashing `prefix` with a counter."""
    for block in count():
        yield from bytes.fromhex(digest(f"{prefix} {block}"))


def _die(stream: Iterator[int], sides: int) -> int:
    if sides < 1:
        raise ValueError(f"A die cannot have {sides} sides.")
    width = max(1, ((sides - 1).bit_length() + 7) // 8)
    # Values past the last whole multiple of `sides` would favour the low faces.
    limit = (1 << 8 * width) // sides * sides
    while (value := int.from_bytes(bytes(islice(stream, width)), "big")) >= limit:
        pass
    return value % sides + 1
