"""Setting up a process that will run one command."""

import atexit
import sys
from zlib import crc32

from pbem.cache_folder import cache_folder
from pbem.warm_start.archive import Archive
from pbem.warm_start.modules import take_over_imports, use_archive


def warm_start() -> None:
    """Reuse the modules that earlier commands compiled, and save any new ones at exit.

    This changes how the whole process imports, so it is not for a program that only uses pbem as a library.
    """
    take_over_imports()
    if folder := cache_folder():
        install = repr((sys.version, sys.prefix, sys.flags.optimize, __file__))
        archive = Archive(folder / f"{crc32(install.encode()):08x}.{sys.implementation.cache_tag}")
        use_archive(archive)
        atexit.register(archive.save)
