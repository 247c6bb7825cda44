"""Runs every measure, or those named, and prints the results: `python -m bench starts drawing`."""

import gc
import os
import platform
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import compared, scaling, table
from bench.baseline import Baseline
from bench.rows import HEADING, Row
from bench.timing import require


def main(names: list[str], scratch: Path) -> None:
    baseline = Baseline(scratch / "bytecode")
    gc.freeze()  # Neither judge is to pay for collections that walk the other's modules.
    measures: dict[str, Callable[[Path], Iterator[Row]]] = {
        each.__name__: partial(each, baseline=baseline)
        for each in (compared.orders, compared.starts, compared.verifying, compared.drawing, table.taps)
    }
    measures |= {"growth": scaling.growth, "open_game": scaling.open_game, "crowd": scaling.crowd}
    measures["load"] = table.load
    require(measures.keys() >= set(names), f"the measures are {', '.join(measures)}")
    print(f"CPU time, best of several. Python {platform.python_version()}, {os.cpu_count()} cores.\n")
    print(HEADING)
    for name in names or measures:
        for row in measures[name](scratch / name):
            print(row, flush=True)


with TemporaryDirectory(prefix="pbem-bench-") as folder:
    main(sys.argv[1:], Path(folder))
