"""Loads the rule cases, which are tests written as data. tests/rules/cases/README.md gives the format."""

import json
import tomllib

from pbem.game.loading.load import load_scenario, read_scenario
from support.paths import TESTS

FOLDER = TESTS / "rules" / "cases"
OPEN_GROUND = {"columns": 20, "rows": 20}
SENTRIES = {"red": "SENTRY1 INF 0120", "blue": "SENTRY2 INF 2001"}
TEXT_KEYS = {"rear", "speed", "hex"}


def all_cases():
    cases = []
    for path in sorted(FOLDER.glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        cases += [data.get("every", {}) | case for case in data["case"]]
    return cases


def rules_of(case):
    return case["rule"].split()


def settings(words):
    """Return words such as `treads=40 hex=0507` as a dict."""
    pairs = (word.split("=") for word in words)
    return {key: _value(key, value) for key, value in pairs}


def _value(key, text):
    if text in ("true", "false", "null") or (text.isdigit() and key not in TEXT_KEYS):
        return json.loads(text)
    return text


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


def unit(text):
    id, type, at, *rest = text.split()
    return {"id": id, "type": type} | ({} if at == "-" else {"at": at}) | settings(rest)


def position(case):
    if "scenario" in case:
        return load_scenario(case["scenario"], case.get("options", ()))
    board = case.get("map", {})
    sentries = SENTRIES if case.get("sentries", "base" not in board) else {}
    sides = []
    for name in ("red", "blue", "green", "gold"):
        if units := [*case.get(name, []), *([sentries[name]] if name in sentries else [])]:
            sides.append({"name": name, "units": list(map(unit, units))} | case.get(f"{name}_side", {}))
    table = {
        "rules": case.get("rules", "ogre"),
        "options": case.get("options", []),
        "map": board if "base" in board else OPEN_GROUND | board,
        "sides": sides,
    } | case.get("more", {})
    return read_scenario("\n".join(f"{key} = {toml(value)}" for key, value in table.items()))
