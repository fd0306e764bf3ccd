"""How the play screen is divided, and which part of the floor its map shows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from walkup_client.displays.cells.canvas import WIDE, Rect
from walkup_shared.geometry.grid import Point

SMALLEST, NARROWEST = (WIDE, 24), (44, 30)
_LOG_ROWS, _PANEL_ROWS = 5, 9


def fits(size: tuple[int, int]) -> bool:
    return any(size[0] >= width and size[1] >= height for width, height in (SMALLEST, NARROWEST))


class Layout(NamedTuple):
    header: Rect
    map: Rect
    sidebar: Rect
    log: Rect
    hints: Rect

    @classmethod
    @lru_cache(maxsize=32)
    def of(cls, area: Rect, floor: Point) -> Self:
        """Divides the screen.

        Spare rows go to the map until the floor fits, and then to the log.
        """
        if area.width < WIDE:
            return cls._stacked(area, floor)
        side = 24 if area.width < 90 else 30
        whole = area.centred(max(SMALLEST[0], floor[0] + 6 + side), area.height)
        across = whole.width - side
        rows = min(area.height - 2 - _LOG_ROWS, max(floor[1], SMALLEST[1] - 2 - _LOG_ROWS))
        return cls(
            header=Rect(whole.x + 1, 0, across - 2, 1),
            map=Rect(whole.x, 1, across, rows),
            sidebar=Rect(whole.x + across, 0, side, rows + 1),
            log=Rect(whole.x + 1, rows + 1, whole.width - 2, area.height - rows - 2),
            hints=Rect(whole.x + 1, area.height - 1, whole.width - 2, 1),
        )

    @classmethod
    def _stacked(cls, area: Rect, floor: Point) -> Self:
        """For a phone: the sidebar goes under the map."""
        width, rows = area.width, min(floor[1], area.height - 2 - _PANEL_ROWS - _LOG_ROWS)
        below = 1 + rows + _PANEL_ROWS
        return cls(
            header=Rect(0, 0, width, 1),
            map=Rect(0, 1, width, rows),
            sidebar=Rect(0, 1 + rows, width, _PANEL_ROWS),
            log=Rect(0, below, width, area.height - below - 1),
            hints=Rect(0, area.height - 1, width, 1),
        )


class Camera:
    """Chooses the part of the floor to show.

    It holds still while it can, since a jump costs the player their place and a full redraw.
    """

    def __init__(self) -> None:
        self._corner: Point | None = None

    def frame(self, view: Rect, floor: Point, focus: Point, keep: Sequence[Point]) -> Point:
        """The tile in the top left corner. It centres on `focus` once any of `keep` is outside."""

        def along(axis: int, size: int) -> int:
            if floor[axis] <= size:
                return (floor[axis] - size) // 2
            if self._corner:
                start = max(0, min(floor[axis] - size, self._corner[axis]))
                if all(start <= at[axis] < start + size for at in keep):
                    return start
            return max(0, min(floor[axis] - size, focus[axis] - size // 2))

        self._corner = along(0, view.width), along(1, view.height)
        return self._corner
