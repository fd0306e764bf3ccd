"""Marks: how each looks, where on the map its sign goes, and what it turns out to stand for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from walkup_client.ui.descriptions.scene import MarkSign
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
    distance,
    has,
    mask_of,
    point,
    select,
    selector,
)

PEOPLE = ("enemy", "lieutenant")
"""The sorts that are not walked up to once they are in sight."""
_PRIZE, _UNKNOWN = Look("▣", "#ffd040", "["), Look("?", "")
_OPEN, _CLOSE = Look("(", "#7a8398"), Look(")", "#7a8398")
_UNSEEN = selector([True])


def look_of(view: Mirror, mark: Mark) -> Look:
    group, _, name = mark.subject.partition(".")
    if group == "kind" and name in view.catalogue.kinds:
        return view.catalogue.kinds[name].look
    for tile in view.catalogue.terrain if group == "terrain" else ():
        if tile.id == name:
            # Stairs are dark on a bright ground, and a mark has no ground.
            colour = tile.background if tile.stairs and tile.background else tile.look.colour
            return Look(tile.look.glyph, colour, tile.look.plain)
    return _PRIZE if group == "prize" else _UNKNOWN


def destinations(view: Mirror) -> list[Mark]:
    """The marks that can be headed for, nearest first. An enemy's moves with him."""
    marks = [one for one in view.marks if one.sort != "enemy"]
    return sorted(marks, key=lambda one: distance(view.here, cell(*one.at)))


def signs_of(view: Mirror) -> tuple[MarkSign, ...]:
    """A sign for each square that has marks. None covers what is in sight, a thing or stairs."""
    if not view.marks:
        return ()
    squares: dict[Point, list[Mark]] = {}
    for mark in view.marks:
        squares.setdefault(mark.at, []).append(mark)
    unseen = select(view.tiles, _UNSEEN)
    taken = view.sight | mask_of(cell(*one.at) for one in view.entities.values())
    taken |= select(view.tiles, selector(bool(one.stairs) for one in view.catalogue.terrain))
    signs = []
    for middle, marks in squares.items():
        area = view.area_of(marks[0])
        looks = tuple(look_of(view, one) for one in marks)
        blank = area & unseen & ~taken
        glyphs = _bracketed(looks, blank, cell(*middle))
        glyphs = glyphs or _bracketed(looks, area & ~taken, cell(*middle))
        glyphs = glyphs or _scattered(looks, area & ~taken, blank, cell(*middle))
        signs.append(MarkSign(tuple(marks), blank, glyphs))
    return tuple(signs)


@lru_cache(maxsize=64)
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


def marks_on(signs: Sequence[MarkSign], tile: Point) -> Iterator[Mark]:
    """Those whose sign or shading is on a tile."""
    for sign in signs:
        if has(sign.area, cell(*tile)) or any(at == tile for at, _ in sign.glyphs):
            yield from sign.marks


def subject_of(view: Mirror, mark: Mark) -> Cell | None:
    """Where the thing is that a mark stood for, now that it has been seen."""
    group, _, name = mark.subject.partition(".")
    area = view.area_of(mark)
    if group == "terrain":
        return next((at for at in cells(area) if view.terrain(at).id == name), None)
    things = [one for one in view.entities.values() if has(area, cell(*one.at))]
    if group == "prize":
        # A prize's mark does not say what holds it.
        things = [one for one in things if view.kind(one).role == "container"]
        things.sort(key=lambda one: view.kind(one).look != _PRIZE)
    else:
        things = [one for one in things if one.kind == name]
    return cell(*things[0].at) if things else None
