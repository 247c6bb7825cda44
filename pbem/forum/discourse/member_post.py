"""What the judge does with a post by a seated member, inside the transaction that takes it."""

from msgspec.structs import replace

from pbem.forum.discourse import replies, shown, talk
from pbem.forum.discourse.answer_cap import has_answers_left, may_answer
from pbem.forum.discourse.api import ForumPost
from pbem.forum.discourse.routing import PostSeat
from pbem.judge.drafts.desk import DeskReply
from pbem.judge.drafts.hint_desk import take_request
from pbem.judge.drafts.keeping import live_draft
from pbem.judge.drafts.lines import sheet_of
from pbem.judge.games import briefings
from pbem.judge.play import acts
from pbem.judge.play.thinking import Thinker
from pbem.messages.commands import Command
from pbem.messages.game_commands import contradiction_in, game_commands_among, run_game_command
from pbem.messages.writing import Writing
from pbem.orders.model import Resign, Sheet
from pbem.report.document.blocks import Block, Document, Paragraph
from pbem.report.document.posts import posts
from pbem.rules.adjudicate import plays
from pbem.settings import Settings
from pbem.store import clocks
from pbem.store.database import Database
from pbem.store.drafts import KeptDraft
from pbem.store.forums import post_queue, topics
from pbem.store.forums.post_queue import Addressee
from pbem.store.forums.topics import Member

_QUESTIONS = ("help", "status", "luck", "transcript")


class MemberPost:
    """The handler of one post or private message from the player of a side."""

    def __init__(
        self, db: Database, settings: Settings, seat: PostSeat, post: ForumPost, now: float, thinker: Thinker
    ) -> None:
        self._thinker = thinker
        self._db, self._settings, self._post, self._now = db, settings, post, now
        game, side, in_private = self._game, self._side, self._in_private = seat
        codes = [player.code for player in game.players.values()]
        self._writing = Writing(talk.texts_of(post.raw), "", [game.name], codes)
        self._draft = live_draft(db, game, side)
        member = topics.members_of(db, game.id).get(side)
        if not member or member.name != post.writer:
            topics.drop_member(db, game.id, side)
            member = Member(game.id, side, post.writer)
        self._member = member
        # An answer may show the side's secrets, or a draft that it made in private.
        self._answers_privately = bool(
            in_private or game.scenario.has_secrets or (self._draft and member.private_draft)
        )
        self._documents: list[Document] = []
        self._shows: list[str] = []
        self._done: list[str] = []

    def handle(self) -> str:
        """Do what the post asks, and queue the answer. Return a line for the log, or "" for mere talk."""
        game, first = self._game, len(self._game.entries)
        commands = game_commands_among(self._writing.commands)
        may_go_on = self._take_orders(commands) if self._tries_orders else self._may_obey(commands)
        if may_go_on:
            for command in commands:
                self._obey(command)
        elif commands:
            self._say(f"Nothing was done about {replies.quoted(commands)}.")
        for command in self._writing.commands:
            self._answer(command)
        if not self._done:
            self._answer_talk()
        self._queue_answer(changed=len(game.entries) > first)
        return ", ".join(self._done)

    @property
    def _tries_orders(self) -> bool:
        writing = self._writing
        if writing.speaks_of_hint:
            return True
        if self._in_private:
            return writing.may_hold_orders or Command("check") in writing.commands
        return talk.is_meant_as_orders(writing, self._post.raw, self._is_awaited, bool(self._draft))

    @property
    def _is_awaited(self) -> bool:
        return self._side in self._game.state.awaiting

    def _answer_talk(self) -> None:
        """Answer a post that gives no order, if its writer may think that it does."""
        word = talk.buried_word(self._post.raw)
        is_idle = (word == "go" and not self._draft) or (word == "pass" and not self._is_awaited)
        if word and not is_idle:
            self._say("Nothing was done.", replies.ON_ITS_OWN.format(word))
        elif self._in_private:
            self._say("The judge found no order and no command in your message.", replies.COMMANDS)

    def _take_orders(self, commands: list[Command]) -> bool:
        """Hand the sheet, the edits or `go` to the desk, and word the answer. Return whether it played."""
        db, game, side, draft = self._db, self._game, self._side, self._draft
        request = self._writing.draft_request(draft)
        meant = sheet_of(draft.lines) if draft and self._writing.speaks_of_draft else request.sheet
        why = (
            "" if request.check else contradiction_in(commands, meant, "post") or self._reason_to_hold(meant)
        )
        request = replace(request, check=request.check or bool(why), answers=self._draft_seen(draft))
        answered = has_answers_left(db, self._member.name, self._now)
        reply = take_request(db, game, side, request, self._now, answered, self._thinker)
        if reply.played:
            assert reply.verdict
            game.refresh(db)
            self._documents.append(replies.played(game, self._post, reply.verdict, request.go))
            self._done.append("played")
        else:
            self._refuse(reply, why)
        return reply.played

    def _reason_to_hold(self, sheet: Sheet) -> str:
        """Return why a sheet is only to be checked and kept as a draft, or ""."""
        game, side = self._game, self._side
        if self._post.version > 1:
            return replies.EDITED
        if not self._in_private and plays(sheet) and talk.may_be_an_example(sheet):
            return replies.DISCUSSED
        is_turn = plays(sheet) and not any(isinstance(order, Resign) for order in sheet.orders)
        if not is_turn or not self._is_awaited or game.halt:
            return ""
        if not self._follows(shown.turn_of(game, side)):
            return replies.TOO_EARLY
        is_shown_setup = not (self._in_private or game.state.turn or self._writing.speaks_of_draft)
        return replies.IN_PUBLIC * (is_shown_setup and game.scenario.has_secrets)

    def _draft_seen(self, draft: KeptDraft | None) -> int | None:
        """Return the number of the draft if the post was made after it was shown, and otherwise another."""
        return draft.number - (not self._follows(shown.draft_of(self._side, draft.number))) if draft else None

    def _follows(self, what: str) -> bool:
        return topics.shown_before(self._db, self._game.id, what, self._post.id)

    def _refuse(self, reply: DeskReply, why: str) -> None:
        self._documents.append(replies.not_played(self._game, self._side, reply, why))
        self._done.append("not played")
        if reply.answer:
            self._shows.append(shown.draft_of(self._side, reply.answer.draft.number))
            self._member = self._member._replace(private_draft=self._answers_privately)
        arrived = min(self._post.created_at.timestamp(), self._now)
        clocks.extend_after_late_refusal(self._db, self._game.id, self._side, arrived, self._now)

    def _may_obey(self, commands: list[Command]) -> bool:
        edited = replies.EDITED_COMMAND if self._post.version > 1 else None
        if why := commands and (edited or contradiction_in(commands, Sheet(), "post")):
            self._say(why)
        return not why

    def _obey(self, command: Command) -> None:
        try:
            run_game_command(self._db, self._game, self._side, command, self._now, "played" in self._done)
            self._done.append(command.word)
        except acts.NotAllowed as why:
            self._say(f"{replies.quoted([command])} was not done.", str(why))

    def _answer(self, command: Command) -> None:
        """Answer a command that changes no game."""
        db, game = self._db, self._game
        if command.word in _QUESTIONS:
            reader = self._side if self._answers_privately else None
            self._documents.append(replies.to_question(db, self._settings, game, reader, command.word))
        elif command.word == "new link" and self._settings.web:
            acts.replace_link(db, game, self._side, "You asked for a new link.")
        elif command.word == "new link":
            self._say("This game is not played in a browser, so it has no link.")
        elif command.word == "resend" and may_answer(db, self._member.name, self._now):
            self._member = self._member._replace(token="")
            self._tell_from(briefings.latest(game, None).start)
        elif command.word == "confirm":
            self._say("On a forum, it is the host who confirms a restored game.")
        else:
            return
        self._done.append(command.word)

    def _say(self, headline: str, *paragraphs: str) -> None:
        lead: list[Block] = [Paragraph(text) for text in paragraphs]
        self._documents.append(Document(headline=headline, lead=lead))
        self._done.append("answered")

    def _tell_from(self, entry: int) -> None:
        """Have the topic told of the entries from this one on, even in the middle of a turn."""
        if topic := topics.topic_of(self._db, self._game.id):
            topics.note_told(self._db, topic.game, min(entry, topic.told), 0)

    def _queue_answer(self, changed: bool) -> None:
        db, game, member = self._db, self._game, self._member
        if self._done:
            member.save(db)
        if not self._documents or not (changed or may_answer(db, member.name, self._now)):
            return
        to = Addressee(game.id, self._side * self._answers_privately)
        texts = [
            text for one in self._documents for text in posts(one, "markdown", post_queue.LONGEST_TEXT - 100)
        ]
        if not (changed or self._answers_privately):
            texts[0] = f"To @{member.name}, on post {self._post.post_number}:\n\n{texts[0]}"
        for text in texts:
            post_queue.queue_post(db, to, text, self._now, shows=self._shows)
        self._tell_from(len(game.entries))
