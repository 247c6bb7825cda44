"""The replay in a browser: what it shows, what it catches, and what it admits that it has not checked."""

import re

import pytest
from support import outsider
from support.browsing import Phone
from support.hosting import FIXTURES, VOLLEY, WHOLE_GAME, play, start
from support.peer_games import WHOLE_GAME as PEER_GAME
from support.peer_games import Pair, rolls_at_once

from pbem.judge.judge import Judge
from pbem.judge.replay_page import replay_page
from pbem.report.sections.proof import proof_section

GOOD = "\u2713 Signatures and dice"
HOSTILE = "</script><img src=x onerror=alert(1)> \"'&amp; <!--<script> \U0001f4a3"


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    with Judge(tmp_path_factory.mktemp("home")) as judge:
        game = start(judge)
        for side, text in (
            ("red", f"move INF1 0303\nsay {HOSTILE}\nsalt {HOSTILE}\n{VOLLEY}"),
            *WHOLE_GAME[1:],
        ):
            play(judge, game, side, text)
        return outsider.loads(judge.export(game))


def page_of(entries):
    return replay_page(outsider.dumps(entries))


def changed(entries, seq, **fields):
    return [entry | fields if entry["seq"] == seq else entry for entry in entries]


def other_dice(entry):
    return [roll % 6 + 1 for roll in entry["rolls"]]


def test_stepping_through_a_true_game(phone, story):
    phone.open(page_of(story))
    assert phone.badge() == GOOD
    assert phone.counters() == {"HVY1": "0503", "HWZ1": "0501", "INF1": "0302", "O1": "0505"}
    phone.press("Next turn")
    assert HOSTILE in phone.text() and phone.counters()["INF1"] == "0303"
    assert phone.page.locator("img").count() == 0
    for number, face in enumerate(story[1]["rolls"], 1):
        phone.press("Next")
        assert phone.page.locator("#panel .die circle").count() == face
        assert f"Die #{number} rolls {face}" in phone.text()
    phone.page.fill("#slider", phone.page.get_attribute("#slider", "max"))
    assert "Blue wins" in phone.text()
    phone.press(GOOD)
    assert "pbem verify checks every ruling" in phone.text("checks")


def test_a_key_or_a_head_is_taken_as_it_is_printed_and_a_wrong_one_turns_the_badge_red(phone, judge):
    game = start(judge)
    play(judge, game, "red", VOLLEY)
    briefing = judge.briefing(game, "blue")
    key, head, proof = briefing.fingerprint, briefing.head, "\n".join(proof_section(briefing).blocks[0].lines)
    phone.open(replay_page(judge.export(game)))
    phone.press(phone.badge())
    for typed, badge, answer in (
        (proof, GOOD, "this game's key. That head is entry 1"),
        (proof.replace("\n", "\n> ").upper(), GOOD, "this game's key. That head is entry 1"),
        (f"The referee's key fingerprint is {key}.", GOOD, "this game's key"),
        (f"{key}\n{head}", GOOD, "this game's key. That head is entry 1"),
        (":".join(re.findall("....", game.key)), GOOD, "this game's key"),
        (f"head {head[:32]}\n{head[32:]}", GOOD, "entry 1"),
        (proof.replace(key, key[::-1]), "WRONG key", "NO MATCH"),
        (proof.replace(head, head[::-1]), "WRONG head", "NO MATCH"),
        (f"key {head}", "WRONG key", "NO MATCH"),
        ("0" * 32, "WRONG key or head", "NO MATCH"),
        (key[:20], GOOD, "32 to 64 hex digits"),
    ):
        phone.page.fill("#pin", typed)
        assert phone.badge() == badge and answer in phone.text("pinned"), typed
        assert phone.page.get_attribute("#badge", "class") == ("good" if badge == GOOD else "bad")


def test_a_failure_links_to_its_step(phone, story):
    for entries in (
        changed(story, 4, rolls=other_dice(story[4])),
        changed(story, 4, events=[{"event": "New"}]),
    ):
        phone.open(page_of(entries))
        phone.page.get_by_role("link", name="Go to its step").tap()
        phone.page.wait_for_selector("#panel .failure")
        assert "Entry 4 as signed" in phone.text()
        phone.press("Back")
        assert "Not to be trusted" not in phone.text()


def test_tampering_is_flagged_at_its_entry(phone, story):
    lucky = [
        event | {"roll": {"number": 1, "dice": [7]}} if "roll" in event else event
        for event in story[4]["events"]
    ]
    forgeries = {
        "signature is false": changed(story, 4, rolls=other_dice(story[4])),
        "dropped": story[:4] + story[5:],
        "different histories": outsider.resigned(story)[:4]
        + outsider.resigned(changed(story, 3, side="red"))[4:],
        "dice are false": outsider.resigned(changed(story, 4, rolls=other_dice(story[4]))),
        "not the committed dice": outsider.resigned(changed(story, 4, link="0" * 64)),
        "first sheet": outsider.resigned(changed(story, 4, salt="late")),
        "uses a 7": outsider.resigned(changed(story, 4, events=lucky)),
    }
    for reason, entries in forgeries.items():
        phone.open(page_of(entries))
        assert phone.badge() == "FAILED at entry 4" and reason in phone.text("findings"), reason


def test_pictures_that_are_not_of_the_signed_entries_are_flagged(phone, story):
    page = page_of(story)
    for true, false in (
        (',"INF1","0303",', ',"INF1","0304",'),
        (f'"hash":"{outsider.hash_of(story[1])}', '"hash":"'),
    ):
        assert page.count(true) == 1
        phone.open(page.replace(true, false))
        assert phone.badge() == "FAILED at entry 1"


def test_a_browser_without_ed25519_says_so(browser, story, tmp_path):
    phone = Phone(browser, tmp_path)
    refuse = "crypto.subtle.importKey = async () => { throw new DOMException('', 'NotSupportedError') }"
    phone.page.add_init_script(refuse)
    phone.open(page_of(story))
    assert phone.badge() == "Partly checked"
    assert "signatures were not checked" in phone.text("findings") and "are good" not in phone.text(
        "findings"
    )


def test_a_beacon_or_an_unknown_entry_is_only_partly_checked(phone, story):
    beacon = changed(changed(story[:2], 0, dice="beacon"), 1, beacon="ab" * 48, round=1, events=[])
    seed = f"{story[1]['link']} {outsider.sha(story[1]['salt'])} {'ab' * 48}"
    cases = {
        "beacon's signatures were not checked": changed(beacon, 1, rolls=outsider.dice_from(seed, 9)),
        "not checked from entry 3 on": changed(story, 3, kind="novelty"),
    }
    for words, entries in cases.items():
        phone.open(page_of(outsider.resigned(entries)))
        assert phone.badge() == "Partly checked" and words in phone.text("findings")


def test_a_peer_game_and_an_old_transcript(phone, tmp_path):
    with Pair(tmp_path, rolls_at_once()) as pair:
        pair.hand_over("red")
        pair.play(PEER_GAME[:3])
        peers = pair.entries("red")
    for page in (page_of(peers), replay_page((FIXTURES / "finished.jsonl").read_bytes())):
        phone.open(page)
        assert phone.badge() == GOOD
    phone.open(page_of(peers))
    phone.press(phone.badge())
    for side, badge in ((peers[1]["side"], GOOD), (peers[0]["side"], "WRONG key")):
        phone.page.fill("#pin", f"key of {side} {peers[1]['key'][:32]}")
        assert phone.badge() == badge
    phone.open(page_of(changed(peers, 4, rolls=other_dice(peers[4]))))
    assert phone.badge() == "FAILED at entry 4"
