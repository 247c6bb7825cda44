"""Writing the answer that shows a side its draft: as text and HTML, with a picture of the plan."""

from typing import NamedTuple

from pbem.game.state import State
from pbem.mail.sending.letters import MailContent
from pbem.report import maps
from pbem.report.checks.plan import plan_briefing
from pbem.report.document.blocks import Block, CodeBlock, Paragraph, Section
from pbem.report.render import lay_out
from pbem.rules.engine.ruling import Check
from pbem.store.drafts import DraftAnswer


class DraftLetter(NamedTuple):
    """All that the answer needs from the home, so that it can be written with the home unlocked."""

    game: str
    side: str
    view: State  # the side's, when the draft was checked
    answer: DraftAnswer
    rest: MailContent  # the subject, and whatever else the mail has to say

    def content(self, picture_id: str) -> MailContent:
        from pbem.judge.drafts.showing import draft_reply

        reply, checked = draft_reply(self.view, self.side, self.answer)
        picture = self._picture(checked)
        page, more = reply.document(plain=False), self.rest.text.strip()
        page.sections.append(Section("", [*map(_block, more.split("\n\n"))]))
        html = lay_out(page, "html", f"cid:{picture_id.strip('<>')}" if picture else None)
        return MailContent(self.rest.subject, f"{lay_out(reply.document(), 'text')}\n{more}\n", html, picture)

    def _picture(self, checked: Check) -> bytes:
        """Return the plan as a PNG, or nothing if the draft has a problem."""
        try:
            return (
                maps.png_map(plan_briefing(self.game, self.view, self.side, checked))
                if checked.accepted
                else b""
            )
        except Exception:  # The answer lists every order, and a turn must not wait for a picture.
            return b""


def _block(paragraph: str) -> Block:
    """Return a paragraph of a note, which was wrapped for plain text, as a block of the page."""
    return (
        CodeBlock(paragraph.splitlines()) if paragraph.startswith(("- ", "orders ")) else Paragraph(paragraph)
    )
