"""A person at the table, in any browser that can open an address, run a script and touch a point."""

from support.browsing import PHONE
from support.table.serving import until

_AT_REST = """() => {
    const desk = document.getElementById("desk");
    const waits = document.querySelector("#asking[open], #playback:not([hidden])");
    const view = document.getElementById("board")?.getAttribute("viewBox");
    return (waits || desk?.getAttribute("aria-busy") === "false") && view;
}"""
_HEX = """hex => {
    const number = document.getElementById("hex-" + hex);
    const centre = new DOMPoint(+number.getAttribute("x"), +number.getAttribute("y") + 20);
    const {x, y} = centre.matrixTransform(number.getScreenCTM());
    const clear = (dx, dy) => document.elementFromPoint(x + dx, y + dy)?.closest("#board");
    return [-12, 12].every((d) => clear(d, 0) && clear(0, d)) && [x, y];
}"""
_BUTTONS = """() => {
    const top = document.querySelector("#asking[open]") ?? document.querySelector("dialog[open]") ?? document;
    const all = top.querySelectorAll("button:enabled:not([aria-disabled=true])");
    return [...all].filter((one) => one.getClientRects().length);
}"""
_ZOOM_ON = """hex => {
    const {x, y} = document.getElementById("hex-" + hex).getBoundingClientRect();
    const turn = {deltaY: -1, clientX: x + 60, clientY: y + 60, cancelable: true};
    for (let n = 0; n < 5; n++) document.getElementById("board").dispatchEvent(new WheelEvent("wheel", turn));
}"""
# A person thinks between taps. The page's clock is put forward, so that none passes for a double tap.
_FEEL = """event => {
    window.thought = (window.thought ?? 0) + 1000;
    performance.now = () => Performance.prototype.now.call(performance) + window.thought;
    window.felt = false;
    addEventListener(event, () => (window.felt = true), {capture: true, once: true});
}"""
_NAME = "(one) => one.getAttribute('aria-label') ?? one.textContent"
_BUTTON = f"""name => {{
    const [all, named] = [({_BUTTONS})(), {_NAME}];
    const button = all.find((one) => named(one) === name || "#" + one.id === name)
        ?? all.find((one) => named(one).startsWith(name));
    button?.scrollIntoView({{block: "nearest", inline: "nearest"}});
    const box = button?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}}"""


class Tab:
    """A Playwright page. `faults` gathers script errors and breaches of the content security policy."""

    def __init__(self, context):
        self.page, self.faults = context.new_page(), []
        self.touches = self.page.evaluate("navigator.maxTouchPoints > 0")
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))

    def go(self, url):
        self.page.goto(url)

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def touch(self, x, y):
        (self.page.touchscreen.tap if self.touches else self.page.mouse.click)(x, y)


def phone_context(browser, **more):
    """Without animations, which a test would only wait for. A playback then waits for Next."""
    return browser.new_context(**PHONE | {"reduced_motion": "reduce"} | more)


class Person:
    def __init__(self, tab, link=None):
        self.tab, self.taps = tab, 0
        if link:
            self.open(link)

    def open(self, link):
        self.tab.go("about:blank")
        self.tab.go(link)
        return self.settle()

    def settle(self):
        """Wait until the page has its answer, or wants one, and the map has stopped moving."""
        views = [None]
        until(lambda: views.append(self.tab.run(_AT_REST)) or (views[-1] and views[-1] == views[-2]))
        return self

    def tap(self, *hexes):
        """Tap each hex's centre, after a look at the whole map if it is out of sight."""
        for hex in hexes:
            for button in ("#result", "#whole"):
                if not self.tab.run(_HEX, hex) and self.has(button):
                    self.press(button)
            if not self.tab.run(_HEX, hex):  # it lies under a button
                self.tab.run(_ZOOM_ON, hex)
            self._touch(*self.tab.run(_HEX, hex), "pointerup")
        return self

    def press(self, *names):
        """Press the button with each name or #id, or else the first whose name begins so."""
        for name in names:
            found = self.tab.run(_BUTTON, name)
            assert found, f"No button {name} among {self.buttons}: {self.text()}"
            self._touch(*found)
        return self

    def _touch(self, x, y, event="click"):
        self.tab.run(_FEEL, event)
        self.tab.touch(x, y)
        until(lambda: self.tab.run("() => window.felt !== false"))  # a touch becomes a click a moment later
        self.taps += 1
        self.settle()

    def go_on(self):
        """Agree to any question, and skip any playback."""
        while found := self.tab.run(_BUTTON, "#yes") or self.tab.run(_BUTTON, "#skip"):
            self._touch(*found)
        return self

    def has(self, name):
        return bool(self.tab.run(_BUTTON, name))

    @property
    def buttons(self):
        return self.tab.run(f"() => ({_BUTTONS})().map({_NAME})")

    def text(self, id="desk"):
        return " ".join(self.tab.run("id => document.getElementById(id).innerText", id).split())

    def shaded(self, *kinds, layer="shades"):
        selector = ", ".join(f"#{layer} .{kind}" for kind in kinds)
        return set(
            self.tab.run("s => [...document.querySelectorAll(s)].map((one) => one.dataset.hex)", selector)
        )

    @property
    def counters(self):
        script = (
            "() => [...document.querySelectorAll('#counters use')].map(({dataset: d}) => [d.unit, d.hex])"
        )
        return dict(self.tab.run(script))
