import asyncio

from tests.support.towers import Desk
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.messages import Start


async def test_a_newcomer_sees_their_place_and_goes_in_by_themselves(hosted):
    await hosted.player("ada")
    load, remote = hosted.tower.load, await hosted.visit("bob")
    load.take_sample, load.slowdown = lambda lag: None, 2
    desk = Desk(App(Context(remote, load_words(), DisplayStyle(), tower="tower.example")))
    remote.send(Start())
    for _ in range(2):
        await desk.settle()
        await desk.press("enter")
        assert "You are number 1" in desk.text
        assert "Esc stop waiting" in desk.text
        assert len(desk.app.screens) == 2
        desk.now = desk.app.wake_at
        load.slowdown = 1 if desk.now > 3 else 2
        await asyncio.sleep(0.3)
        desk.app.tick(desk.now)
    await desk.settle()
    assert desk.screen == "Play"
