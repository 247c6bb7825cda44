"""Kills a real process before each of its SQL statements in turn, to test that a home survives a crash."""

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
    """Do the work, but kill this process just before SQL statement number `step`."""
    steps, connect = count(), sqlite3.connect

    def doomed(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA cache_size = 0")  # so that half-made changes reach the file
        db.set_trace_callback(lambda _: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL))
        return db

    sqlite3.connect = doomed
    work(folder)


def deaths(work, original):
    """Yield a copy of the home as a kill at each statement leaves it, and last as the finished work does."""
    for step in count():
        folder = shutil.copytree(original, original.with_name(f"step-{step}"))
        process = spawn(dying, work, folder, step)
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL)
        yield folder
        if process.exitcode == 0:
            return
