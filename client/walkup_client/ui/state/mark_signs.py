"""Where on the map the sign of each mark goes."""

from collections.abc import Sequence

from walkup_client.ui.descriptions.scene import MarkSign
from walkup_client.ui.state.marks import look_of
from walkup_protocol.catalogue import Look
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark
from walkup_shared.geometry.grid import (
    STRIDE,
    Cell,
    Mask,
    Point,
    cell,
    cells,
    has,
    mask_of,
    point,
    select,
    selector,
)

_OPEN, _CLOSE = Look("(", "#7a8398"), Look(")", "#7a8398")
_UNSEEN = selector([True])


class _Square:
    """The marks that share a square. Their sign is placed again only when its room changes."""

    def __init__(self, view: Mirror, marks: list[Mark]) -> None:
        self._marks, self._looks = tuple(marks), tuple(look_of(view, one) for one in marks)
        self._area, self._middle = view.area_of(marks[0]), cell(*marks[0].at)
        self._placed: tuple[Mask, MarkSign] | None = None

    def sign(self, unseen: Mask, taken: Mask) -> MarkSign:
        free = self._area & ~taken
        blank, looks, middle = free & unseen, self._looks, self._middle
        if self._placed is None or (self._placed[0], self._placed[1].area) != (free, blank):
            glyphs = _bracketed(looks, blank, middle) or _bracketed(looks, free, middle)
            glyphs = glyphs or _scattered(looks, free, blank, middle)
            self._placed = free, MarkSign(self._marks, blank, glyphs)
        return self._placed[1]


class MarkSigns:
    """A sign for each square that has marks. None covers what is in sight, a thing or stairs."""

    def __init__(self, view: Mirror) -> None:
        self._view = view
        self._stairs = selector(bool(one.stairs) for one in view.catalogue.terrain)
        self._squares: tuple[object, list[_Square]] = None, []
        self._signs: tuple[object, tuple[MarkSign, ...]] = None, ()

    def current(self) -> tuple[MarkSign, ...]:
        view = self._view
        if self._signs[0] != (source := (view.seq, view.marks)):
            self._signs = source, self._placed() if view.marks else ()
        return self._signs[1]

    def _placed(self) -> tuple[MarkSign, ...]:
        view = self._view
        if self._squares[0] != (source := (view.place, view.marks)):
            by_place: dict[Point, list[Mark]] = {}
            for mark in view.marks:
                by_place.setdefault(mark.at, []).append(mark)
            self._squares = source, [_Square(view, marks) for marks in by_place.values()]
        unseen, stairs = select(view.tiles, _UNSEEN), select(view.tiles, self._stairs)
        taken = view.sight | stairs | mask_of([cell(*one.at) for one in view.entities.values()])
        return tuple([square.sign(unseen, taken) for square in self._squares[1]])


def _bracketed(looks: tuple[Look, ...], free: Mask, middle: Cell) -> tuple[tuple[Point, Look], ...]:
    """In a row, as near the middle as there is room for one."""
    row, starts = (_OPEN, *looks, _CLOSE), free
    for step in range(1, len(row)):
        starts &= free >> step
    if not starts:
        return ()
    first = min(cells(starts), key=lambda at: _remoteness(at + len(row) // 2, middle))
    return tuple((point(at), look) for at, look in enumerate(row, first))


def _scattered(
    looks: Sequence[Look], free: Mask, blank: Mask, middle: Cell
) -> tuple[tuple[Point, Look], ...]:
    places = sorted(cells(free), key=lambda at: (not has(blank, at), _remoteness(at, middle)))
    return tuple(zip(map(point, places), looks, strict=False))


def _remoteness(at: Cell, middle: Cell) -> int:
    return abs(at % STRIDE - middle % STRIDE) + abs(at // STRIDE - middle // STRIDE)
