"""The home's private key, which signs every entry."""

from pbem.errors import InputError
from pbem.store.database import Database
from pbem.store.home import FILE_NAME, HOW_TO_RESTORE, HomeError
from pbem.trust.keys import Signer

WRONG_KEY = f"The key in {FILE_NAME} is damaged: it is not the one that began the game, so it signs nothing."


def private_key_in(db: Database) -> object:
    """Return the private key as it is stored, unchecked, or None if it is missing."""
    return (db.execute("SELECT private_key FROM referee").fetchone() or [None])[0]


def signer_for(private_key: object) -> Signer:
    """Return a signer for a stored private key. Raises `HomeError` if the key is malformed."""
    try:
        return Signer(str(private_key))
    except ValueError:
        raise HomeError(
            f"The key in {FILE_NAME} is damaged, so nothing can be signed. {HOW_TO_RESTORE}"
        ) from None


def signer_of(db: Database, game: int | None = None) -> Signer:
    """Return the signer for the home's key, after checking that the key is the right one.

    A damaged key may still be a valid key. So it must be named in the first entries of `game`, or, with no
    `game`, of some game in the home if there is one.
    """
    signer = signer_for(private_key_in(db))
    # A peer who joined a game is named in its second entry.
    named = "SELECT 1 FROM games CROSS JOIN entries ON game = id AND seq < 2 WHERE instr(body, ?)"
    if game is not None and db.execute(f"{named} AND id = ?", (signer.key.encode(), game)).fetchone():
        return signer
    began_any = db.execute(f"{named} LIMIT 1", (signer.key.encode(),)).fetchone()
    if not began_any and db.execute("SELECT 1 FROM entries LIMIT 1").fetchone():
        raise HomeError(f"{WRONG_KEY} {HOW_TO_RESTORE}")
    if game is not None:
        raise InputError(WRONG_KEY)
    return signer
