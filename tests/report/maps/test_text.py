import pytest
from support.map_positions import briefing, everything, mid_game, place, position, setting_up

from pbem.game import events as ev
from pbem.report.maps import text_map

SMALL_BOARD = r"""iron-duke - Turn 2: red to move

  ___       ___
 /   \     /(_)\
/0101*\___/0301 \
\hvy1 #   \(___)/
 \___#0201 \___/
 /^^^\     /   \
/0102 \###/0302:\
\     /   ~GE.12/
 \___/0202:~___/
     \O1+1 /
      \___/
"""


def test_a_small_board_in_full():
    scenario = position(
        'columns = 3\nrows = 2\ncrater = "0301"\nforest = "0102"\n'
        'ridges = "0101-0201 0201-0202"\nstreams = "0202-0302"'
    )
    events = [
        place(scenario, "HVY1", "red", "HVY", "0101", disabled_until=2),
        place(scenario, "GEVPC12", "blue", "GEVPC", "0302"),
        place(scenario, "LT1", "red", "LT", "0202"),
        place(scenario, "O1", "blue", "MARK-I", "0202"),
        ev.TurnBegan("red", 2),
    ]
    assert text_map(briefing(scenario, events)).startswith(SMALL_BOARD)


@pytest.mark.parametrize("low", ["odd", "even"])
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (15, 2), (16, 2), (29, 1), (30, 1), (99, 3), (2, 99)])
def test_any_board_fits_a_mail_and_numbers_every_hex(columns, rows, low):
    made = briefing(position(f'columns = {columns}\nrows = {rows}\nlow_columns = "{low}"'))
    text = text_map(made)
    assert max(map(len, text.splitlines())) <= 78
    assert all(hex in text for hex in made.view.board.spots)


@pytest.mark.parametrize(
    ("make", "phrases"),
    [
        (mid_game, ["(_)  crater", "#  ridge", "Lost: GEV2 at 1114", "0914 HVY3 4/2 D3 M3 disabled"]),
        (setting_up, ["central zone: at most 20", "Waiting to enter: O1", "ogre enters by the south edge"]),
        (everything, ["^^^  forest", "d  damaged", "X  road or rail cut", "Road: 0404 0405 0406 0407"]),
    ],
)
def test_the_key_explains_the_map_and_lists_every_unit(make, phrases):
    made = make()
    text = text_map(made)
    assert text.isascii() and max(map(len, text.splitlines())) <= 78
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert all(f"{unit.hex} {unit.id}" in text for unit in made.view.units.values() if unit.hex)


def test_what_users_wrote_becomes_plain_ascii():
    text = text_map(briefing(position(), game="Café\x1b[2J\n戦 " + "x" * 200))
    assert text.startswith("Cafe?[2J ? x")
    assert text.isascii() and max(map(len, text.splitlines())) <= 78
