"""Choosing a target."""

from tests.support.drawn import drawn_pack, enemy


async def test_targeting_shows_the_line_and_how_the_odds_come_about(desk):
    ui = await desk(drawn_pack("h.@....dg", g=enemy("bruiser", "e"), h=enemy("dog", "w")))
    await ui.press("tab")
    assert "@••••▄B" in ui.text
    assert "34% for 3  base 85, range -16, cover leaves 50%" in ui.text
    await ui.press("f")
    assert "the bruiser" in ui.text
