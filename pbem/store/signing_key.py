"""The home's private key, which signs every entry."""

from pbem.errors import InputError
from pbem.store.database import Database
from pbem.store.home import FILE_NAME, HOW_TO_RESTORE, HomeError
from pbem.trust.keys import Signer

WRONG_KEY = f"The key in {FILE_NAME} is damaged: it is not the one that began the game, so it signs nothing."


def private_key_in(db: Database) -> object:
    """As it is stored, which may be damaged."""
    return (db.execute("SELECT private_key FROM referee").fetchone() or [None])[0]


def signer_for(private_key: object) -> Signer:
    try:
        return Signer(str(private_key))
    except ValueError:
        raise HomeError(
            f"The key in {FILE_NAME} is damaged, so nothing can be signed. {HOW_TO_RESTORE}"
        ) from None


def signer_of(db: Database, game: int | None = None) -> Signer:
    """The home's key. A damaged one may well be a valid key, so it is held to the games that it began."""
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
