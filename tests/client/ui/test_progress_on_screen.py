"""Perks, kits, routes, the tutorial's offer, and hints that come once."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from walkup_server.content.schema.floors import Mark


async def test_the_tutorial_is_offered_after_the_story_and_can_be_skipped(desk):
    ui = await desk(start=None)
    await ui.press("enter")
    assert "► Walk up" in ui.text
    await ui.choose("First, the tutorial")
    assert "Walk into the door" in ui.text


async def test_a_locked_kit_says_how_to_earn_it_and_does_not_start(desk):
    ui = await desk(start=None)
    await ui.press("enter", "enter", "down", "down", "right", "enter")
    assert (ui.screen, "free 8 hostages" in ui.text) == ("NewRun", True)


async def test_a_perk_is_chosen_from_a_menu_and_its_ability_used(desk):
    pack = drawn_pack("U@....", U=Mark(terrain="strongbox", container="first_aid_station"))
    ui = await desk(replace(pack, perk={"slide": pack.perk["slide"]}))
    await ui.press("h", "z")
    assert "in silence" in ui.text
    await ui.press("enter", "z", "enter", "l")
    assert ui.view.at == (5, 1)


async def test_a_hint_is_not_shown_again_in_a_later_run(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    assert "Slow, padded" in ui.text
    await ui.press(*"." * 14, "enter", "enter", "enter")
    assert (ui.view.turn, "Slow, padded" in ui.text) == (0, False)
    await ui.press("esc")
    await ui.choose("Save and go")
    await ui.choose("Enemies and items met")
    assert "Enemies: 1 of" in ui.text
