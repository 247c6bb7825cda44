"""Making a consistent copy of a home's database, even while the judge runs."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from pbem.errors import InputError
from pbem.judge.backups.damage import damaged_games
from pbem.store.copies import check_file, open_copy, write_copy
from pbem.store.database import DatabaseError
from pbem.store.home import Home, is_homes_own

_MOST_NAMED = 10


def back_up(home: Home, target: Path) -> None:
    """Copy the home's database to `target`, which must not exist, and check the copy for damage.

    The copy holds the key and every future die, so only its owner may read it. If a game is damaged, the copy
    is kept as TARGET.damaged and `InputError` is raised.
    """
    if is_homes_own(target, home.folder) or os.path.lexists(target):
        raise InputError(f"{target} is taken, and a backup never replaces a file. Choose another name.")
    draft = target.with_name(f".pbem-{secrets.token_hex(6)}.tmp")
    try:
        with home.transaction() as db:
            draft.touch(mode=0o600, exist_ok=False)
            write_copy(db, draft, target)
        damage = _damage_in(draft, home)
        if not damage:
            draft.rename(target)
            return
        # One damaged game must not leave the others with no backup at all.
        draft.rename(kept := target.with_name(f"{target.name}.damaged"))
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    raise InputError(
        f"{' '.join(damage[:_MOST_NAMED])} So {target} was not written: keep your older backups. "
        f"The other games are whole in {kept}."
    )


def _damage_in(draft: Path, home: Home) -> list[str]:
    """Return a sentence for each damaged game in the copy. The home is not read, so no game has to wait."""
    try:
        with open_copy(draft) as copy:
            check_file(copy)
            return [sentence for _, sentence in damaged_games(copy)]
    except (InputError, DatabaseError) as error:
        raise InputError(f"{home.file} is damaged, so no backup was written. {error}") from None
