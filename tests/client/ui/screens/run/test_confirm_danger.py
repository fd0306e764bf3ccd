"""The question before an action that would hurt."""

from tests.support.drawn import drawn_pack, enemy, tile
from walkup_server.content.schema.floors import Mark


async def test_stepping_into_a_known_hazard_asks_first_and_the_default_is_no(desk):
    ui = await desk(drawn_pack("@f", f=Mark(layers=("fire",))))
    await ui.press("l")
    assert "fire" in ui.text
    await ui.press("l", "enter")
    assert (ui.screen, ui.view.at) == ("Play", (1, 1))
    await ui.press("l", "down", "enter")
    assert "Burning" in ui.text


async def test_a_shot_whose_miss_could_burst_a_bottle_asks_first(desk):
    ui = await desk(drawn_pack("@gb", g=enemy("bruiser", "e"), b=tile("gas_bottle")))
    await ui.press("f")
    assert (ui.screen, ui.view.turn) == ("Dialog", 0)
    assert "miss" in ui.text
    await ui.press("down", "enter")
    assert ui.view.turn == 1
