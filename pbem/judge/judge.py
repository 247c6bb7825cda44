"""The judge: everything that a host does with a home.

For example:

    with Judge(Path("games")) as judge:
        players = {"ogre": "ogre@example.org", "defense": "bot"}
        game = judge.new_game("ridge-run", load_scenario("basic"), players)
        receipt = judge.submit(game, "ogre", read_sheet("move O1 0822 0821 0820"))
        print(render_report(judge.briefing(game, "ogre"), "text"))
        assert verify(judge.export(game)).ok
"""

import time
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from pbem.errors import InputError
from pbem.game.scenario.model import Scenario
from pbem.judge.games import briefings
from pbem.judge.games.game import Game
from pbem.judge.games.host_conflicts import NO_HOST, Host
from pbem.judge.games.open_games import OpenGames
from pbem.judge.play.acceptance import Verdict, only_check
from pbem.judge.play.submit import play, remarks_on
from pbem.orders.model import Sheet
from pbem.report.briefing import Briefing
from pbem.store.home import Home
from pbem.store.notices import games_due
from pbem.store.outbox import Remarks
from pbem.store.series import awaiting_bots
from pbem.store.signing_key import signer_of
from pbem.trust.beacon import due_at
from pbem.trust.records import Terms
from pbem.trust.transcript import write_transcript

MOST_BOT_SHEETS = 200
"""The most sheets that the computer plays in a row, so that a game with no person in it always stops."""
MOST_BOT_STEPS = 100
"""The most of those that it plays die by die. The rest of its turn then goes in one sheet."""


class Receipt(Struct, frozen=True):
    """The judge's answer to a submitted sheet."""

    verdict: Verdict
    briefing: Briefing | None = None  # covers the sheet and the computer's replies; None if refused
    dice_used: int = 0  # by the sheet, not counting the computer's replies
    notice: str | None = None  # the notice's text, if the sheet is still waiting for the beacon

    @property
    def accepted(self) -> bool:
        return self.verdict.check.accepted


class Judge:
    """The games of one home, with methods to start, play and export them.

    Wrong use and an unreadable home raise `InputError`. A refused sheet is an ordinary answer.
    """

    def __init__(self, folder: Path | str, clock: Callable[[], float] = time.time) -> None:
        self.home, self._clock = Home(Path(folder)), clock
        self.games = OpenGames(home=self.home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if not error:
            self.games.save_snapshots()
        self.home.close()

    def new_game(
        self,
        name: str,
        scenario: Scenario,
        players: Mapping[str, str] | Iterable[tuple[str, str]],
        deadline: str | Terms | None = None,
        observers: Iterable[str] = (),
        notice: int | None = None,
        host: Host = NO_HOST,
        public: bool = False,
    ) -> Game:
        """Start a game, making the home if need be, and play any opening turns of the computer's.

        `players` gives each side a mail address, `forum:Name` or `bot`. With `notice`, each sheet's dice use
        the beacon's round of that many seconds later. If the `host` plays against other people, the game
        needs beacon dice, or the host must have declared that they play. Anyone may watch a `public` game.
        """
        from pbem.judge.games.start import plan_game, start_game
        from pbem.judge.policy.terms import read_terms

        terms = read_terms(deadline) if isinstance(deadline, str) else deadline
        pairs = players.items() if isinstance(players, Mapping) else players
        plan = plan_game(name, scenario, pairs, terms, observers, notice, host)
        with self.home.transaction(write=True, create=True) as db:
            start_game(db, plan._replace(access="public" if public else "private"))
        game = self.open(name)
        self.play_bots(game)
        return game

    def key(self) -> str:
        """Return the public half of the key that signs this home's entries."""
        with self.home.transaction() as db:
            return signer_of(db).key

    def open(self, name: str) -> Game:
        """Return the game as it stands. Opening it again is cheap, and may return the same object."""
        with self.home.transaction() as db:
            return self.games.open(db, name)

    def check(self, game: Game, side: str, sheet: Sheet) -> Verdict:
        """Return whether the sheet would be accepted, without playing it."""
        self._refresh(game)
        return only_check(game, side, sheet)

    def submit(self, game: Game, side: str, sheet: Sheet) -> Receipt:
        """Play the whole sheet or none of it, and then any turns that are the computer's.

        The computer plays after a refusal too, in case an earlier run was cut short. It never plays before
        the sheet is judged, or a sheet sent twice would be played as the next turn. For the same reason, an
        earlier sheet from this side that waits for the beacon is not played first.
        """
        self._refresh(game)
        if game.notice and game.notice.side != game.scenario.side(side.strip()).name:
            self.catch_up(game)
        with self.home.transaction(write=True) as db:
            game.refresh(db)
            seq = len(game.entries)
            verdict = play(db, game, side, sheet, self._clock())
        self._refresh(game)
        announced = None
        if game.notice and len(game.entries) == seq + 1:
            from pbem.judge.play.beacon_notices import notice_in_words

            announced = notice_in_words(game)
        remarks = remarks_on(verdict)
        try:
            self.play_bots(game)
        except InputError as error:  # Raising would say that nothing was changed.
            remarks = replace(remarks, notes=(*remarks.notes, f"The computer has not played yet. {error}"))
        receipt = receipt_for(game, verdict, seq, remarks)
        return replace(receipt, notice=announced) if receipt.accepted else receipt

    def catch_up(self, game: Game) -> str | None:
        """Play a sheet whose beacon round is out, and then the computer's turns.

        Returns the reason if the round cannot be fetched, and otherwise None.
        """
        from pbem.judge.play.beacon_relay import NoBeacon

        try:
            self.play_beacon(game)
        except NoBeacon as trouble:
            return f"{trouble} The sheet waits, and nothing is lost."
        self.play_bots(game)
        return None

    def announced(self) -> list[str]:
        """Return the names of the games in which a sheet waits for a beacon round that is already out."""
        with self.home.transaction() as db:
            return games_due(db, self._clock())

    def play_beacon(self, game: Game) -> None:
        """Play the waiting sheet, if its round is out. Raises `NoBeacon` if the round cannot be fetched."""
        if not (notice := game.notice) or game.unconfirmed or self._clock() < due_at(notice.round):
            return
        from pbem.judge.backups.confirmation import release
        from pbem.judge.play.beacon_relay import fetch_signature
        from pbem.judge.play.owed_acts import give_owed_act
        from pbem.settings import load_beacon

        if game.is_dice_table:
            from pbem.judge.dice_table.play import play_announced
        else:
            from pbem.judge.play.beacon_notices import play_announced

        # Fetched outside the lock, so that a slow relay holds up no other game.
        signature = fetch_signature(load_beacon(self.home.folder).url, notice.round)
        with self.home.transaction(write=True) as db:
            game.refresh(db)
            if game.notice == notice:
                play_announced(db, game, signature)
                release(db, game, self._clock())
                give_owed_act(db, game, self._clock())

    def play_bots(self, game: Game) -> None:
        """Play the computer's turns in this game and, if it is over, in the next games of its series."""
        self._play_bots(game)
        tried: set[str] = set()
        while game.standings and game.state.result:
            with self.home.transaction() as db:
                waiting = [name for name in awaiting_bots(db, game.name) if name not in tried]
            if not waiting:
                return
            tried.add(waiting[0])
            self._play_bots(self.open(waiting[0]))

    def _play_bots(self, game: Game) -> None:
        """Play the computer's turns in one game, each sheet in its own transaction.

        If the computer could not play, `waiting_bot` still names its side afterwards.
        """
        while (side := waiting_bot(game)) and (run := _bot_run(game)) < MOST_BOT_SHEETS:
            from pbem.judge.play.computer import computer_sheet, computer_step, goes_die_by_die

            with self.home.transaction() as db:
                at_table = goes_die_by_die(db, game, side)
            write = computer_step if at_table and run < MOST_BOT_STEPS else computer_sheet
            # The sheet is chosen outside the lock, so that a slow choice holds up no other game.
            head, sheet = game.head, write(game, side)
            with self.home.transaction(write=True) as db:
                game.refresh(db)
                if game.head != head or waiting_bot(game) != side:
                    continue
                if not play(db, game, side, sheet, self._clock(), at_table).check.accepted:
                    return
            self._refresh(game)

    def briefing(self, game: Game, side: str | None = None, turn: int | None = None) -> Briefing:
        """Return the facts for a report to a side or a spectator: the newest events, or those of one turn.

        The briefing holds no reply code.
        """
        self._refresh(game)
        side = None if side is None else game.scenario.side(side.strip()).name
        if turn is not None:
            return briefings.brief_on_turn(game, side, turn)
        return briefings.brief(game, side, briefings.latest(game, side))

    def export(self, game: Game) -> bytes:
        """Return the game's transcript, as `pbem.verify` reads it."""
        self._refresh(game)
        return write_transcript(entry.signed for entry in game.entries)

    def _refresh(self, game: Game) -> None:
        with self.home.transaction() as db:
            game.refresh(db)


def receipt_for(game: Game, verdict: Verdict, seq: int, remarks: Remarks) -> Receipt:
    """Return the answer to a sheet that was refused, or that became entry `seq` of the refreshed game."""
    if not verdict.check.accepted:
        return Receipt(verdict)
    briefing = briefings.brief(game, verdict.side, range(seq, len(game.entries)), remarks)
    return Receipt(verdict, briefing, briefings.dice_in(game, range(seq, seq + 1)))


def waiting_bot(game: Game) -> str | None:
    """Return a side that the game waits for and the computer plays, or None."""
    awaited = () if game.halt else game.state.awaiting
    return next((side for side in awaited if game.players[side].kind == "bot"), None)


def _bot_run(game: Game) -> int:
    """Count the computer's sheets since the last sheet from a person."""
    sides = [record.side for _, record in game.sheets()]
    return len(list(takewhile(lambda side: game.players[side].kind == "bot", reversed(sides))))
