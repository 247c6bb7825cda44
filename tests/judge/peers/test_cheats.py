"""Each cheat has his own key and chain, and nothing of his opponent's."""

import copy
import random

import pytest
from support.hosting import VOLLEY, dump
from support.outsider import dice_from, dumps, hash_of, sha
from support.peer_games import WHOLE_GAME, Pair, assert_sound, author, signed_on

from pbem import Judge
from pbem.judge.peers import exchange
from pbem.judge.verify.evidence.exhibits import Exhibit, verify_with
from pbem.judge.verify.transcript import verify


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with Pair(tmp_path_factory.mktemp("homes")) as pair:
        pair.play(WHOLE_GAME)
        return pair.entries("red"), pair.private_keys()


@pytest.fixture
def pair(tmp_path):
    """Red has sent a sheet, and blue has answered it but not sent the answer."""
    with Pair(tmp_path) as pair:
        pair.send("red", VOLLEY)
        pair.hand_over("red")
        yield pair


def caught(entries, **pins):
    failure = verify(dumps(entries), **pins).failure
    return failure and (failure.entry, failure.test)


def refused(pair, side, entries):
    judge = pair.judges[side]
    before = dump(judge.home.folder)
    with pytest.raises(exchange.Refused) as why:
        exchange.take_file(judge.home, dumps(entries))
    assert dump(judge.home.folder) == before
    return str(why.value)


def test_an_honest_game_verifies_and_is_as_documented(finished):
    entries, _ = finished
    assert_sound(entries)
    found = verify(dumps(entries), entries[1]["key"][:32], hash_of(entries[-1]))
    assert (found.ok, found.sheets, found.dice, found.result.winner) == (True, 5, 4, "red")
    assert found.peers == {"red": entries[0]["key"], "blue": entries[1]["key"]}
    assert caught(entries, key="0" * 32) == (1, "key")


def other_dice(answer, sent):
    return {"rolls": [roll % 6 + 1 for roll in answer["rolls"]]}


def with_link(link, sent):
    return {"link": link, "rolls": dice_from(f"{sent['link']} {link}", 2)}


ANSWERS = {
    "re-rolling": (other_dice, "dice", "dice are false"),
    "a link of no chain": (lambda answer, sent: with_link(sha("lucky"), sent), "link", "not the next"),
    "the link before": (lambda answer, sent: with_link(sha(answer["link"]), sent), "link", "not the next"),
    "the mover's link": (lambda answer, sent: with_link(sent["link"], sent), "link", "not the next"),
    "other orders": (lambda answer, sent: {"orders": "pass"}, "ruling", "orders that"),
    "a salt": (lambda answer, sent: {"salt": "fishing"}, "ruling", "orders that"),
    "a false ruling": (lambda answer, sent: {"events": answer["events"][:1]}, "ruling", "not the rules'"),
    "a die left out": (lambda answer, sent: {"rolls": answer["rolls"][:1]}, "dice", "its orders roll"),
    "older rules": (lambda answer, sent: {"revision": 1}, "ruling", "never fall"),
    "a forfeit": (lambda answer, sent: {"by": "forfeit"}, "form", "peers do not write"),
}


@pytest.mark.parametrize("cheat", ANSWERS)
def test_a_false_answer_is_named_and_changes_nothing(pair, cheat):
    change, test, words = ANSWERS[cheat]
    *earlier, answer = pair.entries("blue")
    false = signed_on(earlier, answer | change(answer, earlier[-1]), pair.private_keys()["blue"])
    assert caught(false) == (3, test)
    assert words in (why := refused(pair, "red", false)) and why.startswith("FAILED at entry 3.")
    assert pair.hand_over("blue").new == range(3, 4)


def test_neither_can_skip_to_a_later_link(finished):
    entries, keys = finished
    later = entries[5]["link"]  # blue's second
    assert caught(signed_on(entries[:3], entries[3] | with_link(later, entries[2]), keys["blue"])) == (
        3,
        "link",
    )
    assert caught(signed_on(entries[:2], entries[2] | {"link": entries[6]["link"]}, keys["red"])) == (
        2,
        "link",
    )


def test_a_mover_who_changes_orders_after_seeing_the_dice_has_signed_twice(pair):
    honest = pair.entries("blue")
    changed = signed_on(honest[:2], honest[2] | {"orders": "pass"}, pair.private_keys()["red"])
    assert caught(changed) is None  # alone, it is a history like any other
    assert "PROOF OF CHEATING: the player of red" in refused(pair, "blue", changed)
    failure = verify_with(dumps(honest), [Exhibit("theirs", dumps(changed))]).failure
    assert (failure.entry, failure.test) == (2, "fork")
    assert caught([*changed, honest[3]]) == (3, "chain")


def test_a_mover_cannot_answer_his_own_sheet_or_write_the_opponents(pair):
    *earlier, answer = pair.entries("blue")
    red = pair.private_keys()["red"]
    assert caught(signed_on(earlier, answer, red)) == (3, "signature")
    resignation = earlier[2] | {"side": "blue", "orders": "resign duel"}
    assert caught(signed_on([*earlier, answer], resignation, red)) == (4, "signature")


def test_nothing_comes_before_the_answer(finished):
    entries, keys = finished
    assert caught(signed_on(entries[:3], entries[4], keys["blue"])) == (
        3,
        "chain",
    )  # as a standing order would
    assert caught(signed_on(entries[:3], entries[5], keys["blue"])) == (3, "chain")
    assert caught(signed_on(entries[:3], entries[7], keys["red"])) == (3, "chain")
    assert any("blue has not answered" in gap for gap in verify(dumps(entries[:3])).not_proved)


def test_orders_must_be_legal_and_in_turn(finished):
    entries, keys = finished
    for orders in ("fire INF1 at O1 treads", "salt x\npass", "say hello", "Dear Ann,\npass"):
        assert caught(signed_on(entries[:2], entries[2] | {"orders": orders}, keys["red"])) == (2, "ruling")
    early = entries[5] | {"link": entries[3]["link"], "orders": "resign duel"}
    assert caught(signed_on(entries[:2], early, keys["blue"])) == (2, "ruling")


def test_editing_dropping_reordering_and_shortening(finished):
    entries, keys = finished
    assert caught([*entries[:2], entries[2] | {"orders": "pass"}, *entries[3:]]) == (2, "signature")
    assert caught(entries[:4] + entries[5:]) == (4, "chain")
    assert caught([*entries[:4], entries[5], entries[4], *entries[6:]]) == (4, "chain")
    assert caught(entries[:9], head=hash_of(entries[-1])) == (9, "head")
    # Blue can sign his own entries anew without his message, but not red's answer.
    without = signed_on(entries[:4], entries[5], keys["blue"])
    assert caught(signed_on(without, entries[6], keys["blue"])) == (5, "signature")


def test_an_entry_from_elsewhere_frames_nobody(finished):
    entries, _ = finished
    found = verify_with(dumps(entries), [Exhibit("spliced", dumps([*entries[:2], entries[7]]))])
    assert (found.failure.test, found.beside[0].proof) == ("report", False)


def test_a_third_party_cannot_take_the_opponents_seat(pair, tmp_path):
    invitation = dumps(pair.entries("red")[:1])
    with Judge(tmp_path / "third") as third:
        theirs = third.export(exchange.join_game(third.home, invitation).game)
    with pytest.raises(exchange.Refused, match="not from the player who joined"):
        exchange.take_file(pair.judges["red"].home, theirs)


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for name in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[name], (*path, name))
    else:
        yield path


def changed(entries, path):
    entries = holder = copy.deepcopy(entries)
    for name in path[:-1]:
        holder = holder[name]
    old = holder[path[-1]]
    if isinstance(old, str):
        holder[path[-1]] = old[:-1] + ("1" if old.endswith("0") else "0")
    else:
        holder[path[-1]] = old + 1 if type(old) in (int, float) else "x"
    return entries


def test_changing_any_one_field_of_any_entry_fails(finished):
    entries, _ = finished
    paths = list(leaves(entries))
    in_scenario = [path for path in paths if path[1] in ("scenario", "key_orders")]
    sample = random.Random(6).sample(in_scenario, 20)
    for path in [path for path in paths if path not in in_scenario] + sample:
        assert caught(changed(entries, path))[0] == path[0], path


def test_nor_does_it_help_to_sign_the_changed_answer(finished):
    entries, keys = finished
    for path in leaves(entries):
        entry = entries[path[0]]
        if entry["kind"] == "sheet" and path[1] not in ("seq", "prev", "sig", "revision"):
            false = changed(entries[: path[0] + 1], path)
            assert caught(signed_on(false[:-1], false[-1], keys[author(entries, entry)])), path
