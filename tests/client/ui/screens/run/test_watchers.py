"""Who is watching, and who may."""

from tests.support.screens import playing, sit
from walkup_protocol.messages import Chat, Error, Say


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
