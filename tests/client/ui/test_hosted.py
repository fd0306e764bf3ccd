"""The screens of a hosted tower, over real sockets."""

import pytest
from wcwidth import wcswidth

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import Desk, act
from walkup_client.link.errors import TowerError
from walkup_client.ui.app import App
from walkup_client.ui.cells.palette import DisplayStyle
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.actions import Move, Wait
from walkup_protocol.messages import Browse, Chat, Error, Join, Lobby, Say, Snapshot, Start

AWKWARD = ["塔の猫", "🐈 cat", "Zoe\u0308\u0323", "W" * 20, "猫" * 20]


async def sit(hosted, name="", size=(80, 24)):
    remote = await hosted.visit(name)
    await remote.ask(Browse(follow=True), Lobby)
    return Desk(App(Context(remote, load_words(), DisplayStyle(), tower="tower.example"), size))


async def playing(hosted, name="ada"):
    ui = await sit(hosted, name)
    await ui.press("enter", "enter", "enter")
    return ui


async def test_the_lobby_lists_live_and_saved_runs_scores_and_endings_as_they_change(hosted):
    await hosted.open(drawn_pack("@g", g=enemy("bruiser")))
    await (await hosted.player("ada")).ask(Browse(), Lobby)
    ui, bob = await sit(hosted, "ada"), await hosted.player("bob", seed=None)
    await act(bob, Wait())
    await hosted.watcher("bob")
    await ui.until("Live runs (1)")
    while ui.text.split("\n")[3].split()[-5:-1] != ["bob", "1", "1", "1"]:
        await ui.receive()
    assert "Resume floor 1, turn 0" in ui.text
    while not bob.mirror.summary:
        await act(bob, Wait())
    await ui.until("Killed by a bruiser")
    assert ui.text.count("bob") == 2
    await ui.choose("Scores")
    assert "Players: Express, Normal" in ui.text


async def test_every_saved_run_can_be_resumed_or_abandoned(hosted):
    ada = await hosted.player()
    await act(ada, Wait())
    for _ in range(9):
        await ada.ask(Start(), Snapshot)
    ui = await sit(hosted, "ada")
    await ui.press(*["down"] * 9, "enter")
    assert ui.view.turn == 1
    await ui.press("esc", "up", "up", "enter", "d", "down", "enter")
    assert ui.screen == "Play"
    assert len((await sit(hosted, "ada")).remote.lobby.saved) == 10


async def test_columns_stay_aligned_whatever_the_names(hosted):
    for name in AWKWARD:
        await hosted.player(name)
    rows = (await sit(hosted)).text.split("\n")[2:8]
    assert len({wcswidth(row) for row in rows}) == 1


async def test_a_wide_line_of_chat_wraps_within_the_screen(hosted):
    ui, cat = await playing(hosted), await hosted.watcher(name=AWKWARD[0])
    cat.send(Say("猫" * 70 + "終"))
    await ui.until("終")
    assert ui.text.count("猫") >= 71
    assert max(map(wcswidth, ui.text.split("\n"))) == 80


async def test_a_watcher_has_look_map_pack_history_and_the_next_run_in_their_own_size(hosted):
    ada, _ = await hosted.player(), await hosted.player("bob")
    await act(ada, *[Move("n")] * 4)
    ui = await sit(hosted, size=(120, 40))
    while ui.remote.lobby.live[ui.app.screens[0]._live_index()].player != "ada":
        await ui.press("down")
    await ui.press("enter", "k", ".", "f")
    assert "Watching ada" in ui.text.split("\n")[39]
    assert (ui.view.tiles, ui.view.turn) == (ada.mirror.tiles, 4)
    for key, text in (
        ("x", "move cursor"),
        ("m", "Floor 1  Lobby"),
        ("i", "First aid"),
        ("M", "without a sound"),
    ):
        await ui.press(key)
        assert text in ui.text
        await ui.press("esc")
    await ui.press("tab")
    assert "Watching bob" in ui.text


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


async def test_a_password_is_set_in_the_lobby_and_never_shown(hosted):
    ui = await sit(hosted, "ada")
    await ui.choose("Set a password")
    await ui.press(*"open sesame")
    assert "sesame" not in ui.text
    await ui.press("enter", *"open sesamy", "enter")
    assert "did not match" in ui.text
    with pytest.raises(TowerError):
        await hosted.visit("ada", token="", password="open sesame")
    await ui.press("enter", "enter", *"open sesame", "enter", *"open sesame", "enter")
    assert "password is set" in ui.text
    await hosted.visit("ada", token="", password="open sesame")


async def test_a_key_pressed_too_early_is_kept_and_one_key_follows(hosted):
    await hosted.open(drawn_pack("@....g\n......", g=enemy("lookout", "e")))
    ann, bob = await sit(hosted, "ann"), await hosted.visit("bob")
    await ann.choose("New party")
    await ann.press("enter")
    await ann.until("/join/")
    await bob.ask(Join(ann.remote.party.invite), Snapshot)
    await ann.until("Here now: ann, bob")
    await ann.press("enter", ".", ".")
    await ann.until("to move 30s")
    assert "Waiting for bob. Your key is kept." in ann.text
    await act(bob, Wait())
    while ann.view.state != "waiting" or ann.view.turn < 1:
        await ann.receive()
    await ann.press("F")
    assert ann.view.order == "follow"
