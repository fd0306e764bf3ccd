"""Cells, directions and sets of cells.

A cell is one integer, `y * STRIDE + x`, so a step is an addition. A set of cells is a mask: one
big integer with a bit for each cell, so a union, a flood or a difference is a few machine
operations. The last column is never part of a map, which stops a shift from wrapping a row.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import isqrt
from typing import Literal, TypeAlias

Cell: TypeAlias = int
Mask: TypeAlias = int
Point: TypeAlias = tuple[int, int]
Direction: TypeAlias = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]

STRIDE = 64
MAX_WIDTH = STRIDE - 1

VECTORS: dict[Direction, Point] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
DIRECTIONS: tuple[Direction, ...] = tuple(VECTORS)
"""Clockwise from north."""
STEPS: dict[Direction, int] = {name: y * STRIDE + x for name, (x, y) in VECTORS.items()}
_BY_STEP = {(STEPS[name], x): name for name, (x, _) in VECTORS.items()}
_FEW = 24
_BY_VECTOR = {vector: name for name, vector in VECTORS.items()}


def cell(x: int, y: int) -> Cell:
    return y * STRIDE + x


def point(at: Cell) -> Point:
    return at % STRIDE, at // STRIDE


def offset(source: Cell, target: Cell) -> Point:
    return target % STRIDE - source % STRIDE, target // STRIDE - source // STRIDE


def steps_between(source: Cell, target: Cell) -> int:
    """The number of king's moves, ignoring obstacles."""
    dx, dy = abs(target % STRIDE - source % STRIDE), abs(target // STRIDE - source // STRIDE)
    return dx if dx > dy else dy


def distance(source: Cell, target: Cell) -> int:
    """The straight-line distance, rounded to the nearest tile."""
    dx, dy = offset(source, target)
    return (isqrt(4 * (dx * dx + dy * dy)) + 1) // 2


def bearing(source: Cell, target: Cell) -> Direction:
    """The nearest of the eight directions; north when the cells are the same."""
    if beside := _BY_STEP.get((target - source, target % STRIDE - source % STRIDE)):
        return beside
    dx, dy = offset(source, target)
    x = (dx > 0) - (dx < 0) if 12 * abs(dx) > 5 * abs(dy) else 0
    y = (dy > 0) - (dy < 0) if 12 * abs(dy) > 5 * abs(dx) else 0
    return _BY_VECTOR.get((x, y), "n")


def turned(direction: Direction, eighths: int) -> Direction:
    return DIRECTIONS[(DIRECTIONS.index(direction) + eighths) % 8]


def line(source: Cell, target: Cell) -> list[Cell]:
    """The cells strictly between two others. The same cells in either direction."""
    if target < source:
        return line(target, source)[::-1]
    dx, dy = offset(source, target)
    length = max(abs(dx), abs(dy))
    return [
        source + cell((2 * dx * i + length) // (2 * length), (2 * dy * i + length) // (2 * length))
        for i in range(1, length)
    ]


def beyond(source: Cell, target: Cell, length: int) -> list[Cell]:
    """The line from one cell through another, from that one on. It ends at the grid's edge."""
    (dx, dy), (x, y) = offset(source, target), point(source)
    reach = max(abs(dx), abs(dy))
    points = (
        (x + (2 * dx * i + reach) // (2 * reach), y + (2 * dy * i + reach) // (2 * reach))
        for i in range(reach, reach + length if reach else 0)
    )
    return [cell(*at) for at in points if 0 <= at[0] < MAX_WIDTH and at[1] >= 0]


def has(mask: Mask, at: Cell) -> bool:
    return at >= 0 and mask >> at & 1 == 1


def mask_of(members: Iterable[Cell]) -> Mask:
    mask = 0
    for at in members:
        mask |= 1 << at
    return mask


def cells(mask: Mask) -> Iterator[Cell]:
    """The members of a mask, in reading order."""
    if mask.bit_count() > _FEW:
        return iter([at for start, stop in spans(mask) for at in range(start, stop)])
    found = []
    while mask:
        found.append(at := mask.bit_length() - 1)
        mask ^= 1 << at
    return reversed(found)


def spans(mask: Mask) -> Iterator[tuple[Cell, Cell]]:
    """The horizontal runs of a mask, as (first cell, one past the last)."""
    first = max(0, (mask & -mask).bit_length() - 1)
    bits = bin(mask >> first)[:1:-1] + "0"
    stop = 0
    while (start := bits.find("1", stop)) >= 0:
        stop = bits.find("0", start)
        yield first + start, first + stop


def grown(mask: Mask) -> Mask:
    """A mask together with its eight-way neighbours."""
    mask |= mask << 1 | mask >> 1
    return mask | mask << STRIDE | mask >> STRIDE


def box(x: int, y: int, width: int, height: int) -> Mask:
    return ((1 << width) - 1) * _column(height) << y * STRIDE + x


@cache
def _column(height: int) -> Mask:
    return sum(1 << STRIDE * y for y in range(height))


def square_round(middle: Point, side: int) -> Mask:
    """A square of tiles, cut short at the edges of the grid."""
    left, top = (max(0, one - side // 2) for one in middle)
    right, bottom = (one + (side + 1) // 2 for one in middle)
    return box(left, top, max(0, min(right, MAX_WIDTH) - left), bottom - top)


def selector(flags: Iterable[bool]) -> bytes:
    """A table for `select` that picks the tile values whose flag is true."""
    return bytes(ord("1") if flag else ord("0") for flag in flags).ljust(256, b"0")


@lru_cache(maxsize=256)
def select(tiles: bytes, table: bytes) -> Mask:
    """The cells of a map, one byte a cell, whose value the table picks."""
    return int(tiles.translate(table)[::-1] or b"0", 2)
