"""Where an owner's boards are kept."""

import os
from pathlib import Path

from pbem.errors import InputError
from pbem.text import expanded


def map_folders(home: Path) -> tuple[Path, ...]:
    """Return the folders in PBEM_MAPS, and then `maps` in the home."""
    chosen = [expanded(name) for name in os.environ.get("PBEM_MAPS", "").split(os.pathsep) if name]
    for folder in chosen:
        if not folder.is_dir():  # or a game would start on the stand-ins, unnoticed
            raise InputError(f"PBEM_MAPS names {folder}, which is not a folder.")
    return (*chosen, home / "maps")
