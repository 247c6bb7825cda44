"""What a mail's subject says: that it wants a check, or that a program wrote it."""

import re

from pbem.orders import talk

_REPLY_MARKS = re.compile(
    r"(?:\[[^\]]{0,60}\] ?|(?:re|aw|sv|vs|antw|odp|rif|res|r|tr|wg|fwd?|ответ|回复|答复)(?:\[\d+\])? ?[:：] ?)*",
    re.I,
)
_CHECK_FIRST = re.compile(r"check[: ]+(?!turn \d+ (?:code|-) )", re.I)
_JUDGES_OWN = re.compile(r"[\w-]+ (?:turn \d+|code \w+) .*|pbem - .*")
_AWAY = (
    r"auto[ -]?(?:reply|replied|response|responder|svar|antwort|antwoord|respuesta|risposta|odpowied\w+)|auto"
    r"|(?:\w+ ){0,2}(?:autom[aá]{1,2}t|otomatik|автомат|αυτόματ)\w*(?: \w+){0,2}|автоответ\w*|авто-ответ"
    r"|out[ -]of[ -](?:the[ -])?office(?: \w+){0,2}|ooo|oof|away(?: from \w+(?: \w+)?)?|(?:vacation|holiday|away) (?:reply|notice|message|response)"
    r"|on (?:vacation|holiday|leave)|undeliver(?:able|ed)|abwesen\w+|außer haus|nicht im büro|absen(?:ce|te?)(?: du bureau)?"
    r"|fuera de (?:la )?oficina|ausen\w+|fora do escritório|fuori (?:sede|ufficio)|assente|afwezig\w*|niet aanwezig"
    r"|frånvar\w+|fravær\w*|ikke til stede|poissa\w*|poza biurem|nieobecn\w+|mimo kancelář|házon kívül"
    r"|自动[回答]复|自動回覆|自動応答|自動返信|不在|자동 ?(?:회신|응답)|תשובה אוטומטית|رد تلقائي"
)
_AWAY_MARK = re.compile(
    rf"^(?:(?:re: ?|\[[^\]]{{0,60}}\] ?)*\W*)(?:{_AWAY}) ?(?:[:：\])*]|- |re:|\(|$)|[\[(](?:{_AWAY})[\])]|[:-] ?(?:auto[ -]?reply|out of (?:the )?office)$",
    re.I,
)


def bare_subject(subject: str) -> str:
    """Without `Re:` and list tags."""
    return _REPLY_MARKS.sub("", subject, count=1)


def is_judges_own(bare: str) -> bool:
    return bool(_JUDGES_OWN.fullmatch(bare))


def asks_for_check(bare: str) -> bool:
    """A reply to one of the judge's own subjects does not, whatever the game is called."""
    if _CHECK_FIRST.match(bare):
        return True
    own = is_judges_own(bare)
    return talk.asks_for_check(re.split("[,(]| - ", bare)[-1].strip(") ") if own else bare)


def is_away_notice(subject: str) -> bool:
    return bool(_AWAY_MARK.search(subject[:300]))
