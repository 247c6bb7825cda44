"""Writes order objects as text in the standard spelling, which parses back to the same order."""

from pbem.orders import model as m
from pbem.orders.members import ONLY_UNIT, given_to


def write_order(order: m.Order) -> str:
    text = _action(order)
    return f"if {write_condition(order.condition)} then {text}" if order.condition else text


def write_condition(condition: m.Condition) -> str:
    match condition:
        case m.Is(unit, status, part):
            return _words(unit, part, status)
        case m.At(unit, hex):
            return f"{unit} at {hex}"
        case m.Compare(unit, part, operator, number):
            return f"{unit} {part} {operator} {number}"
        case m.Not(inner):
            return f"not {_nested(inner)}"
        case m.And(parts):
            return " and ".join(map(_nested, parts))
        case m.Or(parts):
            return " or ".join(map(_nested, parts))


def _nested(condition: m.Condition) -> str:
    text = write_condition(condition)
    return f"({text})" if isinstance(condition, m.And | m.Or) else text


def _words(*words: object) -> str:
    return " ".join(map(str, filter(None, words)))


def _action(order: m.Order) -> str:
    match order:
        case m.Move():
            return _move(order)
        case m.Pass():
            return "pass"
        case m.Fire():
            aims = " else ".join(map(_target, order.targets))
            return f"fire {_firers(order.firers)} at {aims}" + " to disable" * order.disable
        case m.GroupOrder(members, m.Move() as move) if members == ONLY_UNIT and move.steps:
            return " ".join(_move(move).split())
        case m.GroupOrder(members, action, left_out, each):
            listed, one = ", ".join(map(write_member, members)), members[0]
            if each and not members[1:] and isinstance(one, m.Firer) and one.count == 1:
                listed = f"{one.unit} 1 {one.weapon}"  # `each O1 secondary` would be all of them
            names = _words(each and "each", listed, left_out and "except")
            return _action(given_to(action, [_words(names, ", ".join(left_out))]))
        case m.Verbless(member, hexes, at):
            return _words(write_member(member), at and "at", *hexes)
        case m.Sentence(orders):
            return "; ".join(map(write_order, orders))
        case m.HoldBack(unit, fire):
            return _words("hold", fire and "fire", unit)
        case m.SampleSetup():
            return "use the sample setup"
        case m.Place(what, hexes, count):
            return _words("place", count, what, "at", *hexes)
        case m.Reserve(units):
            return "reserve " + ", ".join(f"{count} {what}" for count, what in units)
        case m.Special(verb, words):
            return _words(verb, *(word.lower() if word.isalpha() else word for word in words))
        case m.Schedule(unit, turn):
            return f"schedule {unit} turn {turn}"
        case m.Arm(unit, guns):
            return f"arm {unit} with {guns}"
        case m.Ceasefire():
            return "ceasefire"
        case m.Overrun(hex, units, choices, second):
            wanted = choices and "targets " + ", ".join(choices)
            return _words(second and "second", "overrun", hex, "with", ", ".join(units), wanted)
        case m.Speed(unit, speed):
            # Without `to`, "speed TRAIN 4/5" would name TRAIN4.
            return _words("speed", unit, unit.isalpha() and "to", speed)
        case m.SplitOff(unit, squads, new):
            return _words("split", unit, squads, new and f"as {new}")
        case m.Join(units):
            return "join " + ", ".join(units)
        case m.Mount(unit, carrier):
            return f"mount {unit} on {carrier}"
        case m.Dismount(unit):
            return f"dismount {unit}"
        case m.Launch(launcher, via, target):
            return _words("launch", launcher or "offboard", via and "via", *via, "at", target)
        case m.Standing(words):
            return _words("standing", *(word.lower() if word.isalpha() else word for word in words))
        case m.Say(message):
            return f"say {message}"
        case m.Salt(salt):
            return f"salt {salt}"
        case m.Resign(game):
            return f"resign {game}"
        case m.Pause():
            return "pause"
    raise TypeError(f"No spelling for {type(order).__name__}.")


def _move(order: m.Move) -> str:
    words = ["second move" if order.second else "move", order.unit]
    if order.back:
        words.append("back")
    words += [step.hex if step.how == "enter" and step.hex else _step(step) for step in order.steps]
    if order.bail:
        words.append("bail")
    if exit := order.exit:
        words.append(_words("off", exit.edge, exit.lost and "lost"))
    return " ".join(words)


def _step(step: m.Step) -> str:
    return _words(step.how, step.target or step.edge, step.target and step.hex and "at", step.hex)


def write_member(member: m.Member) -> str:
    if isinstance(member, str):
        return member
    if isinstance(member, m.Firer):
        return _firers((member,))
    if member.numbers:
        return f"{member.kind}{member.numbers[0]}-{member.numbers[1]}"
    if member == m.Group("they", count=2):
        return "both"
    word = "others" if member.scope == "rest" and not member.mops_up else member.scope
    scope = None if member.count and member.kind else word
    return _words(scope, member.count, member.kind, member.hex and f"in {member.hex}")


def _firers(firers: tuple[m.Firer, ...]) -> str:
    texts, owner = [], None  # the unit whose weapons were named last
    for firer in firers:
        if firer.weapon is None:
            texts.append(firer.unit)
        else:
            texts.append(_words(firer.unit != owner and firer.unit, _weapons(firer)))
        owner = firer.weapon and firer.unit
    return ", ".join(texts)


def _weapons(firer: m.Firer) -> str:
    weapon, count = firer.weapon, firer.count
    if weapon == "ap":
        return _words(count, weapon)
    if weapon and count == 1 and weapon != "squad":
        return weapon
    plural = "s" if count != 1 and weapon in ("squad", "gun", "missile", "rack") else ""
    return f"{count or 'all'} {weapon}{plural}"


def _target(target: m.Target) -> str:
    match target:
        case m.UnitTarget():
            place = (target.unit, target.part, target.hex and f"in {target.hex}")
        case m.GroundTarget():
            place = (target.feature, "-".join(target.hexes), None)
        case m.HexTarget():
            place = (target.hex, target.part, None)
    return _words(*place, target.odds and f"({target.odds})", target.until_disabled and "until disabled")
