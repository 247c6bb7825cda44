"""One file for a whole campaign, and the referees that it catches."""

import pytest
from msgspec.structs import replace
from support import outsider
from support.campaigning import GUARD, begin, give_up, raid
from support.hosting import play
from support.series.looking import export_series, series_status

from pbem.errors import InputError
from pbem.game.units import Unit
from pbem.judge.series.campaigns import course
from pbem.judge.series.campaigns.load import load_campaign
from pbem.judge.series.campaigns.plan import Branch
from pbem.judge.series.campaigns.running import start_campaign
from pbem.judge.verify.evidence.exhibits import Exhibit, verify_with
from pbem.judge.verify.transcript import verify


def test_the_shipped_campaign_is_played_through_and_verifies(judge):
    judge.play_bots(
        start_campaign(
            judge.home, "war", load_campaign("iron-road"), [("combine", "bot"), ("Paneurope", "bot")]
        )
    )
    status, head = series_status(judge.home, "war"), judge.open("war-3").head
    found = verify(export_series(judge.home, "war"), judge.key(), head)
    assert found.ok and found.dice and found.result.level == status.result
    assert [one.file for one in found.beside] == ["war-1", "war-2", "war-3"]
    assert sum(row.score for row in status.standings) == 4
    assert all(gap.startswith("In battles 1, 2 and 3") for gap in found.not_proved)


@pytest.mark.parametrize(
    "cheat",
    [
        lambda units: [*units, Unit("GEV9", "red", "GEV")],
        lambda units: units[1:],
        lambda units: [replace(unit, treads=45) if unit.treads else unit for unit in units],
    ],
    ids=["adds a survivor", "drops one", "mends the Ogre"],
)
def test_a_referee_who_changes_the_forces(judge, monkeypatch, cheat):
    honest = course.survivors
    with monkeypatch.context() as patch:
        patch.setattr(course, "survivors", lambda state, side: cheat(honest(state, side)))
        game = raid(judge)
    assert verify(judge.export(game)).ok  # as a game alone, nothing is wrong with it
    assert verify(export_series(judge.home, "war")).failure.reason.startswith("Battle 2: The forces of")


def test_a_referee_who_picks_another_branch(judge, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Branch, "follows", lambda self, outcome: True)
        raid(judge)
    failure = verify(export_series(judge.home, "war")).failure
    assert failure.reason == 'Battle 2: It is "siege", but the campaign leads to "raid".'


def test_a_file_that_is_cut_or_spliced(judge):
    game = raid(judge)
    play(judge, game, "guard", GUARD)
    data = export_series(judge.home, "war")
    charter, *rest = lines = outsider.loads(data)
    first, second = rest[:3], rest[3:]
    other = outsider.loads(
        judge.export(judge.new_game("other", game.scenario, {"guard": "forum:A", "raider": "forum:B"}))
    )
    assert verify(data.decode().replace("\n", "\r\n").encode("utf-16"), head=judge.open("war-1").head).ok
    for entries, test in (
        ([charter], "chain"),
        ([charter, *first], "chain"),
        ([charter, *second], "chain"),
        ([charter, *first[:2], *second], "chain"),
        ([charter, *first, *other], "chain"),
        ([*lines, *second], "chain"),
        ([charter | {"name": "peace"}, *rest], "signature"),
        ([charter | {"campaign": 7}, *rest], "form"),
        ([charter, *first, *outsider.resigned(second)], "key"),
    ):
        assert verify(outsider.dumps(entries)).failure.test == test
    assert verify(data[:-9]).failure.test == "form"
    assert verify(outsider.dumps(lines[:-1]), head=game.head).failure.test == "head"
    assert verify(data, key=outsider.FORGER_KEY).failure.test == "key"
    with pytest.raises(InputError, match="whole campaign"):
        verify_with(data, [Exhibit("report.txt", texts=["anything"])])


def test_the_file_holds_no_address_or_code(judge):
    codes = [player.code for player in begin(judge).players.values()]
    give_up(judge, "war-1", "blue")
    data = export_series(judge.home, "war").decode()
    assert not any(secret in data for secret in ("example.org", *codes))
