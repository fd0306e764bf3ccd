"""How the screen is divided."""

import pytest

from tests.support.drawn import drawn_pack
from walkup_client.displays.cells.hud.layout import NARROWEST


@pytest.mark.parametrize("keys", ["", "i", "x", "m", "M", "?", "t", "Q"])
async def test_the_narrow_layout_keeps_every_box_whole(desk, keys):
    game = await desk(size=NARROWEST)
    await game.press(*keys)
    text = game.text
    assert "This window" not in text
    assert keys or all(one in text for one in ("Floor 1", "Turn 0", "30/30", "Lookout", "@"))
    rows = text.split("\n")
    for top, row in enumerate(rows):
        if "┌─ " in row:
            right = row.rindex("┐")
            bottom = next(y for y in range(top, len(rows)) if rows[y][right : right + 1] == "┘")
            assert {one[right] for one in rows[top + 1 : bottom]} == {"│"}


async def test_a_larger_window_shows_more_map_and_more_log(desk):
    ui = await desk(drawn_pack("\n".join(["@", *"." * 29])), size=(120, 50))
    await ui.press("J", *"rwrwrwrw")
    assert sum(row[:86].strip() in ("·", "@") for row in ui.text.split("\n")) == 30
    assert ui.text.count("already full") == 4
