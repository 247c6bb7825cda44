"""Draws the manual's picture of a club: `python -m support.club.picture FILE`, run in `tests`."""

import io
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image

from pbem.bot import plain
from pbem.cli import main
from pbem.judge.judge import Judge
from pbem.orders.sheet import read_sheet
from support.browsing import chromium, use_phone_font

ANN, BOB, KAI = "Ann <ann@example.org>", "Bob <bob@example.org>", "forum:Kai"
GAMES = (  # each with the sheets to play
    ("long-road", "breakthrough", {"attacker": KAI, "defender": ANN}, 6),
    ("iron-duel", "mark-iii-defending", {"ogre": BOB, "defense": KAI}, 9),
    ("ridge-run", "basic", {"ogre": ANN, "defense": BOB}, 8),
)


def pbem(home, *words):
    with suppress(SystemExit):
        main(["--home", str(home), *map(str, words)])


def play_on(home, name, sheets):
    """Have the plain computer write this many sheets, for whoever is to move."""
    with Judge(home) as judge:
        game, chance = judge.open(name), random.Random(1)
        while sheets and (side := game.state.to_move):
            judge.submit(game, side, read_sheet(plain.write_sheet(game.view(side), side, chance)))
            sheets -= 1


def start(home, name, scenario, players, sheets):
    seats = (f"--player={side}={player}" for side, player in players.items())
    pbem(home, "new", scenario, "--game", name, "--public", *seats)
    play_on(home, name, sheets)


def draw(file):
    with tempfile.TemporaryDirectory() as folder:
        home, site = Path(folder, "home"), Path(folder, "site")
        use_phone_font(folder)
        for number, (ogre, defense) in enumerate(((ANN, BOB), (KAI, ANN)), 1):
            start(home, f"friendly-{number}", "basic", {"ogre": ogre, "defense": defense}, 200)
        for game in GAMES:
            start(home, *game)
        (home / "judge.toml").write_text('club = "Ridge Runners"')
        pbem(home, "site", "-o", site)
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1100, "height": 770})
            page.goto((site / "index.html").as_uri())
            screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    screen.quantize(method=Image.Quantize.FASTOCTREE).save(file, optimize=True)


if __name__ == "__main__":
    draw(sys.argv[1])
