"""Parts of the screen that are copied from the last drawing while what they show is the same."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from walkup_client.displays.cells.canvas import Canvas, Glyph, Rect

_T = TypeVar("_T")
_MOST = 16


class _Drawn(NamedTuple):
    shows: object
    rows: list[list[Glyph]]
    buttons: list[tuple[Rect, str]]


class PaneCache(dict[Rect, _Drawn]):
    def draw(
        self, canvas: Canvas, area: Rect, shows: _T, draw: Callable[[Canvas, Rect, _T], int | None]
    ) -> int:
        """Draws a description in an area, which must be blank, or copies its last drawing there.

        `draw` may return the row after the last that it used, which is returned again.
        """
        x, y, width, height = area
        drawn, buttons = self.get(area), canvas.targets.buttons
        if drawn and drawn.shows == shows:
            for row, cells in zip(canvas.rows[y:], drawn.rows, strict=False):
                row[x : x + width] = cells
            buttons += drawn.buttons
        else:
            before = len(buttons)
            rows = canvas.rows[y : draw(canvas, area, shows) or y + height]
            if len(self) > _MOST:
                self.clear()
            drawn = self[area] = _Drawn(
                shows, [row[x : x + width] for row in rows], buttons[before:]
            )
        return y + len(drawn.rows)
