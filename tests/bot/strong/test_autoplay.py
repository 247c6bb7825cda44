"""`autoplay` with the strong player, several jobs and intervals."""

import json

import pytest
from click.testing import CliRunner

from pbem.cli.commands import pbem
from pbem.cli.look.autoplay import wilson
from pbem.errors import InputError


@pytest.fixture
def autoplay(tmp_path):
    def run(words):
        args = ["--home", str(tmp_path), "autoplay", *words.split()]
        return CliRunner().invoke(pbem, args, catch_exceptions=False).stdout

    return run


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (1, 1, (0.2065, 1))]
)
def test_the_wilson_interval(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


def test_the_number_of_jobs_changes_nothing(autoplay):
    alone, pooled = (autoplay(f"duel --games 2 --seed 3 --json --jobs {jobs}") for jobs in (1, 2))
    assert alone == pooled
    totals = json.loads(alone)
    assert totals["strong"] == [] and totals["finished"] == 2
    for side, wins in totals["wins"].items():
        assert totals["intervals"][side] == pytest.approx(wilson(wins, 2), abs=1e-4)


def test_the_text_names_the_strong_side_and_gives_intervals(autoplay):
    text = autoplay("basic --seed 1 --strong OGRE --strong ogre")
    assert "ogre (strong) won" in text and "defense won" in text and "95% interval 21% to 100%" in text


def test_a_side_that_is_not_there_is_refused(autoplay):
    with pytest.raises(InputError, match="no side `blue`"):
        autoplay("basic --strong blue")
