"""`autoplay` with the strong player, several jobs, intervals and campaigns."""

import json

import pytest
from click.testing import CliRunner
from support.campaigning import WAR

from pbem.bot.selfplay import play_game
from pbem.cli.commands import pbem
from pbem.cli.look.wilson import wilson
from pbem.errors import InputError
from pbem.judge.series.campaigns import selfplay
from pbem.judge.series.campaigns.survivors import survivors


@pytest.fixture
def autoplay(tmp_path):
    def run(words, *more):
        args = ["--home", str(tmp_path), "autoplay", *words.split(), *map(str, more)]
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


@pytest.fixture
def battles(monkeypatch):
    """Each battle that is played, with its seed and its strong sides. The plain player stands in for them."""
    played = []

    def play(scenario, seed, strong):
        played.append((game := play_game(scenario, seed), seed, list(strong)))
        return game

    monkeypatch.setattr(selfplay, "play_game", play)
    return played


def test_a_campaign_carries_its_survivors_and_is_won_on_its_score(autoplay, battles):
    totals = json.loads(autoplay("iron-road --seed 1 --json --strong Paneurope"))
    first, second, last = (game.state for game, _, _ in battles)
    middle, unfought = ("depot", "rearguard") if first.result.winner == "ogre" else ("rearguard", "depot")
    fought = {name: battle["fought"] for name, battle in totals["battles"].items()}
    assert fought == {"outpost": 1, middle: 1, unfought: 0, "headquarters": 1}
    seats = ["defense", "defense" if middle == "depot" else "ogre", "defense"]
    assert [strong for _, _, strong in battles] == [[seat] for seat in seats]
    assert len({seed for _, seed, _ in battles}) == 3

    carried = second.scenario.side(seats[1]).setup.carried
    assert {spec.type for spec in carried} == {unit.type for unit in survivors(first, "defense")} != set()

    won = [state.result.winner == seat for state, seat in zip((first, second, last), seats, strict=True)]
    assert [
        totals["battles"][name]["wins"]["paneurope"] for name in ("outpost", middle, "headquarters")
    ] == won
    score = won[0] + won[1] + 2 * won[2]
    assert score != 2 and totals["wins"] == {"combine": score < 2, "paneurope": score > 2}
    assert (totals["finished"], totals["strong"]) == (1, ["paneurope"])


def test_a_campaign_file_repeats_from_its_seed_with_any_number_of_jobs(autoplay):
    alone, pooled = (autoplay(f"--games 2 --seed 3 --jobs {jobs}", WAR) for jobs in (1, 2))
    assert alone == pooled
    assert alone.startswith("2 campaigns from seed 3: 2 finished") and "Battles fought:\n      2  " in alone


def test_a_battle_that_does_not_finish_leaves_its_campaign_with_no_winner(autoplay, monkeypatch):
    monkeypatch.setattr(selfplay, "play_game", lambda scenario, seed, strong: play_game(scenario, seed, 1))
    totals = json.loads(autoplay("iron-road --json"))
    assert (totals["finished"], totals["wins"]) == (0, {"combine": 0, "paneurope": 0})


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--strong ogre", "no side `ogre`. Its sides are combine and paneurope"),
        ("--option mines", "are for a scenario"),
        ("--handicap defense=1", "are for a scenario"),
    ],
)
def test_a_campaign_refuses_what_only_its_battles_have(autoplay, flag, words):
    with pytest.raises(InputError, match=words):
        autoplay(f"iron-road {flag}")
