"""Decks, cups and hands, through `pbem submit`."""

import random
import re
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from support import outsider
from support.hosting import sql

NAMES = ["Blitzkrieg", "Letter from Home", "Race for Berlin", "Blood and Iron", "Überfall", "Zeppelin"]
NAMED = f"deck events {', '.join(NAMES)}"


def test_the_lines_of_the_manual(pub):
    pub.send("ann", "deck events 1-110   # numbered\ndeck cup 4 x German, 4 x Soviet, End of turn")
    drawn = pub.send("bo", "draw 2 from cup for activation   # face up")["cards"]
    hand = pub.send("ann", "take 7 from events")["cards"]
    assert len(drawn) == 2 and set(drawn) <= {"German", "Soviet", "End of turn"} and len(set(hand)) == 7
    assert pub.seen_by("ann")["hand"] == {"events": sorted(hand, key=int), "cup": []}
    assert pub.seen_by("bo")["hand"] == {"events": [], "cup": []} and pub.seen_by()["hand"] == {}
    shown, discarded, returned, *kept = hand
    pub.send("ann", f"show {shown} from events\ndiscard {discarded} from events\nreturn {returned} to events")
    events = {"name": "events", "left": 104, "face_up": [shown], "face_down": 1, "hands": {"Ann": 4}}
    assert pub.seen_by()["decks"]["events"] == events
    pub.send("bo", "shuffle events")
    assert pub.seen_by()["decks"]["events"] == events | {"left": 106, "face_up": [], "face_down": 0}
    assert pub.verify()["closed"] == [4, 6, 7]
    assert "At the end, Ann holds" in pub("end pub")
    assert pub.verify()["closed"] == [] and set(pub.seen_by()["hands"]["Ann"]["events"]) == set(kept)
    assert "closed" in pub.refusal("ann", "roll d6 for more") and "closed" in pub("games")
    assert "closed already" in pub("end pub", status=1)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("deck Cup: 2x German, german x2; End of turn", 'deck cup 4 x "German", "End of turn"'),
        ("Deck a 1 to 35, 103, China", 'deck a 1-35, 103, "China"'),
        ("deck a 1–3.", "deck a 1-3"),
        ("deck a 2xgerman, Finn, and End of turn.", 'deck a 2 x "german", "Finn", "End of turn"'),
        ("deck a A, B,\nCheers", 'deck a "A", "B"'),
        (f"deck a {'Abcdefgh, ' * 6}Finn\nthanks", 'deck a 6 x "Abcdefgh", "Finn"'),
        ("deck a 1-9,\nDuck and Cover, 5-Year Plan", 'deck a 1-9, "Duck and Cover", "5-Year Plan"'),
        ("deck a 1-9\nTake seven", "take 7 cards from a"),
        ("deck a 1-9\ntake 2 from a,\nAnn", "take 2 cards from a"),
        ("deck a 1-9\ndraw 1 from a activation", "draw 1 card from a for activation"),
        ("deck a 1-9\nremove 1, 3,\n5 from a", "remove 1, 3, 5 from a"),
        ("deck a 1-9\nShuffle discards into a", "shuffle a"),
        ("deck a 55 cards", "deck a 1-55"),
        ('cup a 2 × Finn, “4 Panzer”, "3-1"', 'deck a 2 x "Finn", "4 Panzer", "3-1"'),
        ("deck a 2 x 1-2, X Corps, 2nd Army", 'deck a 2 x 1, 2 x 2, "X Corps", "2nd Army"'),
        ("deck a A, B,\nC, D", 'deck a "A", "B", "C", "D"'),
        (f"deck a {'Abcdefgh, ' * 6}End of\nturn", 'deck a 6 x "Abcdefgh", "End of turn"'),
        ("deck a 1-9\n- Draw two cards from the a deck", "draw 2 cards from a"),
        ("deck a 1-9\npull a chit for turn 3", "draw 1 card from a for turn 3"),
        ("deck a 1-9\ndraw 1 from a # activation", "draw 1 card from a for activation"),
        ("deck a 1-9\n**take 3**\n\nTake care,\nAnn", "take 3 cards from a"),
        ("deck a 1-9\ntake 9\nshuffle the deck", "shuffle a"),
        ("deck a 1-9\nadd 10-20 to a", "add 10-20 to a"),
        ("deck a 1-9\nremove 3 and 4 from a", "remove 3, 4 from a"),
        ("faces battle hit, 2 x miss\nroll 2 battle for Caen", "roll 2d{hit,miss,miss} for Caen"),
        ("say I'll draw 2 from the cup, or roll 2d6", "say I'll draw 2 from the cup, or roll 2d6"),
        ("salt purple heron", "salt purple heron"),
    ],
)
def test_lines_as_people_type_them(pub, typed, stored):
    pub.send("ann", typed)
    assert pub.entries()[-1]["orders"].replace("{hit, miss, miss}", "{hit,miss,miss}") == stored
    assert pub.verify()["ok"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("show letter from home from events", 'show "Letter from Home" from events'),
        ("Show Race for Berlin", 'show "Race for Berlin" from events'),
        ("play Race for Berlin from events for ops", 'show "Race for Berlin" from events for ops'),
        ("show Blood and Iron, überfall", 'show "Blood and Iron", "Überfall" from events'),
        ("show Zeppelin and Blitzkrieg from my hand", 'show "Zeppelin", "Blitzkrieg" from events'),
        ("discard Zeppelin from events # the Zeppelin is useless", "discard 1 card from events"),
        ("Show ‘Zeppelin’ from events as event", 'show "Zeppelin" from events for as event'),
        ("Play Zeppelin!", 'show "Zeppelin" from events'),
        ("Discard Zeppelin.", "discard 1 card from events"),
        (
            "return Zeppelin, Blitzkrieg from events for the mulligan",
            "return 2 cards to events for the mulligan",
        ),
        ("show Zeppelin\nput Zeppelin back in events", 'put back "Zeppelin" in events'),
    ],
)
def test_cards_from_a_hand(pub, typed, stored):
    pub.send("ann", f"{NAMED}\ntake 6 from events")
    pub.send("ann", typed)
    assert pub.entries()[-1]["orders"] == stored
    pub("end pub")
    assert pub.verify()["ok"]


@pytest.mark.parametrize(
    ("side", "typed", "words"),
    [
        ("bo", "show Zeppelin from events", "not in your hand"),
        ("ann", "show Zepelin from events", "Did you mean Zeppelin"),
        ("ann", "show Zeppelin, Zeppelin from events", "not in your hand"),
        ("ann", "discard 2 cards from events", "Name each card"),
        ("ann", "discard Zeppelin from events face up", "`show` it"),
        ("ann", "discard Zeppelin from events for the zeppelin raid", "is public"),
        ("ann", "roll d6 for Sedan and discard Zeppelin from events", "moves cards too"),
        ("ann", f"roll d6 for {'the long attack ' * 4}\ndiscrad Zeppelin from events", "seems to move cards"),
        ("ann", "roll d6 for Sedan\nthen draw 1 from cup", "seems to move cards"),
        ("ann", "roll d6 for Sedan\nshufle cup", "seems to move cards"),
        ("ann", "roll d6 for Sedan\nend\ndraw 1 from cup", 'below "end"'),
        ("ann", "roll d6 for Sedan\n-- \nAnn\ndraw 1 from cup", "signature"),
        ("ann", "draw 1 from cup face down", "face up or hidden"),
        ("ann", "draw 1 from cup for my hand", "face up or hidden"),
        ("ann", "draw 1 from events", "no card left"),
        ("ann", "draw 2 from cup\ndraw 2 from cup", "only 1 card left"),
        ("ann", "draw 0 from cup", "moves no card"),
        ("ann", "draw 1", "Say which deck"),
        ("ann", "draw 1 from cupp", "Did you mean cup"),
        ("ann", "take German from cup", "The dice pick"),
        ("ann", "deck cup 1-5", "already"),
        ("ann", "deck a 110", "110 cards, or one card"),
        ("ann", "deck a 4 German, 4 Soviet", "4 cards or one"),
        ("ann", "deck early war 1-35", "one word"),
        ("ann", "deck a 9-1", "counts downwards"),
        ("ann", f"deck a {'Abcdefgh, ' * 6}Supreme\nCommand", "wrapped end"),
        ("ann", "deck a 1-999999", "at most 1,000 cards"),
        ("ann", "deck a 999999999999 x A", "at most 1,000 cards"),
        ("ann", "add 1-998 to cup", "at most 1,000 cards"),
        ("ann", f"deck a 1, {'x' * 61}", "at most 60 characters"),
        ("ann", f"deck a {'A, ' * 7_000}B", "at most 20,000 characters"),
        ("ann", "deck a 1-500\ntake 60 from a\ntake 41 from a", "at most 100 cards"),
        ("ann", "deck a 1-500\ndraw 101 from a", "at most 100 cards"),
        ("ann", "deck a 1 2 3", "several cards or one"),
        ("ann", "deck a 1-35 for the early war", "several cards or one"),
        ("ann", f"deck a Race for Berlin, {'Abcdefgh, ' * 4}Supreme\nCommand", "wrapped end"),
        ("ann", "deck a Fidel,\nSALT Negotiations, Bear Trap", "wrapped end"),
        ("ann", "shuffle cup and draw 1", "Write only `shuffle`"),
        ("ann", "return Zeppelin to hand", "only by `take`"),
        # Each of these would lose an order, or publish a hidden card.
        ("ann", "play Zeppelin from events face down", "to everyone"),
        ("ann", "take 1 from cup, discard Zeppelin", "may ask for more"),
        ("ann", "take 1 from cup (I still hold Zeppelin)", "may ask for more"),
        ("ann", "show Blitzkrieg from events // keep Zeppelin", "may ask for more"),
        ("ann", "draw 1 from cup twice", "may ask for more"),
        ("ann", "draw 1 from cup for Sedan and 1 from cup", "moves cards too"),
        ("ann", "draw 1 from cup for Sedan then roll for weather", "more dice"),
        ("ann", "roll d6 for Sedan, discard Zeppelin", "moves cards too"),
        ("ann", "roll d6 for Sedan and draw a chit", "moves cards too"),
        ("ann", f"roll d6 for {'the long attack ' * 3}today\nkeeping Zeppelin for later", "names a card"),
        *(
            ("ann", f"roll d6 for Sedan\n{line}", "seems to move cards")
            for line in [
                "I draw 2",
                "Now discard Zeppelin",
                "Play Zepelin for ops",
                "Pick a chit",
                "New deck a 1-9",
                "a) take 1",
            ]
        ),
        # A refusal that depended on a die would tell that die.
        ("bo", "take 3 from cup\nshow German from cup", "not in your hand"),
        ("bo", "draw 3 from cup\nput back German in cup", "not face up"),
        ("bo", "draw 1 from cup\nremove Finn from cup", "nobody knows"),
        ("bo", "remove Zeppelin from events", "nobody knows"),
    ],
)
def test_a_faulty_line_plays_nothing(pub, side, typed, words):
    pub.send("ann", f"{NAMED}\ndeck cup 2 x German, Finn\ntake 6 from events")
    assert words in pub.refusal(side, typed)


@pytest.mark.parametrize(
    "talk",
    [
        "Add 1 for the river",
        "Take 2 step losses",
        "Take one for the team",
        "Put 2 armies in Paris",
        "Remove 2 steps from the 4th Army",
        "Cup final tonight",
        "Deck is thin, sadly",
        "Salt in the wound!",
        "Faces of war, volume 2",
    ],
)
@pytest.mark.parametrize("first", ["deck events 1-9", "say There are no cards here"])
def test_talk_is_neither_played_nor_refused(pub, first, talk):
    pub.send("ann", first)
    pub.send("ann", f"roll d6 for Sedan\n\n{talk}")
    assert [entry["orders"] for entry in pub.entries()[2:]] == ["roll 1d6 for Sedan"]


def test_an_accent_may_be_a_character_of_its_own(pub):
    pub.send("ann", "deck events Ge\u0301ne\u0301ral\ntake 1 from events")
    assert pub.send("ann", "show général from events")["accepted"]


def test_nobody_else_learns_a_hidden_card(pub):
    names = [f"Zq{'x' * number}z" for number in range(12)]
    pub.send("ann", f"deck events {', '.join(names)}")
    hand = pub.send("ann", "take 6 from events")["cards"]
    pub.send("ann", f"discard {hand[0]} from events\nreturn {hand[1]} to events")
    drawn = pub.send("bo", "draw 1 from events")["cards"]
    later = outsider.dumps(pub.entries()[2:]).decode()
    assert re.findall("Zqx*z", later) == drawn and pub.entries()[-1]["rolls"] == []
    for format in ("text", "html", "markdown", "bbcode", "json"):
        for reader in ("", "--side bo"):
            counts = Counter(re.findall("Zqx*z", pub(f"report pub --format {format} {reader}")))
            assert len({counts[name] for name in names if name not in drawn}) == 1
    assert (
        len({pub.refusal("bo", f"show {name}").replace(name, "") for name in names if name not in drawn}) == 1
    )


def dice_by_the_manual(prefix):
    stream = (byte for block in count() for byte in bytes.fromhex(outsider.sha(f"{prefix} {block}")))
    return lambda sides: next(byte for byte in stream if byte < 256 - 256 % sides) % sides + 1


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_is_dealt_as_the_specification_says(pub, seed):
    """Follows docs/reference/table-format.md, and uses none of pbem's own dealing."""
    chance, order = random.Random(seed), ["A", "B", "C", "D", "E"]
    pub.send("ann", "salt heron\ndeck d 3 x A, B, 2 x C, D, 2 x E")
    pile, out, hands, moves = list("AAABCCDEE"), [], {"ann": [], "bo": []}, []
    for _ in range(25):
        side = chance.choice(["ann", "bo"])
        verb = chance.choice(
            ["shuffle", *["draw", "take"] * bool(pile), *["show", "discard", "return"] * bool(hands[side])]
        )
        if verb in ("draw", "take"):
            is_open = not any(hands.values()) and all(face_up for _, face_up in out)
            before, cards = (
                sorted(pile, key=order.index),
                pub.send(side, f"{verb} {min(2, len(pile))}")["cards"],
            )
            moves.append((len(pub.entries()) - 1, verb == "draw" and is_open, before, cards))
            for card in cards:
                pile.remove(card)
                hands[side].append(card) if verb == "take" else out.append((card, True))
        elif verb == "shuffle":
            pub.send(side, "shuffle d")
            pile, out = pile + [card for card, _ in out], []
        else:
            hands[side].remove(card := chance.choice(hands[side]))
            pub.send(side, f"{verb} {card} from d")
            pile.append(card) if verb == "return" else out.append((card, verb == "show"))
        assert pub.seen_by(side)["hand"] == {"d": sorted(hands[side])}
    assert pub.verify()["ok"]
    pub("end pub --reason over --winner bo")
    entries = pub.entries()
    secret = entries[-1]["opened"][0]["value"]["secret"]
    seeds = {entry["seq"]: seed for entry, seed in outsider.seeds(entries)}
    for seq, in_public, before, cards in moves:
        die = dice_by_the_manual(seeds[seq] if in_public else f"{secret} {seeds[seq]}")
        assert cards == [before.pop(die(len(before)) - 1) for _ in cards]
    assert moves and pub.verify()["ok"]


def reseal(entries, seq, seal, value):
    """Commit to another value from the start, as a host who cheats would."""
    opened = (one for entry in entries for one in [*entry.get("opened", ()), *entry.get("unsealed", ())])
    (one,) = (one for one in opened if (one["seq"], one.get("seal", "")) == (seq, seal))
    one["value"] = value
    if seal:
        entries[seq]["seals"][seal] = outsider.commitment(one)
    else:
        entries[seq]["commitment"] = outsider.commitment(one)


def swap_shown(entries):
    entries[4]["orders"] = 'show "Joker" from events'


def show_a_chosen_card(entries):
    swap_shown(entries)
    reseal(entries, 2, entries[4]["unsealed"][0]["seal"], {"card": "Joker"})


CHEATS = {
    "another card is shown": (swap_shown, 4, True),
    "a chosen card is dealt and shown": (show_a_chosen_card, 2, False),
    "a chosen card is dealt": (lambda entries: reseal(entries, 3, "card 1", {"card": "Joker"}), 3, False),
    "the other side shows it": (lambda entries: entries[4].update(side="Bo"), 4, True),
    "a card of the other side's is discarded": (
        lambda entries: reseal(entries, 5, "", {"cards": [[3, "card 1"]]}),
        5,
        False,
    ),
    "a chosen card is drawn": (lambda entries: entries[7].update(results=["Joker"]), 7, False),
    "a card is drawn twice": (
        lambda entries: entries[7].update(results=[entries[4]["unsealed"][0]["value"]["card"]]),
        7,
        True,
    ),
    "a chit is chosen": (lambda entries: entries[9].update(results=entries[9]["results"][::-1]), 9, True),
    "an extra card is taken": (lambda entries: entries[3]["seals"].update({"card 2": "0" * 64}), 3, True),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_host_who_cheats_at_cards_is_caught(pub, cheat):
    pub.send("ann", "deck events 1-900")
    hand = pub.send("ann", "take 3")["cards"]
    pub.send("bo", "take 1")
    pub.send(
        "ann", f"show {hand[0]}\ndiscard {hand[1]}\nadd 901 to events\ndraw 1\ndeck cup A, B\ndraw 2 from cup"
    )
    pub("end pub")
    entries, (change, seq, at_once) = pub.entries(), CHEATS[cheat]
    # The joker is in the deck, and the dice never gave it.
    dealt = {one["value"].get("card") for one in entries[-1]["opened"]} | {hand[0], *entries[7]["results"]}
    joker = next(str(number) for number in count(1) if str(number) not in dealt)
    assert pub.verify(entries)["ok"]
    change(entries)
    entries = outsider.loads(
        outsider.dumps(entries).replace(b'\\"Joker\\"', joker.encode()).replace(b"Joker", joker.encode())
    )
    for one in [*entries[4]["unsealed"], *entries[-1]["opened"]]:
        if one.get("seal") and one["value"] == {"card": joker}:
            reseal(entries, one["seq"], one["seal"], one["value"])
    assert pub.verify(entries[:-2], status=at_once)["ok"] != at_once
    assert pub.verify(entries, status=1)["failure"]["entry"] == seq


def test_an_ended_table_must_open_its_hands(pub):
    pub.send("ann", "deck events 1-9\ntake 1")
    pub("end pub")
    assert "opening is missing" in pub.verify(pub.entries()[:-1], status=1)["failure"]["reason"]


def test_a_hand_that_was_changed_in_the_home_is_not_played(pub):
    pub.send("ann", "deck events 1-9\ntake 1")
    sql(Path("home"), """UPDATE sealed SET value = CAST('{"card":"0"}' AS BLOB) WHERE seal = 'card 1'""")
    assert "hidden cards of entry 2" in pub("report pub --side ann", status=2)


def test_a_check_plays_nothing(pub):
    Path("lines.txt").write_text("deck events 1-9\ndraw 2")
    assert "would be played" in pub("check pub lines.txt --side ann") and len(pub.entries()) == 1
    assert "--side" in pub("submit pub lines.txt", status=2)


def test_a_result_table_binds_its_column_before_the_die(pub):
    Path("CRT.csv").write_text("1d6,1-1,3-1\n1-3,AE,EX\n4-6,EX,DE\n")
    assert "adds the result table crt" in pub("result-table pub CRT.csv")
    assert "is taken" in pub("result-table pub CRT.csv", status=2)
    (made,) = pub.send("ann", "roll crt 3:1 DRM +1 for Sedan")["rolls"]
    assert pub.entries()[2]["orders"] == 'roll 1d6+1 on crt "3-1" for Sedan'
    assert (made["column"], made["result"]) == ("3-1", "EX" if made["total"] < 4 else "DE")
    assert 'Result: "' in pub("roll pub crt 1-1 -2 Liege --side bo")
    assert "result table crt, or plain dice" in pub.refusal("ann", "roll 1d6 on crt 3-1 for Sedan")
    entries = pub.entries()
    assert pub.verify(entries)["ok"]
    entries[2]["results"] = ["AE"]
    assert pub.verify(entries, status=1)["failure"]["entry"] == 2
