"""The transcript format's test vectors hold for pbem, and for a reader who uses none of it."""

import json
import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from support import outsider
from support.outsider import dice_from, sha
from support.paths import ROOT

from pbem.trust import beacon
from pbem.trust.chain import chain_ending_in
from pbem.trust.commitments import Sealed
from pbem.trust.dice import SeededDice, seed_of
from pbem.trust.entries import record_of, sign_entry
from pbem.trust.keys import Signer

PAGE = (ROOT / "docs/reference/transcript-format.md").read_text(encoding="utf-8")
V = json.loads(re.search(r"## Test vectors.*?```json(.*?)```", PAGE, re.S)[1])


def test_for_an_outsider():
    assert sha(V["link 1"]) == V["anchor"]
    assert V["seed"] == " ".join([V["link 1"], *map(sha, V["salts"])])
    assert V["d6"] == dice_from(V["seed"], 12)
    assert V["secret d6"] == dice_from(f"{V['secret']} {V['seed']}", 12)
    assert V["beacon d6"] == dice_from(f"{V['seed']} {V['beacon']}", 12)
    assert outsider.commitment(V) == V["commitment"] and outsider.hash_of(V["entry"]) == V["hash"]
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(V["key"]))
    key.verify(bytes.fromhex(V["sig"]), outsider.bytes_of(V["entry"]))


def test_for_pbem():
    assert chain_ending_in(V["link 20000"]).link(1) == V["link 1"]
    seed, with_beacon = (seed_of(V["link 1"], V["salts"], more) for more in (None, V["beacon"]))
    rollers = {f"d{sides}": (SeededDice(seed).roll, sides) for sides in (6, 20, 1000)}
    rollers["secret d6"] = (SeededDice(seed, V["secret"]).secret, 6)
    rollers["beacon d6"] = (SeededDice(with_beacon).roll, 6)
    for name, (roll, sides) in rollers.items():
        assert [roll(sides) for _ in V[name]] == V[name]
    assert beacon.is_genuine(V["round"], V["beacon"]) and beacon.PUBLIC_KEY in PAGE.replace("\n", "")
    assert Sealed(1, V["nonce"], V["value"]).commitment == V["commitment"]
    entry = sign_entry(Signer(V["private key"]), 1, V["entry"]["prev"], record_of(V["entry"]))
    assert (entry.hash, entry.sig) == (V["hash"], V["sig"])
