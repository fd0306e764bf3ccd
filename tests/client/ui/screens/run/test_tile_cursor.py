"""Choosing a tile to throw at or to shoot."""

from tests.support.drawn import drawn_pack, enemy, item, tile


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
