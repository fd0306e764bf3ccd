"""Marks: how each looks, and what it turns out to stand for."""

from collections.abc import Iterator, Sequence

from walkup_client.ui.descriptions.scene import MarkSign
from walkup_protocol.catalogue import Look
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark
from walkup_shared.geometry.grid import (
    Cell,
    Point,
    cell,
    cells,
    distance,
    has,
)

PEOPLE = ("enemy", "lieutenant")
"""The sorts that are not walked up to once they are in sight."""
_PRIZE, _UNKNOWN = Look("▣", "#ffd040", "["), Look("?", "")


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
