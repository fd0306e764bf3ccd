import random
import re

import pytest

from tests.support.drawn import drawn_pack, enemy, item
from walkup_client.ui.cells.palette import DisplayStyle
from walkup_client.ui.input.keys import DEFAULT_BINDINGS
from walkup_client.words import load_words
from walkup_protocol.messages import Start
from walkup_server.game.model.outcomes import Refusal


async def test_enter_leads_from_the_title_through_the_story_to_a_run(desk):
    ui = await desk(start=None)
    screens = [ui.screen]
    for _ in range(3):
        await ui.press("enter")
        screens.append(ui.screen)
    assert screens == ["Title", "Story", "NewRun", "Play"]
    assert "Floor 1" in ui.text
    assert "Turn 0" in ui.text


async def test_the_new_run_screen_sets_the_difficulty_and_takes_any_seed(desk):
    ui = await desk(start=None)
    await ui.press("enter", "enter", "left", "up", *"jkx", "backspace", "enter")
    assert ui.view.vitals.max_health == 40
    await ui.press("esc", "up", "up", "enter", "down", "enter", "enter", "down", "enter")
    await ui.press("esc", "up", "up", "enter")
    await ui.choose("Past runs")
    assert "seed jk" in ui.text


@pytest.mark.parametrize("opened", [[], ["x"], ["i"], ["m"], ["M"], ["tab"], ["esc"]])
async def test_help_and_quit_return_to_where_you_were(desk, opened):
    ui = await desk()
    await ui.press(*opened)
    before = ui.text
    for key, heading in [("?", "Low furniture: cover"), ("Q", "Quit?")]:
        await ui.press(key)
        assert heading in ui.text
        await ui.press("esc")
        assert (ui.text, ui.app.finished) == (before, False)


async def test_only_enter_confirms(desk):
    ui = await desk()
    await ui.press("Q", "y", "n", " ")
    assert not ui.app.finished
    await ui.press("enter")
    assert ui.app.finished


async def test_a_saved_run_is_not_abandoned_without_a_yes(desk):
    ui = await desk()
    await ui.press(".", "esc", "up", "up", "enter")
    assert "Continue: floor 1, turn 1" in ui.text
    await ui.press("down", "enter", "enter")
    assert "Abandon your run?" in ui.text
    await ui.press("enter", "up", "enter")
    assert "Turn 1" in ui.text


async def test_the_log_shows_the_last_five_messages_with_repeats_folded(desk):
    ui = await desk()
    await ui.press("j", "j", "j", "r", "w", "g", ">")
    log = ui.text.split("\n")[18:23]
    assert log[0].strip() == "Something is in the way. x3"
    assert "No stairs" in log[4]
    await ui.press("M")
    assert "The doors are chained" in ui.text


async def test_the_pack_uses_equips_and_drops(desk):
    ui = await desk(drawn_pack("@i", i=item("magnum")))
    await ui.press("l", "g", "i", "2")
    assert "4/4" in ui.text
    await ui.press("enter", "i", "1", "d")
    assert ui.view.kit.worn["sidearm"].kind == "magnum"
    assert [one.kind for one in ui.view.underfoot()] == ["first_aid"]


async def test_several_things_to_use_are_a_choice(desk):
    ui = await desk(drawn_pack("+@&"))
    await ui.press("e")
    assert "Untie the doctor" in ui.text
    await ui.press("down", "enter")
    assert (ui.view.tally.rescued, ui.view.terrain(ui.view.here - 1).id) == (0, "open_door")


async def test_targeting_shows_the_line_and_how_the_odds_come_about(desk):
    ui = await desk(drawn_pack("h.@....dg", g=enemy("bruiser", "e"), h=enemy("dog", "w")))
    await ui.press("tab")
    assert "@••••▒B" in ui.text
    assert "34% for 3  base 85, range -16, cover leaves 50%" in ui.text
    await ui.press("f")
    assert "the bruiser" in ui.text


async def test_looking_explains_an_enemy_and_travels_to_a_tile(desk):
    ui = await desk(drawn_pack("@.....g", g=enemy("dog", "e")))
    await ui.press("x")
    assert "speed 200%" in ui.text
    assert "cannot open doors" in ui.text
    await ui.press("h", "h", "enter")
    assert ui.view.at == (5, 1)


async def test_walls_are_drawn_with_lines_that_join(desk):
    ui = await desk(drawn_pack("@..\n..."))
    rows = [row[:56].strip() for row in ui.text.split("\n")[1:18] if row[:56].strip()]
    assert rows == ["┌───┐", "│@··│", "│···│", "└───┘"]


async def test_a_cone_is_a_tint_or_without_colour_a_glyph(desk):
    pack = drawn_pack("@......g", g=enemy("lookout"))
    row = next(r for r in (await desk(pack)).app.draw().rows if any(g[0] == "@" for g in r))
    papers = [glyph[2] for glyph in row if glyph[0] == "·"][:6]
    assert papers[0] != papers[1] == papers[5]
    assert "@.'''''L" in (await desk(pack, style=DisplayStyle(0, unicode=False))).text


async def test_the_way_on_gets_a_marker_once_it_is_off_the_screen(desk):
    ui = await desk(drawn_pack("\n".join(["<", "@", *"." * 28]), "@"))
    assert "<↑" not in ui.text
    await ui.press("J")
    assert "<↑" in ui.text.split("\n")[1]
    await ui.press("m")
    assert re.search(r"<[^↑]", ui.text)


async def test_a_larger_window_shows_more_map_and_more_log(desk):
    ui = await desk(drawn_pack("\n".join(["@", *"." * 29])), size=(120, 50))
    await ui.press("J", *"rwrwrwrw")
    assert ui.text.count("│·│") == 29
    assert ui.text.count("already full") == 4


async def test_a_death_leads_to_the_recap_and_on_to_a_new_run(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    await ui.press(*"." * 12)
    assert ui.screen == "Play"
    await ui.press("enter")
    assert "Killed by a bruiser on floor 1" in ui.text
    assert ui.text.count("up close") == 3
    await ui.press("enter", "enter")
    assert (ui.screen, ui.view.turn) == ("Play", 0)


def test_every_refusal_has_words():
    unreachable_alone = {Refusal.RUN_OVER}
    missing = {code for code in Refusal if f"refusal.{code}" not in load_words()}
    assert missing == unreachable_alone


@pytest.mark.parametrize("seed", range(4))
async def test_any_keys_at_any_size_draw_a_screen_with_no_word_missing(desk, seed):
    chance = random.Random(seed)
    keys = [keys[0] for keys in DEFAULT_BINDINGS.values()] + ["enter", "esc", "o", "f"] * 4
    ui, seen = await desk(start=Start(seed=str(seed))), set()
    for _ in range(700):
        ui.app.finished = False
        ui.app.size = chance.choice([(80, 24), (80, 24), (133, 47), (91, 25), (7, 3)])
        await ui.press(chance.choice(keys))
        seen.add(ui.screen)
        assert not re.search(r"[a-z]{2}\.[a-z_]{3}|\{\w", ui.text), ui.text
    assert len(seen) >= 6
