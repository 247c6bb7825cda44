"""What goes into a pad. No browser is needed."""

import re

import pytest
from support.browsing import unpacked
from support.staging import Stage

from pbem.report.pad.looks import terrain_words
from pbem.report.pad.page import render_pad
from pbem.report.pages.squeezing import with_relative_paths
from pbem.report.table.looking import terrain_in_words


@pytest.mark.parametrize("name", ["basic", "casey-joneski"])
def test_each_hex_has_the_tables_words(name):
    view = (stage := Stage(name).set_up()).view(stage.state.to_move)
    found = terrain_words(view, str)
    expected = [terrain_in_words(view, hex) for hex in sorted(view.board.spots)]
    assert [found["words"][number] for number in found["numbers"]] == expected


def test_a_long_path_is_written_in_relative_steps():
    path = "M10 20L31 56Q40.5 60 52 56T73 20Z" * 7
    first, again = "m10 20l21 36q9.5 4 21 0t21 -36z", "m0 0l21 36q9.5 4 21 0t21 -36z"
    assert with_relative_paths(f'<path d="{path}"/>') == f'<path d="{first}{again * 6}"/>'


def test_packing_leaves_the_data_as_it_is():
    briefing = Stage("basic").briefing("defense")
    name = '// a /* b */ d="M' + "1 2L" * 60 + '3 4"'
    pages = (render_pad(briefing, name), unpacked(render_pad(briefing, name, packed=True)))
    plain, packed = (re.search('<script id="data".*?</script>', page)[0] for page in pages)
    assert plain == packed and "/* b */" in packed
