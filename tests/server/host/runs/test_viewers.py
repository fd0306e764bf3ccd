"""Those who watch a run."""

import pytest

from tests.support.towers import act
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Wait
from walkup_protocol.codec import JSON, MSGPACK
from walkup_protocol.messages import (
    Admit,
    Audience,
    Browse,
    Frame,
    ListScores,
    Moderate,
    Resume,
    Scores,
    Snapshot,
    Watch,
)


async def test_a_frame_is_encoded_once_for_all_watchers(hosted, monkeypatch):
    ada = await hosted.player()
    watchers = [await hosted.watcher(codec=codec) for codec in (JSON, MSGPACK) * 5]
    encoded = []
    for codec in (JSON, MSGPACK):
        encode = codec.encode
        monkeypatch.setattr(
            codec, "encode", lambda m, encode=encode: encoded.append(m) or encode(m)
        )
    frame = await act(ada, Wait())
    assert [await watcher.expect(Frame) for watcher in watchers] == [frame] * 10
    assert encoded.count(frame) == 2


async def test_watchers_stay_while_the_players_link_is_down(hosted):
    ada, watcher = await hosted.player(), await hosted.watcher()
    ada.link.close()
    while not watcher.audience.player_away:
        await watcher.expect(Audience)
    again = await hosted.visit("ada")
    await again.ask(Resume(ada.mirror.run), Snapshot)
    assert await act(again, Wait()) == await watcher.expect(Frame)


async def test_a_crowd_coming_and_going_reaches_the_player_merged(hosted):
    ada, watcher = await hosted.player(), await hosted.visit()
    for _ in range(100):
        watcher.send(Watch("ada"))
        watcher.send(Browse())
    watcher.send(Watch("ada"))
    await watcher.ask(ListScores(), Scores)
    updates = [await ada.expect(Audience)]
    while not ada.audience.watchers:
        updates.append(await ada.expect(Audience))
    assert len(updates) < 40


async def test_a_block_and_privacy_outlive_a_restart(hosted):
    await hosted.visit("eve")
    ada = await hosted.player()
    await ada.ask(Moderate("EVE", "block"), Audience)
    await ada.ask(Admit("named"), Audience)
    await hosted.open()
    await (await hosted.visit("ada")).ask(Resume(ada.mirror.run), Snapshot)
    for name, reason in (("eve", "closed that run to you"), ("", "people with a name")):
        with pytest.raises(TowerError, match=reason):
            await hosted.watcher(name=name)
    assert (await hosted.watcher(name="bob")).mirror.player == "ada"
