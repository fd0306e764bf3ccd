"""The mouse, or a finger: works out what a click is on, from what the screen last drew."""

from collections.abc import Callable

from walkup_client.ui.cells.canvas import ClickTargets, Row
from walkup_client.ui.input.keys import DO
from walkup_client.ui.screen import Screen, Step
from walkup_shared.geometry.grid import Point

_MOST_ROWS = 60


def click(screen: Screen, at: Point, redraw: Callable[[], ClickTargets]) -> "str | Step":
    """The key that the click stands for, or else the step that it led to."""
    spots = redraw()
    for area, key in spots.buttons:
        if area.holds(*at):
            return key
    if row := spots.row_at(*at):
        return screen.clicked_row(again=row.selected) if _select(screen, row, redraw) else None
    tile = spots.tile_at(*at)
    return screen.click(tile) if tile else None


def _select(screen: Screen, wanted: Row, redraw: Callable[[], ClickTargets]) -> bool:
    """By the keys that would do it, so that no list needs code of its own for the mouse."""
    visited: list[Row] = []
    for _ in range(_MOST_ROWS):
        now = next((row for row in redraw().rows if row.selected), None)
        if now is None or now in visited:
            break
        if now.area == wanted.area:
            return True
        visited.append(now)
        if now.group != wanted.group:
            screen.press(DO + ("move_e" if wanted.group > now.group else "move_w"))
        else:
            screen.press(DO + ("move_s" if wanted.area.y > now.area.y else "move_n"))
    return False
