"""Measures CPU time and memory. The best of several runs is the one least disturbed by other work."""

import gc
import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

REPEATS = 7

Trial = Callable[[], float]
"""A function that does the work once, and returns the CPU seconds that it took."""

# A child's peak memory starts from its parent's, so the parent has to be a small process.
_LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Usage(NamedTuple):
    """The CPU time and peak memory of a process."""

    seconds: float
    peak_bytes: int


def best(*trials: Trial, repeats: int = REPEATS) -> list[float]:
    """Return the least time of each trial. The trials take turns, so that a busy spell slows them all."""
    rounds = [[trial() for trial in trials] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def cpu_time(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_memory(work: Callable[[], object]) -> int:
    """Return the most bytes that Python held at once for this work."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def cold(arguments: Sequence[str | Path], caches: Path, given: bytes = b"") -> Usage:
    """Measure a new Python process from start to exit, with `given` as its standard input.

    Its bytecode is cached in `caches`, as an installed program's would be.
    """
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(caches), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *arguments]
    done = subprocess.run(command, input=given, capture_output=True, env=environment)
    require(not done.returncode, f"{arguments} failed: {(done.stdout + done.stderr).decode()}")
    seconds, peak = done.stdout.split()[-2:]
    return Usage(float(seconds), int(peak) * _RSS_UNIT)


def require(condition: object, fault: str) -> None:
    """Stop the benchmark unless the condition holds, so that failed work is never reported as fast."""
    if not condition:
        raise SystemExit(f"bench: {fault}")
