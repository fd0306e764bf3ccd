"""A hosted tower's lobby, over real sockets."""

import re

from msgspec.structs import replace
from wcwidth import wcswidth

from tests.support.drawn import drawn_pack, enemy
from tests.support.parties import gather
from tests.support.saves import DEADLY_DAILY, die
from tests.support.screens import sit
from tests.support.towers import act
from walkup_protocol.actions import Wait
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Browse, Lead, Lobby, Snapshot, Start

AWKWARD = ["塔の猫", "🐈 cat", "Zoe\u0308\u0323", "W" * 20, "猫" * 20]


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
    await ui.press("esc", "up", "up", "enter", "d")
    assert re.search(r"│ Walkup, Express, \d+ [A-Z][a-z]{2} ", ui.text)
    await ui.press("down", "enter")
    assert (ui.screen, ui.text.count("Walkup, Express")) == ("LobbyScreen", 9)
    assert len((await sit(hosted, "ada")).remote.lobby.saved) == 9


async def test_columns_stay_aligned_whatever_the_names(hosted):
    for name in AWKWARD:
        await hosted.player(name)
    rows = (await sit(hosted)).text.split("\n")[2:8]
    assert len({wcswidth(row) for row in rows}) == 1


async def test_the_selection_stays_with_its_row_as_others_come(hosted):
    ui = await sit(hosted, "ada")
    await ui.press("down", "down")
    assert "► Enter a code" in ui.text
    bob = await hosted.visit("bob")
    await bob.ask(Start(party=True), Snapshot)
    bob.send(Lead("open"))
    await ui.until("Join bob")
    assert "► Enter a code" in ui.text
    await ui.press("up", "enter")
    assert "You take a seat in bob's party" in ui.text
    await ui.press("enter")
    assert ui.screen == "Play"


async def test_recent_endings_keep_the_floor_at_80_columns(hosted):
    ui = await sit(hosted, "ada")
    ended = RunInfo("1", "bob", "express", "normal", 12, 9, outcome="died", killed_by="patroller")
    for name in ("bob", "a-very-long-name"):
        ui.remote.lobby = replace(ui.remote.lobby, endings=(replace(ended, player=name),))
        assert all(text in ui.text for text in ("Recent endings", name[:6], "on floor 12"))


async def test_best_runs_points_to_the_scores_when_only_another_table_has_a_run(hosted):
    await hosted.open(DEADLY_DAILY)
    await (ada := await hosted.visit("ada")).ask(Start("daily"), Snapshot)
    await die(ada)
    ui = await sit(hosted, "ada")
    assert "None in the main table. See Scores." in ui.text
    await ui.choose("Scores")
    assert "Players: Daily" in ui.text


async def test_a_saved_party_names_the_others_in_it(hosted):
    await gather(hosted, "ann", "bob", "cy")
    ui = await sit(hosted, "bob")
    assert re.search(r"Party: floor 1.*\n +With ann, cy .*\n +Walkup, Express", ui.text)
    assert any("With ann, cy, Walkup" in line for line in ui.speak())
