"""The map in cells."""

import pytest

from tests.support.drawn import drawn_pack, enemy, item, tile
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_shared.geometry.grid import cell


async def test_blood_is_drawn_unless_it_is_turned_off(desk):
    ui = await desk(drawn_pack("@."))
    ui.view.layers = {"blood": 1 << cell(2, 1)}
    assert "•" in ui.text
    ui.app.context.style = DisplayStyle(blood=False)
    assert "•" not in ui.text


async def test_walls_are_drawn_with_lines_that_join(desk):
    ui = await desk(drawn_pack("@..\n..."))
    rows = [row[:56].strip() for row in ui.text.split("\n")[1:18] if row[:56].strip()]
    assert rows == ["┌───┐", "│@··│", "│···│", "└───┘"]


async def test_a_cone_is_a_tint_or_without_colour_a_glyph(desk):
    pack = drawn_pack("@......g", g=enemy("lookout"))
    row = next(r for r in (await desk(pack)).draw().rows if any(g[0] == "@" for g in r))
    floor = [glyph for glyph in row[:56] if glyph[0] in "·'"]
    assert "".join(glyph[0] for glyph in floor) == "·'''''"
    assert floor[0][2] != floor[2][2] == floor[5][2]
    assert "@.'''''L" in (await desk(pack, style=DisplayStyle(0, unicode=False))).text


async def test_the_way_on_gets_a_marker_once_it_is_off_the_screen(desk):
    ui = await desk(drawn_pack("\n".join(["<", "@", *"." * 28]), "@"))
    assert "<▲" not in ui.text
    await ui.press("J")
    assert "<▲" in ui.text.split("\n")[1]
    await ui.press("m")
    assert "<▲" in ui.text
    await ui.press("up", "up", "up")
    assert "<<" in ui.text


@pytest.mark.parametrize(
    "mark", [tile("stairs_up"), tile("open_door"), tile("water"), item("vest")]
)
async def test_the_ring_of_a_noise_covers_only_bare_floor(desk, mark):
    ui = await desk(drawn_pack("@" + "X" * 14 + "\n" + "." * 15, X=mark))
    await ui.press("s")
    rows = [row[:56] for row in ui.text.split("\n")]
    y = next(y for y, row in enumerate(rows) if "@" in row)
    assert ("°" in rows[y], "°" in rows[y + 1]) == (False, True)


async def test_a_line_of_fire_leaves_the_stairs_showing(desk):
    ui = await desk(drawn_pack("@.<.g", "@.", g=enemy("bruiser", "e")))
    await ui.press("tab")
    assert "@•<•B" in ui.text
