"""The page that shows the build, and the sidebar's part in it."""

import pytest
from msgspec.structs import replace

from tests.support.build_screens import prose, suppose
from tests.support.screens import room
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_protocol.catalogue import Perk
from walkup_protocol.events import Note
from walkup_protocol.messages import Frame
from walkup_protocol.view import Carried


async def test_the_page_has_the_name_the_families_each_part_and_what_combines(desk):
    ui = await desk(room(), size=(100, 50))
    say, perks = ui.app.context.say, ("soft_target", "headhunter", "slide")
    suppose(ui, perks=perks, build="family.personnel")
    ui.view.kit.worn["off_hand"] = Carried("megaphone")
    await ui.press("z", "z")
    text = prose(ui)
    assert "Personnel 2 of 3 for a capstone" in text
    assert all(say(f"perk.{one}.about") in text for one in perks)
    assert say("kind.megaphone.about") in text
    assert "Combines with Megaphone (shaken)." in text
    await ui.press("z")
    assert ui.screen == "Play"


async def test_a_capstone_is_shown_as_open_and_then_closes_the_others(desk):
    ui = await desk(room())
    suppose(ui, perks=("angles", "ricochet", "momentum"))
    await ui.press("z")
    assert "Cowboy 3, and its capstones are open" in prose(ui)
    suppose(ui, perks=(*ui.view.vitals.perks, "high_noon"))
    assert "Cowboy 4, with the capstone" in prose(ui)
    assert "for a capstone" not in ui.text


async def test_a_released_towers_perks_have_no_family_and_none_is_spoken_of(desk):
    ui = await desk(room())
    old = replace(ui.view.catalogue, perks={"marathon": Perk()}, families=(), kit_families={})
    ui.view.catalogue = ui.remote.catalogue = old
    suppose(ui, perks=("marathon",))
    await ui.press("z")
    assert "Marathon" in ui.text
    assert "capstone" not in ui.text
    await ui.press("?")
    assert "Builds" not in ui.speak()


async def test_help_has_a_topic_on_builds(desk):
    ui = await desk(room())
    await ui.press("?")
    spoken = " ".join(ui.speak())
    assert "3 of one family open its capstones" in spoken
    assert "offers a perk" not in spoken


@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_the_sidebar_names_the_build_or_for_one_action_what_has_fired(desk, size):
    ui = await desk(room(), size=size)
    suppose(ui, build="family.ghost")
    assert "─ Ghost ─" in ui.text
    fired = [Note("you_triggered", {"what": f"perk.{one}"}) for one in ("momentum", "ricochet")]
    ui.app.run.follow(Frame(seq=0, checksum=0, events=tuple(fired)))
    assert "─ Momentum! +1 ─" in ui.text
    suppose(ui, build="")
    await ui.press(".")
    assert "─ Momentum" not in ui.text
