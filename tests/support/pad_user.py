"""A person with the order pad open in a phone-sized Chromium."""

import random
from urllib.parse import parse_qs, urlsplit

from pbem.judge.memory_game import Table
from pbem.orders.sheet import read_sheet
from pbem.report.pad.page import render_pad
from pbem.rules.adjudicate import check
from pbem.rules.engine.dice import RandomDice
from support import rule_cases
from support.table.person import Person, Tab, phone_context


def table_of(scenario, seed=1):
    return Table(scenario, RandomDice(random.Random(seed)))


def small_table(red, blue, rules="gev", **more):
    """Return a game with these units, written as in a rule case."""
    return table_of(rule_cases.position({"rules": rules, "red": red, "blue": blue} | more))


class PadUser(Person):
    """The tab's `faults` also gather dialogs, and any attempt to load something."""

    def __init__(self, browser, folder, **context):
        super().__init__(Tab(phone_context(browser, offline=True, **context)))
        self.file, self.page = folder / "pad.html", self.tab.page
        self.page.on("dialog", lambda dialog: (self.tab.faults.append(dialog.message), dialog.dismiss()))
        self.page.on("request", lambda it: it.url == self.file.as_uri() or self.tab.faults.append(it.url))

    def load(self, html):
        self.file.write_text(html, encoding="ascii")
        self.page.goto(self.file.as_uri())
        self._last = ("", 0.0)
        return self.settle()

    def begin(self, table, packed=False):
        """Open the pad of the side that is to move."""
        self.table, self.side = table, table.state.to_move
        return self.load(render_pad(table.briefing(self.side), packed=packed))

    def forget(self):
        self.tab.run("() => location.protocol === 'file:' && localStorage.clear()")

    def read(self):
        """Return the sheet as a reply would have it, and its warnings. An open sheet stays open."""
        opens = not self.page.is_visible("#sheet")
        if opens:
            self.tab.run("() => document.getElementById('show-sheet').click()")
        found = self.page.get_attribute("#reply", "href"), self.text("warnings")
        if opens:
            self.tab.run("() => document.getElementById('tall').close()")
        return parse_qs(urlsplit(found[0]).query)["body"][0].replace("\r\n", "\n"), found[1]

    @property
    def sheet(self):
        return self.read()[0]

    @property
    def warnings(self):
        return self.read()[1]

    @property
    def orders(self):
        return self.sheet.splitlines()[1:-1]

    def type(self, *lines):
        """Replace all the lines in the sheet's box."""
        self.press("Sheet")
        self.page.fill("#sheet", "\n".join(lines))
        return self.press("Close")

    def accepted(self):
        """Return the judge's check of the sheet, which must have no problem."""
        sheet = self.sheet
        found = check(self.table.view(self.side), self.side, read_sheet(sheet))
        assert found.accepted, (sheet, found.problems)
        return found
