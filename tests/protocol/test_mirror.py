import pytest
from msgspec.structs import replace

from tests.support.drawn import known, moves, tower
from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Move
from walkup_protocol.codec import JSON, MSGPACK
from walkup_protocol.mirror import DriftError, Mirror
from walkup_server.game.turns import Input


@pytest.mark.parametrize(("style", "codec"), [(Loud, MSGPACK), (RandomPlay, JSON)])
@pytest.mark.parametrize("seed", range(4))
def test_a_mirror_fed_frames_always_equals_a_fresh_snapshot(style, codec, seed):
    run = tower(seed).toughen()
    catalogue = run.view.catalogue
    fed = Mirror(catalogue, run.match.snapshot(0, "run", "player"))
    for action in moves(run, style(run.view, str(seed)), 900):
        if not isinstance(frame := run.do(action), str):
            fed.apply(codec.from_server(codec.encode(frame)))
        assert known(fed) == known(Mirror(catalogue, run.match.snapshot(0, "run", "player")))
    assert fed.seq > 30


@pytest.mark.parametrize("damage", [{"seq": 3}, {"tiles": ()}, {"at": (1, 1)}])
def test_a_frame_that_does_not_follow_is_noticed(damage):
    run = tower(1)
    frame = run.match.play(Input(0, Move("n")))[0]
    with pytest.raises(DriftError):
        run.view.apply(replace(frame, **damage))
