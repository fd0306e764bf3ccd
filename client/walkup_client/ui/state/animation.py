"""Turns a frame's events into beats: pictures of what happened on the way to the new view."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from walkup_client.ui.cells.palette import BLUE, BRIGHT, GOLD, Colour, parse
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.events import Burst, Event, Fell, Hurt, Shot, Stepped, Thrown
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Mask, Point, bearing, cell, cells, line, point

_STEP, _FLIGHT, _IMPACT = 0.06, 0.03, 0.08
_TRACER = {"n": "│", "s": "│", "e": "─", "w": "─", "ne": "/", "sw": "/", "nw": "\\", "se": "\\"}


class Beat(NamedTuple):
    seconds: float
    entities: dict[int, Entity]
    sparks: dict[Point, tuple[str, Colour]]
    struck: Point | None = None


def beats(
    before: Mapping[int, Entity], events: tuple[Event, ...], catalogue: Catalogue
) -> Iterator[Beat]:
    """Nothing for a frame in which nobody does more than take one step."""
    stage, moved = dict(before), set[int]()
    for event in events:
        match event:
            case Stepped(number, kind, to):
                if number in moved:
                    yield Beat(_STEP, dict(stage), {})
                    moved.clear()
                moved.add(number)
                old = stage.pop(number, None)
                if to is not None:
                    stage[number] = (
                        replace(old, at=to, next=None) if old else Entity(number, kind, to)
                    )
            case Shot():
                moved.clear()
                yield from _flight(dict(stage), event)
            case Hurt(_, at, _):
                moved.clear()
                yield Beat(_IMPACT, dict(stage), {}, at)
            case Thrown(kind, source, to):
                colour = _colour(catalogue, kind)
                for over in line(cell(*source), cell(*to))[::2]:
                    yield Beat(_FLIGHT, dict(stage), {point(over): ("o", colour)})
            case Burst(kind, area):
                yield from _burst(dict(stage), area.mask(), _colour(catalogue, kind))
            case Fell(number, _):
                stage.pop(number, None)


def _flight(stage: dict[int, Entity], shot: Shot) -> Iterator[Beat]:
    source, target = cell(*shot.source), cell(*shot.to)
    path = [point(at) for at in line(source, target)]
    trail = (_TRACER[bearing(source, target)], GOLD)
    for reach in sorted({(len(path) + 1) // 2, len(path)} - {0}):
        sparks = dict.fromkeys(path[: reach - 1], trail) | {path[reach - 1]: ("*", BRIGHT)}
        yield Beat(_FLIGHT, stage, sparks)
    if not path and not shot.hit:
        yield Beat(_FLIGHT, stage, {shot.source: ("*", BRIGHT)})


def _colour(catalogue: Catalogue, kind: str) -> Colour:
    return parse(catalogue.kinds[kind].look.colour) if kind in catalogue.kinds else BLUE


def _burst(stage: dict[int, Entity], area: Mask, colour: Colour) -> Iterator[Beat]:
    for glyph in "*+":
        yield Beat(_IMPACT, stage, {point(at): (glyph, colour) for at in cells(area)})
