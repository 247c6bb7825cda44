"""The foot of a report, which lets anyone hold it against the transcript, and words on the dice's source."""

from pbem.report.briefing import Briefing
from pbem.report.document.blocks import Block, CodeBlock, Item, Paragraph, Section, unbroken
from pbem.report.document.wrapping import wrapped
from pbem.text import listed

SIGNATURE_DIGITS = 100
"""The length of a signature in base 36, which is the shortest form that survives a change of case."""

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_SOURCES = {
    "referee": "The dice are the referee's, fixed before play and signed.",
    "beacon": "The dice draw on the drand beacon, so not even the host can foresee them.",
    "peers": "The dice come from both players' programs, so neither can foresee them.",
    "given": "The dice here were given, not rolled. They prove nothing.",
    "random": "The dice here are random, and unsigned. They prove nothing.",
}


def dice_warnings(briefing: Briefing) -> list[Block]:
    """Return a warning if the dice were given, or (until the reader has played) if the host is a player."""
    if briefing.dice_source == "given":
        return [Item(_SOURCES["given"], tone="warning")]
    if briefing.host_plays and not briefing.has_played:
        return [Item(_hosts_stake(briefing), tone="warning")]
    return []


def _hosts_stake(briefing: Briefing) -> str:
    """Return a sentence saying that the host is a player, and what advantage that gives."""
    powers = ["foresee the dice"] * (briefing.dice_source == "referee")
    powers += ["read the secrets"] * briefing.view.scenario.has_secrets
    return "The host is also a player" + f", and can {listed(powers)}" * bool(powers) + "."


def dice_in_words(briefing: Briefing) -> list[str]:
    """Return a sentence on where the dice come from, and one on the host's stake if the host plays."""
    source = [_SOURCES[briefing.dice_source]] if briefing.dice_source else []
    return source + [_hosts_stake(briefing)] * briefing.host_plays


def about_the_dice(briefing: Briefing) -> list[Block]:
    """Return an item on where a signed game's dice come from, and on what the proof is for."""
    if not (briefing.dice_source and briefing.head):
        return []
    keep = "Keep your reports: with the proof at the foot, pbem verify checks one against the transcript."
    return [Item(f"{_SOURCES[briefing.dice_source]} {keep}")]


def proof_section(briefing: Briefing) -> Section:
    """Return the keys' fingerprints, the head's signature and the head, or for unsigned dice a warning.

    `pbem verify` and the reader of replies find the proof by its wording.
    """
    source = briefing.dice_source
    if not (source and briefing.head and briefing.stamp):
        return Section("Checking the dice", [Paragraph(_SOURCES[source])] if source else [])
    seq, signature = briefing.stamp
    keys = [f"key {briefing.fingerprint}"] * bool(briefing.fingerprint)
    keys += [f"key of {side} {key}" for side, key in briefing.peers.items()]
    digits = _in_base_36(signature)
    phrases = [*keys, f"sig {digits[:30]}", digits[30:65], digits[65:], f"head {briefing.head}"]
    blocks: list[Block] = [CodeBlock(wrapped(" ".join(map(unbroken, phrases))).splitlines(), exact=True)]
    whose = "peer" if source == "peers" else source
    stake = ", the host plays" * briefing.host_plays
    return Section(f"Proof: entry {seq} of {briefing.game}, {whose} dice{stake}", blocks)


def _in_base_36(hex_digits: str) -> str:
    number = int(hex_digits, 16)
    return "".join(_DIGITS[number // 36**place % 36] for place in reversed(range(SIGNATURE_DIGITS)))
