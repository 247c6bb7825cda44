from support.outsider import dumps, loads
from support.peer_games import assert_sound

from pbem.game.loading.load import load_scenario
from pbem.judge.judge import Judge
from pbem.judge.peers import exchange
from pbem.judge.play.computer import computer_sheet
from pbem.judge.verify.transcript import verify


def test_a_shipped_scenario_is_set_up_and_played_at_one_file_a_turn(tmp_path):
    with Judge(tmp_path / "a") as ogre, Judge(tmp_path / "b") as defense:
        judges = {"ogre": ogre, "defense": defense}
        invitation = ogre.export(exchange.start_game(ogre.home, "first", load_scenario("basic"), "ogre"))
        game = exchange.join_game(defense.home, invitation).game
        for side, other in [("defense", "ogre"), ("ogre", "defense")] * 2:
            assert exchange.send_sheet(judges[side].home, game, computer_sheet(game, side)).check.accepted
            game = exchange.take_file(judges[other].home, judges[side].export(game)).game
        entries = loads(defense.export(game))
    assert_sound(entries)
    assert [entry["kind"] for entry in entries] == ["game", "join", *["orders", "sheet"] * 4]
    assert verify(dumps(entries)).ok
