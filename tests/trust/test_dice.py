from collections import Counter

import pytest
from support.outsider import dice_from, sha

from pbem.errors import InputError
from pbem.trust import chain as chains
from pbem.trust import dice as streams
from pbem.trust.chain import LINKS, chain_ending_in, new_chain
from pbem.trust.commitments import seal
from pbem.trust.dice import ClosedSecret, SeededDice, seed_of

SECRET = sha("a secret")


def test_each_link_hashes_to_the_one_before():
    links = [SECRET]
    while len(links) <= LINKS:
        links.append(sha(links[-1]))
    links.reverse()
    chain = chain_ending_in(SECRET)
    assert chain.anchor == links[0]
    for number in (1, 2, 199, 200, 201, 12_345, LINKS - 1, LINKS):
        assert chain.link(number) == links[number]


def test_finding_a_link_does_not_hash_the_whole_chain(monkeypatch):
    chain, hashed = new_chain(), []
    monkeypatch.setattr(chains, "digest", lambda text: hashed.append(text) or sha(text))
    chain.link(1)
    assert 0 < len(hashed) < 200


def test_the_chain_ends_with_a_clear_error():
    with pytest.raises(InputError, match="used all its dice"):
        chain_ending_in(SECRET).link(LINKS + 1)


def test_the_seed_is_the_link_and_each_salt_hashed():
    assert seed_of(SECRET, []) == SECRET
    assert seed_of(SECRET, ["Grüße", "two words"]) == f"{SECRET} {sha('Grüße')} {sha('two words')}"


def test_the_streams_are_as_documented_and_leave_each_other_alone():
    dice = SeededDice("seed", SECRET)
    public, secret = zip(*((dice.roll(), dice.secret()) for _ in range(300)), strict=True)
    assert list(public) == dice.rolls == dice_from("seed", 300)
    assert list(secret) == dice_from(f"{SECRET} seed", 300)


def test_secret_dice_need_the_secret():
    with pytest.raises(ClosedSecret):
        SeededDice("seed").secret()


@pytest.mark.parametrize(("sides", "width"), [(1, 1), (2, 1), (6, 1), (20, 1), (129, 1), (256, 1), (257, 2)])
def test_every_face_comes_from_equally_many_values(monkeypatch, sides, width):
    # Every value once, the highest first, so that those which must be skipped come up.
    every = b"".join(value.to_bytes(width, "big") for value in reversed(range(256**width)))
    monkeypatch.setattr(streams, "_stream", lambda prefix: iter(every))
    dice, each = SeededDice("seed"), 256**width // sides
    assert Counter(dice.roll(sides) for _ in range(each * sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_a_commitment_is_as_documented_and_never_repeats():
    one, other = seal(0, {"b": 1, "a": "é"}), seal(0, {"b": 1, "a": "é"})
    assert one.commitment == sha(one.nonce + ' {"a":"é","b":1}')
    assert one.commitment != other.commitment
