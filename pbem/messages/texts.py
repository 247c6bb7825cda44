"""The texts of a mail or file, decoded, and with everything quoted marked by `>`."""

from msgspec import Struct

PICTURE = "a picture"


def is_quoted(line: str) -> bool:
    """Return whether a line begins with the quote mark `>`. Reddit's spoiler mark `>!` does not count."""
    start = line.lstrip()
    return start.startswith(">") and not start.startswith(">!")


class Text(Struct, frozen=True):
    """The text of a mail's body or of one attached file."""

    marked: str  # line for line as typed, with `>` before each quoted line
    name: str = ""  # the file name, if it is an attachment
    unseen: tuple[str, ...] = ()  # hidden or struck-through words that were left out
    may_be_cut: bool = False  # its end may have been lost on the way
    rival: str = ""  # if some orders could be either new or an earlier mail's, the line that they stand below

    @property
    def unquoted(self) -> str:
        """The text that the sender wrote. Quoted lines are blank, so that the others keep their numbers."""
        return "\n".join("" if is_quoted(line) else line for line in self.marked.splitlines())

    @property
    def quoted(self) -> str:
        """The quoted lines, without their `>` marks."""
        return "\n".join(line.lstrip("> \t\xa0") for line in self.marked.splitlines() if is_quoted(line))


class Unread(Struct, frozen=True):
    """An attachment that might hold orders, in a form that the judge does not read."""

    name: str
    kind: str  # such as "a PDF document"


class Texts(Struct, frozen=True):
    """Everything that can be read in one mail."""

    body: Text  # the plain version, if the mail offers a choice
    html: Text | None = None  # the same body, if the mail also has it in HTML
    attachments: tuple[Text, ...] = ()
    unread: tuple[Unread, ...] = ()
    subject: str = ""  # set only for a mail that was saved in a file
    digest: str = ""  # that saved mail's `Envelope.digest`
    sender: str = ""  # and its address

    @property
    def all(self) -> tuple[Text, ...]:
        return (self.body, *([self.html] if self.html else []), *self.attachments)

    @property
    def unquoted(self) -> str:
        """What the sender wrote in the body: the place to look for a command."""
        return self.body.unquoted if self.body.unquoted.strip() or not self.html else self.html.unquoted

    @property
    def quoted(self) -> str:
        """The earlier mail that the body carries: one place to look for a reply code."""
        return self.body.quoted or (self.html.quoted if self.html else "")
