"""Looking at a tile."""

import pytest

from tests.support.drawn import drawn_pack, enemy
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark


@pytest.mark.parametrize("layer", ["fire", "wet", "sprinkler"])
async def test_looking_explains_a_layer(desk, layer):
    ui = await desk(drawn_pack("@f", f=Mark(layers=(layer,))))
    await ui.press("x", "l")
    assert built_in().words["en"][f"layer.{layer}.about"][:40] in ui.text


async def test_looking_explains_an_enemy_and_travels_to_a_tile(desk):
    ui = await desk(drawn_pack("@.....g", g=enemy("dog", "e")))
    await ui.press("x")
    assert "speed 200%" in ui.text
    assert "cannot open doors" in ui.text
    await ui.press("h", "h", "enter")
    assert ui.view.at == (5, 1)
