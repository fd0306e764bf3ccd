"""The sidebar."""

from tests.support.drawn import drawn_pack, enemy


async def test_the_countdown_runs_in_the_sidebar(desk):
    ui = await desk(drawn_pack("@...g&", g=enemy("captor")))
    await ui.press(".", ".", ".")
    assert "HOSTAGE DIES IN" in ui.text
