"""The pack and the equipment slots."""

from tests.support.drawn import drawn_pack, item


async def test_the_pack_uses_equips_and_drops(desk):
    ui = await desk(drawn_pack("@i", i=item("magnum")))
    await ui.press("l", "g", "i", "2")
    assert "4/4" in ui.text
    await ui.press("enter", "i", "1", "d")
    assert ui.view.kit.worn["sidearm"].kind == "magnum"
    assert [one.kind for one in ui.view.underfoot()] == ["first_aid"]
