"""What a dice table's reports do not prove with no transcript, in sentences for the reader."""

from collections.abc import Iterator

from pbem.judge.verify.evidence.proofs import Proved
from pbem.judge.verify.not_proved import HOST_PLAYS
from pbem.text import counted
from pbem.times import date_in_words
from pbem.trust.beacon import due_at
from pbem.trust.records import NoticeRecord, SheetRecord

UNCHECKED_AT_TABLE = 'The rest of the text: "The decks now" and a private "Your hand" are not checked.'


def unproved(proofs: list[Proved], has_key: bool) -> Iterator[str]:
    """Yield a sentence for each thing that these proofs leave open."""
    records = [signed.record for proved in proofs for signed in proved.entries]
    sheets = [record for record in records if isinstance(record, SheetRecord)]
    verbs = {told.verb for proved in proofs for told in proved.told}
    is_beacon = any(proved.proof.beacon for proved in proofs)
    if not has_key:
        yield "Whose key it is: anyone can make one. Give --key with the fingerprint in your first mail."
    chain = (
        "That these dice are the next in the chain that was fixed before play, and that" if sheets else "That"
    )
    yield f"{chain} no other roll was dropped. The transcript shows that."
    if sheets:
        yield from _salts(max(len(proved.salts) for proved in proofs), is_beacon)
    if any(told.roll and told.roll.result is not None for proved in proofs for told in proved.told):
        yield "That a result is what its table gives. It is only signed here; the transcript has the table."
    if "draw" in verbs:
        yield "That a card drawn face up is the one that the dice picked. It is only signed here."
    if verbs & {"take", "show", "discard", "return"}:
        yield "That hidden cards were drawn fairly, and none twice. That is proved when the table ends."
    if "show" in verbs:
        yield "That a shown card's taking is the one that you were sent, unless you gave that mail too."
    if "end" in verbs:
        yield "The hands that were held at the end. The transcript opens them."
    if not is_beacon:
        yield "That the host, who can foresee the dice, told nobody."
    elif rounds := [record.round for record in records if isinstance(record, SheetRecord | NoticeRecord)]:
        due = date_in_words(due_at(max(filter(None, rounds))))
        yield f"That each notice was sent before its round was out. You should have had the last by {due}."
    if any(proved.proof.host_plays for proved in proofs):
        yield HOST_PLAYS
    yield "That each side sent these lines itself."
    yield UNCHECKED_AT_TABLE


def _salts(count: int, is_beacon: bool) -> Iterator[str]:
    if count:
        yield f"That the salts are the players' own, and all of them: the dice use {counted(count, 'salt')}."
    elif not is_beacon:
        yield "That the dice were not picked to suit someone: nobody has given a salt."
