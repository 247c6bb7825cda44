"""Telling the channel of each public game: its start, every turn, and its end."""

import time
from collections.abc import Iterator

from pbem.errors import InputError
from pbem.forum.discord.message import message_for
from pbem.forum.discord.webhook import Webhook, WebhookRefused
from pbem.forum.line import ServiceDown, Surroundings
from pbem.forum.news import changes_map, pauses_turn
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.judge.upkeep.timekeeper import Timekeeper
from pbem.report import maps
from pbem.settings import Discord
from pbem.store.forums import channel
from pbem.store.forums.channel import PublicGame
from pbem.store.games import is_public
from pbem.text import counted
from pbem.times import DAY
from pbem.trust.records import OpeningRecord

_GONE = (
    "Discord no longer knows the webhook. Make a new one, put its URL in the environment, and serve again."
)


class Herald:
    """Posts public games' turns to Discord, in order. Only one may work on a home at a time."""

    def __init__(self, around: Surroundings, discord: Discord) -> None:
        self._around, self._webhook = around, Webhook(around, discord)
        self._timekeeper = Timekeeper(around.judge, around.settings, time.time)
        self._sent = 0

    @property
    def summary(self) -> str:
        return f"On Discord, posted {counted(self._sent, 'message')}."

    def work(self, everything: bool) -> None:
        """Post every turn that the channel lacks. Raises `ServiceDown` or `RequestRefused`."""
        with self._around.transaction() as db:
            games = [one for one in channel.games_with_news(db) if not self._timekeeper.is_resting(one.name)]
        if games and self._webhook.is_gone:
            raise WebhookRefused(_GONE, 404)
        for listed in games:
            faults: list[str] = []
            with self._timekeeper.guarded(listed.name, faults, passing=(ServiceDown, WebhookRefused)):
                self._tell(listed)
            for line in faults:
                self._around.note_delay(line)

    def _tell(self, listed: PublicGame) -> None:
        around = self._around
        with around.transaction() as db:
            game = around.judge.games.open(db, listed.name)
            old = channel.entries_before(db, game.id, time.time() - DAY)
        told = listed.told or 0
        turns = list(_turns(game, told))
        if listed.told is None:  # what is over a day old when a game is first met is history
            turns = [turn for turn in turns if turn.stop > old] or turns[-1:] * (not game.state.result)
        for turn in turns:
            with around.transaction() as db:
                if not is_public(db, game.name):
                    return
            self._post(game, turn)
            with around.transaction(write=True) as db:
                channel.note_channel_told(db, game.id, told := turn.stop, turn.stop)
        with around.transaction(write=True) as db:
            channel.note_channel_told(db, game.id, told, len(game.entries))

    def _post(self, game: Game, entries: range) -> None:
        briefing, web = brief(game, None, entries), self._around.settings.web
        message = message_for(briefing, web.replay(game.name) if web else None)
        png = maps.png_map(briefing)
        try:
            self._webhook.post(message, png)
        except InputError:  # The story may be what Discord objects to. If not, only this game waits.
            self._webhook.post({"content": message["content"]}, png)
        self._around.log(f"Told Discord of {game.name}, up to entry {entries[-1]}.", False)
        self._sent += 1


def _turns(game: Game, first: int) -> Iterator[range]:
    """Yield the entries of each message. Offers, talk and reminders go with the turn that follows them."""
    last = len(game.entries) - 1
    for entry in game.entries[first:]:
        is_last_move = entry.seq == last - 1 and isinstance(game.entries[last].record, OpeningRecord)
        ends_turn = changes_map(entry) and not pauses_turn(entry) and not is_last_move
        if ends_turn or isinstance(entry.record, OpeningRecord):
            yield range(first, first := entry.seq + 1)
