"""Checking a game's secrets: the commitments that are opened, and the entries that still hide theirs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from pbem.game.events import Event, Placed, Played, Resigned, Said, Unsealed, decode_events
from pbem.game.state import State
from pbem.game.view import project
from pbem.judge.games.concealment import under_seals
from pbem.trust.commitments import Place
from pbem.trust.fault import Fault, quoted
from pbem.trust.records import GameRecord, MessageRecord, Ruled, SheetRecord


class Openings:
    """Checks a game's entries against the secrets that they committed to.

    `opened` holds every commitment that the transcript opens, in whichever entry.
    """

    def __init__(self, opened: Mapping[Place, dict[str, Any]]) -> None:
        self._opened = opened
        self._under_seal: list[Place] = []

    @property
    def complete(self) -> bool:
        """Whether all the secrets are open, as they are once the first entry's commitment is."""
        return (0, "") in self._opened

    def value(self, seq: int, **shape: type) -> dict[str, Any]:
        """Return what the entry committed to, which must have exactly the fields and types in `shape`."""
        value = self._opened[seq, ""]
        if {name: type(field) for name, field in value.items()} != shape:
            raise Fault("form", f"Its commitment must hold {quoted(list(shape))} and nothing else.")
        return value

    def undo(self, first: int) -> None:
        """Forget the seals of the entries from `first` on, which are undone and stay closed until the end."""
        self._under_seal = [place for place in self._under_seal if place[0] < first]

    def check_unsealing(self, seq: int, record: Ruled, seen: Sequence[Event]) -> None:
        """Check that the record opens exactly the seals that its `Unsealed` events name.

        The events that were sealed must also appear after that `Unsealed` event.
        """
        self._under_seal += [(seq, name) for name in sorted(record.seals)]
        after = {event.seal: seen[at:] for at, event in enumerate(seen) if isinstance(event, Unsealed)}
        shown = [sealed for sealed in record.unsealed if sealed.seal]
        if [sealed.place for sealed in shown] != [place for place in self._under_seal if place[1] in after]:
            raise Fault("commitment", "It does not open just the seals that its events say it opens.")
        self._under_seal = [place for place in self._under_seal if place[1] not in after]
        for sealed in shown:
            held = decode_events(msgspec.convert(sealed.value.get("events"), list))
            # A unit that was placed again, as an armed train is, is shown only as it ended up.
            final = {
                event.unit.id if isinstance(event, Placed) else at: event for at, event in enumerate(held)
            }
            if any(event not in after[sealed.seal] for event in final.values()):
                reason = f"Its events are not those that entry {sealed.seq} sealed as {quoted(sealed.seal)}."
                raise Fault("commitment", reason)

    def check_whole(self, seq: int, record: Ruled, seen: Sequence[Event], whole: Sequence[Event]) -> None:
        """Check that the entry's public events and its seals are those that its full events call for."""
        if project(whole, None) != seen:
            raise Fault("ruling", "Its public events are not those of the ruling that it committed to.")
        if {name: self._opened.get((seq, name)) for name in record.seals} != under_seals(whole):
            raise Fault("commitment", "Its seals do not hold the secrets that its ruling puts under them.")


def check_closed(view: State, record: GameRecord | SheetRecord | MessageRecord, seen: list[Event]) -> None:
    """Check as much of a ruling as a spectator can, while its orders are still secret."""
    rolls = () if isinstance(record, MessageRecord) else record.rolls
    for number, dice in _rolls_in(record.events):
        if number < 1 or tuple(dice) != rolls[number - 1 : number - 1 + len(dice)]:
            raise Fault("dice", f"Its events show {quoted(dice)} from die {number}, and its `rolls` do not.")
    if isinstance(record, GameRecord):
        return
    if view.result:
        raise Fault("ruling", "It comes after the end of the game.")
    if any(isinstance(event, Said | Resigned) and event.side != record.side for event in seen):
        raise Fault("ruling", "It speaks or resigns for another side.")
    if isinstance(record, MessageRecord):
        if not all(isinstance(event, Said) for event in seen):
            raise Fault("link", "A sheet must reveal a link if it plays, and none if it does not.")
    elif seen[:1] != [Played(record.side)]:
        raise Fault("ruling", "Its events do not begin as those of a sheet that plays.")
    elif record.side not in view.awaiting and Resigned(record.side) not in seen:
        raise Fault("ruling", f"The game was not waiting for {quoted(record.side)}.")


def _rolls_in(plain: Any) -> Iterator[tuple[int, list[int]]]:
    """Yield the first die's number and the values of each roll found anywhere in these encoded events."""
    if isinstance(plain, dict) and plain.keys() == {"number", "dice"}:
        yield plain["number"], plain["dice"]
    elif isinstance(plain, dict | list):
        for item in plain.values() if isinstance(plain, dict) else plain:
            yield from _rolls_in(item)
