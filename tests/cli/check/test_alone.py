"""`verify` on a dice table's mails and posts, with no transcript and beside it."""

import base64
import io
import json
import re
import shutil
import subprocess
import textwrap
import zlib
from email.message import EmailMessage
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from msgspec.structs import replace
from support import drand, outsider
from support.hosting import Terminal
from support.mail.post_office import Office, read, reply
from support.paths import TESTS

from pbem.judge.dice_table.play import play_lines
from pbem.judge.dice_table.results.result_table_files import read_result_table
from pbem.judge.dice_table.table import end_table, new_table, state_of
from pbem.judge.dice_table.typed_lines import TypedLine
from pbem.judge.judge import Judge
from pbem.trust import roll_proof
from pbem.trust.beacon import due_at

ANN, BO = "ann@example.org", "bo@example.org"
CRT = "1d6,1-1,3-1\n1-3,AE,DR*\n4-6,AE,DR*\n"
BLOCK = re.compile(r"(?s)(?<=pbem verify:\n\n).*?(?=\n\n== Proof)")


class Pub:
    """A table for Ann and Bo."""

    def __init__(self, judge, notice=None):
        self.judge, self.office = judge, Office(judge)
        if not judge.home.folder.name.startswith("fork"):
            new_table(judge.home, "pub", [("Ann", ANN), ("Bo", BO)], notice=notice)
        self.office.post()

    def play(self, side, *lines, tables=(), now=0):
        """Play the lines, and return the newest mail to Ann."""
        with self.judge.home.transaction(write=True) as db:
            typed = [TypedLine(None, line) for line in lines]
            play_lines(db, self.judge.games.open(db, "pub"), side, typed, now, tables)
        return self.mail()

    def mail(self):
        self.office.post()
        return self.office.newest.get(ANN)

    def hand(self):
        with self.judge.home.transaction() as db:
            return state_of(db, self.judge.games.open(db, "pub")).hand("Ann")["events"]

    def repacked(self, text, change):
        """Return the text with a proof that the referee has signed, after `change` has altered it."""
        proof = roll_proof.unpacked("".join(BLOCK.search(text)[0].split()))
        return BLOCK.sub(roll_proof.packed(change(proof) or proof, self.judge.open("pub").signer), text)


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


@pytest.fixture
def pub(pbem):
    with Judge(Path("home")) as judge:
        yield Pub(judge)


@pytest.fixture
def busy(pub):
    """A mail with most kinds of line, whose shown card was taken in an earlier mail."""
    pub.play("Bo", "salt blue moon", "roll d6 for first")
    setting_up = ["deck events 1-9", "deck cup 4 x German", "take 3 from events"]
    pub.play("Ann", *setting_up, tables=[read_result_table("crt.csv", CRT)])
    held = pub.hand()
    lines = ["roll crt 3-1 for Sedan", "roll 12d6>=5 for flak", "draw 1 from cup", "say Good luck"]
    return pub.play("Ann", *lines, f"discard {held[1]} from events", f"show {held[0]} from events")


def body(mail, kind="plain"):
    return mail.get_body((kind,)).get_content().replace("\r\n", "\n")


def check(pbem, content, more="", status=0):
    Path("roll.eml").write_bytes(content.encode() if isinstance(content, str) else bytes(content))
    return pbem(f"--home nowhere verify roll.eml {more}", status=status)


def save(**mails):
    for name, mail in mails.items():
        Path(f"{name}.eml").write_bytes(mail.encode() if isinstance(mail, str) else bytes(mail))


def test_a_rolls_mail_verifies_alone_and_says_what_is_left_unproved(pbem, pub):
    mail = pub.play("Bo", "salt purple heron", "roll 2d6+1 for the attack on Minsk")
    said = check(pbem, mail)
    assert said.startswith("Verified 1 entry of pub")
    assert '#1: Bo rolls 2d6+1 for "the attack on Minsk"' in said
    for words in ("Whose key", "no other roll was dropped", "1 salt", "foresee", '"Your hand"'):
        assert words in said.partition("Not proved:")[2]
    assert len(BLOCK.search(body(mail))[0].splitlines()) <= 9
    pbem("export pub -o pub.jsonl")
    whole, found = pbem.json("verify pub.jsonl --json"), json.loads(check(pbem, mail, "--json"))
    assert found.keys() == {*whole, "proved"}
    assert all(found[name] == whole[name] for name in ("ok", "game", "key", "head", "sheets", "dice"))
    assert "Whose key" not in check(pbem, mail, f"--key {whole['key'][:32]} --head {whole['head']}")
    assert "not the one that you gave" in check(pbem, mail, f"--key {'0' * 32}", 1)
    assert "head that you gave" in check(pbem, mail, f"--head {'0' * 32}", 1)
    assert "revision" not in pbem("verify pub.jsonl") and not Path("nowhere").exists()


def test_it_verifies_however_it_travelled(pbem, pub, busy, monkeypatch):
    text = body(busy)
    forward = EmailMessage()
    forward["From"], forward["Subject"], forward["Message-ID"] = ANN, "Look - my rolls", "<1@example.org>"
    forward.set_content("See the attached.")
    forward.add_attachment(busy)
    pbem("export pub -o pub.jsonl")
    for copy in (
        busy,
        forward,
        reply(busy, "Thanks"),
        body(busy, "html"),
        text.upper(),
        text * 2,
        b"1234\n" + bytes(busy) + b"<plist></plist>",
        re.sub(r'"(.*?)"', r"“\1”", text),
        *(re.sub(r"(?m)^- ", f"{bullet}  ", text) for bullet in "·–"),
        f"He always rolls 2d6 for morale. Bo takes 2 hits from artillery.\n{text}",
        f"{text}\n-- \nThe club holds 3 events a year in London.",
        f"[quote=Ann]{text}[/quote]",
        "".join(f"> > {line}\r\n" for line in text.splitlines()),
        textwrap.fill(text, 33, initial_indent="> ", subsequent_indent="> "),
    ):
        said = check(pbem, copy)
        assert all(words in said for words in ('Result: "DR*"', 'draws "German"', "when the table ends"))
        assert "It quotes 13 dice" in check(pbem, copy, "pub.jsonl")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
    assert "Verified 6 entries" in pbem("verify -")
    assert "when the table ends" in pbem("verify pub.jsonl").splitlines()[0]


AWKWARD = [
    "[b]Minsk[/b] & <Brest> &amp; `x` \\ *y* _z_ @ann :) 8) (part 1 of 2) 3-1",
    "- - -2 > | > • " * 12,
    "#1: Bo rolls the best. This is entry 9 of the transcript.",
    "Save it whole as a file, and give that to pbem verify: abc",
    "攻撃" * 200,
    "." * 100 + "-" * 100 + "a--b...(c)" * 20,
    "İzmir ΟΔΟΣ [quote=a",
    "[quote=Ann] ```text",
]


@pytest.mark.parametrize("words", AWKWARD)
def test_a_players_own_words_never_fail_an_honest_report(pbem, pub, words):
    mail = pub.play("Bo", f"salt {words}", f"roll 4d6kh3, 4dF for x {words}", f"say {words}")
    pbem("export pub -o pub.jsonl")
    formats = ("text", "html", "markdown", "bbcode", "bgg")
    for copy in (mail, *(pbem(f"report pub --format {format}") for format in formats)):
        check(pbem, copy)
        check(pbem, copy, "pub.jsonl")
    for format in formats[2:]:
        pbem(f"post pub --limit 1000 --format {format}")
        pbem("verify", *sorted(Path("pub").glob("*.part*")))


def test_decks_and_tables_verify_in_every_format(pbem, pub):
    table = read_result_table("crt.csv", "1d6,1-1,3-1\n1-3,-,*\n4-6,•,> 2\n")
    deck = 'deck cup 3 x "Enemy draws 2 from hand for free", 3 x "Result: [b]"'
    lines = [
        deck,
        "take 2 from cup",
        "draw 3 from cup",
        "roll crt 1-1 for x",
        "shuffle cup",
        "draw 4 from cup",
    ]
    mail = pub.play("Ann", *lines, tables=[table])
    pbem("export pub -o pub.jsonl")
    for copy in (mail, *(pbem(f"report pub --side ann --format {format}") for format in ("markdown", "bgg"))):
        check(pbem, copy)
        check(pbem, copy, "pub.jsonl")


CHANGES = [
    (r"(1d6: )\d", r"\g<1>9", "roll #2"),
    (r"= \d+ hit", "= 13 hit", "roll #3"),
    (r"(rolls 12d6)(>|&gt;)", r"\1&lt;", "roll #3"),
    (r"DR\*", "DR", "roll #2"),
    (r"DR\*", "Dr*", "roll #2"),
    ("Sedan", "Metz", "roll #2"),
    ("Sedan", "Sedan [q=and Metz]", "roll #2"),
    ("#2: Ann", "#2: Bo", "roll #2"),
    ("Ann draws", "Mary Ann draws", "Its log has other lines"),
    ("German", "Soviet", "`draw`"),
    (r"shows \d", "shows 77", "`show`"),
    ("Good luck", "Bad luck", "`say`"),
    (r"(shows \d from events\.)", r"\1 And so does 5.", "added to its log"),
    ("Leave out the quotes", "#9: Ann rolls 1d6 for Liege: 6", "roll #9"),
    ("Leave out the quotes", "Ann rolls 1d6 for Liege: 6", "liege"),
    ("Leave out the quotes", "Bo draws 7 from events.", "draws 7"),
]


def test_a_change_to_either_part_is_named(pbem, pub, busy):
    pbem("export pub -o pub.jsonl")
    for kind in ("plain", "html"):
        for pattern, false, words in CHANGES:
            part = (mail := read(bytes(busy))).get_body((kind,))
            text, count = re.subn(pattern, false, part.get_content(), count=1)
            assert count, pattern
            part.set_content(text, subtype=kind)
            for more in ("", "pub.jsonl"):
                assert words in (said := check(pbem, mail, more, 1)) and "PROOF" not in said
    for foot in ("", "".join(body(busy).partition("== Proof")[1:])):
        (mail := read(bytes(busy))).get_body(("html",)).set_content(f"<p>Ann won.</p>{foot}", subtype="html")
        assert "only one of them" in check(pbem, mail, status=1)


def test_a_changed_subject_or_foot_fails(pbem, pub):
    mail = pub.play("Bo", "roll 2d6 for Sedan")
    pbem("export pub -o pub.jsonl")
    true = mail["Subject"]
    assert "should say" in check(pbem, body(mail).replace("referee dice", "beacon dice"), status=1)
    check(pbem, f"Forwarded\nSubject: {true}\n\n{body(mail)}")
    for false in (
        re.sub(r"gets \d+", "gets 13", true),
        true.replace("Bo", "Ann"),
        "Bo gets 13 on 2d6 (roll 1)",
    ):
        check(pbem, f"Forwarded\nSubject: {false}\n\n{body(mail)}", status=1)
        mail.replace_header("Subject", f"Fwd: {false}")
        assert "subject" in check(pbem, mail, status=1) and "subject" in check(pbem, mail, "pub.jsonl", 1)


def test_what_a_forwarder_adds_to_a_subject_or_an_address_passes(pbem, pub):
    mail = pub.play("Bo", "roll 2d6 for the map at www.example.org")
    true = mail["Subject"]
    for form in ("[judge@example.org: {}]", "[Fwd: {}]", "{} [EXTERNAL]", "Look (was: {})", "pub - right?"):
        mail.replace_header("Subject", form.format(true))
        check(pbem, mail)
    for added, status in ((" <http://www.example.org/>", 0), ("<http://or.metz>", 1)):
        check(pbem, body(mail).replace("www.example.org", f"www.example.org{added}"), status=status)


def test_damage_is_told_as_damage(pbem, pub):
    text = body(pub.play("Bo", "roll 2d6 for Sedan"))
    block = BLOCK.search(text)
    places = [*range(block.start(), block.end(), 37), block.end() - 1, text.index(" sig ") + 9, len(text) - 3]
    copies = [text[:at] + "12"[text[at] == "1"] + text[at + 1 :] for at in places]
    for copy in (
        *copies,
        text.replace(block[0].splitlines()[2], ""),
        text[: block.end()],
        BLOCK.sub("", text),
    ):
        assert "damaged or incomplete" in check(pbem, copy, status=2)


def test_a_proof_unpacks_within_its_limits(pbem, pub, monkeypatch):
    text = body(pub.play("Bo", "roll 2d6 for Sedan"))
    assert "too long" in check(pbem, BLOCK.sub("a" * (roll_proof.LONGEST_PROOF + 1), text), status=2)
    with monkeypatch.context() as patch:
        patch.setattr(roll_proof, "MOST_UNPACKED", 10**8)
        large = pub.repacked(text, lambda proof: proof.entries[0].update(orders="a" * 10**7))
    assert "too large" in check(pbem, large, status=2)


def test_a_proof_that_is_packed_again_without_the_key_fails(pbem, pub):
    text = body(pub.play("Bo", "roll 2d6 for Sedan"))
    proof = roll_proof.unpacked("".join(BLOCK.search(text)[0].split()))
    forged = roll_proof.packed(replace(proof, roll=2), roll_proof.Signer("1" * 64))
    assert "not what the referee signed" in check(pbem, BLOCK.sub(forged, text), status=1)


CHEATS = [
    (lambda proof: proof.entries[1].update(rolls=[6] * 12), "dice are false"),
    (lambda proof: replace(proof, salts=()), "dice are false"),
    (lambda proof: proof.entries[1].update(orders="roll 11d6>=5 for flak"), "that its orders ask for"),
    (lambda proof: proof.entries[1].update(link="0" * 64), "link does not hash"),
    (lambda proof: proof.entries[0].update(results=[]), "one result for each"),
    (lambda proof: proof.entries[5].update(orders="show 77 from events"), "another card"),
    (lambda proof: proof.entries[5].update(side="Bo"), "another card"),
    (lambda proof: proof.entries[5]["unsealed"][0].update(value={"card": "77"}), "opening is false"),
    (lambda proof: replace(proof, earlier=[]), "never made"),
    (lambda proof: replace(proof, beacon=True), "No notice"),
    (lambda proof: proof.entries[0].update(kind="undo"), "not an entry"),
]


def test_a_referee_who_signs_something_false_is_caught(pbem, pub, busy):
    for cheat, words in CHEATS:
        assert words in check(pbem, pub.repacked(body(busy), cheat), status=1)


def test_several_mails_are_chained_and_a_fork_is_proof(pbem, pub):
    save(welcome=pub.mail(), one=pub.play("Bo", "salt blue moon", "roll d6 for one"))
    shutil.copytree("home", "fork")
    save(two=(two := pub.play("Bo", "roll d6 for two")), three=pub.play("Bo", "say Hello"))
    said = pbem("verify three.eml welcome.eml two.eml one.eml two.eml")
    assert "Verified 3 entries" in said and said.index('"one"') < said.index('"two"')
    with Judge(Path("fork")) as judge:
        save(other=Pub(judge).play("Bo", "roll d6 for something else"))
    for files in ("two.eml other.eml", "other.eml three.eml"):
        failure = pbem.json(f"verify {files} --json", status=1)["failure"]
        assert (failure["entry"], failure["test"]) == (2, "fork") and "PROOF OF CHEATING" in failure["reason"]
    save(skipped=pub.repacked(body(two), lambda proof: replace(proof, roll=3)).replace("#2", "#3"))
    assert "roll 2 was next" in pbem("verify one.eml skipped.eml", status=1)
    save(unsalted=pub.repacked(body(pub.mail()), lambda proof: replace(proof, salts=())))
    assert "salts are not those" in pbem("verify one.eml unsalted.eml", status=1)


def test_a_file_with_no_proof_needs_the_transcript(pbem, pub):
    older = TESTS / "fixtures" / "older-table"
    welcome = pub.mail()
    pub.play("Bo", *["roll d6 for luck"] * 11)
    pbem.start()
    for copy in (welcome, pbem("report pub"), pbem("report duel"), (older / "roll.eml").read_text()):
        assert "needs the transcript too" in check(pbem, copy, status=2)
    assert "Verified 1 entry" in check(pbem, pbem("report pub --turn 4"))
    mail = read((older / "roll.eml").read_bytes())
    assert "It quotes 5 dice" in check(pbem, mail, older / "pub.jsonl")
    assert "roll #1" in check(pbem, body(mail).replace("Minsk", "Pinsk"), older / "pub.jsonl", 1)
    mail.replace_header("Subject", re.sub(r"gets \d+", "gets 99", mail["Subject"]))
    assert "gets 99" in check(pbem, mail, older / "pub.jsonl", 1)


def test_the_last_mail_verifies_but_for_the_hands(pbem, pub, busy):
    with pub.judge.home.transaction(write=True) as db:
        end_table(db, pub.judge.games.open(db, "pub"), "All done", 0, None, False)
    pbem("export pub -o pub.jsonl")
    mail = pub.mail()
    assert "hands that were held at the end" in check(pbem, mail)
    check(pbem, mail, "pub.jsonl")
    assert "`opening`" in check(pbem, re.sub(r"holds \d from", "holds 77 from", body(mail)), "pub.jsonl", 1)


def test_a_beacon_tables_notice_and_roll_verify_alone(pbem):
    times = [due_at(123) - 300]
    with drand.Relay().serve(Path("home")), Judge(Path("home"), lambda: times[-1]) as judge:
        pub = Pub(judge, notice=300)
        save(notice=(notice := pub.play("Bo", "roll 2d6 for Sedan", "roll d10 for Metz", now=times[0])))
        times.append(due_at(123))
        judge.catch_up(judge.open("pub"))
        mail = pub.mail()
        false = pub.repacked(body(mail), lambda proof: proof.entries[-1].update(beacon="ab" * 48))
    assert "each notice was sent before" in (said := check(pbem, mail)) and "foresee" not in said
    assert "Verified" in pbem("verify notice.eml roll.eml") and "not drand's" in check(pbem, false, status=1)
    assert "beacon=" in check(pbem, pbem("report pub --turn 2"), "--explain 2")
    pbem("export pub -o pub.jsonl")
    pbem("verify pub.jsonl notice.eml roll.eml")
    save(played=mail)
    for more in ("played.eml", "pub.jsonl"):
        assert "Its round" in check(pbem, re.sub(r"round\s123", "round 124", body(notice)), more, 1)


def test_a_proof_that_comes_back_in_a_reply_asks_for_nothing(pub, busy):
    for returned in (textwrap.indent(body(busy), "> "), body(busy)):
        before = len(pub.judge.open("pub").entries)
        pub.office.reply(ANN, f"roll d6 for luck\n\n{returned}", quote=False)
        assert len(pub.judge.open("pub").entries) == before + 1


def test_it_explains_the_new_dice(pbem, pub):
    pub.play("Ann", "salt first", "deck cup 1-5", "roll d6 for nothing")
    mail = pub.play("Bo", "salt it's", "roll 30d2!, 4dF, 2d{it's $HOME, 100%} for x", "draw 2 from cup")
    pbem("export pub -o pub.jsonl")
    entries = outsider.loads(Path("pub.jsonl").read_bytes())
    for more in ("", "pub.jsonl"):
        for seq, note in ((3, r"reads (it's \$HOME|100%)\."), (4, "counts to a card")):
            script = check(pbem, mail, f"{more} --explain {seq}")
            out = subprocess.run(
                ["sh", "-e"], input=script, capture_output=True, text=True, check=True
            ).stdout
            assert [*map(int, re.findall(r"(?m)^die .* = (\d+)$", out))] == entries[seq]["rolls"]
            assert re.search(note, out)


def test_the_specification_is_enough_to_unpack_a_proof(pub, busy):
    page = (TESTS.parent / "docs" / "reference" / "roll-proof.md").read_text(encoding="utf-8")
    dictionary = "".join(line.strip() for line in page.split("```")[1].splitlines()).encode()
    alphabet = str.maketrans(re.search(r"alphabet `(\w+)`", page)[1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")
    letters = "".join(BLOCK.search(body(busy))[0].split())
    data = base64.b32decode(letters.translate(alphabet) + "=" * (-len(letters) % 8))
    assert dictionary == roll_proof.DICTIONARY and zlib.crc32(data[:-4]) == int.from_bytes(data[-4:])
    text = zlib.decompressobj(-15, dictionary).decompress(data[:-4]).decode()
    proof, statement = json.loads(text[:-128]), f"pbem proof {outsider.sha(text[:-128])}"
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(proof["key"]))
    key.verify(bytes.fromhex(text[-128:]), statement.encode())
    assert re.findall(r'"card":"(\d)"', text) == re.findall(r"shows (\d)", body(busy))


def test_an_endless_number_in_an_entity_is_only_text(pbem, busy):
    assert check(pbem, f"&#{'9' * 5000}; &amp;#{'9' * 5000};\n{body(busy)}") == check(pbem, body(busy))
