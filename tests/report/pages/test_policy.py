"""What a page's content security policy would stop if markup ever got into it."""

import gzip
import re
from base64 import b64decode, b64encode

import pytest
from msgspec.structs import replace
from support.browsing import PACKED, Phone
from support.hosting import start

from pbem.report.pad.page import render_pad

INTRUDER = "window.intruded = true"
COUNT_REFUSALS = "window.refused = 0; addEventListener('securitypolicyviolation', () => window.refused++)"


@pytest.mark.parametrize(
    "markup",
    [
        f"<script>{INTRUDER}</script>",
        f'<script src="data:text/javascript,{INTRUDER}"></script>',
        f'<script type="module" src="data:text/javascript,{INTRUDER}"></script>',
        '<script src="beside.js"></script>',
        f'<details open ontoggle="{INTRUDER}"></details>',
    ],
)
@pytest.mark.parametrize("where", ["plain", "beside the packed", "within the packed"])
def test_a_script_in_the_markup_does_not_run(browser, judge, tmp_path, markup, where):
    phone = Phone(browser, tmp_path)
    (tmp_path / "beside.js").write_text(INTRUDER)
    page = render_pad(judge.briefing(start(judge), "red"), packed=where != "plain")
    if where == "within the packed":
        packed = PACKED.search(page)[0]
        contents = markup.encode() + gzip.decompress(b64decode(packed))
        phone.file.write_text(page.replace(packed, b64encode(gzip.compress(contents)).decode()))
    else:
        phone.file.write_text(page.replace("</body>", f"{markup}</body>"))
    phone.page.add_init_script(COUNT_REFUSALS)
    phone.page.goto(phone.file.as_uri())
    phone.page.wait_for_selector("#end:enabled")
    assert phone.page.evaluate("[window.refused > 0, 'intruded' in window]") == [True, False]


def test_a_nonce_cannot_be_learned_from_another_page(judge):
    briefing = judge.briefing(start(judge), "red")
    pages = [render_pad(replace(briefing, game=name)) for name in ("duel", "duel", "dual")]
    first, again, other = (re.search("'nonce-([0-9a-f]{64})'", page)[1] for page in pages)
    assert first == again != other
