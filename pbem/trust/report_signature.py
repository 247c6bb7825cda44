"""The signature at the foot of a report.

An entry's own signature cannot be checked without the whole entry. A report's signature covers only the
game's name and the entry's number and hash, so a report alone can prove that its signer once signed another
history.
"""

from typing import NamedTuple

from pbem.trust.keys import Signer, signed_by


class Stamp(NamedTuple):
    """What a report's signature covers: the game's name, and the number and hash of its newest entry."""

    game: str
    seq: int
    head: str

    @property
    def _text(self) -> bytes:
        """The bytes that are signed. They cannot be mistaken for an entry, which begins with a brace."""
        return f"pbem report {self.game} {self.seq} {self.head}".encode()

    def signed(self, signer: Signer) -> str:
        """Return the signer's signature of this stamp."""
        return signer.sign(self._text)

    def is_by(self, key: str, signature: str) -> bool:
        """Return whether `signature` is the public key's signature of this stamp."""
        return signed_by(key, signature, self._text)
