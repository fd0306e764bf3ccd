"""What can be seen from a cell: symmetric shadowcasting, and vision cones."""

from functools import cache, lru_cache

from msgspec import Struct

from walkup_shared.grid import MAX_WIDTH, STRIDE, VECTORS, Cell, Direction, Mask, box, cell, mask_of

RADIUS = 8

# Sight is computed in a square window with the viewer at its centre, and shifted into place.
_SIDE = 2 * RADIUS + 1
_CENTRE = cell(RADIUS, RADIUS)


class _Sector(Struct, frozen=True, eq=False, gc=False):
    """One row of a quadrant, between two slopes. A slope is a fraction, held as two integers."""

    forward: int
    sideways: int
    depth: int
    low: tuple[int, int]
    high: tuple[int, int]
    columns: range
    cells: Mask


@lru_cache(maxsize=256)
def sight(opaque: Mask, origin: Cell) -> Mask:
    """The cells in view. If one open cell sees another, the other sees it too.

    Each quadrant is scanned row by row, and a lit sector narrows at every wall. Views seldom
    repeat, but the walls across one sector do, so that is what is remembered.
    """
    window = (opaque << _CENTRE >> origin) & _DISC
    seen, sectors = 1 << _CENTRE, list(_QUADRANTS)
    for sector in sectors:
        lit, beyond = _scan(sector, window & sector.cells)
        seen |= lit
        sectors += beyond
    return _placed(seen & _DISC, origin)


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


@cache
def _sector(
    forward: int, sideways: int, depth: int, low: tuple[int, int], high: tuple[int, int]
) -> _Sector:
    # An edge exactly between two cells is rounded as libtcod rounds it.
    first = (2 * depth * low[0] + low[1] - (low[0] < 0)) // (2 * low[1])
    last = (2 * depth * high[0] + high[1] - (high[0] > 0)) // (2 * high[1])
    columns = range(first, last + 1)
    row = mask_of(_CENTRE + depth * forward + column * sideways for column in columns)
    return _Sector(forward, sideways, depth, low, high, columns, row)


@lru_cache(maxsize=8192)
def _scan(sector: _Sector, walls: Mask) -> tuple[Mask, tuple[_Sector, ...]]:
    """What is lit in the row, and the sectors of the next.

    An open cell is lit only if its centre lies in the sector, which is what makes sight symmetric.
    A wall is lit if any of it does.
    """
    forward, sideways, depth = sector.forward, sector.sideways, sector.depth
    low, high = sector.low, sector.high
    lit, gaps = walls, []
    was_wall: bool | None = None
    for column in sector.columns:
        bit, edge = 1 << _CENTRE + depth * forward + column * sideways, (2 * column - 1, 2 * depth)
        if walls & bit:
            gaps += [(low, edge)] * (was_wall is False)
        else:
            low = edge if was_wall else low
            if column * low[1] >= depth * low[0] and column * high[1] <= depth * high[0]:
                lit |= bit
        was_wall = bool(walls & bit)
    gaps += [(low, high)] * (was_wall is False)
    beyond = [_sector(forward, sideways, depth + 1, *gap) for gap in gaps if depth < RADIUS]
    return lit, tuple([one for one in beyond if one.cells & _DISC])


_DISC = _wedge("n", 360, RADIUS)
_QUADRANTS = [
    _sector(forward, sideways, 1, (-1, 1), (1, 1))
    for forward, sideways in ((-STRIDE, -1), (STRIDE, 1), (-1, -STRIDE), (1, STRIDE))
]
