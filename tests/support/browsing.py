"""A page in a phone-sized Chromium, used as a finger would use it."""

import gzip
import os
import re
import shutil
from base64 import b64decode
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
PACKED = re.compile('(?<=data-packed=")[^"]*')


def unpacked(text):
    """Return the text with a packed page's contents, if it has any, in the clear."""
    return PACKED.sub(lambda found: gzip.decompress(b64decode(found[0])).decode(), text)


def use_phone_font(folder):
    """Make the browsers that start from now on use a phone's font, whatever this machine has."""
    fonts = Path(folder) / "fonts.conf"
    fonts.write_text(f"<fontconfig><dir>{files('font_roboto') / 'files'}</dir></fontconfig>")
    os.environ["FONTCONFIG_FILE"] = str(fonts)


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        why = (
            "Chromium is not installed (Debian: apt-get install chromium), so the pages are not tested in it"
        )
        pytest.fail(why) if os.environ.get("PBEM_NEEDS_BROWSERS") else pytest.skip(why)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


class Phone:
    """`faults` gathers script errors, dialogs, and any attempt to load something."""

    def __init__(self, browser, folder):
        self.file, self.faults = folder / "page.html", []
        self.page = browser.new_context(offline=True, **PHONE).new_page()
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        self.page.on("request", lambda it: it.url == self.file.as_uri() or self.faults.append(it.url))

    def open(self, html):
        self.file.write_text(html, encoding="ascii")
        self.page.goto(self.file.as_uri())
        self.page.wait_for_selector("#asleep", state="detached")  # a packed page starts after it has loaded
        assert not self.faults

    def tap(self, *hexes):
        """Each hex's centre, after a look at the whole map if it is out of sight."""
        where = """hex => {
            const number = document.getElementById("hex-" + hex);
            const centre = new DOMPoint(+number.getAttribute("x"), +number.getAttribute("y") + 20);
            const {x, y} = centre.matrixTransform(number.getScreenCTM());
            return document.elementFromPoint(x, y)?.closest("#board") && [x, y];
        }"""
        for hex in hexes:
            if not self.page.evaluate(where, hex):
                self.press("Show the whole map")
            self.page.touchscreen.tap(*self.page.evaluate(where, hex))

    def press(self, *names):
        where = """name => {
            const named = (one) => (one.ariaLabel ?? one.textContent) === name && one.checkVisibility();
            const button = [...document.querySelectorAll("button:enabled")].find(named);
            button?.scrollIntoView({block: "nearest"});
            const box = button?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        for name in names:
            point = self.page.evaluate(where, name)
            assert point, f"No button {name} in: {self.text()}"
            self.page.touchscreen.tap(*point)

    def text(self, id="panel"):
        return " ".join(self.page.inner_text(f"#{id}").split())

    def shaded(self, *kinds):
        found = self.page.locator(", ".join(f"#shades .{kind}" for kind in kinds))
        return set(found.evaluate_all("all => all.map(one => one.dataset.hex)"))

    def counters(self):
        found = self.page.locator("#counters use")
        return dict(found.evaluate_all("all => all.map(one => [one.dataset.unit, one.dataset.hex])"))

    @property
    def sheet(self):
        return self.page.input_value("#sheet")

    @property
    def orders(self):
        return self.sheet.splitlines()[1:-1]

    def badge(self):
        self.page.wait_for_selector("#badge[class]")
        return self.text("badge")
