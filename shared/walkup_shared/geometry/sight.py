"""What can be seen from a cell: symmetric shadowcasting, and vision cones."""

from functools import cache, lru_cache

from walkup_shared.geometry.grid import (
    MAX_WIDTH,
    STRIDE,
    VECTORS,
    Cell,
    Direction,
    Mask,
    box,
    cell,
    mask_of,
)
from walkup_shared.geometry.shadows import EVERY_SLOPE, RADIUS, Row

__all__ = ["RADIUS", "cone", "disc", "sight"]

# Sight is computed in a square window with the viewer at its centre, and shifted into place.
_SIDE = 2 * RADIUS + 1
_CENTRE = cell(RADIUS, RADIUS)


@lru_cache(maxsize=256)
def sight(opaque: Mask, origin: Cell) -> Mask:
    """The cells in view. If one open cell sees another, the other sees it too."""
    walls = (opaque << _CENTRE >> origin) & _DISC
    centres = parts = 0
    for quadrant in _QUADRANTS:
        slopes = EVERY_SLOPE
        for row in quadrant:
            centred, touched = row.lit[slopes]
            centres, parts = centres | centred, parts | touched
            if not (slopes := slopes & row.passed[walls & row.cells]):
                break
    # An open cell is seen only if its centre is, which is what makes sight symmetric.
    return _placed(centres | parts & walls | 1 << _CENTRE, origin)


def cone(origin: Cell, facing: Direction, arc: int, reach: int) -> Mask:
    """The cells that a cone of 90, 180 or 360 degrees covers when nothing is in its way."""
    return _placed(_wedge(facing, arc, reach), origin)


def disc(origin: Cell, radius: int) -> Mask:
    return cone(origin, "n", 360, min(radius, RADIUS))


def _placed(window: Mask, origin: Cell) -> Mask:
    return (window & _within_edges(origin % STRIDE)) << origin >> _CENTRE


@cache
def _within_edges(x: int) -> Mask:
    left, right = max(0, RADIUS - x), min(_SIDE, RADIUS + MAX_WIDTH - x)
    return box(left, 0, right - left, _SIDE)


@cache
def _wedge(facing: Direction, arc: int, reach: int) -> Mask:
    fx, fy = VECTORS[facing]

    def covers(dx: int, dy: int) -> bool:
        ahead, aside = dx * fx + dy * fy, abs(dx * fy - dy * fx)
        in_arc = ahead >= aside if arc <= 90 else ahead >= 0 or arc > 180
        return in_arc and dx * dx + dy * dy <= reach * reach + reach

    side = range(-RADIUS, RADIUS + 1)
    return mask_of(_CENTRE + cell(dx, dy) for dy in side for dx in side if covers(dx, dy))


_DISC = _wedge("n", 360, RADIUS)
_QUADRANTS = [
    [Row(depth, _CENTRE + depth * forward, sideways, _DISC) for depth in range(1, RADIUS + 1)]
    for forward, sideways in ((-STRIDE, -1), (STRIDE, 1), (-1, -STRIDE), (1, STRIDE))
]
