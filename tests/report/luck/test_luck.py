from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import pytest
from support import ambush
from support.hosting import SKIRMISH, WHOLE_GAME, Terminal

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.luck.tally import Luck, Tally, tally_events
from pbem.report.luck.words import comparison, verdict
from pbem.rules.engine.dice import GivenDice


def tally_of(chances, hits):
    tally = Tally()
    for place, chance in enumerate(chances):
        tally.count_try(chance, place < hits)
    return tally


@pytest.mark.parametrize("hits", range(8))
def test_the_tails_are_those_of_every_way_that_the_dice_could_fall(hits):
    chances = [Fraction(faces, 6) for faces in (1, 2, 2, 2, 3, 5, 5)]
    ways = [
        (sum(way), prod(chance if hit else 1 - chance for chance, hit in zip(chances, way, strict=True)))
        for way in product((0, 1), repeat=7)
    ]
    expected = sum(p for n, p in ways if n <= hits), sum(p for n, p in ways if n >= hits)
    assert tally_of(chances, hits).tails() == expected


@pytest.mark.parametrize(
    ("tries", "hits", "word", "sentence"),
    [
        (1, 1, "ordinary luck", "1 or more is 33 in 100"),
        (3, 3, "lucky", "3 or more is 1 in 27"),
        (6, 0, "unlucky", "0 or fewer is 1 in 11"),
        (12, 0, "very unlucky", "1 in 130"),
        (2000, 0, "very unlucky", "under 1 in a million"),
        (0, 0, "nothing to judge yet", "No die yet"),
    ],
)
def test_the_words(tries, hits, word, sentence):
    luck, tally = Luck("duel", False, {}), tally_of([Fraction(1, 3)] * tries, hits)
    assert verdict(luck, tally) == word and sentence in comparison(luck, tally)


def test_kills_are_counted_at_each_attacks_own_chance():
    scenario = load_scenario(SKIRMISH)
    table = Table(scenario, GivenDice([5, 3, 3, 4]))
    sheets = [
        "fire HVY1 at O1 treads\nfire HWZ1 at O1 secondary",  # a hit on 5-6; at 2-1, a kill on 4-6
        # A D at 1-1, and then a second D, which kills, as 3-6 would. The missile needs no die.
        "fire O1 secondary at HVY1\nfire O1 secondary at HVY1\nfire O1 missile at HWZ1",
    ]
    assert all(table.play(read_sheet(text)).check.accepted for text in sheets)
    red, blue = tally_events(scenario, table.events).values()
    assert (red.hits, red.expected, red.faces) == (1, Fraction(5, 6), [0, 0, 1, 0, 1, 0])
    assert (blue.hits, blue.expected, blue.faces) == (1, Fraction(1), [0, 0, 1, 1, 0, 0])


def test_only_a_ram_on_armor_is_a_try_for_a_kill():
    ogres = SKIRMISH.read_text().replace('id = "HVY1", type = "HVY"', 'id = "O2", type = "MARK-III"')
    for scenario, dice, tries in ((load_scenario(SKIRMISH), 1, 1), (read_scenario(ogres), 2, 0)):
        table = Table(scenario, GivenDice([6] * 9))
        assert all(table.play(read_sheet(text)).check.accepted for text in ("pass", "move O1 0504 0503"))
        blue = tally_events(scenario, table.events)["blue"]
        assert (blue.dice.total(), blue.tries.total(), blue.hits) == (dice, tries, tries)


def test_a_game_and_its_transcript_give_the_same_report(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem.start()
    assert "nothing to judge" in pbem("luck duel -o luck.svg")
    for side, text in WHOLE_GAME:
        pbem.submit(side, text)
    pbem("export duel -o duel.jsonl")
    assert pbem("luck duel") == pbem("luck duel.jsonl -o luck.png")
    assert Path("luck.png").read_bytes().startswith(b"\x89PNG")
    (red,) = pbem.json("luck duel --side RED --json")["sides"].values()
    assert (red["dice"], red["tries"], red["expected"]) == (4, 4, pytest.approx(4 / 3))
    Path("duel.jsonl").write_text(Path("duel.jsonl").read_text().replace("treads up", "up"))
    assert "fails at entry 2" in pbem("luck duel.jsonl", status=2)


def test_a_dice_table_counts_high_dice(tmp_path, monkeypatch, capsys):
    pbem = Terminal(tmp_path, monkeypatch, capsys)
    pbem("new dice --game pub --player ann=forum:Ann")
    rolls = pbem.json("roll pub 9d20,9d3 --side ann --for x --json")["rolls"]
    ann = pbem.json("luck pub --json")["sides"]["ann"]
    assert ann["high"] == sum(roll > 10 for roll in rolls[:9]) + rolls[9:].count(3)
    assert ann["tries"] == 18 - rolls[9:].count(2)


def test_luck_shows_no_secret(tmp_path, monkeypatch, capsys):
    ambush.fix_dice(monkeypatch)
    pbem, shown = Terminal(tmp_path, monkeypatch, capsys), set()
    for version in ambush.VERSIONS:
        monkeypatch.setenv("PBEM_HOME", version)
        Path("ambush.toml").write_text(ambush.position(version))
        pbem("new ambush.toml --game duel --player red=forum:A --player blue=forum:B")
        for side, text in ambush.sheets(version):
            pbem.submit(side, text, "--json")
        shown.add(pbem("luck duel"))
    assert len(shown) == 1
