"""Each rule reaches the player: on the map, in the sidebar, under the cursor, and by a question."""

import pytest

from tests.support.drawn import drawn_pack, enemy, item, tile
from walkup_client.ui.cells.palette import DisplayStyle
from walkup_protocol.events import Heard
from walkup_protocol.messages import Frame
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_shared.geometry.grid import cell


async def test_stepping_into_a_known_hazard_asks_first_and_the_default_is_no(desk):
    ui = await desk(drawn_pack("@f", f=Mark(layers=("fire",))))
    await ui.press("l")
    assert "fire" in ui.text
    await ui.press("l", "enter")
    assert (ui.screen, ui.view.at) == ("Play", (1, 1))
    await ui.press("l", "down", "enter")
    assert "Burning" in ui.text


async def test_walking_into_furniture_and_using_it_offers_what_it_allows(desk):
    ui = await desk(drawn_pack("+@t."))
    await ui.press("l", "e")
    assert all(verb in ui.text for verb in ("Vault the table", "Flip the table", "Push the table"))
    await ui.choose("Vault")
    assert ui.view.at == (4, 1)


async def test_a_throw_shows_who_would_hear_it_and_asks_before_catching_the_thrower(desk):
    ui = await desk(drawn_pack("@i...g", i=item("grenade"), g=enemy("lookout", "e")))
    await ui.press("l", "g", "t", "enter")
    assert "1 enemy in view is that close" in ui.text
    await ui.press("h", "h", "h", "enter")
    assert "That would catch you too" in ui.text
    await ui.press("enter", "t", "enter", "enter")
    assert "×" in ui.text


async def test_fire_with_nobody_in_view_aims_at_a_bottle(desk):
    ui = await desk(drawn_pack("@....o", o=tile("cooler")))
    await ui.press("f")
    assert "Water cooler" in ui.text
    await ui.press("f")
    assert "spring water" in ui.text


async def test_a_noise_is_marked_on_the_map_and_told(desk):
    ui = await desk(drawn_pack("@#g.\n....", g=enemy("dog", "e", "patrol")))
    ui.app.outlook.follow(Frame(seq=0, checksum=0, events=(Heard("gunfire", (4, 1)),)))
    assert "♪" in ui.text
    assert "You hear gunfire to the east" in ui.text


async def test_the_countdown_runs_in_the_sidebar(desk):
    ui = await desk(drawn_pack("@...g&", g=enemy("captor")))
    await ui.press(".", ".", ".")
    assert "HOSTAGE DIES IN" in ui.text


@pytest.mark.parametrize("layer", ["fire", "wet", "sprinkler"])
async def test_looking_explains_a_layer(desk, layer):
    ui = await desk(drawn_pack("@f", f=Mark(layers=(layer,))))
    await ui.press("x", "l")
    assert built_in().words["en"][f"layer.{layer}.about"][:40] in ui.text


async def test_blood_is_drawn_unless_it_is_turned_off(desk):
    ui = await desk(drawn_pack("@."))
    ui.view.layers = {"blood": 1 << cell(2, 1)}
    assert "•" in ui.text
    ui.app.context.style = DisplayStyle(blood=False)
    assert "•" not in ui.text
