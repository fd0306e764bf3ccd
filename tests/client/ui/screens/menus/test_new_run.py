"""Choosing a run's settings."""

import re

from tests.support.screens import sit
from tests.support.towers import Desk
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.screens.menus.new_run import NewRun
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.messages import Browse, Lobby, Snapshot, Start, Watch
from walkup_server.content.loader import built_in
from walkup_server.host.support.offered_packs import OfferedPacks


async def test_having_watched_another_game_does_not_choose_it(hosted):
    await hosted.open()
    tower = hosted.tower
    tower.offered_packs = tower.registry._offered_packs = OfferedPacks(tower.pack, ["undercroft"])
    player, watcher = await hosted.visit("ann"), await hosted.visit("bob")
    await player.ask(Start(pack="undercroft"), Snapshot)
    await watcher.ask(Watch("ann"), Snapshot)
    await watcher.ask(Browse(), Lobby)
    desk = Desk(App(Context(watcher, load_words(), DisplayStyle(), tower="here")), (80, 24))
    desk.app.go(NewRun(desk.app.context))
    await desk.settle()
    assert "◄ Walkup ►" in desk.text


async def test_a_locked_kit_says_how_to_earn_it_and_does_not_start(desk):
    ui = await desk(start=None)
    await ui.press("enter", "enter", "down", "down", "right", "enter")
    assert (ui.screen, "free 8 hostages" in ui.text) == ("NewRun", True)


async def test_the_new_run_screen_sets_the_difficulty_and_takes_any_seed(desk):
    ui = await desk(start=None)
    await ui.press("enter", "enter", "left", "up", *"jkx", "backspace", "enter")
    assert ui.view.vitals.max_health == 45
    await ui.press("esc", "up", "up", "enter", "down", "enter", "enter", "down", "enter")
    await ui.press("esc", "up", "up", "enter")
    await ui.choose("Past runs")
    assert "seed jk" in ui.text
    assert re.search(r"Express, \d+ [A-Z][a-z]{2}, Easy", ui.text)


async def test_a_saved_run_is_not_abandoned_without_a_yes(desk):
    ui = await desk()
    await ui.press(".", "esc", "up", "up", "enter")
    assert "Continue: floor 1, turn 1" in ui.text
    await ui.press("down", "enter", "enter")
    assert "Abandon your run?" in ui.text
    await ui.press("enter", "up", "enter")
    assert "Turn 1" in ui.text


async def test_the_daily_shows_what_it_sets_and_says_when_a_try_is_unranked(hosted):
    ui = await sit(hosted, "ada")
    await ui.press("enter", "enter", "left", "up", *"abc", "down", "down")
    while "Daily" not in ui.text:
        await ui.press("right")
    await ui.press("up", "right")
    assert all(text in ui.text for text in ("Normal", "today's", "Daily sets this itself"))
    assert ("◄ Normal" in ui.text, "◄ Off" in ui.text) == (False, False)
    await ui.press("enter")
    assert "your one ranked try" in ui.text
    await ui.press("esc", "up", "up", "enter")
    await ui.choose("New run")
    assert "◄ Daily" not in ui.text
    await ui.press("down")
    while "◄ Daily" not in ui.text:
        await ui.press("right")
    assert "You have had today's try" in ui.text
    await ui.press("enter")
    assert "Unrank your daily run?" in ui.text
    await ui.press("enter")
    assert (ui.screen, len(ui.remote.lobby.saved)) == ("NewRun", 1)
    await ui.press("enter", "down", "enter")
    assert "This run is unranked" in ui.text
    await ui.press("esc", "up", "up", "enter")
    assert ui.text.count("Unranked, Walkup, Daily") == 2


async def test_the_form_says_which_family_a_kit_leans_to(desk):
    ui = await desk(start=None)
    ui.app.go(NewRun(ui.app.context))
    await ui.press("down", "down")
    for kit in built_in().kit.values():
        assert f"It leans to {kit.family.title()}." in ui.text
        await ui.press("right")
