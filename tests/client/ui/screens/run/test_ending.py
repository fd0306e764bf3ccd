"""The end of a run."""

from tests.support.drawn import drawn_pack, enemy


async def test_a_death_leads_to_the_recap_and_on_to_a_new_run(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    await ui.press(*"." * 12)
    assert ui.screen == "Play"
    await ui.press("enter")
    assert "Killed by a bruiser on floor 1" in ui.text
    assert ui.text.count("up close") == 3
    await ui.press("enter", "enter")
    assert (ui.screen, ui.view.turn) == ("Play", 0)
