"""The mouse, or a finger: a click names an item or a tile."""

import pytest

from tests.support.drawn import enemy
from tests.support.screens import playing, room, walk
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_client.ui.input.keys import DEFAULT_BINDINGS


async def test_a_click_travels_and_a_hover_explains(desk):
    game = await desk(room())
    await game.press("hover:" + game.where("@", 4, 2))
    assert "Heals 5" in game.text
    await game.click("@", 6, 0)
    assert (game.view.at, "Heals 5" in game.text) == ((7, 1), False)


async def test_a_click_chooses_a_target_and_then_fires_and_in_a_fight_takes_one_step(desk):
    game = await desk(
        room("@...g\n.....\n.....\n....h", g=enemy("bruiser", "e"), h=enemy("bruiser", "e"))
    )
    await game.click("@", 4, 3)
    assert (game.app.run.target.at, game.view.turn) == ((5, 4), 0)
    await game.press("click:" + game.where("@", 4, 3), ".", ".")
    assert game.view.kit.worn["sidearm"].count == 11
    game.app.run.animation.clear()
    await game.click("@", 0, 3)
    assert game.view.at == (1, 2)


async def test_a_click_selects_in_either_list_of_the_pack_and_an_empty_row_does_nothing(desk):
    game = await desk(room())
    await game.press("i")
    await game.click("Gadget")
    await game.click("First aid")
    assert (game.screen, game.view.turn) == ("Inventory", 0)
    await game.click("Sidearm")
    await game.click("Sidearm")
    assert "sidearm" not in game.view.kit.worn


@pytest.mark.parametrize(
    "key",
    [
        *("click:", "click:-1,2", "click:9999,9999", "hover:0,0", "hover:²,1", "do:", "paste:"),
        *("tile:3,99999999999", "point:64,1", "pick:", "pick:0:0", "less:x:y"),
    ],
)
async def test_a_pointer_that_is_nowhere_does_nothing(desk, key):
    game = await desk(room())
    before = game.text
    await game.press(key)
    assert game.text == before


async def test_pointing_at_a_tile_leaves_the_log_and_the_player_in_sight(desk):
    game = await desk(room())
    log = game.text.split("\n")[18:23]
    await game.press("hover:" + game.where("@", 4, 2))
    assert ("Heals 5" in game.text, "@" in game.text) == (True, True)
    assert game.text.split("\n")[18:23] == log
    assert "doughnut" in "".join(log)


async def test_a_tooltip_gives_way_to_the_tile_that_it_explains(desk):
    game = await desk(room("\n".join(["@.", *[".."] * 6, ".!", *[".."] * 7])))
    await game.press(*"jjjjjjj")
    rows = {}
    for dy in (-7, 7):
        await game.press("hover:" + game.where("@", 0, dy))
        rows[dy] = int(game.where("Carpet").partition(",")[2])
    assert (rows[-7] > 12, rows[7]) == (True, 1)


async def test_the_arrows_of_a_choice_step_it_both_ways(desk):
    game = await desk(start=None)
    await game.press("enter", "enter")
    await game.click("◄ Normal ►")
    await game.click("◄ Easy ►", dx=7)
    await game.click("◄ Normal ►", dx=9)
    assert "◄ Hard ►" in game.text
    await game.press("esc")
    await game.choose("Settings")
    await game.click("◄ Normal ►")
    assert game.app.context.preferences.animation == "off"


async def test_a_double_click_does_not_answer_the_question_that_it_opens(desk):
    game = await desk()
    await game.press("esc", "up", "up", "enter", "down", "enter", "enter")
    first = game.cells.meaning("click:" + game.where("Abandon it"))
    await game.press("enter")
    await game.choose("Host a game")
    await game.press(first)
    assert (game.screen, game.app.finished) == ("Dialog", False)


async def test_a_click_on_an_enemy_in_the_sidebar_is_one_on_its_tile(desk):
    game = await desk(room("@..g.\n....h", g=enemy("bruiser", "e"), h=enemy("lookout", "e")))
    await game.click("Lookout  ")
    assert (game.app.run.target.kind, game.view.turn) == ("lookout", 0)


@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_on_every_screen_each_action_is_a_button_or_is_listed_behind_one(hosted, size):
    for seen in await walk(hosted, "xx", size):
        buttons = {key for _, key in seen.canvas.targets.buttons}
        wanted = {f"do:{one.intent}" for one in seen.actions if one.intent}
        assert wanted <= buttons or ("do:actions" in buttons and not seen.stack.typing), seen.text


async def test_the_list_of_actions_has_every_key_that_a_click_on_the_map_is_not(hosted):
    game = await playing(hosted)
    await game.click("≡")
    listed = {item.id for item in game.app.describe().layers[-1].lists[0]}
    unlisted = {one for one in DEFAULT_BINDINGS.keys() - listed if one[:4] not in ("move", "run_")}
    assert unlisted == {"confirm", "previous", "drop"}
    await game.click("Sprint or walk")
    assert (game.screen, game.view.vitals.sprinting) == ("Play", True)
    await game.click("≡")
    await game.press("wheel_up")
    assert ("► f" in game.text, "▲" in game.text) == (True, False)
    while "▼" in game.text:
        await game.click("▼")
    await game.click("Help")
    assert game.screen == "Help"
