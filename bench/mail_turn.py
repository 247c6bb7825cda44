"""A script that runs `pbem deliver` on the mail on standard input, and then builds every reply in full."""

import sys
from pathlib import Path

from pbem.cli import main, start_quickly

home, address = sys.argv[1:]
start_quickly()
try:
    main(["--home", home, "deliver"])
except SystemExit as stop:
    if stop.code:
        raise

from pbem.judge.judge import Judge  # noqa: E402 (the command is to start as it always does)
from pbem.mail.postroom import Postroom  # noqa: E402
from pbem.settings import Settings  # noqa: E402

with Judge(Path(home)) as judge:
    letters = b"".join(letter.data for letter in Postroom(judge, Settings(address=address)).due())
if letters.count(b"Content-Type: image/png") != 2 or b"-pad.html" not in letters:
    sys.exit("The replies should have two maps and an order pad.")
