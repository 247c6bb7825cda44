"""Two peers with a home each, and tools to check and forge entries that follow the manual and use no pbem."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from pbem.game.loading.load import load_scenario, read_scenario
from pbem.judge.judge import Judge
from pbem.judge.peers import exchange
from pbem.orders.sheet import read_sheet
from support.hosting import SKIRMISH, VOLLEY, sql
from support.outsider import bytes_of, dice_from, hash_of, loads, sha

OTHER = {"red": "blue", "blue": "red"}

WHOLE_GAME = (
    ("red", VOLLEY),  # entries 2 and 3
    ("blue", "say Is that all?"),  # 4
    ("blue", "fire O1 secondary at HVY1"),  # 5 and 6
    ("red", "fire HWZ1 at O1 treads\npause"),  # 7 and 8
    ("red", "pass"),  # 9 and 10
    ("blue", "resign duel"),  # 11 and 12
)


def rolls_at_once():
    """Return a scenario that begins with red's roll for reinforcements."""
    table = """[sides.reinforcements]
units = [
  { type = "HVY" }, { type = "MSL" }, { type = "GEV" }, { type = "HVY" }, { type = "MSL" }, { type = "GEV" },
]
gates = ["north", "north", "north", "west", "west", "west"]
rolls = [1, 0]

"""
    blue = '[[sides]]\nname = "blue"'
    return read_scenario(SKIRMISH.read_text().replace(blue, table + blue))


class Pair:
    """Two peers, each with a home. Red has started the game `duel`, and blue has joined."""

    def __init__(self, folder, scenario=None):
        self.judges = {side: Judge(folder / side) for side in OTHER}
        exchange.start_game(self.judges["red"].home, "duel", scenario or load_scenario(SKIRMISH), "red")
        exchange.join_game(self.judges["blue"].home, self.file("red"))
        self.hand_over("blue")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for judge in self.judges.values():
            judge.home.close()

    def game(self, side):
        return self.judges[side].open("duel")

    def file(self, side):
        return self.judges[side].export(self.game(side))

    def entries(self, side):
        return loads(self.file(side))

    def hand_over(self, side):
        return exchange.take_file(self.judges[OTHER[side]].home, self.file(side))

    def send(self, side, text):
        verdict = exchange.send_sheet(self.judges[side].home, self.game(side), read_sheet(text))
        assert verdict.check.accepted, verdict.check.problems

    def play(self, sheets):
        """Send each sheet and have it answered, so that both peers end with the same transcript."""
        for side, text in sheets:
            self.send(side, text)
            self.hand_over(side)
            self.hand_over(OTHER[side])

    def private_keys(self):
        rows = {side: sql(judge.home.folder, "SELECT * FROM referee") for side, judge in self.judges.items()}
        return {
            side: Ed25519PrivateKey.from_private_bytes(bytes.fromhex(row[0][0])) for side, row in rows.items()
        }


def author(entries, entry):
    if entry["kind"] == "sheet":
        return next(seat["side"] for seat in entries[:2] if seat["side"] != entry["side"])
    return entries[0]["side"] if entry["kind"] == "start" else entry["side"]


def signed_on(entries, entry, key):
    """Return the entries with one more added, which is numbered, chained and signed."""
    entry = entry | {"seq": len(entries), "prev": hash_of(entries[-1]) if entries else None}
    return [*entries, entry | {"sig": key.sign(bytes_of(entry)).hex()}]


def assert_sound(entries):
    keys = {
        seat["side"]: Ed25519PublicKey.from_public_bytes(bytes.fromhex(seat["key"])) for seat in entries[:2]
    }
    links = {seat["side"]: seat["anchor"] for seat in entries[:2]}
    for seq, entry in enumerate(entries):
        side, before = author(entries, entry), entries[seq - 1]
        keys[side].verify(bytes.fromhex(entry["sig"]), bytes_of(entry))
        assert (entry["seq"], entry["prev"]) == (seq, hash_of(before) if seq else None)
        if "link" in entry:
            assert sha(entry["link"]) == links[side]
            links[side] = entry["link"]
        if entry["kind"] == "sheet":
            assert entry["rolls"] == dice_from(f"{before['link']} {entry['link']}", len(entry["rolls"]))
        if entry["kind"] == "start":
            assert sha(entry["secret"]) == entries[0]["commitment"]
            assert entry["rolls"] == dice_from(f"{entry['secret']} {before['anchor']}", len(entry["rolls"]))
