"""The encoding that deflates frames."""

import zlib
from hashlib import sha256

import msgspec
import pytest

from tests.support.drawn import moves, tower
from tests.support.towers import act
from walkup_client.bots.styles.loud import Loud
from walkup_client.link.reconnect import reconnecting
from walkup_protocol.actions import Wait
from walkup_protocol.codec import CODECS, MSGPACK, PACKED, PACKED_2, MalformedError
from walkup_protocol.messages import VERSION, Frame, Hello


def test_the_dictionaries_never_change():
    assert sha256(PACKED_2.primer).hexdigest()[:16] == "672787854166b33f"
    assert sha256(PACKED.primer).hexdigest()[:16] == "e2f0355b2ddf3b5b"


def test_frames_of_real_play_come_back_whole_and_average_under_200_bytes():
    frames = []
    for run in map(tower, range(1, 6)):
        for action in moves(run, Loud(run.view, ""), 600):
            run.do(action)
        frames += run.frames
    for codec in (PACKED, PACKED_2):
        sent = [codec.encode(frame) for frame in frames]
        assert [codec.from_server(data) for data in sent] == frames
        by_the_manual = zlib.decompressobj(-15, codec.primer).decompress(sent[5][1:])
        assert (sent[5][0], by_the_manual) == (0, MSGPACK.encode(frames[5]))
    assert sum(map(len, sent)) / len(sent) < 200


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff\xff", zlib.compress(msgspec.msgpack.encode("x" * 10**7), wbits=-15)],
    ids=len,
)
def test_what_does_not_inflate_to_a_message_of_fair_size_is_malformed(body):
    with pytest.raises(MalformedError):
        PACKED.from_server(b"\0" + body)


async def test_players_and_watchers_of_either_encoding_get_the_same_frame(hosted):
    ada, watcher = await hosted.player(codec=PACKED), await hosted.watcher()
    assert await act(ada, Wait()) == await watcher.expect(Frame)


async def test_the_client_asks_for_it_and_does_without(hosted, monkeypatch):
    for codec in (PACKED_2, PACKED):
        async with reconnecting(hosted.url, Hello(VERSION)) as reconnector:
            assert reconnector.remote.link.codec is codec
        monkeypatch.delitem(CODECS, codec.subprotocol)
    async with reconnecting(hosted.url, Hello(VERSION)) as reconnector:
        assert reconnector.remote.link.codec is MSGPACK
