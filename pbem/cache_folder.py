"""Where Lark and Jinja keep what they have compiled. Compiling takes longer than a turn does."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path | None:
    """This user's own folder, or None if there is none to trust: both libraries run what they find in it."""
    try:
        folder = user_cache_path("pbem")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home directory
        return None
    return (
        None if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022) else folder
    )
