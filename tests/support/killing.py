"""Real processes, killed before each of a home's statements in turn."""

import multiprocessing
import os
import shutil
import signal
import sqlite3
from itertools import count


def spawn(work, *args):
    process = multiprocessing.get_context("fork").Process(target=work, args=args)
    process.start()
    return process


def dying(work, folder, step):
    """Do the work, but die just before the home's statement of this number."""
    steps, connect = count(), sqlite3.connect

    def doomed(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA cache_size = 0")  # so that half-made changes reach the file
        db.set_trace_callback(lambda _: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL))
        return db

    sqlite3.connect = doomed
    work(folder)


def deaths(work, original):
    """A copy of the home as each possible death leaves it, and last as success does."""
    for step in count():
        folder = shutil.copytree(original, original.with_name(f"step-{step}"))
        process = spawn(dying, work, folder, step)
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL)
        yield folder
        if process.exitcode == 0:
            return
