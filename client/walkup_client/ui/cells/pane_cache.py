"""Parts of the screen that are copied from the last drawing while what they show is the same."""

from collections.abc import Callable
from typing import NamedTuple

from walkup_client.ui.cells.canvas import Canvas, Glyph, Rect

_MOST = 16


class _Drawn(NamedTuple):
    shows: object
    rows: list[list[Glyph]]
    buttons: list[tuple[Rect, str]]


class PaneCache(dict[Rect, _Drawn]):
    def draw(
        self, canvas: Canvas, area: Rect, shows: object, draw: Callable[[], int | None]
    ) -> int:
        """`shows` is all that `draw` reads, besides words and settings. The area must be blank.

        `draw` may return the row after the last that it used, which is returned again.
        """
        x, y, width, height = area
        drawn, buttons = self.get(area), canvas.spots.buttons
        if drawn and drawn.shows == shows:
            for row, cells in zip(canvas.rows[y:], drawn.rows, strict=False):
                row[x : x + width] = cells
            buttons += drawn.buttons
        else:
            before = len(buttons)
            rows = canvas.rows[y : draw() or y + height]
            if len(self) > _MOST:
                self.clear()
            drawn = self[area] = _Drawn(
                shows, [row[x : x + width] for row in rows], buttons[before:]
            )
        return y + len(drawn.rows)
