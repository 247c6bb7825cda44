"""What a player has written, in a mail or a post: its commands, its sheet, and its word on a draft."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from pbem.judge.drafts.desk import DraftRequest
from pbem.messages.choose_sheet import sheet_from_texts
from pbem.messages.commands import HINT_WORDS, Command, take_commands
from pbem.messages.draft_commands import take_draft_commands
from pbem.messages.draft_replies import doubt_about, draft_answered, says_more, typed_numbers
from pbem.messages.texts import Texts
from pbem.orders.clean import clean, visible
from pbem.orders.model import Sheet
from pbem.orders.sheet import looks_like_orders
from pbem.orders.talk import is_surely_an_order
from pbem.store.drafts import KeptDraft


class Writing:
    """One mail's or post's texts. The reply `codes` are hidden, and the rest is as for `take_commands`."""

    def __init__(
        self,
        texts: Texts,
        subject: str,
        games: Collection[str],
        codes: Iterable[str],
        about_series: Callable[[str], Command | None] = lambda _: None,
    ) -> None:
        self._whole, self._subject, self._codes = texts, subject, tuple(codes)
        self._on_draft, rest = take_draft_commands(texts)
        self.commands, self._rest = take_commands(subject, rest, games, about_series)

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_from_texts(self._rest, self._codes)

    @property
    def speaks_of_draft(self) -> bool:
        """Whether it says `go`, or has an edit."""
        return self._on_draft.go or bool(self._on_draft.edits)

    @property
    def speaks_of_hint(self) -> bool:
        """Whether it asks for a hint, or drops one."""
        return any(command.word in HINT_WORDS for command in self.commands)

    @cached_property
    def resembles_orders(self) -> bool:
        """Whether some line is an order, or a mistyped one."""
        return any(looks_like_orders(text.marked) for text in self._rest.all)

    @property
    def may_hold_orders(self) -> bool:
        """Whether it holds orders, or may. If so, they must be answered even beside a command."""
        has_slip = any(problem.line for problem in self.sheet.problems)
        return bool(self.sheet.orders or self.speaks_of_draft or has_slip or self.resembles_orders)

    @property
    def has_sure_order(self) -> bool:
        """Whether some line is an order that nobody would have written by chance."""
        lines = (clean(visible(line))[0] for text in self._whole.all for line in text.unquoted.splitlines())
        return any(map(is_surely_an_order, lines))

    def draft_request(self, draft: KeptDraft | None) -> DraftRequest:
        """Return what it asks of the judge's desk, given the draft that its side has."""
        found, texts, sheet = self._on_draft, self._rest, self.sheet
        doubt = found.doubt or doubt_about(draft, texts)
        is_unread = not sheet.orders and not any(problem.line for problem in sheet.problems)
        if is_unread and self.resembles_orders:
            doubt = sheet.problems[0].message  # such as two sheets that differ
        return DraftRequest(
            sheet,
            check=Command("check") in self.commands,
            go=found.go,
            edits=found.edits,
            answers=draft_answered(self._subject, texts),
            doubt=doubt,
            numbers=typed_numbers(texts),
            more=bool(draft) and says_more(texts),
            codes=self._codes,
            hint=Command("hint") in self.commands,
            drop_hint=Command("drop hint") in self.commands,
        )
