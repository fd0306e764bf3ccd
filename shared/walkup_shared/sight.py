"""What can be seen from a cell: symmetric shadowcasting, and vision cones."""

from functools import cache, lru_cache

from walkup_shared.grid import MAX_WIDTH, STRIDE, VECTORS, Cell, Direction, Mask, box, cell, mask_of

RADIUS = 8

# Sight is computed in a square window with the viewer at its centre, and shifted into place.
_SIDE = 2 * RADIUS + 1
_CENTRE = cell(RADIUS, RADIUS)
_WINDOW = box(0, 0, _SIDE, _SIDE)
_QUADRANTS = ((-STRIDE, -1), (STRIDE, 1), (-1, -STRIDE), (1, STRIDE))


@lru_cache(maxsize=512)
def sight(opaque: Mask, origin: Cell) -> Mask:
    """The cells in view. If one open cell sees another, the other sees it too."""
    window = (opaque << _CENTRE >> origin) & _WINDOW
    return _placed(_cast(window) & _wedge("n", 360, RADIUS), origin)


def cone(origin: Cell, facing: Direction, arc: int, reach: int) -> Mask:
    """The cells that a cone of 90, 180 or 360 degrees covers when nothing is in its way."""
    return _placed(_wedge(facing, arc, reach), origin)


def disc(origin: Cell, radius: int) -> Mask:
    return cone(origin, "n", 360, min(radius, RADIUS))


def _placed(window: Mask, origin: Cell) -> Mask:
    x = origin % STRIDE
    left, right = max(0, RADIUS - x), min(_SIDE, RADIUS + MAX_WIDTH - x)
    return (window & box(left, 0, right - left, _SIDE)) << origin >> _CENTRE


@cache
def _wedge(facing: Direction, arc: int, reach: int) -> Mask:
    fx, fy = VECTORS[facing]

    def covers(dx: int, dy: int) -> bool:
        ahead, aside = dx * fx + dy * fy, abs(dx * fy - dy * fx)
        in_arc = ahead >= aside if arc <= 90 else ahead >= 0 or arc > 180
        return in_arc and dx * dx + dy * dy <= reach * reach + reach

    side = range(-RADIUS, RADIUS + 1)
    return mask_of(_CENTRE + cell(dx, dy) for dy in side for dx in side if covers(dx, dy))


@lru_cache(maxsize=1024)
def _cast(window: Mask) -> Mask:
    """Scan each quadrant row by row, narrowing a lit sector at every wall.

    Slopes are fractions held as two integers. An open cell is lit only if its centre lies in the
    sector, which is what makes sight symmetric; a wall is lit if any of it does.
    """
    walls = format(window, f"0{_SIDE * STRIDE}b")[::-1]
    lit = bytearray(b"0" * (_SIDE * STRIDE))
    lit[_CENTRE] = one = ord("1")
    for forward, sideways in _QUADRANTS:
        sectors = [(1, -1, 1, 1, 1)]
        while sectors:
            depth, low, low_over, high, high_over = sectors.pop()
            # An edge exactly between two cells is rounded as libtcod rounds it.
            first = (2 * depth * low + low_over - (low < 0)) // (2 * low_over)
            last = (2 * depth * high + high_over - (high > 0)) // (2 * high_over)
            row = _CENTRE + depth * forward
            was_wall: bool | None = None
            for column in range(first, last + 1):
                at = row + column * sideways
                is_wall = walls[at] == "1"
                if is_wall:
                    lit[at] = one
                    if was_wall is False and depth < RADIUS:
                        sectors.append((depth + 1, low, low_over, 2 * column - 1, 2 * depth))
                else:
                    if was_wall:
                        low, low_over = 2 * column - 1, 2 * depth
                    if column * low_over >= depth * low and column * high_over <= depth * high:
                        lit[at] = one
                was_wall = is_wall
            if was_wall is False and depth < RADIUS:
                sectors.append((depth + 1, low, low_over, high, high_over))
    return int(lit[::-1], 2)
