from walkup.stepping import Game
from walkup_protocol.actions import Explore, Move, Wait


def test_a_step_gives_frames_or_a_refusal():
    game = Game("1")
    assert game.step(Move("s")) == "blocked"
    assert [frame.turn for frame in game.step(Wait())] == [game.view.turn] == [1]


def test_an_order_is_carried_out_to_its_end():
    game = Game("1", difficulty="easy")
    frames = game.step(Explore())
    assert len(frames) > 1
    assert (game.view.order, game.view.seq) == ("", len(frames))


def test_a_copy_goes_its_own_way_with_the_same_luck():
    game = Game("1")
    twin = game.copy()
    ahead = [twin.step(Move("n")) for _ in range(12)]
    assert game.view.turn == 0
    assert [game.step(Move("n")) for _ in range(12)] == ahead
