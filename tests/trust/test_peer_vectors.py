"""The vectors in docs/reference/peer-format.md, by an outsider's reading and by pbem's."""

import re

from support.outsider import dice_from, hash_of, loads, sha
from support.paths import ROOT
from support.peer_games import assert_sound

from pbem.trust.keys import Signer
from pbem.trust.peer_audit import PeerAudit
from pbem.trust.report_signature import Stamp
from pbem.trust.transcript import read_transcript

PAGE = (ROOT / "docs/reference/peer-format.md").read_text(encoding="utf-8")


def test_the_vectors():
    data, results = re.search(r'title="vectors.jsonl"\n(.*?)```(.*)', PAGE, re.S).groups()
    assert_sound(entries := loads(data))
    audit = PeerAudit()
    for entry in read_transcript(data.encode()):
        audit.admit(entry)
    seed, head = f"{sha('red link')} {sha('blue link')}", hash_of(entries[3])
    assert (audit.seed, audit.hashes[3]) == (seed, head)
    assert audit.keys == {side: Signer(sha(f"{side} key")).key for side in ("red", "blue")}
    stamp = Stamp("duel", 3, head).signed(Signer(sha("blue key")))
    dice = " ".join(map(str, dice_from(seed, 6)))
    assert re.findall(r"`([^`]+)` \|$", results, re.M) == [sha(f"{seed} 0"), dice, head, stamp]
