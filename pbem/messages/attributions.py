"""Recognising the lines with which mail programs introduce an earlier mail, in many languages.

An attribution is a line such as "On Tuesday, Ann wrote:". A header block is Outlook's From/Sent/To lines.
"""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders import classify
from pbem.orders.clean import visible
from pbem.orders.sheet import looks_like_orders

_FROM = lazy_regex(
    r"from|von|de|da|van|från|fra|od|lähettäjä|feladó|kimden|от|від|από|差出人|发件人|寄件者|보낸 사람"
)
_SENT = lazy_regex(
    r"sent|date|gesendet|datum|envoyé|enviad[oa](?: el| em)?|fecha|inviato|data|verzonden|skickat|sendt|dato"
    r"|wysłano|odesláno|lähetetty|elküldve|gönderildi|отправлено|дата|送信日時|发送时间|寄件日期|보낸 날짜"
)
_LABEL = lazy_regex(r"([^\W\d_][^\d:：]{0,24})[:：]")
_RULE = lazy_regex(r"[-_=—]{8,}")
_TITLE = lazy_regex(
    r"original (?:message|e?mail)|forwarded (?:message|by .*)|repl(?:y|ied) message"
    r"|(?:ursprüngliche|weitergeleitete|original)[ -]?nachricht|message (?:d.origine|original|transféré)"
    r"|mensaje (?:original|reenviado)|messaggio (?:originale|inoltrato)|mensagem (?:original|encaminhada)"
    r"|(?:oorspronkelijk|origineel|doorgestuurd) bericht|ursprungligt meddelande|oprindelig meddelelse"
    r"|opprinnelig melding|alkuperäinen viesti|oryginalna wiadomość|wiadomość oryginalna"
    r"|původní (?:zpráva|e-mail)|(?:исходное|пересылаемое) сообщение|元のメッセージ|原始邮件"
)
_FORWARD = lazy_regex(
    r"begin forwarded message|anfang der weitergeleiteten nachricht|début du message réexpédié"
)
_WROTE = lazy_regex(
    r"\b(?:wrote|writes|quoting|schrieb|zitat von|a écrit|escribió|va escriure|ha scritto|schreef|escreveu"
    r"|skrev|kirjoitti|napisał\w*|pisze|napsal\w*|napísal\w*|írta|yazdı|a scris|menulis|viết|написа\w+|пишет"
    r"|пише|rašė|kirjutas|rakstīja|napisa[lo]a?|έγραψε|כתבה?|كتب)\b|写道|寫道|書きました|のメール|작성|เขียนว่า"
)
_ON_A_FORUM = lazy_regex(r"(?:quote: )?originally posted by .+|(?!as |like |that |enough )(?:\S+ ){1,2}said:")
_PRESENTS_ORDERS = lazy_regex(r"^(?!.*\b(?:last|old|earlier|previous)\b).*\bmy (?:orders|moves|turn)\b")
_ADDRESS = lazy_regex(r"\w@[\w-]+\.\w")
_IN_BRACKETS = lazy_regex(r"[<(\[] ?\S+@\S+ ?[>)\]]")
_TIME = lazy_regex(r"(?<![\d.])\d{1,2} ?[:.h時时시] ?\d\d(?![\d/-]|\.\d{4})")
_DATE = lazy_regex(
    r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}|\d{4} ?[年년]|\b\d{1,2}\S{0,2} (?:\S+ ){1,3}(?:19|20|25)\d\d"
    r"|\b\d{1,2}, 20\d\d|\b20\d\d\.? \S+ \d{1,2}\b"
)
_WRAPPED = 3  # the most lines that one attribution is wrapped over


def plain(line: str) -> str:
    """Return a line as this module's functions expect it: in lower case, with no `>` marks or emphasis."""
    return visible(line[:300].replace("*", "")).lstrip("> ").lower()


def attribution_length(lines: list[str]) -> int:
    """Return how many lines at the end of `lines` form an attribution, or 0 if they end in none."""
    whole, length = lines[-1], 1
    if not _may_end_attribution(whole) or _is_own(whole):
        return 0
    for above in reversed(lines[-_WRAPPED:-1]):
        complete = _DATE.search(whole) and _TIME.search(whole) and whole.count("<") >= whole.count(">")
        begun = above.endswith(("<", ">")) or any(mark.search(above) for mark in (_DATE, _TIME, _IN_BRACKETS))
        if complete or _is_own(above) or not (begun or above.count("<") > above.count(">")):
            break
        whole, length = f"{above} {whole}", length + 1
    dated = _DATE.search(whole) and (_TIME.search(whole) or _ADDRESS.search(whole))
    marked = _WROTE.search(whole) or _IN_BRACKETS.search(whole) or _ON_A_FORUM.fullmatch(whole)
    return length if dated or marked else 0


def _may_end_attribution(line: str) -> bool:
    if line.endswith((":", "：")) or (line.endswith("--") and line.strip("- ")):
        return True
    if _ON_A_FORUM.fullmatch(line) or (line.endswith(" wrote") and _TIME.search(line)):
        return True
    return bool(_IN_BRACKETS.search(line) and _TIME.search(line) and _DATE.search(line))


def _is_own(line: str) -> bool:
    """Return whether a player wrote the line, so that it cannot be part of an attribution.

    A player's lines are comments, orders, words that present orders, and messages shown in a report.
    """
    if _PRESENTS_ORDERS.search(line):
        return True
    return (
        line.startswith(("#", "|")) or classify.verb_of(line) is not None or classify.is_nearly_an_order(line)
    )


def names_sender(line: str) -> bool:
    """Return whether a line of a header block is its From line."""
    return bool((label := _LABEL.match(line)) and _FROM.fullmatch(label[1].strip()))


def is_labelled(line: str) -> bool:
    """Return whether a line begins with a label and a colon, as the lines of a header block do."""
    return bool(_LABEL.match(line))


def begins_header_block(lines: list[str]) -> bool:
    """Return whether the first line opens a header block, or is a title like "--Original Message--"."""
    first = lines[0]
    title = first.strip("-_=—‐ :")
    if _FORWARD.fullmatch(title) or (title != first and _TITLE.fullmatch(title)):
        return True
    ruled = bool(_RULE.fullmatch(first))
    block = lines[ruled:]
    if not block or not _LABEL.match(block[0]):
        return False
    labels = [found[1].strip() if (found := _LABEL.match(line)) else "" for line in block]
    if _FROM.fullmatch(labels[0]):
        dated = any(_SENT.fullmatch(label) for label in labels[1:4])
        addressed = "@" in block[0] and (ruled or any(labels[1:2]))
        if dated or addressed or {"to", "subject"} <= set(labels):
            return True
    # In a language not listed, the block still has its shape: sender, date, recipient, subject.
    shaped = len(labels) >= 4 and all(labels[:4]) and re.search(r"\d[:.]\d\d", " ".join(block[1:4]))
    own = {"game", "turn", "side", "orders"}.intersection(labels[:4]) or looks_like_orders(block[0])
    return bool(shaped and (ruled or "@" in block[0] or _DATE.search(" ".join(block[1:4]))) and not own)
