"""The host of a beacon game cheats and is named; and no field of any finished game can be changed."""

import copy
import random

import pytest
from support import ambush, drand, outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, WHOLE_GAME, entries, play
from support.outsider import commitment, dumps, hash_of, resigned, sha

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.verify.transcript import verify
from pbem.trust import beacon

NOTICE = 60


def played(folder, scenario, sheets, notice=None):
    now = 1_800_000_000
    with drand.Relay(drand.own_signature).serve(folder), Judge(folder, lambda: now) as judge:
        game = judge.new_game("duel", scenario, PLAYERS, notice=notice)
        for side, text in sheets:
            play(judge, game, side, text)
            now += 3_600
            assert judge.catch_up(game) is None
        return entries(judge, game)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """In the beacon game, the notices are entries 1, 3, 6, 8 and 10, each followed by its sheet."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(beacon, "PUBLIC_KEY", drand.OWN_KEY)
        open = (load_scenario(SKIRMISH), WHOLE_GAME)
        hidden = (read_scenario(ambush.position()), (*ambush.sheets(), ("red", "resign duel")))
        kinds = {"referee": open, "secrets": hidden, "beacon": (*open, NOTICE), "both": (*hidden, NOTICE)}
        yield {name: played(tmp_path_factory.mktemp(name), *how) for name, how in kinds.items()}


@pytest.fixture
def story(games):
    return copy.deepcopy(games["beacon"])


def reroll(story):
    for sheet, seed in outsider.seeds(story):
        sheet["rolls"] = outsider.dice_from(seed, len(sheet["rolls"]))


def later_round(story, *announced):
    """The host has seen the next round too, and likes it better."""
    round = story[7]["round"] + 1
    story[7].update(round=round, beacon=drand.own_signature(round))
    for seq in announced:
        story[seq]["round"] = round
    reroll(story)


def old_round(story):
    story[6].update(at=story[3]["at"], round=story[3]["round"])
    story[7].update(round=story[4]["round"], beacon=story[4]["beacon"])
    reroll(story)


def other_opening(story):
    story[7]["orders"] = story[7]["unsealed"][0]["value"]["orders"] = "pass"


def anchor(link):
    return {"kind": "anchor", "anchor": link, "at": 0, "confirmed": {"red": "host", "blue": "host"}}


CHEATS = {
    "re-rolling": (
        7,
        "dice",
        "dice are false",
        lambda s: s[7].update(rolls=[r % 6 + 1 for r in s[7]["rolls"]]),
    ),
    "another link": (7, "link", "committed dice", lambda s: (s[7].update(link=s[9]["link"]), reroll(s))),
    "another round": (7, "beacon", "its notice has", later_round),
    "another round, announced": (6, "beacon", "picks round", lambda s: later_round(s, 6)),
    "a round that is out": (6, "beacon", "dated before", old_round),
    "another's signature": (
        7,
        "beacon",
        "not drand's",
        lambda s: (s[7].update(beacon=s[9]["beacon"]), reroll(s)),
    ),
    "no signature": (7, "beacon", "not drand's", lambda s: (s[7].pop("beacon"), reroll(s))),
    "no notice": (6, "beacon", "No notice", lambda s: (s.pop(6), s[6].pop("unsealed"))),
    "a notice withdrawn": (7, "beacon", "not the sheet", lambda s: s.pop(7)),
    "a message in between": (7, "beacon", "not the sheet", lambda s: s.insert(7, s[5])),
    "a new chain in between": (7, "beacon", "not the sheet", lambda s: s.insert(7, anchor(sha("lucky")))),
    "an old chain as a new one": (6, "link", "already shown", lambda s: s.insert(6, anchor(s[2]["link"]))),
    "another side's sheet": (7, "beacon", "announced a sheet from", lambda s: s[6].update(side="blue")),
    "orders changed after the notice": (7, "commitment", "its notice", lambda s: s[7].update(orders="pass")),
    "and their opening too": (7, "commitment", "opening is false", other_opening),
    "the notice left closed": (7, "commitment", "its notice", lambda s: s[7].pop("unsealed")),
    "a false ruling": (7, "ruling", "not the rules'", lambda s: s[7]["events"].pop()),
    "a false opening": (12, "commitment", "opening is false", lambda s: s[12]["opened"][0].update(nonce="0")),
    "a turn dropped": (
        7,
        "link",
        "committed dice",
        lambda s: (s.pop(6), s.pop(6), s[7]["unsealed"][0].update(seq=6)),
    ),
    "the beacon disowned": (
        1,
        "beacon",
        "does not use",
        lambda s: (s[0].update(dice="referee"), s[0].pop("notice")),
    ),
}


@pytest.mark.parametrize(("entry", "test", "words", "cheat"), CHEATS.values(), ids=CHEATS)
def test_a_host_who_signs_a_lie(story, entry, test, words, cheat):
    cheat(story)
    failure = verify(dumps(resigned(story))).failure
    assert (failure.entry, failure.test) == (entry, test) and words in failure.reason


def test_a_notice_made_again_is_exposed_by_the_one_that_was_sent(story):
    """With the round in hand, the host writes another notice, for orders that suit it."""
    sent = hash_of(resigned(story)[6])
    story[7]["orders"] = story[7]["unsealed"][0]["value"]["orders"] = f"{VOLLEY}\nsay Lucky!"
    story[7]["events"].insert(1, {"event": "Said", "side": "red", "text": "Lucky!"})
    story[6]["commitment"] = commitment(story[7]["unsealed"][0])
    forked = dumps(resigned(story))
    assert "only those who were sent it" in " ".join(verify(forked).not_proved)
    assert verify(forked, head=sent).failure.test == "head"


@pytest.mark.parametrize("kind", ["referee", "secrets", "beacon", "both"])
def test_dropping_reordering_and_shortening(games, kind):
    story = games[kind]
    assert verify(dumps(story), story[0]["key"], head := hash_of(story[-1])).ok
    for seq in range(1, len(story) - 1):
        dropped = story[:seq] + story[seq + 1 :]
        for changed in (dropped, [*story[:seq], story[seq + 1], story[seq], *story[seq + 2 :]]):
            failure = verify(dumps(changed)).failure
            assert (failure.entry, failure.test) == (seq, "chain")
    assert verify(dumps(story[:-3]), head=head).failure.test == "head"


def changed(value, rng):
    """The value, with one thing in it, at any depth, altered or taken out."""
    if value and isinstance(value, dict | list):
        twin, at = copy.copy(value), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.15:
            del twin[at]
        else:
            twin[at] = changed(value[at], rng)
        return twin
    if isinstance(value, str) and value:
        at = rng.randrange(len(value))
        return value[:at] + ("1" if value[at] == "0" else "0") + value[at + 1 :]
    return value + 1 if type(value) in (int, float) else "x"


@pytest.mark.parametrize("kind", ["referee", "secrets", "beacon", "both"])
def test_changing_any_one_field_of_any_entry_fails_that_entry(games, kind):
    story, rng = games[kind], random.Random(kind)
    for seq, entry in enumerate(story):
        for name, value in entry.items():
            forged = entry | {name: changed(value, rng)}
            assert verify(dumps([*story[:seq], forged, *story[seq + 1 :]])).failure.entry == seq, name
