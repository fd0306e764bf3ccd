"""Drawings made of characters, to be mirrored, repeated and pressed onto a map."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from walkup_server.engine.partition import Rect
from walkup_shared.geometry.grid import Cell, cell


class Stamp(NamedTuple):
    rows: tuple[str, ...]

    @classmethod
    @lru_cache(maxsize=512)
    def drawn(cls, drawing: str) -> Self:
        rows = drawing.strip("\n").split("\n")
        width = max(len(row) for row in rows)
        return cls(tuple(row.ljust(width) for row in rows))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def mirrored(self) -> "Stamp":
        return Stamp(tuple(row[::-1] for row in self.rows))

    def flipped(self) -> "Stamp":
        return Stamp(self.rows[::-1])

    def transposed(self) -> "Stamp":
        return Stamp(tuple(map("".join, zip(*self.rows, strict=True))))

    def pressed(self, x: int, y: int) -> Iterator[tuple[Cell, str]]:
        """Each character with its cell, when the top left corner is at (x, y)."""
        for dy, row in enumerate(self.rows):
            for dx, character in enumerate(row):
                yield cell(x + dx, y + dy), character

    def tiled(self, area: Rect, gap: tuple[int, int]) -> Iterator[tuple[Cell, str]]:
        """As many whole copies as fit in the area, centred in it."""
        for y in _starts(area.y, area.height, self.height, gap[1]):
            for x in _starts(area.x, area.width, self.width, gap[0]):
                yield from self.pressed(x, y)


def _starts(origin: int, space: int, size: int, gap: int) -> range:
    copies = max(0, (space + gap) // (size + gap))
    first = origin + (space - copies * (size + gap) + gap) // 2
    return range(first, first + copies * (size + gap), size + gap)
