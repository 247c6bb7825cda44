"""One file for a whole tournament, and the referees that it catches."""

import pytest
from support import outsider
from support.mail.post_office import Office
from support.series.cup import Cup, act

from pbem.game.loading.load import load_scenario
from pbem.judge.judge import Judge
from pbem.judge.organizer.departures import withdraw
from pbem.judge.series.tournaments import history
from pbem.judge.series.tournaments.pairing import Round
from pbem.judge.verify.transcript import verify
from pbem.mail.sending import from_queue


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The file of a Swiss in which dee withdrew in round 2, with its signer and a game from outside it."""
    with Judge(tmp_path_factory.mktemp("home")) as judge:
        cup = Cup(judge, swiss=True)
        cup.play_round()
        act(judge, withdraw, "dee", "Gone.", 0)
        cup.play_out()
        game = judge.open("cup-r1-1a")
        other = judge.new_game("cup-r1-1a-2", game.scenario, {"red": "forum:A", "blue": "forum:B"})
        return cup.file(), game.signer, outsider.loads(judge.export(other))


def forged(finished, change, signed):
    """Return the file after a change to its games or statement, which is `signed` again by the referee."""
    data, signer, foreign = finished
    charter, *entries, statement = outsider.loads(data)
    games = []
    for entry in entries:
        games += [[]] * (entry["seq"] == 0)
        games[-1].append(entry)
    change(games, statement, foreign)
    if signed:
        heads = [(game[0]["game"], outsider.hash_of(game[-1])) for game in games]
        known = {one["game"]: one["stand_ins"] for one in statement["games"]}
        statement["games"] = [
            {"game": name, "head": head, "stand_ins": known.get(name, {})} for name, head in heads
        ]
        statement["sig"] = signer.sign(outsider.bytes_of(statement))
    return outsider.dumps([charter, *(entry for game in games for entry in game), statement])


CHEATS = {
    "drops a game": lambda games, told, _: games.pop(1),
    "drops the last": lambda games, told, _: games.pop(),
    "drops a round": lambda games, told, _: [games.pop() for _ in range(4)],
    "repeats a game": lambda games, told, _: games.append(games[0]),
    "swaps two": lambda games, told, _: games.insert(0, games.pop(1)),
    "brings in another": lambda games, told, foreign: games.__setitem__(0, foreign),
    "cuts one short": lambda games, told, _: games[4].__delitem__(slice(1, None)),
    "hides the withdrawal": lambda games, told, _: told.update(departures=[]),
    "names another player": lambda games, told, _: told["departures"][0].update(player="bob"),
    "dates it earlier": lambda games, told, _: told["departures"][0].update(round=1),
    "rewords it": lambda games, told, _: told["departures"][0].update(reason="Cheating."),
    "invents a stand-in": lambda games, told, _: told["games"][0].update(stand_ins={"red": "Sue"}),
    "changes a score": lambda games, told, _: told["standings"][1].update(score=9),
    "changes the order": lambda games, told, _: told["standings"].reverse(),
    "changes the winner": lambda games, told, _: told.update(result="bob wins the tournament"),
    "scores the old way": lambda games, told, _: told.update(scoring=1),
}


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_changed_file_fails_even_if_the_referee_signs_it(finished, cheat, signed):
    assert verify(forged(finished, CHEATS[cheat], signed)).failure


def test_the_key_and_a_head_from_any_game(finished):
    data, signer, foreign = finished
    assert verify(forged(finished, lambda *_: None, True)).ok
    found = verify(data, signer.key, outsider.hash_of(outsider.loads(data)[5]))
    assert (found.ok, found.result.winner, len(found.beside)) == (True, "ann", 8)
    assert verify(data, head=found.head).ok and any("dee withdrew" in gap for gap in found.not_proved)
    assert verify(data, "0" * 64).failure.test == "key"
    assert verify(data, head=outsider.hash_of(foreign[0])).failure.test == "head"
    assert "cut short" in verify(b"".join(data.splitlines(True)[:-1])).failure.reason


def test_a_referee_who_picks_the_pairings(judge, monkeypatch):
    cup = Cup(judge, swiss=True)
    with monkeypatch.context() as patch:
        patch.setattr(history, "swiss_round", lambda *_, more: Round([("ann", "dee"), ("cy", "bob")], None))
        cup.play_round()
    assert "was not started as" in verify(cup.file()).failure.reason


def test_games_with_secrets_keep_them(judge):
    cup = Cup(judge, 3, load_scenario("raid"))
    act(judge, withdraw, "cy", "Gone.", 0)
    assert cup.verified().stage == "play" and b'"secret"' not in cup.file()
    assert cup.play_out().standings[0].points == 2 * (60 + 104)


@pytest.mark.parametrize(("room", "files"), [(200_000, 3), (60_000, 0)])
def test_the_final_mails_carry_the_file_if_there_is_room(judge, monkeypatch, room, files):
    monkeypatch.setattr(from_queue, "MOST_MAIL_BYTES", room)
    cup = Cup(judge, 3)
    cup.play_out()
    carried = {
        mail["To"]: part.get_payload(decode=True)
        for mail in Office(judge).post()
        for part in mail.walk()
        if part.get_filename() == "cup-tournament.jsonl"
    }
    assert list(carried.values()) == [cup.file()] * files
