"""One row of a quadrant of sight: which of its cells light reaches, and what light gets past it.

Within a quadrant, a line of sight is a slope from -1 to 1. Only a few slopes matter: those through
the centre or the edge of a cell. So the light that is left is a set of bits, one for each such
slope and one for each gap between two, and a row's shadow is one AND.
"""

from collections.abc import Callable
from math import lcm
from typing import Generic, TypeVar

from walkup_shared.geometry.grid import Cell, Mask

T = TypeVar("T")
RADIUS = 8

_ONE = 2 * lcm(*range(1, RADIUS + 1))
"""Slopes are whole numbers of parts of this."""
_SLOPES = sorted(
    {
        half * _ONE // (2 * depth)
        for depth in range(1, RADIUS + 1)
        for half in range(-2 * depth, 2 * depth + 1)
    }
)
_BIT = {slope: 1 << 2 * place for place, slope in enumerate(_SLOPES)}
_GAPS = sum(_BIT.values()) - _BIT[_ONE] << 1
# Light that only grazes an edge counts on one side of a quadrant and not the other, as in libtcod.
EVERY_SLOPE = _GAPS | sum(bit for slope, bit in _BIT.items() if slope < 0)
_KEPT = 256


class _Memo(dict[int, T], Generic[T]):
    """Whole views seldom repeat, but one row of a view does."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> T:
        if len(self) >= _KEPT:
            del self[next(iter(self))]
        self[key] = value = self._work_out(key)
        return value


class Row:
    def __init__(self, depth: int, middle: Cell, sideways: int, within: Mask) -> None:
        self.cells: Mask = 0
        self._columns: list[tuple[Mask, int, int, int, int]] = []
        for column in range(-depth, depth + 1):
            if cell := 1 << middle + column * sideways & within:
                self.cells |= cell
                self._columns.append((cell, *_slopes_through(depth, column)))
        self.lit = _Memo(self._lit)
        """For some light, the cells whose centres it reaches, and those that it reaches at all."""
        self.passed = _Memo(self._passed)
        """For some walls, the light that they do not stop."""

    def _lit(self, slopes: int) -> tuple[Mask, Mask]:
        centred = touched = 0
        for cell, low, centre, inside, high in self._columns:
            if slopes & (low | inside | high):
                touched |= cell
                centred |= cell if slopes & centre else 0
        return centred, touched

    def _passed(self, walls: Mask) -> int:
        stopped = last_edge = 0
        for cell, low, _, inside, high in self._columns:
            if walls & cell:
                stopped, last_edge = stopped | inside | low & last_edge, high
        return EVERY_SLOPE & ~stopped


def _slopes_through(depth: int, column: int) -> tuple[int, int, int, int]:
    """A cell's low edge, its centre, all between its edges, and its high edge."""
    low, centre, high = ((2 * column + half) * _ONE // (2 * depth) for half in (-1, 0, 1))
    first, beyond = _BIT[low] << 1 if low in _BIT else 1, _BIT.get(high, _BIT[_ONE] << 1)
    through = _BIT[centre] if centre < 0 else _BIT[centre] >> 1 | _BIT[centre] << 1
    return _BIT.get(low, 0), through, beyond - first, _BIT.get(high, 0)
