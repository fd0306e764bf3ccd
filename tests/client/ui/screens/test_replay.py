"""Watching a recording."""

from tests.support.drawn import drawn_pack, enemy


async def replaying(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    await ui.press(*"." * 12, "enter", "x")
    assert ui.screen == "Replay"
    return ui, ui.app.screens[-1].playback


async def test_a_mouse_changes_the_speed_and_steps_both_ways(desk):
    ui, playback = await replaying(desk)
    await ui.click("faster")
    assert "x2" in ui.text
    await ui.click("slower")
    await ui.click("slower")
    assert "x0.5" in ui.text
    await ui.click("pause")
    for _ in range(2):
        await ui.click("Right step")
    await ui.click("Left step back")
    assert playback.at == 1


async def test_what_has_no_room_on_the_bottom_line_is_in_the_list_of_actions(desk):
    ui, playback = await replaying(desk)
    ui.size = 44, 30
    assert "Right step" not in ui.text
    await ui.click("≡")
    await ui.click("Right Step")
    assert (ui.screen, playback.at) == ("Replay", 1)
