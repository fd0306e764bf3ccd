"""Whole screens, held against pictures that have been looked at. `cat` shows one.

After a change to the look, delete them. A run of these tests writes them anew, and fails once.
"""

from pathlib import Path

import pyte
import pytest

from tests.support.drawn import drawn_pack, enemy, item, tile
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.painter import Painter
from walkup_client.ui.state.preferences import Preferences

FOLDER = Path(__file__).with_name("snapshots")
OFFICE = """
    ......#..............
    .DD...#..DD..P...DD..
    .DD...+..DD......DD.g
    ..@...#......L.......
    ......#..B...........
    ###+###....h..DD...&.
    ..v...#.......DD....<
"""
LEGEND = {
    "D": tile("desk"),
    "P": tile("pillar"),
    "L": tile("lamp"),
    "B": tile("gas_bottle"),
    "v": item("vest"),
    "g": enemy("patroller", "w"),
    "h": enemy("lookout", "s"),
}
INTO_THE_OFFICE = "u", "l", "l", "l", "l", "n"
CASES = {
    "square": ((120, 36), Preferences(), ()),
    "docked": ((120, 36), Preferences(), ("i",)),
    "narrow": ((80, 24), Preferences(colours="256"), ()),
    "plain": ((80, 24), Preferences(colours="none", ascii=True), ()),
}


def cells_of(output, size):
    pyte.Stream(screen := pyte.Screen(*size)).feed(output)
    rows = [[screen.buffer[y][x] for x in range(size[0])] for y in range(size[1])]
    return screen.display, [[one if one.data.strip() else one.bg for one in row] for row in rows]


@pytest.mark.parametrize("name", CASES)
async def test_the_screen_is_as_it_was_when_last_looked_at(desk, name):
    size, preferences, keys = CASES[name]
    ui = await desk(drawn_pack(OFFICE, **LEGEND), size=size)
    ui.app.context.prefer(preferences)
    await ui.press(*INTO_THE_OFFICE, *keys)
    ui.app.run.animation.clear()
    style, kept = ui.app.context.style, FOLDER / f"{name}.ans"
    output = Painter(capabilities("xterm-256color", style.colours), style).paint(ui.draw())
    if not kept.exists():
        kept.write_text(output + "\x1b[m", encoding="utf-8")
        pytest.fail(f"{kept} is new. Look at it.")
    assert cells_of(output, size) == cells_of(kept.read_text(encoding="utf-8"), size)
