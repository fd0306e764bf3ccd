"""Binary space partition of a rectangle into rooms and the corridors between them."""

from collections.abc import Sequence
from typing import NamedTuple

from walkup_server.engine.dice import Dice
from walkup_shared.geometry.grid import Mask, box


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def mask(self) -> Mask:
        return box(*self)

    @property
    def edge(self) -> Mask:
        return self.mask & ~self.inset(1).mask

    def inset(self, by: int) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Partition(NamedTuple):
    """Open areas, with a wall one tile thick between any two."""

    rooms: list[Rect]
    corridors: list[Rect]


def partition(
    area: Rect,
    dice: Dice,
    *,
    smallest: tuple[int, int],
    largest: tuple[int, int],
    corridors: Sequence[int] = (),
) -> Partition:
    """Cut until no room is over `largest`, or a cut would leave one under `smallest`.

    `corridors[n]` is the width of the corridor that a cut `n` levels deep leaves behind.
    """
    result = Partition([], [])
    pending = [(area, 0)]
    while pending:
        rect, depth = pending.pop()
        corridor = corridors[depth] if depth < len(corridors) else 0
        gap = corridor + 2 if corridor else 1
        size = (rect.width, rect.height)
        axes = [
            axis
            for axis in (0, 1)
            if size[axis] > largest[axis] and size[axis] >= 2 * smallest[axis] + gap
        ]
        if not axes:
            if corridor:
                pending.append((rect, len(corridors)))
            else:
                result.rooms.append(rect)
            continue
        axis = dice.weighted({axis: (10 * size[axis] // largest[axis]) ** 3 for axis in axes})
        slack = size[axis] - gap - 2 * smallest[axis]
        # Two rolls pull a cut toward the middle, which keeps rooms from being slivers.
        cut = smallest[axis] + (dice.between(0, slack) + dice.between(0, slack)) // 2
        if corridor:
            result.corridors.append(_slice(rect, axis, cut + 1, corridor))
        pending.append((_slice(rect, axis, 0, cut), depth + 1))
        pending.append((_slice(rect, axis, cut + gap, size[axis] - cut - gap), depth + 1))
    return result


def _slice(rect: Rect, axis: int, start: int, length: int) -> Rect:
    if axis == 0:
        return Rect(rect.x + start, rect.y, length, rect.height)
    return Rect(rect.x, rect.y + start, rect.width, length)


def ring(
    area: Rect, dice: Dice, *, depth: int, smallest: tuple[int, int], largest: tuple[int, int]
) -> Partition:
    """Rooms `depth` deep along each side, then a corridor all the way round a core of more."""
    x, y, width, height = area
    loop = Rect(x + 2 * depth + 1, y + depth + 1, width - 4 * depth - 2, height - 2 * depth - 2)
    blocks = [
        Rect(x, y, width, depth),
        Rect(x, y + height - depth, width, depth),
        Rect(x, loop.y, 2 * depth, loop.height),
        Rect(x + width - 2 * depth, loop.y, 2 * depth, loop.height),
        loop.inset(3),
    ]
    rooms = [
        room
        for one in blocks
        for room in partition(one, dice, smallest=smallest, largest=largest).rooms
    ]
    sides = [_slice(loop, axis, start, 2) for axis in (0, 1) for start in (0, loop[2 + axis] - 2)]
    return Partition(rooms, sides)
