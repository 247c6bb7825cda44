"""A small game with secrets, in several versions that differ only in what red cannot know."""

from types import SimpleNamespace

from pbem.judge.games import start
from pbem.trust.chain import chain_ending_in

_POSITION = """
title = "Ambush"
rules = "gev"
options = ["mines", "camouflage", "dummies"]

[map]
columns = 10
rows = 10

[[sides]]
name = "red"
units = [{{ id = "O1", type = "MARK-III", at = "0502" }}]

[[sides]]
name = "blue"
mines = "{mines}"
units = [{{ id = "LT1", type = "LT", at = "0507", camouflaged = true }}, {hidden}]
"""


def _hidden(*units):
    return ", ".join(
        f'{{ id = "{id}", type = "{type}", at = "{at}", camouflaged = true }}' for id, type, at in units
    )


_USUAL = {
    "mines": "0101",
    "hidden": _hidden(("HWZ1", "HWZ", "0110"), ("D1", "DUMMY", "1010")),
    "standing": "standing groups 2",
    "extra": "",
}
VERSIONS = {
    "usual": _USUAL,
    "other types": _USUAL | {"hidden": _hidden(("SECRETID7", "DUMMY", "0110"), ("MSL4", "MSL", "1010"))},
    "other order": _USUAL | {"hidden": _hidden(("D1", "DUMMY", "1010"), ("HWZ1", "HWZ", "0110"))},
    "a dud": _USUAL | {"mines": "0503"},
    "other standing orders": _USUAL
    | {"standing": "standing overrun targets O1 main\nstanding intercept all"},
    "a skipped order": _USUAL | {"extra": "\nif LT1 destroyed then move LT1 0508"},
}


def position(version="usual"):
    return _POSITION.format(**VERSIONS[version])


def sheets(version="usual"):
    secrets = VERSIONS[version]
    return (
        ("red", "salt purple heron\nmove O1 0503"),
        ("blue", secrets["standing"]),
        ("blue", f"say Come on then.\n{secrets['standing']}"),
        ("blue", f"salt treads up\nmove LT1 0506 0505\nfire LT1 at O1 treads{secrets['extra']}"),
        ("red", "move O1 0504"),
    )


def fix_dice(monkeypatch, secret="5" * 64):
    """Give every new game the same chain and secret. With the defaults, the mine in 0503 does not go off."""
    chain = chain_ending_in("ab" * 32)
    monkeypatch.setattr(start, "new_chain", lambda: chain)
    monkeypatch.setattr(start, "secrets", SimpleNamespace(token_hex=lambda size: secret))
