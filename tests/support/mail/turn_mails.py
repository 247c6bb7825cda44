"""Turn mails built byte by byte, so that a test can damage them as mail programs do."""

import base64
import itertools
import quopri

from msgspec.structs import replace

from pbem.mail.reading.files import sheet_from_file
from pbem.orders.sheet import read_sheet

LINES = [
    "move GEV2 1104 1105 1106 1107",
    "move HVY3 0912 0913",
    "fire GEV2, HVY3 at O1 missile else O1 treads",
    "second move GEV2 1106 1105",
]
TURN = "\n".join(LINES) + "\n"
OLD = "move HWZ1 0101\nfire HWZ1 at O1 main\n"
WROTE = "On Mon, 4 May 2026 at 09:15, Judge <judge@example.org> wrote:"
ENVELOPE = b"From: ogre@example.org\nTo: judge@example.org\nSubject: Re: ridge-run\nMIME-Version: 1.0\n"

_ENCODERS = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring}
_boundaries = itertools.count()


def part(content, type="text/plain; charset=utf-8", encoding="8bit", name=None, disposition="attachment"):
    data = content.encode() if isinstance(content, str) else content
    head = f"Content-Type: {type}\nContent-Transfer-Encoding: {encoding}\n"
    if name:
        head += f'Content-Disposition: {disposition}; filename="{name}"\n'
    return f"{head}\n".encode() + _ENCODERS.get(encoding, bytes)(data)


def multipart(subtype, *parts):
    boundary = b"=_%06d" % next(_boundaries)
    head = b'Content-Type: multipart/%s; boundary="%s"\n\n' % (subtype.encode(), boundary)
    return head + b"".join(b"--%s\n%s\n" % (boundary, each) for each in parts) + b"--%s--\n" % boundary


def mail(content, *args, **kwargs):
    return ENVELOPE + part(content, *args, **kwargs)


def mixed(*parts):
    return ENVELOPE + multipart("mixed", *parts)


def alternative(plain, html):
    return ENVELOPE + multipart("alternative", part(plain), part(html, "text/html"))


def html_mail(html):
    return mail(html, "text/html; charset=utf-8")


def divs(text):
    return "".join(f"<div>{line}</div>" for line in text.splitlines())


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def meaning(sheet):
    return [replace(order, line=0, text="") for order in sheet.orders]


def assert_plays(data, text=TURN):
    sheet, clean = sheet_from_file(data), read_sheet(text)
    assert clean.orders
    assert sheet.problems == ()
    assert meaning(sheet) == meaning(clean)
    return sheet


def assert_refused(data, cause):
    sheet = sheet_from_file(data)
    assert sheet.problems
    assert cause in " ".join(f"{problem.message} {problem.text}" for problem in sheet.problems)
    return sheet
