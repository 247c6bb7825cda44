"""A dice table by mail, and `luck`."""

import pytest
from support.hosting import VOLLEY
from support.mail.post_office import BLUE, RED, WEB, Office, code, link, read, reply, text, write

from pbem.judge.dice_table.log import rolls_in
from pbem.judge.dice_table.table import new_table

WATCHER = "watcher@example.org"


@pytest.fixture
def table(judge):
    office = Office(judge)
    new_table(judge.home, "duel", [("Ann", RED), ("Bo", BLUE)], [WATCHER])
    office.post()
    return office


def orders(table):
    return [orders for _, orders in table.sheets()]


def test_each_line_is_a_roll_and_everyone_is_told(table):
    body = "Hello,\n\nsalt purple heron\nRoll 2d6+1 for the attack on Minsk\n- roll d% for: weather\n\nAnn"
    mails = table.reply(RED, body)
    assert orders(table) == [
        "salt purple heron\nroll 2d6+1 for the attack on Minsk",
        "roll 1d100 for weather",
    ]
    assert [mail["To"] for mail in mails] == [RED, BLUE, WATCHER]
    assert all("#2: Ann rolls 1d100 for | weather" in text(mail) for mail in mails)
    assert code(mails[0]) not in text(mails[1]) and not code(mails[2])
    table.reply(BLUE, "status\nroll d6 for reply")
    assert table.verified().sheets == 3


def test_a_mail_rolls_once(table):
    first = table.newest[RED]
    table.take(mail := reply(first, "roll 2d6 for morale"))
    assert table.take(mail) == []
    (answer,) = table.take(reply(first, "roll 2d6 for morale"))
    assert "used already" in text(answer) and len(orders(table)) == 1
    table.reply(RED, "roll 2d6 for morale again")
    assert len(orders(table)) == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("roll", "No dice are given"),
        ("roll 2d6", "what the roll is for"),
        ("roll d6 for one\nroll 2d for two", "cannot be read"),
        ("roll d6 for one\nrol 2d6 for two", "looks like a roll"),
        ("roll d6 for one\n2d6 for two", "looks like a roll"),
        *(
            (f"roll d6 for one\n{more}", words)
            for more, words in [
                ("DR for morale", "looks like a roll"),
                ("And 1d6 for Liege", "looks like a roll"),
                ("and two dice for the siege", "looks like a roll"),
                ("Then 2 d6 for supply, please", "looks like a roll"),
                ("Also roll for Liege", "looks like a roll"),
                ("och 1T6 för Liège", "looks like a roll"),
                ("und ein W6 für Lüttich", "looks like a roll"),
                ("-- \nAnn\nPS d6 for Liege", "signature"),
                ("end\nroll d6 for two", 'below "end"'),
                ("-- \nAnn\nroll d6 for two", "signature"),
                ("[s]\nroll d6 for two\n[/s]", "struck out"),
            ]
        ),
        ("roll d6 for Sedan & d6 for Liege", "more dice in it"),
        ("roll d6 for Sedan and 1d6 for Liege", "more dice in it"),
        (f"roll d6 for {'the long attack ' * 4}\nand 1d6 for Liege", "looks like a roll"),
        ("[quote]\nroll d6 for one\n[/quote]", "asks for no roll"),
        ("salt a\nsalt b\nroll d6 for one", "only one salt"),
        ("check\nroll d6 for one", "no checks"),
        ("roll d6 for x\n" * 21, "at most 20"),
        ("Rolling along, thanks!", "asks for no roll"),
    ],
)
def test_a_mail_with_a_fault_rolls_nothing(table, body, words):
    (answer,) = table.reply(RED, body)
    assert words in text(answer) and "Nothing was rolled" in text(answer) and orders(table) == []
    table.reply(RED, "roll d6 for one")
    assert orders(table) == ["roll 1d6 for one"]


def test_a_wrapped_purpose_is_joined_and_holds_no_code(table):
    own = code(table.newest[RED])
    table.reply(RED, f"roll 2d6 for the attack by the second army on the fortress at\nBrest {own}\n\nAnn")
    assert "fortress at Brest" in orders(table)[0] and own not in orders(table)[0]


@pytest.mark.parametrize(
    "wrapped",
    [
        "roll 2d6 for the attack by the second army and the guards corps against\nBrest Litovsk",
        "roll 2d6 for the attack by the second army and the guards corps, which I\ntake 2 steps for",
        "say I have moved all of my armies to the river line and now it is over.\nPlease hurry up.",
    ],
)
def test_a_wrapped_line_is_not_cut_short(table, wrapped):
    table.reply(RED, f"{wrapped}\nCheers, Ann")
    assert table.game.entries[-1].record.orders == wrapped.replace("\n", " ")


def test_a_new_mail_needs_the_code(table):
    (answer,) = table.take(write(RED, "roll 2d6 for morale"))
    assert "no reply code" in text(answer) and orders(table) == []
    table.take(write(RED, f"orders duel code {code(answer)}\nroll 2d6 for morale"))
    assert len(orders(table)) == 1


def test_the_tables_own_mail_sent_back_unmarked_rolls_nothing(table):
    table.reply(RED, "roll 2d6 for ever")
    table.reply(RED, table.newest[RED].get_body(("plain",)).get_content(), quote=False)
    assert len(orders(table)) == 1


def test_luck_by_mail(office):
    office.reply(RED, VOLLEY)
    (answer,) = office.reply(BLUE, "luck")
    assert "from 2 attacks, against 0.7 expected" in text(answer)
    office.reply(BLUE, "pass\n\nGood luck")
    assert len(office.sheets()) == 2


def test_a_long_purpose_does_not_publish_the_signature_below_it(table):
    purpose = "the attack by the second army on the fortress of Brest"
    table.reply(RED, f"roll 2d6 for {purpose}\nAnn Smith, 12 Oak Street\n-- \nDublin D04")
    assert orders(table) == [f"roll 2d6 for {purpose}"]


def test_d66_is_two_dice_read_as_tens_and_units(table):
    table.reply(RED, "roll d66+1 for the event")
    (roll,) = rolls_in([entry.record for entry in table.game.entries])
    tens, units = roll.rolls
    assert max(roll.rolls) <= 6 and roll.total == 10 * tens + units + 1 and table.verified().dice == 2


@pytest.mark.parametrize(
    ("body", "stored"),
    [
        ("roll 2d6 # the attack", "roll 2d6 for the attack"),
        ("Roll 1d6 Sedan 3:1", "roll 1d6 for Sedan 3:1"),
        ("/r 1d6 weather", "roll 1d6 for weather"),
        ("[roll]1d6[/roll] weather", "roll 1d6 for weather"),
        ("[roll=weather]1d6[/roll]", "roll 1d6 for weather"),
        ("[b]roll 2 d6 DRM -2 for morale[/b]", "roll 2d6-2 for morale"),
        ("1. roll DR for the MC\n\nRoll on Friday", None),
        ("roll dr for the sniper\n\nShow no mercy!\nTake care,\nDr Ann Smith", "roll 1d6 for the sniper"),
        ("```\nroll 12d6>=5 for flak\n```", "roll 12d6>=5 for flak"),
    ],
)
def test_rolls_as_wargamers_write_them(table, body, stored):
    table.reply(RED, body)
    assert orders(table) == [stored] * bool(stored)


def test_a_hand_goes_to_its_holder_alone(table):
    table.reply(RED, "deck events Blitzkrieg, Zeppelin")
    ann, *others = table.reply(RED, "take 1 from events\nsay Your move")
    (card,) = {name for name in ("Blitzkrieg", "Zeppelin") if name in text(ann)}
    assert f'You took "{card}" from events' in text(ann) and card not in ann["Subject"]
    for mail in others:
        assert "Ann takes 1 hidden card" in text(mail) and "Ann says: | Your move" in text(mail)
        assert not any(card in part.get_content() for part in mail.walk() if not part.is_multipart())
    assert f'Ann shows "{card}"' in text(table.reply(RED, f"status\nshow {card}")[1])


def test_a_mail_with_cards_sent_back_unmarked_plays_only_what_is_new(table):
    table.reply(RED, "deck events 1-9\ntake 2\ndraw 1")
    table.reply(
        RED, f"roll d6 for Sedan\n\n{table.newest[RED].get_body(('plain',)).get_content()}", quote=False
    )
    assert orders(table)[2:] == ["roll 1d6 for Sedan"]


def test_a_result_table_comes_as_an_attachment(table):
    mail = read(reply(table.newest[RED], "roll crt 3-1 for Sedan"))
    mail.add_attachment(
        b"1d6;1-1;3-1\r\n1-3;AE;DR\r\n4-6;DR;DR\r\n", "application", "vnd.ms-excel", filename="crt.csv"
    )
    assert 'Result: "DR"' in text(table.take(bytes(mail))[1]) and table.verified().dice == 1


def test_a_seats_link_comes_by_mail_and_can_be_replaced(judge):
    table = Office(judge, web=WEB)
    new_table(judge.home, "duel", [("Ann", RED), ("Bo", BLUE)], [WATCHER])
    ann, bo, watcher = table.post()
    assert link(ann) and link(ann) != link(bo) and not link(watcher)
    (again,) = table.reply(RED, "new link")
    assert link(again) not in (None, link(ann)) and "Nothing was rolled" not in text(again)
