"""Who is watching, and who may."""

from tests.support.screens import playing, sit
from walkup_protocol.messages import Chat, Error, Join, Say


async def test_a_player_sees_who_watches_chats_mutes_and_blocks(hosted):
    ui, eve = await playing(hosted), await hosted.watcher(name="eve")
    await ui.until("eve is watching")
    assert "1 watching" in ui.text
    await ui.press("/", *"Q? hi", "enter")
    assert await eve.expect(Chat) == Chat("ada", "Q? hi")
    await ui.press("v", "down", "enter", "enter")
    await ui.until("muted")
    assert (await eve.ask(Say("boo"), Error)).code == "muted"
    await ui.press("enter", "down", "enter")
    assert (await eve.expect(Error)).code == "shut_out"


async def test_going_private_sends_a_watcher_to_the_lobby_with_the_reason(hosted):
    player, ui = await playing(hosted), await sit(hosted)
    await ui.press("enter")
    await player.press("v", "left")
    await ui.until("Live runs (0)")
    assert "closed this run to you" in ui.text


async def test_the_leader_can_mute_a_teammate_who_is_offered_no_such_thing(hosted):
    ann, bob = await sit(hosted, "ann"), await sit(hosted, "bob")
    await ann.choose("New party")
    await ann.press("enter")
    await ann.until("/join/")
    bob.remote.send(Join(ann.remote.party.invite))
    await bob.until("Turn 0")
    await ann.until("Here now: ann, bob")
    await ann.press("enter", "v", "down")
    assert ("Mute this teammate" in ann.text, "can be dodged" in ann.text) == (True, False)
    await ann.press("enter", "enter")
    await ann.until("in your party, muted")
    while not bob.remote.party:
        await bob.receive()
    await bob.press("v", "enter")
    assert (bob.screen, "Somebody else" in bob.text) == ("WatchersScreen", False)
    assert "Only whoever leads" in bob.app.screens[-1].describe().note.text
