"""What stands round the map: the sidebar, the log, and menus in their dock."""

import re

import pytest

from tests.support.drawn import drawn_pack, enemy, item
from walkup_client.displays.cells.canvas import Canvas
from walkup_client.displays.cells.hud.log_pane import draw_log
from walkup_client.ui.descriptions.hud import Message
from walkup_client.ui.input.pointer import TileClick

ROOMY = 120, 36
FIGHT = "\n".join(["h" + "." * 15 + "g", "." * 8 + "@" + "." * 8])


def row_with(ui, text):
    return next(row for row in ui.text.split("\n") if text in row)


async def test_the_sidebar_gives_health_and_their_odds_and_says_when_a_shot_would_kill(desk):
    ui = await desk(drawn_pack("g.@.h", g=enemy("camera"), h=enemy("patroller", "e")), size=ROOMY)
    patroller = next(one for one in ui.view.having_role("enemy") if one.kind == "patroller")
    assert "kills" in row_with(ui, "Camera  ") and "kills" not in row_with(ui, "Patroller  ")
    assert f"{patroller.threat}% on you" in row_with(ui, "♥10")


async def test_a_tall_sidebar_has_a_mini_map_with_the_player_on_it(desk):
    ui = await desk(drawn_pack("@........"), size=ROOMY)

    def dots():
        rows = ui.draw().rows[-9:-1]
        return [x for row in rows for x, glyph in enumerate(row) if 0x70D8FF in glyph[1:3]]

    (before,) = dots()
    await ui.press("L")
    assert dots() == [before + 8]


@pytest.mark.parametrize("size", [(80, 24), (100, 30), ROOMY, (200, 55)])
@pytest.mark.parametrize("key", ["i", "esc", "G", "Q"])
async def test_a_menu_leaves_the_whole_fight_in_view(desk, size, key):
    pack = drawn_pack(FIGHT, g=enemy("bruiser", "e"), h=enemy("dog", "w"))
    ui = await desk(pack, size=size)
    await ui.press(key)
    assert ui.screen != "Play"
    assert re.search("d.? ?(· ?){15}B", ui.text) and re.search("(· ?){8}@ ?(· ?){8}", ui.text)


async def test_a_docked_menu_is_clicked_where_it_is_drawn(desk):
    ui = await desk(drawn_pack("@.v", v=item("vest")), size=ROOMY)
    await ui.press("esc")
    await ui.click("Settings")
    assert ui.screen == "Settings"


def shown(*messages, rows=5):
    """Each is its text, its tone, and the action that it came of. The last action's are news."""
    last = messages[-1][2]
    log = [Message(n, *one[:2], one[2] == last, one[2]) for n, one in enumerate(messages)]
    draw_log(canvas := Canvas(40, rows), canvas.area, log)
    return canvas.text().strip().split("\n")


def test_a_flood_of_combat_leaves_a_new_tip_and_a_new_joke():
    combat = [(f"hit {n}", "bad", 1) for n in range(9)]
    lines = shown(("tip", "hint", 1), ("joke", "flavour", 1), *combat)
    assert lines == ["tip", "joke", "hit 6", "hit 7", "hit 8"]


def test_a_flood_of_tips_and_jokes_leaves_the_combat():
    asides = [(f"{tone} {n}", tone, 1) for n in range(5) for tone in ("hint", "flavour")]
    lines = shown(("hit 1", "bad", 1), ("hit 2", "bad", 1), ("hit 3", "bad", 1), *asides)
    assert lines == ["hit 1", "hit 2", "hit 3", "hint 4", "flavour 4"]


def test_a_tip_outlasts_older_events_for_a_few_actions_and_no_longer():
    steps = [(f"step {n}", "plain", n) for n in range(1, 9)]
    assert shown(("tip", "hint", 0), *steps[:5])[0] == "tip"
    assert shown(("tip", "hint", 0), *steps)[0] == "step 4"


async def test_in_a_crowd_the_target_is_listed_and_the_rest_are_counted(desk):
    pack = drawn_pack("gggggggg.\n....@....\ngggggggg.", g=enemy("bruiser", "e"))
    ui = await desk(pack)
    ui.app.run.choose(last := ui.app.run.enemies()[-1])
    listed = [area for area, key in ui.draw().targets.buttons if key == TileClick(last.at).key]
    count = int(re.search(r"│ \+(\d+) B→", ui.text)[1])
    assert listed and ui.text.count("♥15") + count == len(ui.app.run.enemies())


async def test_the_map_goes_back_to_where_it_was_when_a_menu_closes(desk):
    ui = await desk(drawn_pack("." * 30 + "@" + "." * 20), size=ROOMY)
    before = ui.where("@")
    await ui.press("i")
    assert ui.where("@") != before
    await ui.press("esc")
    assert ui.where("@") == before
