"""Moves that are tried before they are offered, because they may roll dice, cost units or overfill a hex."""

from functools import cached_property

from pbem.game import events as ev
from pbem.report.table.answers import Block, Choice, Path, Pick, Words
from pbem.report.table.movement.movers import Movers
from pbem.report.table.scene import move_paths
from pbem.report.table.stakes import defeat_by_lines
from pbem.report.table.wording import plain_notes, why_refused
from pbem.rules.engine.hiding import is_unknown
from pbem.rules.movement.stacking import enforce_stacking

_FINAL = (ev.Destroyed, ev.Escaped, ev.Deserted, ev.Derailed)


class Venture:
    """Some order lines, and what a check says that they would do after the draft."""

    def __init__(self, movers: Movers, *lines: str, rolls: bool = False) -> None:
        """`rolls` is for a die that puts no unit in doubt, and so cannot be found from the check."""
        self.movers, self.lines, self._rolls = movers, lines, rolls
        self.play = movers.trial(*lines)
        self.legal = not self.play.problems

    @cached_property
    def uncovers(self) -> bool:
        """Whether the lines go into the hex of a face-down enemy."""
        state, words = self.movers.state, " ".join(self.lines).split()
        enemies = (enemy for word in words for enemy in state.enemies_at(word, self.movers.side))
        return any(is_unknown(self.play, enemy) for enemy in enemies)

    @cached_property
    def uncertain(self) -> bool:
        """Whether the result depends on a die or a secret."""
        play = self.play
        doubted = (unit for unit in play.state.units.values() if play.in_doubt(unit.id, "health", "place"))
        return self._rolls or self.uncovers or not all(is_unknown(play, unit) for unit in doubted)

    @property
    def sends(self) -> bool:
        return self.movers.draft.live and (self.uncertain or bool(self.play.state.result))

    @cached_property
    def crowding(self) -> list[ev.Withdrew | ev.Abandoned]:
        """What the stacking limit would do to the units that these lines move, if the phase ended there."""
        ending = self.play.trial()
        enforce_stacking(ending)
        hexes = {self.play.unit(id).hex for id in self.play.moved_by if id in self.play.state.units}
        return [
            event
            for event in ending.events
            if (isinstance(event, ev.Withdrew) and event.origin in hexes)
            or (isinstance(event, ev.Abandoned) and event.hex in hexes)
        ]

    def notes(self, *known: str) -> list[Block]:
        """Return the check's remarks, without those that have any of the `known` words."""
        notes = plain_notes(self.play.notes)
        return [Words(note, "warning") for note in notes if not any(word in note for word in known)]

    def paths(self) -> list[Path]:
        return move_paths(self.play.events, self.movers.second)

    @cached_property
    def refusal(self) -> str:
        """Why the judge would refuse the lines, or "". Only a whole sheet's check knows its doubts."""
        draft = self.movers.draft
        problems = self.play.problems or (() if draft.live else draft.check(*self.lines).problems)
        return why_refused(problems[0].message) if problems else ""

    @cached_property
    def defeat(self) -> list[str]:
        """The warning that the lines lose the game, if they do."""
        grave = self.uncertain or any(isinstance(event, _FINAL) for event in self.play.events)
        return defeat_by_lines(self.movers.state, self.lines, self.play) if grave and self.legal else []

    def button(self, label: str, pick: Pick = (), warnings: tuple[str, ...] = ()) -> Choice:
        """Return the big button that carries out the lines, at once if there is a result to see."""
        if self.refusal:
            return Choice(label, self.refusal, off=True)
        warnings = (*warnings, *self.defeat)
        return Choice(
            label,
            add=self.lines,
            pick=pick,
            sends="part" if self.sends else None,
            warnings=warnings,
            tone="harm" if warnings else "go",
        )
