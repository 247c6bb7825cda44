"""Checks and forges transcripts by docs/reference/transcript-format.md alone, using none of pbem."""

import hashlib
import json
from itertools import count, islice

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

FORGER = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
FORGER_KEY = FORGER.public_key().public_bytes_raw().hex()


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def dice_from(seed, number):
    stream = (byte for block in count() for byte in bytes.fromhex(sha(f"{seed} {block}")))
    return list(islice((byte % 6 + 1 for byte in stream if byte < 252), number))


def bytes_of(entry):
    return rfc8785.dumps({name: value for name, value in entry.items() if name != "sig"})


def hash_of(entry):
    return hashlib.sha256(bytes_of(entry)).hexdigest()


def commitment(opened):
    return hashlib.sha256(f"{opened['nonce']} ".encode() + rfc8785.dumps(opened["value"])).hexdigest()


def loads(data):
    return [json.loads(line) for line in data.splitlines()]


def dumps(entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()


def seeds(entries):
    """Yield each sheet's entry with the seed of its dice."""
    salts = []
    for entry in entries:
        if entry["kind"] == "sheet":
            salts += [] if entry["salt"] is None else [sha(entry["salt"])]
            yield entry, " ".join([entry["link"], *salts, *filter(None, [entry.get("beacon")])])


def assert_sound(entries):
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(entries[0]["key"]))
    for seq, entry in enumerate(entries):
        key.verify(bytes.fromhex(entry["sig"]), bytes_of(entry))
        assert (entry["seq"], entry["prev"]) == (seq, hash_of(entries[seq - 1]) if seq else None)
    link = entries[0]["anchor"]
    for sheet, seed in seeds(entries):
        assert sha(sheet["link"]) == link
        assert sheet["rolls"] == dice_from(seed, len(sheet["rolls"]))
        link = sheet["link"]


def resigned(entries):
    """Return the entries as a referee with the forger's key would have numbered, chained and signed them."""
    signed = []
    for seq, entry in enumerate(entries):
        entry = entry | {"seq": seq, "prev": hash_of(signed[-1]) if signed else None}
        entry |= {} if seq else {"key": FORGER_KEY}
        signed.append(entry | {"sig": FORGER.sign(bytes_of(entry)).hex()})
    return signed
