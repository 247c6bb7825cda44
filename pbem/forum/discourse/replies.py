"""What the judge answers to a post."""

from textwrap import shorten

from pbem.forum.discourse.api import ForumPost
from pbem.forum.discourse.talk import own_lines
from pbem.judge.drafts.desk import DeskReply
from pbem.judge.drafts.showing import draft_reply
from pbem.judge.games.briefings import brief
from pbem.judge.games.game import Game
from pbem.judge.games.masking import masked
from pbem.judge.luck import luck_in_game
from pbem.judge.play.acceptance import Verdict
from pbem.judge.play.submit import remarks_on
from pbem.messages.commands import Command
from pbem.report.check_reply import CheckReply
from pbem.report.compose import game_help, news, unplayed_sections
from pbem.report.document.blocks import Block, CodeBlock, Document, Item, Paragraph, Section
from pbem.report.luck.words import luck_text
from pbem.settings import Settings
from pbem.store.database import Database
from pbem.store.games import is_public
from pbem.text import listed

COMMANDS = (
    'Besides orders, the judge knows "check", "hint", "help", "status", "resend", "luck", "offer draw", '
    '"offer undo", "vacation 5" and "new link", each on a line of its own.'
)
EDITED = "Your post had been edited when the judge read it, and an edit is never played."
EDITED_COMMAND = "Your post had been edited when the judge read it. Write a new one."
TOO_EARLY = "You wrote this before the report that asks for this turn. Read that report first."
IN_PUBLIC = (
    "This set-up is in the topic, where your opponent can read it. Send another here, or play it as it is."
)
DISCUSSED = "Your words may mean that these orders are only an example, so the judge has only checked them."
ON_ITS_OWN = (
    'If you meant "{}", put that on a line of its own. To make the post long enough, add any talk below it.'
)
_LONGEST_TALK = 200
_NEW_POST = "Answer in a new post: the judge reads no edit."
_LONG_ENOUGH = 'If the forum finds "go" too short, write "go ahead and play it".'


def played(game: Game, post: ForumPost, verdict: Verdict, was_draft: bool) -> Document:
    """Return the text that was played, as the judge read it. Its writer could change the post unseen."""
    lines = "\n".join(own_lines(masked(post.raw))).strip("\n").splitlines()
    remarks = masked(remarks_on(verdict))
    lead: list[Block] = [CodeBlock(lines, exact=True)]
    if was_draft:
        lead += [Paragraph("The draft was:"), CodeBlock(verdict.sheet.text.splitlines(), exact=True)]
    if remarks.ignored:
        lead.append(Item("Ignored as talk:", quote=shorten(" / ".join(remarks.ignored), _LONGEST_TALK)))
    lead += map(Item, remarks.notes)
    taken = "Accepted" if game.notice else "Played"
    return Document(
        headline=f"{taken} for {verdict.side}, from post {post.post_number}:",
        lead=lead,
        sections=unplayed_sections(remarks.unplayed, ()),
    )


def not_played(game: Game, side: str, reply: DeskReply, why: str) -> Document:
    """Return the answer to orders that were checked or refused. `why` is a reason of the forum's own."""
    if reply.answer:
        document = draft_reply(game.view(side), side, reply.answer)[0].document(plain=False)
    elif verdict := reply.verdict:
        document = CheckReply(verdict.view, side, verdict.sheet, verdict.check).document(plain=False)
    else:
        document = Document(headline="Nothing was played.")
    reasons: list[Block] = [Paragraph(text) for text in (why, reply.notice) if text]
    document.lead = [*reasons, *document.lead, Paragraph(_NEW_POST + f" {_LONG_ENOUGH}" * bool(reply.answer))]
    return masked(document)


def to_question(db: Database, settings: Settings, game: Game, side: str | None, question: str) -> Document:
    """Return the answer to `help`, `status`, `luck` or `transcript`, for a side or for the topic."""
    briefing = brief(game, side, range(len(game.entries), len(game.entries)))
    if question == "status":
        return news(briefing)
    if question == "help":
        document = game_help(briefing)
        document.sections.append(Section("Commands", [Paragraph(COMMANDS)]))
        return document
    if question == "luck":
        return Document(
            headline="The dice so far:", lead=[CodeBlock(luck_text(luck_in_game(game)).splitlines())]
        )
    if settings.web and is_public(db, game.name):
        return Document(
            headline="The transcript is with the replay:", lead=[CodeBlock([settings.web.replay(game.name)])]
        )
    return Document(headline="The forum takes no such file. Ask the host for the transcript.")


def quoted(commands: list[Command]) -> str:
    return listed(f'"{command.word}"' for command in commands)
