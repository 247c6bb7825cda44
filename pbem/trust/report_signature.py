"""The signature at the foot of a report.

An entry's own signature cannot be checked without the whole entry. This one covers just its place and its
hash, so a report alone can show that its signer once stood by another history.
"""

from typing import NamedTuple

from pbem.trust.keys import Signer, signed_by


class Stamp(NamedTuple):
    game: str
    seq: int
    head: str

    @property
    def _text(self) -> bytes:
        """No entry can be mistaken for this, since an entry begins with a brace."""
        return f"pbem report {self.game} {self.seq} {self.head}".encode()

    def signed(self, signer: Signer) -> str:
        return signer.sign(self._text)

    def is_by(self, key: str, signature: str) -> bool:
        return signed_by(key, signature, self._text)
