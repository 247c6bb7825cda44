"""A player who goes by what is on the screen: it heads for a hex, and rolls whatever it is offered."""

from support.table.serving import until

_CENTRES = """hexes => hexes.map((hex) => {
    const number = document.getElementById("hex-" + hex);
    return [+number.getAttribute("x"), +number.getAttribute("y")];
})"""
_MOST_TURNS = 60
_MOST_TAPS = 250  # in a turn


def _next_headline(person):
    def news():
        headline = person.settle().go_on().text("headline")
        return "waiting" not in headline.lower() and not person.settle().has("#skip") and headline

    return until(news)


def _nearest(person, hexes, goal):
    hexes = sorted(hexes)
    (x, y), *centres = person.tab.run(_CENTRES, [goal, *hexes])
    return min(zip(((a - x) ** 2 + (b - y) ** 2 for a, b in centres), hexes, strict=True))[1]


def play_on(person, goal, together=False, stop="Game over"):
    """Play turns until the headline has these words."""
    for _ in range(_MOST_TURNS):
        if stop in _next_headline(person):
            return
        _play_turn(person, goal, together)
    raise AssertionError(f"The game goes on and on: {person.text()}")


def _play_turn(person, goal, together):
    """Play one turn, mostly by the big button. `goal` gives the hex to head for, from the map's counters.

    With `together`, all units are sent toward it at once.
    """
    turn, first, tried = person.text("headline"), person.taps, set()

    def once(what):
        return what not in tried and not tried.add(what)

    while person.go_on().text("headline") == turn:
        assert person.taps - first < _MOST_TAPS, person.text()
        main = person.text("main") if person.has("#main") else ""
        moves = main.startswith(("Move", "Bring on"))
        if moves and together and once("together"):
            hex = goal(person.counters)
            _press_if_there(person.tap(hex), "Move all toward", "#main")
        elif moves and once(main):
            _advance(person.press("#main"), goal(person.counters))
        elif person.has("All ") and main.startswith("Roll") and once(person.text()):
            person.press("All ", "#main")
        elif main.startswith(("Roll", "Fire", "Attack", "Suggest", "Play")):
            person.press("#main")
        elif person.has("#drop"):
            person.press("#drop")
        elif (hexes := person.shaded("target")) and once(person.text() + min(hexes)):
            person.tap(min(hexes))
        else:
            person.press("#end")


def _press_if_there(person, *names):
    if all(person.has(name) and person.press(name) for name in names):
        person.go_on()
    if person.has("#drop"):
        person.press("#drop")


def _advance(person, goal):
    if goal in person.shaded("chosen") and person.has("Leave the map"):
        person.press("Leave the map", "#main")
    elif hexes := person.shaded("open") - set(person.counters.values()):
        person.tap(_nearest(person, hexes, goal))
