"""A sheet in standard spelling is read by a short cut, which must give what the full reader gives."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.orders.parser import parse_line
from pbem.orders.plain_sheet import read_plain
from pbem.orders.sheet import read_sheet
from pbem.orders.write import write_order

HEXES = st.sampled_from(["0505", "0506", "1211", "G1-0822"])
NAMES = st.sampled_from(["HVY1", "GEV12", "O1", "CP", "X-THEN", "A_1", "K", "GEV1-4", "all", "", "INF"])
STEPS = st.builds("{}{}".format, st.sampled_from(["", "", "", "to ", "through ", "ram ", "toward "]), HEXES)
PATHS = st.lists(STEPS, min_size=1, max_size=12).map(" ".join)
UNITS = st.lists(NAMES, min_size=1, max_size=10).map(", ".join)
ENDS = st.sampled_from(["", "", " main", " treads else K", " (2-1)", " until disabled"])
LINES = st.one_of(
    st.builds("{}move {} {}".format, st.sampled_from(["", "second "]), NAMES, PATHS),
    st.builds("fire {} at {}{}".format, UNITS, NAMES | HEXES, ENDS),
    st.builds("place {} at {}".format, NAMES, HEXES),
    st.builds("overrun {} with {}".format, HEXES, UNITS),
    st.sampled_from(["pass", "pause", "reserve 8 HVY, 12 GEV", "fire O1 2 secondary, ap at CP", "fire"]),
)


def standard(line):
    with suppress(TypeError, AttributeError):
        return write_order(parse_line(" ".join(line.split())))
    return line


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(LINES.map(standard), min_size=1, max_size=3).map("\n".join), st.sampled_from(["", "\n"]))
def test_the_short_cut_reads_what_the_full_reader_does(text, end):
    assert read_plain(f"{text}\n\n") is None
    assert read_sheet(text + end) == read_sheet(f"{text}\n\n")


def test_a_sheet_from_the_table_takes_the_short_cut():
    text = "move HVY1 0505 to 0508\nfire HVY1, MSL1 at O1 main else O1 treads\npause"
    assert read_plain(text).text == text
