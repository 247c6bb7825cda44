"""Draws the manual's picture of the table: `python -m support.table.picture FILE`, run in `tests`."""

import io
import sys
import tempfile
import time

from PIL import Image

from support.browsing import chromium, use_phone_font
from support.paths import ROOT
from support.table.person import Person, Tab, phone_context
from support.table.serving import serving

WIDTH, HEIGHT, GAP, SCALE = 390, 700, 16, 1.5


def screens(server, browser):
    server.new("ridge-run", ROOT / "docs/example/ridge-run.toml")
    server.seat("ridge-run", "ogre").play("move O1 1013")
    phone = phone_context(browser, viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE)
    defense = Person(Tab(phone), server.link("ridge-run", "defense")).go_on()
    yield defense.press("#whole").tap("1012").press("#drop").tap("0712")
    yield defense.tap("0912", "1312", "1113").press("#drop").tap("1013")
    yield defense.press("Roll", "#yes")


def draw(file):
    with tempfile.TemporaryDirectory() as folder:
        use_phone_font(folder)
        whole = Image.new("RGB", (round((3 * WIDTH + 2 * GAP) * SCALE), round(HEIGHT * SCALE)), "white")
        with serving(folder) as server, chromium() as browser:
            for number, person in enumerate(screens(server, browser)):
                time.sleep(0.3)
                screen = Image.open(io.BytesIO(person.tab.page.screenshot()))
                whole.paste(screen, (round(number * (WIDTH + GAP) * SCALE), 0))
    whole.quantize(method=Image.Quantize.FASTOCTREE).save(file, optimize=True)


if __name__ == "__main__":
    draw(sys.argv[1])
