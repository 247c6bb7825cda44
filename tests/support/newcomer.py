"""A player who goes by what is on the screen: it heads for a hex, and rolls whatever it is offered."""

from support.serving import until

_CENTRES = """hexes => hexes.map((hex) => {
    const number = document.getElementById("hex-" + hex);
    return [+number.getAttribute("x"), +number.getAttribute("y")];
})"""
_MOST_TAPS = 150  # in a turn


def wait_for_turn(person):
    """Return whether the game goes on."""

    def news():
        headline = person.settle().go_on().text("headline")
        return "waiting" not in headline.lower() and not person.settle().has("#skip") and headline

    return "Game over" not in until(news)


def nearest(person, hexes, goal):
    hexes = sorted(hexes)
    (x, y), *centres = person.tab.run(_CENTRES, [goal, *hexes])
    return min(zip(((a - x) ** 2 + (b - y) ** 2 for a, b in centres), hexes, strict=True))[1]


def play_turn(person, goal):
    """Play one turn by the big button. `goal` gives the hex to head for, from the counters on the map."""
    turn, first, moved = person.text("headline"), person.taps, set()
    while person.go_on().text("headline") == turn:
        assert person.taps - first < _MOST_TAPS, person.text()
        main = person.text("main") if person.has("#main") else ""
        if main.startswith(("Move", "Bring on")) and main not in moved:
            moved.add(main)
            _advance(person.press("#main"), goal(person.counters))
        elif main.startswith(("Roll", "Fire", "Attack", "Suggest", "Play")):
            person.press("#main")
        elif person.has("#drop"):
            person.press("#drop")
        elif targets := person.shaded("target"):
            person.tap(min(targets))
        else:
            moved.clear()
            person.press("#end")


def _advance(person, goal):
    if hexes := person.shaded("open") - set(person.counters.values()):
        person.tap(nearest(person, hexes, goal))
