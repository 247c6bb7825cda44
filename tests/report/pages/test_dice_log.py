"""A dice table's replay: its log, what it catches, and what it leaves to `verify`."""

import pytest
from support import outsider
from support.drand import RECORDED, Relay
from support.table.dice_tables import ANN, CRT, ZOE, close_table, play_at, start_table

from pbem.judge.dice_table.results.result_table_files import read_result_table
from pbem.judge.judge import Judge
from pbem.judge.replay_page import replay_page
from pbem.trust.beacon import due_at

GOOD = "\u2713 Signatures and dice"
HOSTILE = "</script><img src=x onerror=alert(1)> &amp; <!--<script>"


def exported(home):
    with Judge(home) as judge:
        return outsider.loads(judge.export(judge.open("pub")))


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    start_table(home := tmp_path_factory.mktemp("home"), "pub")
    play_at(home, "pub", ANN, "salt heron", "4d6kh3+1 Général Hiver", f"say {HOSTILE}")
    play_at(home, "pub", ZOE, "crt 3-1 +9 for Sedan", tables=[read_result_table("crt.csv", CRT)])
    play_at(
        home, "pub", ZOE, "9d2!, 4dF, d66, 3d6>=5 for the rest", "deck cup 9 x German", "draw 2", "take 4"
    )
    play_at(home, "pub", ZOE, "show German", "discard German", "draw 1", "shuffle cup")
    play_at(home, "pub", ANN, "faces hit a, b", "2 hit for it", "deck one A, B", "remove B from one")
    play_at(home, "pub", ANN, "draw 1 from one")
    play_at(home, "pub", ANN, "put back A in one", "take 1 from one")
    play_at(home, "pub", ANN, "return A to one", "add C to one")
    close_table(home, "pub")
    return exported(home)


def found(phone, words):
    phone.page.fill("#search", words)
    return [" ".join(text.split()) for text in phone.page.locator("#rows li").all_inner_texts()]


def test_each_die_is_coloured_by_its_own_target(phone, tmp_path):
    start_table(tmp_path, "pub")
    play_at(tmp_path, "pub", ANN, "20d6>=2+20d8>=8 for flak")
    entries = exported(tmp_path)
    phone.open(replay_page(outsider.dumps(entries)))
    dice = entries[1]["rolls"]
    assert phone.page.locator("#rows .hit").count() == 20 - dice[:20].count(1) + dice[20:].count(8)


def test_the_log_has_every_line_newest_first_and_can_be_searched(phone, story):
    phone.open(replay_page(outsider.dumps(story)))
    assert phone.badge() == GOOD
    rows = found(phone, "")
    assert f'At the end, {ZOE} holds 2 x "German"' in rows[0] and "The table opens" in rows[-1]
    (roll,) = found(phone, "general HIVER")
    dice = sorted(story[1]["rolls"])
    assert roll.startswith(f"{sum(dice[1:]) + 1} #1 Ann rolls 4d6kh3+1 for")
    assert phone.page.locator("#rows .face").count() == 4
    assert phone.page.inner_text("#rows s").split()[0] == str(dice[0])
    assert "Défenseur éliminé" in found(phone, "#2")[0] and HOSTILE in found(phone, "ann says")[0]
    for words, count in (("zoe o\u2019neil rolls", 2), ("4df", 1), ("german", 5), ("#9", 0), ("[", 0)):
        assert len(found(phone, words)) == count
    phone.press(GOOD)
    assert "Totals, results and the draws of cards are not checked" in phone.text("checks")


def test_what_is_false_is_caught(phone, story):
    def forged(seq, **fields):
        entries = [entry | fields if entry["seq"] == seq else entry for entry in story]
        return replay_page(outsider.dumps(outsider.resigned(entries)))

    true, first = replay_page(outsider.dumps(story)), story[1]["rolls"][0]
    show = next(entry for entry in story if entry.get("unsealed"))
    swapped = {
        "orders": 'show "Soviet" from cup',
        "unsealed": [show["unsealed"][0] | {"value": {"card": "Soviet"}}],
    }
    for page, seq, words in (
        (forged(1, rolls=[die % 6 + 1 for die in story[1]["rolls"]]), 1, "Its dice are false"),
        (forged(show["seq"], **swapped), show["seq"], "committed to"),
        (
            true.replace(f'"working":[["{first}"', f'"working":[["{first % 6 + 1}"', 1),
            1,
            "not what the entry",
        ),
        (true.replace('"quote":"Sedan"', '"quote":"Metz"'), 4, "not what the entry"),
    ):
        phone.open(page)
        assert phone.badge() == f"FAILED at entry {seq}" and words in phone.text("findings")
    phone.press("Back to the log")
    assert "Not to be trusted" in found(phone, "#2")[0] and "trusted" not in found(phone, "#1")[0]


def test_a_beacon_table_admits_what_is_unchecked(phone, tmp_path):
    with Relay().serve(tmp_path):
        start_table(tmp_path, "pub", notice=3)
        lines = ("deck cup 1-9", "salt heron", "draw 1", "2d6 Sedan", "take 2", "say Ha!")
        play_at(tmp_path, "pub", ANN, *lines, now=due_at(max(RECORDED)) - 3)
        with Judge(tmp_path) as judge:
            judge.play_beacon(judge.open("pub"))
    close_table(tmp_path, "pub")
    phone.open(replay_page(outsider.dumps(exported(tmp_path))))
    assert phone.badge() == "Partly checked" and len(found(phone, "sedan")) == 1
    phone.press("Partly checked")
    assert "beacon's signatures were not checked" in phone.text("findings")
    assert "3 dice were rolled again" in phone.text("findings")
