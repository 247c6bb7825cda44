"""A bad campaign file is refused, with its cause, before anything starts."""

import pytest
from support.campaigning import WAR
from support.hosting import Terminal

from pbem.errors import InputError
from pbem.judge.series.campaigns.load import load_campaign

TEXT = WAR.read_text().replace('scenario = "', f'scenario = "{WAR.parent.as_posix()}/')


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('next = "siege"', 'next = "seige"', "no battle `seige`. Did you mean siege?"),
        ('next = "siege"', 'next = "first"', "leads back to itself (first > raid > first)"),
        ('battle = "raid"', 'battle = "siege"', "Nothing leads to the battle `raid`"),
        (', { battle = "end" }', "", "does not say what follows a draw"),
        ('{ winner = "red", ', "{ ", "must be the last"),
        ('winner = "red"', 'winner = "green"', "no winner `green`"),
        ('winner = "red"', 'level = "rout"', "no level `rout`"),
        ('name = "raid"', 'name = "siege"', "used twice"),
        ('plays = "guard", repair', 'plays = "raider", repair', "must be played by one"),
        ('plays = "guard", repair', "repair", "Say what blue plays"),
        ("repair = 8", "repair = -1", ">= 0"),
        ("repair = 8", "repairs = 8", "Did you mean repair?"),
        ("replacements = 6", 'replacements = 6, buys = ["ZEPPELIN"]', "no unit type `ZEPPELIN`"),
        ("worth = 2", "changes.rulez = 1", "In the battle `raid`"),
        ("worth = 2", 'changes.sides = [{ name = "guard", mines = "0303" }]', "hides units or mines"),
        ("field.toml", "meadow.toml", "Cannot read"),
        ('name = "first"', 'name = "first"\nsides.red.repair = 3', "no survivors"),
        ('title = "A small war"', "repair_costs.wheels = 1", "no part `wheels`"),
        ('["red", "blue"]', '["red", "<b>"]', "cannot name a side"),
        ('["red", "blue"]', '["red"', "not valid TOML"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, says):
    assert old in TEXT
    (file := tmp_path / "war.toml").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError) as raised:
        load_campaign(file)
    assert says in str(raised.value) and "war.toml" in str(raised.value)


def test_a_file_as_people_save_it(tmp_path):
    typed = TEXT.replace('winner = "red"', 'Winner = "RED"').replace("\n", "\r\n")
    (file := tmp_path / "war.toml").write_bytes(typed.encode("utf-16"))
    assert load_campaign(file) == load_campaign(WAR)


def test_wrong_use_starts_nothing(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    assert "Nobody plays blue" in pbem("campaign new --name war --player red=bot", WAR, status=2)
    assert "is a scenario" in pbem("campaign check", WAR.with_name("field.toml"), status=2)
    assert "iron-road" in pbem("campaign check basic", status=2)
    assert not (tmp_path / "home").exists()
    start = "campaign new --name war --player red=forum:A --player blue=forum:B"
    pbem(start, WAR)
    assert "already a campaign" in pbem(start, WAR, status=2)
    assert "Did you mean war?" in pbem("campaign standings wa", status=2)
    assert "war is a campaign" in pbem("tournament standings war", status=2)
    assert pbem.json("campaign standings war --json")["battles"][0]["game"] == "war-1"
