"""Small facts that the judge keeps between runs, each as a text under a key."""

from pbem.store.database import Database


def remember(db: Database, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, value))


def recall(db: Database, key: str) -> str | None:
    row = db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None
