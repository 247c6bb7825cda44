"""The rows of the benchmark's table of results."""

from typing import NamedTuple

_LAYOUT = "{:<44} {:>11} {:>11} {:>6}  {:<14} {}"
HEADING = _LAYOUT.format("measure", "pbem", "baseline", "ratio", "target", "").rstrip()


class Row(NamedTuple):
    """A measured figure, with its baseline and its target."""

    measure: str
    figure: float
    baseline: float
    unit: str
    target: float  # the target for figure / baseline
    more_is_better: bool = False

    def __str__(self) -> str:
        ratio = self.figure / self.baseline
        met = ratio >= self.target if self.more_is_better else ratio <= self.target
        target = f"at {'least' if self.more_is_better else 'most'} {self.target:g}"
        figures = (f"{each:,.{int(each < 100)}f} {self.unit}" for each in (self.figure, self.baseline))
        return _LAYOUT.format(self.measure, *figures, f"{ratio:.2f}", target, "met" if met else "MISSED")


def time_row(measure: str, seconds: float, baseline: float, target: float) -> Row:
    return Row(measure, seconds * 1e3, baseline * 1e3, "ms", target)


def memory_row(measure: str, size: float, baseline: float, target: float) -> Row:
    return Row(measure, size / 1e6, baseline / 1e6, "MB", target)
