import pytest

from pbem.cli import main
from pbem.judge.verify.transcript import verify


def test_the_demo_plays_a_game_that_verifies(tmp_path, capsys):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "turn-99.png").write_text("from an earlier demo")
    (tmp_path / "maps" / "mine.png").write_text("the user's own")
    with pytest.raises(SystemExit) as ended:
        main(["demo", "--out", str(tmp_path)])
    found = verify((tmp_path / "demo.jsonl").read_bytes())

    assert ended.value.code == 0
    assert found.ok
    assert f"Result: {found.result.level}." in capsys.readouterr().out
    assert len(list(tmp_path.glob("mails/*.eml"))) == found.sheets
    assert (tmp_path / "maps" / "turn-01.png").read_bytes().startswith(b"\x89PNG")
    assert "Turn 1" in (tmp_path / "reports" / "turn-01.txt").read_text()
    assert (tmp_path / "maps" / "mine.png").exists()
    assert not (tmp_path / "maps" / "turn-99.png").exists()
