import json

import pytest
from support import outsider

from pbem.errors import InputError
from pbem.trust.audit import Audit
from pbem.trust.chain import new_chain
from pbem.trust.commitments import seal
from pbem.trust.dice import SeededDice, seed_of
from pbem.trust.entries import sign_entry
from pbem.trust.fault import Fault
from pbem.trust.keys import Signer, new_private_key
from pbem.trust.records import GameRecord, OpeningRecord, SheetRecord
from pbem.trust.transcript import read_transcript, write_transcript

SALT = "Grüße\u2028aus Köln 🎲"


def signed(faces=()):
    signer, chain, sealed = Signer(new_private_key()), new_chain(), seal(0, {"secret": "hush"})
    dice = SeededDice(seed_of(chain.link(1), [SALT]))
    rolls = tuple(map(dice.roll, faces or (6, 6, 6)))
    entries = []
    for record in (
        GameRecord(
            1, "any", signer.key, "referee", chain.anchor, sealed.commitment, (), {"half": 0.5}, 1, events=[]
        ),
        SheetRecord("red", "three dice", SALT, chain.link(1), rolls, 1, faces, events=[]),
        OpeningRecord((sealed,)),
    ):
        entries.append(sign_entry(signer, len(entries), entries[-1].hash if entries else None, record))
    return entries


ENTRIES = signed()
TEXT = write_transcript(ENTRIES).decode("ascii")
PLAIN = outsider.loads(TEXT)
UNESCAPED = "".join(json.dumps(entry, ensure_ascii=False, sort_keys=True) + "\n" for entry in PLAIN)


def audited(data):
    audit = Audit()
    for entry in read_transcript(data):
        audit.admit(entry)
    return audit


def test_an_outsider_reaches_the_same_hashes_and_dice():
    outsider.assert_sound(PLAIN)
    audit = audited(TEXT.encode())
    assert audit.hashes == [outsider.hash_of(entry) for entry in PLAIN]
    assert audit.secret == "hush"


def test_dice_with_other_faces_are_checked_without_any_rules():
    entries = outsider.loads(write_transcript(signed(faces=(20, 6, 1000))))
    assert audited(outsider.dumps(entries)).opened
    entries[1]["rolls"][2] = entries[1]["rolls"][2] % 1000 + 1
    with pytest.raises(Fault, match="die 3"):
        audited(outsider.dumps(outsider.resigned(entries)))


RESAVED = {
    "mark": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "blank lines": ("\n \n" + TEXT.replace("\n", " \n\n\t")).encode(),
    "no last line end": TEXT.rstrip().encode(),
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": TEXT.encode("utf-16-be"),
    "unescaped": UNESCAPED.encode(),
    "unescaped utf-16": UNESCAPED.encode("utf-16"),
    "indented": "\n".join(json.dumps(entry, indent=2) for entry in PLAIN).encode(),
}


@pytest.mark.parametrize("data", RESAVED.values(), ids=RESAVED)
def test_a_resaved_file_reads_the_same(data):
    assert list(read_transcript(data)) == ENTRIES


DAMAGE = {
    "duplicate key": ('"side":"blue",', "twice"),
    "nested duplicate": ('"x":{"a":1,"a":1},', "twice"),
    "nan": ('"x":NaN,', "number"),
    "infinity": ('"x":1e999,', "number"),
    "unsafe integer": ('"x":9007199254740993,', "number"),
    "huge integer": ('"x":' + "9" * 100_000 + ",", "number"),
    "lone surrogate": ('"x":"\\ud800",', "character"),
    "lone surrogate in a key": ('"\\ud800":1,', "character"),
    "deep": ('"x":' + "[" * 100 + "]" * 100 + ",", "nested"),
    "very deep": ('"x":' + "[" * 200_000, "nested"),
    "not json": ("oops,", "line 2"),
}


@pytest.mark.parametrize(("insert", "reason"), DAMAGE.values(), ids=DAMAGE)
def test_damage_fails_cleanly_at_its_entry(insert, reason):
    entries = read_transcript(TEXT.replace('{"seq":1,', '{"seq":1,' + insert).encode())
    assert next(entries) == ENTRIES[0]
    with pytest.raises(Fault, match=reason):
        next(entries)


@pytest.mark.parametrize(
    "data", [b"", b" \r\n", b"move O1 0822\n", b"\x89PNG\r\n\x00\xff", b"[" * 9999, b"{}"]
)
def test_another_kind_of_file_is_unreadable(data):
    with pytest.raises(InputError, match=r"not a transcript|not text"):
        read_transcript(data)
