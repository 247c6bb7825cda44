"""`verify` with reports and second transcripts, and `--explain`."""

import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest
from support import drand, outsider
from support.hosting import PLAYERS, SKIRMISH, VOLLEY, Terminal, play
from support.mail.post_office import RED, Office, reply
from support.paths import TESTS
from support.peer_games import Pair, rolls_at_once

from pbem.game.loading.load import load_scenario
from pbem.judge.judge import Judge
from pbem.report import maps
from pbem.trust.beacon import due_at

HOSTILE = "it's $(touch owned) `touch owned` 100% \\n café"


@pytest.fixture
def pbem(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)


@pytest.fixture
def report(pbem):
    """Of entries 1 and 2. The home `fork` has the same game as it stood after entry 1."""
    pbem.start()
    pbem.submit("red", f"salt {HOSTILE}\nsay Die #1 rolls 7, I hope\n{VOLLEY}")
    shutil.copytree("home", "fork")
    pbem.submit("blue", "fire O1 secondary at HVY1")
    pbem("export duel -o duel.jsonl")
    return pbem("report duel --side red")


def beside(pbem, text, status=0, transcript="duel.jsonl"):
    Path("post.txt").write_text(text, encoding="utf-16", newline="\r\n")
    return pbem(f"verify post.txt {transcript}", status=status)


def test_a_report_belongs_however_it_was_pasted(pbem, report):
    quoted = "".join(f"> > {line}\n" for line in report.splitlines())
    marked = re.sub(r"(?ms)^(key .*head \w+)$", r"[code]\1[/code]", report)
    fenced = re.sub(r"(?ms)^(key .*head \w+)$", r"```text\n\1\n```", report)
    wrapped = textwrap.fill(report, 33, initial_indent="> ", subsequent_indent="> ")
    posts = [pbem(f"report duel --format {format}") for format in ("html", "markdown", "bbcode")]
    for text in (report, quoted, f"[quote=Ann]{marked}[/quote]", fenced, wrapped, report.upper(), *posts):
        said = beside(pbem, text)
        assert "its head is entry 2, and is rightly signed. It quotes 3 dice" in said
        assert "The rest of a report's text" in said and "Give --head" not in said
    assert "It quotes 6 dice" in beside(pbem, report * 2)


def test_a_report_mail_belongs(pbem, report, monkeypatch):
    monkeypatch.setattr(maps, "png_map", lambda briefing: b"picture")
    with Judge(Path("home")) as judge:
        (office := Office(judge)).post()
    mail = office.newest[RED]
    Path("report.eml").write_bytes(bytes(mail))
    Path("reply.eml").write_bytes(reply(mail, "pass"))
    found = pbem.json("verify duel.jsonl report.eml reply.eml --json")
    assert [(one["ok"], one["entry"]) for one in found["beside"]] == [(True, 2)] * 2
    page = mail.get_body(("html",))
    page.set_content(re.sub(r"#2=\d", "#2=9", page.get_content()), subtype="html")
    Path("report.eml").write_bytes(bytes(mail))
    assert "die #2 of entry 1 as 9" in pbem("verify duel.jsonl report.eml", status=1)


def test_a_changed_report_is_named_and_accuses_nobody(pbem, report):
    head = outsider.hash_of(outsider.loads(Path("duel.jsonl").read_bytes())[2])
    unsigned = re.sub(r"(?s)sig \w{30}\n.*\nhead", "head", report)
    for text, words in (
        (
            re.sub(r"#2=(\d)", lambda die: f"#2={int(die[1]) % 6 + 1}", report),
            "die #2 of entry 1",
        ),
        (report.replace(head, "0" * 64), "forged or damaged"),
        (report.replace("Proof: entry 2", "Proof: entry 1"), "forged or damaged"),
        (report.replace("2 of duel", "2 of other"), "a report of other"),
        (unsigned.replace(head, "0" * 64), "no signature to test"),
    ):
        assert words in (said := beside(pbem, text, status=1)) and "PROOF" not in said
    assert "not signed" in beside(pbem, unsigned)
    assert "post.txt: It is not a transcript, nor a report" in beside(pbem, "Dear Ann", status=2)


def test_the_long_form_of_a_die_is_checked_too(pbem, report):
    false = re.sub(r"(at HVY1: .* Die #1 rolls )\d", r"\g<1>9", report)
    assert "die #1 of entry 2 as 9" in beside(pbem, false, status=1)


def test_the_proof_is_three_lines(report):
    assert len(report.partition("== Proof: entry 2 of duel, referee dice ==\n")[2].strip().splitlines()) == 3


@pytest.mark.parametrize("suffix", ["txt", "html", "md", "bbcode"])
def test_a_report_with_the_long_proof_is_still_evidence(pbem, suffix):
    folder = TESTS / "fixtures" / "long-reports"
    shutil.copy(folder / "duel.jsonl", "duel.jsonl")
    report = (folder / f"report.{suffix}").read_text(encoding="utf-8")
    assert "its head is entry 2, and is rightly signed. It quotes 3 dice" in beside(pbem, report)
    false = re.sub(r"(#\W?2 rolls )\d", r"\g<1>9", report)
    assert "die #2 of entry 1 as 9" in beside(pbem, false, status=1)


def test_a_shortened_history_is_exposed(pbem, report):
    pbem("--home fork export duel -o short.jsonl")
    assert "signature on entry 2, but this transcript ends" in beside(pbem, report, 1, "short.jsonl")
    assert "goes on to entry 2" in pbem("verify short.jsonl duel.jsonl", status=1)
    assert "the same history, up to entry 1" in pbem("verify duel.jsonl short.jsonl")


def test_a_fork_is_proved_by_a_report_or_a_transcript(pbem, report):
    Path("orders.txt").write_text("pass")
    pbem("--home fork submit duel orders.txt --side blue")
    pbem("--home fork export duel -o fork.jsonl")
    pbem("verify fork.jsonl")
    assert "PROOF OF CHEATING: the referee" in beside(pbem, report, 1, "fork.jsonl")
    found = pbem.json("verify duel.jsonl fork.jsonl --json", status=1)
    assert (found["ok"], found["failure"]["entry"], found["failure"]["test"]) == (False, 2, "fork")
    forged = outsider.resigned(outsider.loads(Path("fork.jsonl").read_bytes()))
    Path("forged.jsonl").write_bytes(outsider.dumps(forged))
    assert "PROOF" not in pbem("verify duel.jsonl forged.jsonl", status=1)


def test_a_tables_report_is_held_to_each_purpose_and_total(pbem):
    pbem("new dice --game pub --player ann=forum:Ann")
    pbem("roll pub 4d6kh3+100,d8 --side ann --for", "the attack on [b]Minsk[/b] & <Brest>")
    pbem("roll pub d6 --side ann --for", "#1: ann rolls 2d6 for nothing")
    pbem("export pub -o pub.jsonl")
    for format in ("html", "text"):
        report = pbem(f"report pub --format {format}")
        assert "It quotes 6 dice" in beside(pbem, report, 0, "pub.jsonl")
    for false in (report.replace("Minsk", "Pinsk"), report.replace("= 1", "= 2")):
        assert "roll #1 is not as the transcript has it" in beside(pbem, false, 1, "pub.jsonl")


def explained(pbem, file, wanted):
    script = pbem(f"verify {file} --explain {wanted}")
    printed = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True, check=True).stdout
    assert re.findall(r"(?m)^# ([0-9a-f]{64})$", script) == re.findall(r"(?m)^([0-9a-f]{64})$", printed)
    assert not Path("owned").exists()
    return [int(face) for face in re.findall(r"(?m)^die .* = (\d+)$", printed)]


def test_the_explanation_runs_and_gives_the_dice(pbem, report):
    entries = outsider.loads(Path("duel.jsonl").read_bytes())
    assert explained(pbem, "duel.jsonl", "1") == entries[1]["rolls"]
    assert explained(pbem, "duel.jsonl", "1:1") == entries[1]["rolls"][:1]
    assert explained(pbem, "duel.jsonl", "2") == entries[2]["rolls"]
    for wanted, words in {"0": "are: 1, 2", "9": "no entry 9", "1:3": "no die 3", "x": "ENTRY:DIE"}.items():
        assert words in pbem(f"verify duel.jsonl --explain {wanted}", status=2)


def test_it_explains_any_dice_with_their_skips(pbem):
    pbem("new dice --game pub --player ann=forum:Ann")
    made = pbem.json("roll pub d6,35d129,9d1000 --side ann --json --for", HOSTILE)
    pbem("export pub -o pub.jsonl")
    assert explained(pbem, "pub.jsonl", "1") == made["rolls"]


def test_it_explains_a_beacons_dice(pbem):
    times = [due_at(123) - 300]
    with drand.Relay().serve(Path("home")), Judge(Path("home"), lambda: times[-1]) as judge:
        play(
            judge, game := judge.new_game("duel", load_scenario(SKIRMISH), PLAYERS, notice=300), "red", VOLLEY
        )
        times.append(due_at(123))
        judge.catch_up(game)
        Path("duel.jsonl").write_bytes(data := judge.export(game))
    assert explained(pbem, "duel.jsonl", "2") == outsider.loads(data)[2]["rolls"]


def test_a_peer_game_is_explained_and_its_reports_belong(pbem, tmp_path):
    with Pair(tmp_path, rolls_at_once()) as pair:
        pair.hand_over("red")
        pair.play([("red", VOLLEY)])
        Path("duel.jsonl").write_bytes(pair.file("red"))
        entries = pair.entries("red")
    for entry in (entries[2], entries[-1]):
        assert explained(pbem, "duel.jsonl", entry["seq"]) == entry["rolls"]
    for side in ("red", "blue"):
        assert "rightly signed" in beside(pbem, pbem(f"--home {side} report duel"))
