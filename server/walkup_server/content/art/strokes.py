"""Turns shapes into strokes: paths with every part, copy and colour worked out."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import cos, radians, sin
from typing import TypeAlias

from msgspec import Struct

from walkup_server.content.art.schema import OUTLINES, Drawing, Shape, Shapes
from walkup_shared.validation import did_you_mean, normalised_key

Matrix: TypeAlias = tuple[float, float, float, float, float, float]
"""As in SVG and on a canvas."""

_SAME: Matrix = (1, 0, 0, 1, 0, 0)
_MIDDLE, _DEEPEST = 16, 8


class ShapeError(Exception):
    """Its arguments are the cause and the cure."""


class Stroke(Struct, frozen=True, omit_defaults=True):
    """With `to`, the fill is a gradient: `along` a line of four numbers, or a circle of three."""

    path: str
    matrix: Matrix | None = None
    fill: str = ""
    to: str = ""
    along: tuple[float, ...] = ()
    line: str = ""
    width: float = 1


Strokes: TypeAlias = tuple[Stroke, ...]


def strokes_of(shapes: Shapes, parts: Mapping[str, Drawing], own: str, most: int) -> Strokes:
    # A part's own place in the list counts too, so that copies of nothing cannot go on for ever.
    found = list(islice(_flattened(shapes, parts, own, _SAME, 0), 2 * most + 1))
    strokes = tuple(filter(None, found))
    if len(found) > 2 * most or len(strokes) > most:
        raise ShapeError(f"has more than {most} shapes", "Draw it with fewer.")
    return strokes


def resolved(colour: str, own: str) -> str:
    """A colour as `#rrggbb` or `#rrggbbaa`. `dark` and `light` are shades of `own`."""
    if colour not in ("dark", "light"):
        return own if colour == "own" else colour
    channels = bytes.fromhex(own[1:7])
    shade = (one * 5 // 8 if colour == "dark" else (one * 5 + 255 * 3) // 8 for one in channels)
    return f"#{bytes(shade).hex()}{own[7:]}"


def _flattened(
    shapes: Shapes, parts: Mapping[str, Drawing], own: str, outer: Matrix, depth: int
) -> Iterator[Stroke | None]:
    for shape in shapes:
        _check(shape, parts, depth)
        for copy in range(shape.times):
            matrix = _product(outer, _placement(shape, copy))
            if part := normalised_key(shape.part):
                yield None
                colour = resolved(shape.colour, own) or own
                yield from _flattened(parts[part].draw, parts, colour, matrix, depth + 1)
            else:
                yield _stroke(shape, own, matrix)


def _check(shape: Shape, parts: Mapping[str, Drawing], depth: int) -> None:
    if (count := sum(bool(getattr(shape, one)) for one in OUTLINES)) != 1:
        cause = "has a shape with " + ("two outlines" if count else "no outline")
        raise ShapeError(cause, f"Give it one of: {', '.join(OUTLINES)}.")
    if shape.part and normalised_key(shape.part) not in parts:
        raise ShapeError(f"names the part {shape.part!r}", did_you_mean(shape.part, parts))
    if depth > _DEEPEST:
        raise ShapeError("has parts within parts too deeply", "A part cannot hold itself.")


def _stroke(shape: Shape, own: str, matrix: Matrix) -> Stroke:
    fill = resolved(shape.fill or ("" if shape.line else "own"), own)
    to, along = "", tuple[float, ...]()
    if shape.glow and fill:
        to, along = fill[:7] + "00", shape.glow
    elif shape.fade and fill:
        to, along = resolved(shape.fade.to, own), shape.fade.along
    a, b, c, d, e, f = (round(one, 3) for one in matrix)
    placed = None if matrix == _SAME else (a, b, c, d, e, f)
    return Stroke(_path(shape), placed, fill, to, along, resolved(shape.line, own), shape.width)


def _path(shape: Shape) -> str:
    if shape.rect:
        return _rectangle(*shape.rect, shape.round)
    if disc := shape.circle or shape.glow:
        return _oval(*disc, disc[2])
    return _oval(*shape.oval) if shape.oval else " ".join(shape.path.split())


def _oval(x: float, y: float, across: float, down: float) -> str:
    arc = f"a{across:g} {down:g} 0 1 0"
    return f"M{x - across:g} {y:g}{arc} {2 * across:g} 0{arc} {-2 * across:g} 0z"


def _rectangle(x: float, y: float, width: float, height: float, corner: float) -> str:
    if not (r := min(corner, width / 2, height / 2)):
        return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z"
    arc, across, down = f"a{r:g} {r:g} 0 0 1", width - 2 * r, height - 2 * r
    return (
        f"M{x + r:g} {y:g}h{across:g}{arc} {r:g} {r:g}v{down:g}{arc} {-r:g} {r:g}"
        f"h{-across:g}{arc} {-r:g} {-r:g}v{-down:g}{arc} {r:g} {-r:g}z"
    )


def _placement(shape: Shape, copy: int) -> Matrix:
    angle = radians(shape.turn + copy * shape.spin)
    a, b = shape.scale * cos(angle), shape.scale * sin(angle)
    x, y = (at + copy * step for at, step in zip(shape.move, shape.step, strict=True))
    return a, b, -b, a, x + _MIDDLE * (1 - a + b), y + _MIDDLE * (1 - a - b)


def _product(outer: Matrix, inner: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = outer, inner
    return (
        a * g + c * h,
        b * g + d * h,
        a * i + c * j,
        b * i + d * j,
        a * k + c * m + e,
        b * k + d * m + f,
    )
