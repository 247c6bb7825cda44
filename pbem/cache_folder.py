"""The folder in which Lark and Jinja cache what they compile, which takes longer than playing a turn."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path | None:
    """Return this user's cache folder, or None if it cannot be made or another user could write to it.

    Lark and Jinja both run the code that they find in the folder.
    """
    try:
        folder = user_cache_path("pbem")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home directory
        return None
    return (
        None if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022) else folder
    )
