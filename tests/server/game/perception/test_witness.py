from tests.support.drawn import enemy, item, party
from walkup_protocol.actions import (
    Wait,
)
from walkup_protocol.codec import MSGPACK


def test_what_only_a_teammate_sees_is_not_sent():
    streams = []
    for kind, thing in (("lookout", "vest"), ("breacher", "rifle")):
        ann, bob = party("1.#2.i..g", g=enemy(kind, "e"), i=item(thing))
        for _ in range(2):
            bob.walk("e")
            ann.do(Wait())
        assert bob.seen.kind == kind
        streams.append([MSGPACK.encode(frame) for frame in ann.frames])
    assert streams[0] == streams[1]
    assert ann.view.teammates()[0].at == (6, 1)
