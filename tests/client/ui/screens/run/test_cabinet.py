"""Choosing from a cabinet, and reading about named items."""

import pytest
from msgspec.structs import replace

from tests.support.build_screens import drawn, in_language, prose, suppose, underfoot
from tests.support.screens import playing, room
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_client.ui.screens.run.cabinet import Cabinet
from walkup_protocol.view import Carried, Entity
from walkup_server.content.schema.floors import Mark
from walkup_server.game.model.entities import ItemInstance

SHOWN = ("duelling_pistol", "megaphone", "hard_hat")


@pytest.fixture
async def ui(hosted):
    """Beside a cabinet that has just been opened."""
    await hosted.open(room("@U.\n...", U=Mark(terrain="strongbox", container="display_cabinet")))
    ui = await playing(hosted)
    run = next(iter(hosted.tower.registry.live.values())).match.run
    (cabinet,) = [one for one in run.floors[1].entities if one.kind == "display_cabinet"]
    cabinet.contents = [ItemInstance(kind) for kind in SHOWN]
    await ui.press("l")
    assert drawn(ui) == "Cabinet"
    return ui


def kinds_underfoot(ui):
    return tuple(one.kind for one in ui.view.underfoot())


async def test_the_three_stand_side_by_side_with_what_each_replaces_and_combines_with(ui):
    suppose(ui, perks=("soft_target",))
    assert any(
        all(name in row for name in ("Duelling", "Megaphone", "Hard hat"))
        for row in ui.text.split("\n")
    )
    assert "Replaces the" in ui.text
    assert "Combines with" in ui.text
    spoken = " ".join(ui.speak())
    assert all(ui.app.context.say(f"kind.{one}.about") in spoken for one in SHOWN)
    assert "Damage" in spoken


async def test_enter_puts_one_on_and_the_rest_are_gone(ui):
    await ui.press("right", "enter")
    assert (ui.view.kit.worn["off_hand"].kind, kinds_underfoot(ui)) == ("megaphone", ())


async def test_esc_leaves_them_and_picking_up_shows_them_again(ui):
    await ui.press("esc")
    assert (drawn(ui), kinds_underfoot(ui)) == ("Play", SHOWN)
    await ui.press("g")
    assert ui.screen == "Cabinet"
    await ui.press("g")
    assert ui.view.kit.pack[-1].kind == "duelling_pistol"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_every_named_items_description_is_whole_in_the_pack_and_when_looked_at(
    desk, size, language
):
    ui = await in_language(await desk(room(), size=size), language)
    for name in [name for name, kind in ui.view.catalogue.kinds.items() if kind.family]:
        ui.view.kit = replace(ui.view.kit, pack=(Carried(name),))
        ui.view.entities[99] = Entity(99, name, (2, 1))
        for keys in (["i"], ["x", "l"]):
            await ui.press(*keys)
            assert ui.app.context.say(f"kind.{name}.about") in prose(ui), ui.text
            await ui.press("esc")


@pytest.mark.parametrize("language", ["en", "es"])
async def test_any_named_item_fits_beside_the_others(desk, language):
    ui = await in_language(await desk(room()), language)
    for name in [name for name, kind in ui.view.catalogue.kinds.items() if kind.family]:
        with underfoot(ui, name, "hard_hat", "hip_flask") as items:
            ui.app.go(Cabinet(ui.app.run, items))
            (selected,) = [row for row in ui.text.split("\n") if "│►" in row]
            assert selected.count("│") == 4, ui.text
            ui.app.screens.pop()
