"""Writes random, mostly plausible sheets. To cover another verb, write a function and list it in VERBS."""

from pbem.game.figures import armament
from pbem.game.trains import SPEEDS, train_id
from pbem.rules.engine.dice import RandomDice
from pbem.rules.movement.train import ahead
from support.random_positions import EDGES

PARTS = ["treads", "treads", "main", "secondary", "ap", "missile", "rack"]
STANDING = ["groups 1", "groups 2", "riders stay", "intercept none", "intercept all", "intercept early"]
STANDING += ["track all", "overrun ram ogre", "overrun ram none", "overrun targets INF, treads, LASER"]


class LoadedDice(RandomDice):
    """Dice that show only `faces` at first. Then they run fair, or an overrun might never end."""

    def __init__(self, rng, faces):
        super().__init__(rng)
        self.rng, self.faces = rng, faces

    def roll(self, sides=6):
        self.used += 1
        return min(sides, self.rng.choice(self.faces if self.used < 40 else range(1, 7)))


class Writer:
    """Writes one sheet, keeping track of where it has sent each unit."""

    def __init__(self, rng, state):
        self.rng, self.state, self.board = rng, state, state.board
        self.own = list(state.force(state.to_move))
        self.enemies = list(state.enemies(state.to_move)) or self.own
        self.gev = state.scenario.rules == "gev"
        self.hexes = {unit.id: unit.hex for unit in state.units.values()}

    def chance(self, share):
        return self.rng.random() < share

    def pick(self, suits=lambda unit: True):
        """Return one of the side's units, nearly always one for which `suits` is true. May return None."""
        suited = [unit for unit in self.own if suits(unit)]
        if self.own and self.chance(0.05):
            return self.rng.choice(self.own)
        return self.rng.choice(suited) if suited else None

    def near(self, unit, others):
        """Return one of `others`, most often the nearest to the unit."""

        def remoteness(other):
            a, b = self.hexes[unit.id], self.hexes[other.id]
            return (self.board.distance(a, b) if a and b else 9) + 3 * self.rng.random()

        return min(others, key=remoteness)

    def path(self, unit):
        rng, hex, words = self.rng, self.hexes[unit.id], []
        ogre = self.state.type_of(unit).kind == "ogre"
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4])):
            steps = self.board.neighbours(hex) if hex else self.board.along(EDGES[unit.side])
            roads = [step for step in steps if frozenset((hex, step)) in self.board.roads | self.board.rails]
            steps = roads if roads and self.chance(0.5) else steps
            held = [step for step in (*steps, hex) if self.state.enemies_at(step, unit.side)]
            hex = rng.choice(held if held and self.chance(0.7 if ogre else 0.2) else steps)
            if hex in held and self.chance(0.2 if self.state.scenario.uses_overruns else 0.7 * (not ogre)):
                return " ".join([*words, "ram", hex])
            words.append(f"through {hex}" if hex in held and self.chance(0.1) else hex)
        self.hexes[unit.id] = hex
        if self.chance(0.2):
            return f"to {hex}"
        return " ".join(words + ["off"] * (EDGES[unit.side] in self.board.edges(hex) and self.chance(0.2)))

    def weapons(self, unit):
        weapon, most = self.rng.choice(list(armament(self.state, unit).items()) or [("main", 1)])
        if weapon in ("gun", "squad") and self.chance(0.7):
            return unit.id
        return f"{unit.id} {self.rng.choice([1, self.rng.randint(1, most), 'all'])} {weapon}"

    def target(self, unit):
        enemy = self.near(unit, self.enemies)
        if self.gev and self.hexes[unit.id] and self.chance(0.15):
            hex = self.rng.choice([self.hexes[unit.id], *self.board.neighbours(self.hexes[unit.id])])
            return f"{self.rng.choice(['terrain', 'terrain', 'road', 'bridge'])} {hex}"
        parts = [part for part in PARTS if part == "treads" or part in enemy.weapons]
        name = enemy.hex if enemy.hex and self.chance(0.1) else enemy.id
        name += " front" * (enemy.type == "TRAIN" and name == train_id(enemy))
        return f"{name} {self.rng.choice(parts)}" if self.state.type_of(enemy).kind == "ogre" else name

    def condition(self):
        unit = self.rng.choice(self.enemies * 2 + self.own)
        tests = ["destroyed", "disabled", f"at {self.hexes[unit.id] or '0101'}"]
        if self.state.type_of(unit).kind == "ogre":
            tests += ["main destroyed", f"treads <= {max(unit.treads - 1, 0)}"]
        test = f"{'not ' * self.chance(0.4)}{unit.id} {self.rng.choice(tests)}"
        return f"{test} {self.rng.choice(['and', 'or'])} {self.condition()}" if self.chance(0.2) else test


def move(writer):
    unit = writer.pick(lambda unit: writer.state.type_of(unit).move)
    return unit and f"move {train_id(unit)} {writer.path(unit)}"


def second_move(writer):
    unit = writer.pick(lambda unit: writer.state.type_of(unit).second_move)
    return unit and f"second move {train_id(unit)} {writer.path(unit)}"


def fire(writer):
    unit = writer.pick(lambda unit: armament(writer.state, unit))
    if not unit:
        return None
    firers = [unit, writer.near(unit, writer.own)] if writer.chance(0.3) else [unit]
    targets = [writer.target(unit) for _ in range(writer.rng.choice([1, 1, 2, 3]))]
    return f"fire {', '.join(dict.fromkeys(map(writer.weapons, firers)))} at {' else '.join(targets)}"


def split(writer):
    unit = writer.pick(lambda unit: unit.squads > 1)
    return unit and f"split {train_id(unit)} 1 as S{writer.rng.randint(1, 20)}"


def join(writer):
    unit = writer.pick(lambda unit: unit.squads)
    others = [other for other in writer.own if unit and other.squads and other.id != unit.id]
    return f"join {train_id(unit)}, {writer.near(unit, others).id}" if others else None


def ride(writer):
    unit = writer.pick(lambda unit: unit.squads or unit.riding)
    carriers = [other for other in writer.own if writer.state.type_of(other).carries]
    if unit and unit.riding:
        return f"dismount {unit.id}"
    return f"mount {train_id(unit)} on {writer.near(unit, carriers).id}" if unit and carriers else None


def overrun(writer):
    enemy = writer.rng.choice(writer.enemies)
    around = (enemy.hex, *writer.board.neighbours(enemy.hex)) if enemy.hex else ()
    units = [unit for unit in writer.own if writer.hexes[unit.id] in around and writer.chance(0.7)]
    writer.hexes |= {unit.id: enemy.hex for unit in units}
    targets = f" targets {train_id(enemy)}" * writer.chance(0.2)
    return units and f"overrun {enemy.hex} with {', '.join(map(train_id, units))}{targets}"


def run_train(writer):
    unit = writer.pick(lambda unit: unit.type == "TRAIN")
    if not unit or not unit.hex:
        return None
    if writer.chance(0.3):
        speed = f"speed {train_id(unit)} {writer.rng.choice(list(SPEEDS))}"
        return speed if writer.chance(0.7) else f"split {train_id(unit)}"
    path, lead = [], unit
    for _ in range(unit.speed + writer.chance(0.6)):
        onward = ahead(writer.state, lead) if unit.speed or writer.chance(0.6) else [unit.behind]
        path.append(onward[0] if any(onward) else "off lost")
        if not any(onward):
            break
        lead = lead.with_figures(hex=onward[0], behind=lead.hex)
    return path and f"move {train_id(unit)} {' '.join(path)}"


def launch(writer):
    unit, hexes = writer.pick(lambda unit: unit.type == "MC"), list(writer.board.spots)
    if unit:
        via = f"via {writer.rng.choice(hexes)} " * writer.chance(0.3)
        return f"launch {train_id(unit)} {via}at {writer.rng.choice(hexes)}"
    entry = writer.rng.choice(writer.board.along(EDGES[writer.state.to_move]))
    return writer.state.offboard[writer.state.to_move] and f"launch offboard via {entry} at 0303"


def standing(writer):
    return f"standing {writer.rng.choice(STANDING)}"


# The functions that write orders, in the order of the phases, each with its most lines in a sheet.
_BASIC = [(move, 4), (split, 1), (join, 1), (move, 2), (fire, 6), (second_move, 2)]
VERBS = {
    "ogre": _BASIC,
    "gev": [(standing, 1), (ride, 2), (run_train, 3), (overrun, 1), *_BASIC, (ride, 1), (launch, 1)],
}


def random_lines(rng, view):
    """Return random orders for the side to move. All differ, so a note's text identifies its line."""
    writer = Writer(rng, view)
    verbs = VERBS[view.scenario.rules] if writer.own else [(launch, 1)]
    lines = (
        [verb(writer) for verb, most in verbs for _ in range(rng.randint(0, most))] if writer.enemies else []
    )
    lines = [
        f"if {writer.condition()} then {line}" if writer.chance(0.15) and "standing" not in line else line
        for line in lines
        if line
    ]
    if writer.chance(0.15):
        rng.shuffle(lines)
    return list(dict.fromkeys(lines))


def random_group_lines(rng, state):
    """Return a few lines that leave choices to the judge: groups, directions and whole sentences."""
    writer, lines = Writer(rng, state), []
    for _ in range(rng.randint(1, 3) if writer.own else 0):
        unit, other = (train_id(rng.choice(writer.own)) for _ in range(2))
        one = state.units[unit]
        groups = ["all", "rest", f"all {one.type}", f"{unit[0]}1-4", f"all in {one.hex or '0101'}"]
        who = rng.choice([*groups, f"{unit}, {other}", unit, f"all except {unit}"])
        goal = rng.choice([rng.choice(writer.enemies).id, rng.choice(sorted(writer.board.spots))])
        way = rng.choice([f"toward {goal}"] * 3 + [f"away from {goal}", f"off {EDGES[one.side]}"])
        aim = writer.target(one) + rng.choice(["", "", " until disabled", " (1-1)"])
        aim += f" else {writer.target(one)}" * writer.chance(0.4)
        each = "each " * writer.chance(0.5)
        orders = [f"move {who} {way}", f"fire {each}{who} at {aim}"] * 3
        orders += [f"second move {who} back", f"hold {who}", f"dismount {who}"]
        line = rng.choice([*orders, f"{who} move {way}, fire at {aim}, then back"])
        conditional = line in orders and not line.startswith("hold") and writer.chance(0.15)
        lines.append(f"if {writer.condition()} then {line}" if conditional else line)
    return lines
