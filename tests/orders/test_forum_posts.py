"""A post, pasted as it was written, plays just the orders that its writer meant."""

import re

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
    # XenForo
    f'[QUOTE="Ann, post: 1, member: 2"]\n{OTHER}\n[/QUOTE]\nMy HVY1 goes.\n[CODE lang="text"]{BOTH}[/CODE]',
    f'[CODE=text]\n{BOTH}\n[/CODE]\n[ATTACH type="full" alt="0412.png"]1234[/ATTACH]',
    f'[CODE lang="text" title="HVY1 [final]"]{BOTH}[/CODE]',
    f"[ICODE]{MOVE}[/ICODE]\n[ATTACH=full]12[/ATTACH]\n[ISPOILER]{FIRE}[/ISPOILER]",
    f'[SPOILER="To 0504"]\n[PLAIN]{MOVE}[/PLAIN]\n[INDENT=2][COLOR=#f00]{FIRE}[/COLOR][/INDENT]\n[/SPOILER]',
    f"[USER=1]@judge[/USER] {BOTH}\n[HR][/HR]\nFire at will, commander!",
    f"[HEADING=2]Turn 1[/HEADING]\n[LIST=1]\n[*]{MOVE}\n[*]{FIRE}\n[/LIST]",
    # BoardGameGeek
    f'[q="Ann"][c]{OTHER}[/c][/q]\n[username=judge]\n[o][c]{BOTH}[/c][/o]\n[ImageID=1234 medium]',
    # Discourse
    f"@judge {MOVE}\n![HVY1 at 0504|690x400](upload://a1b2.png)\n{FIRE}",
    f'[details="HVY1 to 0504"]\n[spoiler]{MOVE}[/spoiler]\n{FIRE}\n[/details]',
    f"<details><summary>HVY1</summary>\n\n{BOTH}\n</details>",
    f"{MOVE} <!-- or 0505 -->\n<!--\n{OTHER}\n-->\n<!-- {OTHER} -->\n{FIRE}",
    f"@Bo move faster next time\n\n```\n{BOTH}\n```",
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


@pytest.mark.parametrize("opener", ["[c]", '[CODE lang="text"]', "[ISPOILER]", '[SPOILER="a_b"][ICODE]'])
def test_a_message_loses_only_the_tags_that_close_its_block(opener):
    closer = "".join(f"[/{name}]" for name in reversed(re.findall(r"\[(\w+)", opener)))
    say = "say Go <!-- on [b]now[/b]"
    assert read(f"{opener}{MOVE}\n{say}{closer}") == ([MOVE, say], ())
    assert read(f"{opener}salt one\n{say}{closer}") == (["salt one", say], ())
    assert read(f"@judge {opener}{say}{closer}") == ([say], ())


def test_a_wrapped_at_sign_is_no_mention():
    assert read("fire HVY1\n@O1 treads") == read("fire HVY1 @O1 treads")


@pytest.mark.parametrize("slip", ["fire HVY1 at at O1", "fire at treads"])
def test_a_mistyped_order_below_a_rule_is_no_signature(slip):
    assert read(f"{MOVE}\n---\n{slip}")[1]


@pytest.mark.parametrize("struck", [f"~~{OTHER}~~", f"[-]{OTHER}[/-]", f"[s]\n{OTHER}\n[/s]"])
def test_an_order_that_is_struck_through_refuses_the_post(struck):
    assert read(f"{struck}\n{BOTH}")[1] and read(f"{BOTH}\n{struck}")[1]
