import re
import shutil
import subprocess

import pytest
from support.paths import ROOT

from pbem.trust.chain import follows
from pbem.trust.dice import SeededDice, seed_of

PAGE = (ROOT / "docs/reference/transcript-format.md").read_text(encoding="utf-8")
SCRIPT, OUTPUT = re.search(r"```sh\n(.*?)```\s*```text\n(.*?)```", PAGE, re.DOTALL).groups()


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="sha256sum is not installed")
def test_the_shell_example_prints_what_the_page_shows():
    done = subprocess.run(["sh", "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert done.stdout.split() == OUTPUT.split()


def test_the_judge_rolls_what_the_page_shows():
    link = re.search(r"link=(\w+)", SCRIPT)[1]
    previous, _, *rolls = OUTPUT.split()
    dice = SeededDice(seed_of(link, re.findall(r"\$\(H '(.+?)'\)", SCRIPT)))
    assert follows(link, previous)
    assert [str(dice.roll()) for _ in range(5)] == rolls
