"""A post, pasted as it was written, plays just the orders that its writer meant."""

import pytest

from pbem.mail.reading.files import sheet_from_file

MOVE, FIRE, OTHER = "move HVY1 0504", "fire HVY1 at O1 treads", "move HWZ1 0101"
BOTH = f"{MOVE}\n{FIRE}"
POSTS = [
    f'[quote="mod, post:3"]\n```\norders duel turn 1\n{OTHER}\nend\n```\n[/quote]\n\n```\n{BOTH}\n```',
    f'[quote=Mod post_id=5][quote="Bo"]{OTHER}[/quote]\n{OTHER}[/quote]Right.\n[code]{BOTH}[/code]',
    f'[q="mod"]{OTHER}[/q]\n[c]{MOVE}[/c]\n[b]{FIRE}[/b]',
    f'[quote:1a2b="Mod"]\n{OTHER}\n[/quote:1a2b]\n{BOTH}',
    f"Hi\n<blockquote>\n{OTHER}\n</blockquote>\n\n{BOTH}",
    f"> {OTHER}\n\n**{MOVE}**\n`{FIRE}`\n\n---\n*Move fast and break things*",
    f"{BOTH}\n_________________\nFire at will, commander!",
    f"{BOTH}\n[hr]\n[size=85]Move along, nothing to see[/size]",
    f"@moderator here are my orders:\n\n1. {MOVE}\n2. {FIRE}\n\nThanks! :smile:",
    f"## Turn 1\n**Movement**\n- {MOVE}\n\n**Fire**\n- {FIRE}",
    f"[b]Move:[/b]\n{MOVE}\n[b]Fire:[/b]\n{FIRE}",
    f'[details="Orders"]\n{BOTH}\n[/details]',
    f"[o]{BOTH}[/o]",
    f"move&nbsp;HVY1 0504\\.\\\n<b>{FIRE}</b><br>",
    f"{BOTH}\n![map|690x400](upload://a1b2.png)\n\nLast edited by Ann on Fri Dec 25, 2026 7:04 am",
]


def read(post):
    sheet = sheet_from_file(post.encode())
    return [order.text for order in sheet.orders], sheet.problems


@pytest.mark.parametrize("post", POSTS)
def test_only_the_writers_own_orders_are_read(post):
    assert read(post) == ([MOVE, FIRE], ())


def test_a_tag_in_a_message_is_text_unless_it_really_opens_a_quote():
    assert read(f"say Well. [quote]\n{MOVE}") == (["say Well. [quote]", MOVE], ())
    assert read(f"{MOVE}\nsay Well. [quote]\n{OTHER}\n[/quote]") == ([MOVE, "say Well."], ())


@pytest.mark.parametrize("slip", ["fire HVY1 at at O1", "fire at treads"])
def test_a_mistyped_order_below_a_rule_is_no_signature(slip):
    assert read(f"{MOVE}\n---\n{slip}")[1]


@pytest.mark.parametrize("struck", [f"~~{OTHER}~~", f"[-]{OTHER}[/-]", f"[s]\n{OTHER}\n[/s]"])
def test_an_order_that_is_struck_through_refuses_the_post(struck):
    assert read(f"{struck}\n{BOTH}")[1] and read(f"{BOTH}\n{struck}")[1]
