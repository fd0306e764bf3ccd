"""Keys that were not meant for what is on screen are not played."""

from tests.support.drawn import drawn_pack
from tests.support.screens import playing, sit
from walkup_protocol.messages import Browse, Chat, Join, Lobby, Resync, Snapshot


async def type_quickly(ui, *keys):
    for key in keys:
        ui.now += 0.2
        ui.app.press(key, ui.now)
    await ui.settle()


async def test_a_tower_that_hangs_is_announced_and_the_keys_meanwhile_are_dropped(desk):
    ui = await desk(drawn_pack("@" + "." * 20))
    for at, key in enumerate("l.l.l."):
        ui.app.press(key, at * 0.3)
    assert (ui.app.wake_at, "Waiting for the tower" in ui.text) == (2, False)
    ui.app.tick(2)
    assert "Waiting for the tower" in ui.text
    ui.app.press("l", 5)
    ui.now = 12
    await ui.settle()
    assert (ui.view.turn, "Waiting for the tower" in ui.text) == (1, False)
    await ui.press(".")
    assert ui.view.turn == 2


async def test_a_sentence_after_rejoining_a_party_is_chat(hosted):
    await hosted.open(drawn_pack("@.....\n......"))
    ann, bob = await sit(hosted, "ann"), await hosted.visit("bob")
    await ann.choose("New party")
    await ann.press("enter")
    await ann.until("/join/")
    await bob.ask(Join(ann.remote.party.invite), Snapshot)
    await ann.until("Here now: ann, bob")
    await ann.remote.ask(Browse(), Lobby)
    ann = await sit(hosted, "ann")
    await ann.press("enter")
    assert ann.view.state == "away"
    place = ann.view.at
    await type_quickly(ann, *"/hello, back", "enter")
    assert await bob.expect(Chat) == Chat("ann", "hello, back")
    assert (ann.view.at, ann.view.state) == (place, "ready")


async def test_a_sentence_that_stops_a_run_is_chat(hosted):
    await hosted.open(drawn_pack("@" + "." * 40), timing={"order_step_seconds": 0.05})
    ui = await playing(hosted)
    ui.app.press("L", ui.now)
    await ui.receive()
    await type_quickly(ui, *"/oh no", "enter")
    await ui.until("<ada> oh no")


async def test_the_rest_of_a_sentence_is_not_played_when_its_box_is_taken_away(hosted):
    ui = await playing(hosted)
    await ui.press(*"/he")
    ui.remote.send(Resync())
    while ui.screen == "ChatLine":
        await ui.receive()
    await type_quickly(ui, *"llo.", "enter", ".")
    assert (ui.screen, ui.view.turn) == ("Play", 1)
