"""How the play screen is divided, and which part of the floor its map shows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from walkup_client.displays.cells.canvas import WIDE, Rect
from walkup_client.ui.descriptions.style import TileShape
from walkup_protocol.view import Area
from walkup_shared.geometry.grid import Mask, Point

SMALLEST, NARROWEST = (WIDE, 24), (44, 30)
ROOMY = 100
"""From this many columns, tiles are square and the sidebar is as tall as the screen."""
_LOG_ROWS, _PANEL_ROWS = 5, 9
_MOST_LOG_ROWS, _MAP_MARGIN, _USUAL_FLOOR_ROWS = 12, 8, 32


def fits(size: tuple[int, int]) -> bool:
    return any(size[0] >= width and size[1] >= height for width, height in (SMALLEST, NARROWEST))


def tile_width(columns: int, shape: TileShape) -> int:
    return 2 if shape == "square" or (shape == "auto" and columns >= ROOMY) else 1


def extent_of(area: Mask) -> Rect:
    """The least rectangle of tiles round an area, which must have some."""
    found = Area.of(area)
    return Rect(found.x, found.y, max(found.rows).bit_length(), len(found.rows))


class Layout(NamedTuple):
    header: Rect
    map: Rect
    sidebar: Rect
    log: Rect
    hints: Rect

    @classmethod
    @lru_cache(maxsize=32)
    def of(cls, area: Rect, floor: Point) -> Self:
        """Divides the screen, for a floor of so many columns and rows.

        Spare rows go to the map until the floor fits, and then to the log.
        """
        if area.width < WIDE:
            return cls._stacked(area, floor)
        if area.width >= ROOMY:
            return cls._roomy(area, floor)
        side = 24 if area.width < 90 else 30
        across = area.width - side
        rows = min(area.height - 2 - _LOG_ROWS, max(floor[1], SMALLEST[1] - 2 - _LOG_ROWS))
        return cls(
            header=Rect(1, 0, across - 2, 1),
            map=Rect(0, 1, across, rows),
            sidebar=Rect(across, 0, side, rows + 1),
            log=Rect(1, rows + 1, area.width - 2, area.height - rows - 2),
            hints=Rect(1, area.height - 1, area.width - 2, 1),
        )

    @classmethod
    def _roomy(cls, area: Rect, floor: Point) -> Self:
        """The sidebar runs down beside the log. What a very large screen has over is a margin."""
        floor = floor[0], max(floor[1], _USUAL_FLOOR_ROWS)
        side = 32 if area.width < 120 else 34 if area.width < 160 else 46
        whole = area.centred(
            max(ROOMY + 20, floor[0] + _MAP_MARGIN + side), floor[1] + 4 + _MOST_LOG_ROWS
        )
        log_rows = min(
            _MOST_LOG_ROWS, max(_LOG_ROWS, whole.height // 6, whole.height - floor[1] - 4)
        )
        across, rows = whole.width - side, whole.height - 3 - log_rows
        return cls(
            header=Rect(whole.x + 1, whole.y, across - 2, 1),
            map=Rect(whole.x, whole.y + 1, across, rows),
            sidebar=Rect(whole.x + across, whole.y, side, whole.height - 1),
            log=Rect(whole.x + 1, whole.y + rows + 2, across - 2, log_rows),
            hints=Rect(whole.x + 1, whole.bottom - 1, whole.width - 2, 1),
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

    def frame(self, window: Point, floor: Point, focus: Point, keep: Sequence[Point]) -> Point:
        """The tile in the top left corner of a window of so many tiles.

        It stays, or else centres on the floor, if that shows all of `keep`. If not, on `focus`.
        """

        def along(axis: int) -> int:
            size, middle = window[axis], (floor[axis] - window[axis]) // 2
            if floor[axis] <= size:
                return middle
            last = floor[axis] - size
            wanted = [max(0, min(floor[axis] - 1, at[axis])) for at in keep]
            for start in (
                (max(0, min(last, self._corner[axis])), middle) if self._corner else [middle]
            ):
                if start <= min(wanted) and max(wanted) < start + size:
                    return start
            return max(0, min(last, focus[axis] - size // 2))

        self._corner = along(0), along(1)
        return self._corner
