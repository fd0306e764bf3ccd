"""Distances and routes, by flooding masks one step at a time."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from walkup_shared.geometry.grid import STEPS, STRIDE, Cell, Mask, box, cells, grown, point

_BLOCK = box(0, 0, 3, 3)


def rings(sources: Mask, passable: Mask) -> Iterator[Mask]:
    """The sources, then the cells one step from them, then two, until nothing is left."""
    ring, unvisited = sources, passable & ~sources
    while ring:
        yield ring
        ring = grown(ring) & unvisited
        unvisited ^= ring


def reachable(source: Cell, passable: Mask, within: int | None = None) -> Mask:
    """Every cell that can be walked to, in at most `within` steps if that is given."""
    reached = 0
    for ring in islice(rings(1 << source, passable), None if within is None else within + 1):
        reached |= ring
    return reached


def has_a_way_round(at: Cell, passable: Mask) -> bool:
    """Whether the cells round one stay joined without it."""
    around = grown(1 << at) & passable & ~(1 << at)
    return bool(around) and reachable(next(cells(around)), around) == around


def earshot(source: Cell, loudness: int, passable: Mask, closed: Mask, muffling: int) -> Mask:
    """Noise follows walkable paths, and a closed door holds it back for some steps."""
    heard = front = 1 << source if loudness > 0 else 0
    muffled: dict[int, Mask] = {}
    unheard = passable & ~heard
    for step in range(1, loudness):
        front = grown(front) & unheard
        unheard ^= front
        heard |= front
        muffled[step + muffling] = doors = front & closed
        front = front ^ doors | muffled.pop(step, 0)
    return heard


def route(source: Cell, goals: Mask, passable: Mask) -> list[Cell]:
    """A shortest walk to the nearest goal, without `source`; empty if there is none.

    A goal need not be passable itself, so a route can end at a closed door or an enemy.
    """
    goals &= ~(1 << source)
    trail: list[Mask] = []
    for ring in rings(1 << source, passable | goals) if goals else ():
        if found := ring & goals:
            return _retrace(source, (found & -found).bit_length() - 1, trail[1:])
        trail.append(ring)
    return []


def _retrace(source: Cell, goal: Cell, trail: list[Mask]) -> list[Cell]:
    """Walk back through the rings. Of equal steps, take the one that looks the straightest."""

    x, y = point(source)

    def straightness(at: Cell) -> int:
        return (at % STRIDE - x) ** 2 + (at // STRIDE - y) ** 2

    walk = [goal]
    for ring in reversed(trail):
        corner = walk[-1] - STRIDE - 1
        near = (ring >> corner if corner >= 0 else ring << -corner) & _BLOCK
        walk.append(min([walk[-1] + step for step in _steps_onto(near)], key=straightness))
    return walk[::-1]


@cache
def _steps_onto(near: Mask) -> tuple[int, ...]:
    """For the three by three cells round one."""
    return tuple(step for step in STEPS.values() if near >> step + STRIDE + 1 & 1)
