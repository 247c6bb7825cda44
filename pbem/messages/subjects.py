"""What a mail's subject says: that it wants a check, or that a program wrote it."""

import re

from pbem.lazy_regex import lazy_regex
from pbem.orders import talk

_REPLY_MARKS = lazy_regex(
    r"(?:\[[^\]]{0,60}\] ?"
    r"|(?:re|aw|sv|vs|antw|odp|rif|res|r|tr|wg|fwd?|ответ|回复|答复)(?:\[\d+\])? ?[:：] ?)*",
    re.I,
)
_CHECK_FIRST = lazy_regex(r"check[: ]+(?!turn \d+ (?:code|-) |code \w+ - )", re.I)
_JUDGES_OWN = lazy_regex(r"[\w-]+ (?:turn \d+|code \w+) .*|pbem - .*")
_ONLY_ITS_TURN = lazy_regex(r"(?:Re: )?\w+(?:-\w+)* turn \d+ code \w+")  # as the order pad writes it
_AUTOMATIC = (
    r"auto[ -]?(?:reply|replied|response|responder|svar|antwort|antwoord|respuesta|risposta|odpowied\w+)"
    r"|(?:\w+ ){0,2}(?:autom[aá]{1,2}t|otomatik|автомат|αυτόματ)\w*(?: \w+){0,2}|авто-?ответ\w*"
    r"|out[ -]of[ -](?:the[ -])?office(?: \w+){0,2}|(?:vacation|holiday|away) (?:reply|notice|response)"
    r"|abwesenheitsnotiz|自动[回答]复|自動回覆|自動応答|自動返信|자동 ?(?:회신|응답)|תשובה אוטומטית|رد تلقائي"
)
# A person might give these as a whole subject, so they count only as a prefix or a tag.
_AWAY = (
    rf"{_AUTOMATIC}|auto|ooo|oof|away(?: from \w+(?: \w+)?)?|undeliver(?:able|ed)|abwesen\w+|außer haus"
    r"|nicht im büro|absen(?:ce|te?)(?: du bureau)?|fuera de (?:la )?oficina|ausen\w+|fora do escritório"
    r"|fuori (?:sede|ufficio)|assente|afwezig\w*|niet aanwezig|frånvar\w+|fravær\w*|ikke til stede|poissa\w*"
    r"|poza biurem|nieobecn\w+|mimo kancelář|házon kívül|不在"
)
# These words count only in front of one of the judge's own subjects.
_ON_HOLIDAY = (
    r"(?:i am )?(?:on )?(?:vacation|holiday|leave)|ferie|semester|urlaub|vacances|vacaciones|vakantie"
)
_AWAY_MARK = lazy_regex(
    rf"^(?:re: ?|\[[^\]]{{0,60}}\] ?)*\W*(?:(?:{_AWAY}) ?(?:[:：\])*(]|- |re:)|(?:{_AUTOMATIC})$)"
    rf"|^(?:{_ON_HOLIDAY})(?:[:：] ?| (?=re:))(?:re: ?)?[\w-]+ (?:turn \d+|code \w+) "
    rf"|[\[(](?:{_AWAY})[\])]|[:-] ?(?:auto[ -]?reply|out of (?:the )?office)$",
    re.I,
)


def bare_subject(subject: str) -> str:
    """Return a subject without its leading `Re:`, `Fwd:` and mailing list tags."""
    return _REPLY_MARKS.sub("", subject, count=1)


def is_judges_own(bare: str) -> bool:
    """Return whether a subject from `bare_subject` has the form of those that the judge writes."""
    return bool(_JUDGES_OWN.fullmatch(bare))


def asks_for_check(bare: str) -> bool:
    """Return whether a subject from `bare_subject` asks for the orders to be checked and not played.

    A plain reply to one of the judge's own subjects does not, even if the game is called "check".
    """
    if _ONLY_ITS_TURN.fullmatch(bare):
        return False
    if _CHECK_FIRST.match(bare):
        return True
    own = is_judges_own(bare)
    return talk.asks_for_check(re.split("[,(]| - ", bare)[-1].strip(") ") if own else bare)


def is_away_notice(subject: str) -> bool:
    """Return whether a subject marks the mail as an automatic reply, such as an out-of-office notice."""
    return not _ONLY_ITS_TURN.fullmatch(subject) and bool(_AWAY_MARK.search(subject[:300]))
