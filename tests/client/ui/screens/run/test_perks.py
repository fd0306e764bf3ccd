"""Choosing a perk, and using it."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack
from walkup_server.content.schema.floors import Mark


async def test_a_perk_is_chosen_from_a_menu_and_its_ability_used(desk):
    pack = drawn_pack("U@....", U=Mark(terrain="strongbox", container="first_aid_station"))
    ui = await desk(replace(pack, perk={"slide": pack.perk["slide"]}))
    await ui.press("h", "z")
    assert "in silence" in ui.text
    await ui.press("enter", "z", "enter", "l")
    assert ui.view.at == (5, 1)
