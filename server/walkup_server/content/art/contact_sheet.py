"""Draws a pack's sprites side by side, as one SVG file."""

from collections.abc import Iterator, Mapping
from itertools import count
from xml.sax.saxutils import escape

from walkup_server.content.art.sprites import Sprite
from walkup_server.content.art.strokes import Stroke, Strokes

_COLUMNS, _CELL, _TILE, _PICTURE = 12, 40, 32, (320, 200)
_GROUND = Stroke("M0 0h32v32h-32z", fill="#5a6070")
_SOLID_FORMS = {"wall": (0, 18), "rock": (0, 18), "joined": (2, 25)}
"""How far each is from the edge of its tile, and where its side begins."""


def contact_sheet(sprites: Mapping[str, Sprite]) -> str:
    """Each variant and stance has a cell of its own. The pictures come last."""
    cells = [cell for name, one in sprites.items() for cell in _cells(name, one)]
    pictures = [one.draw for name, one in sprites.items() if name.startswith("picture.")]
    numbers, pieces = count(), []
    for at, (label, strokes) in enumerate(cells):
        x, y = at % _COLUMNS * _CELL + 4, at // _COLUMNS * _CELL + 2
        pieces.append(_panel(strokes, (x, y), (_TILE, _TILE), numbers))
        pieces.append(f'<text x="{x + _TILE // 2}" y="{y + _TILE + 5}">{escape(label)}</text>')
    height = -(-len(cells) // _COLUMNS) * _CELL + 4
    for strokes in pictures:
        pieces.append(_panel(strokes, (4, height), _PICTURE, numbers))
        height += _PICTURE[1] + 4
    width = _COLUMNS * _CELL
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{3 * width}" height="{3 * height}" font-family="sans-serif" font-size="3.6" '
        'text-anchor="middle" fill="#c4cad6" stroke-linecap="round" stroke-linejoin="round">\n'
        f'<rect width="{width}" height="{height}" fill="#0b0d12"/>\n'
        + "\n".join(pieces)
        + "\n</svg>\n"
    )


def _cells(name: str, sprite: Sprite) -> Iterator[tuple[str, Strokes]]:
    group, _, label = name.partition(".")
    if group == "picture":
        return
    held = sprite.held if sprite.turns else ()
    base = _GROUND, *_solid(sprite), *sprite.block, *held, *sprite.draw
    for variant in sprite.variants or [()]:
        yield label, (*base, *variant)
    stances = {
        "held": () if held else sprite.held,
        "crouched": sprite.crouched,
        "down": sprite.down,
    }
    for stance, strokes in stances.items():
        if strokes:
            yield stance, (_GROUND, *strokes)


def _solid(sprite: Sprite) -> Strokes:
    """A wall or a piece of joined furniture, as it stands with no neighbour."""
    if sprite.form not in _SOLID_FORMS:
        return ()
    gap, side = _SOLID_FORMS[sprite.form]
    far = _TILE - gap
    return (
        Stroke(f"M{gap} {gap}H{far}V{far}H{gap}z", fill=sprite.side),
        Stroke(f"M{gap} {gap}H{far}V{side}H{gap}z", fill=sprite.top),
    )


def _panel(
    strokes: Strokes, at: tuple[int, int], size: tuple[int, int], numbers: Iterator[int]
) -> str:
    paths = "".join(_path(one, f"fill{next(numbers)}") for one in strokes)
    return '<svg x="{}" y="{}" width="{}" height="{}">{}</svg>'.format(*at, *size, paths)


def _path(stroke: Stroke, name: str) -> str:
    fill = f"url(#{name})" if stroke.to else stroke.fill or "none"
    line = f' stroke="{stroke.line}" stroke-width="{stroke.width}"' if stroke.line else ""
    placed = f' transform="matrix{stroke.matrix}"' if stroke.matrix else ""
    gradient = _gradient(stroke, name) if stroke.to else ""
    return f'{gradient}<path d="{stroke.path}" fill="{fill}"{line}{placed}/>'


def _gradient(stroke: Stroke, name: str) -> str:
    is_round = len(stroke.along) == 3
    tag = "radialGradient" if is_round else "linearGradient"
    names = ("cx", "cy", "r") if is_round else ("x1", "y1", "x2", "y2")
    place = " ".join(f'{key}="{value}"' for key, value in zip(names, stroke.along, strict=True))
    stops = f'<stop stop-color="{stroke.fill}"/><stop offset="1" stop-color="{stroke.to}"/>'
    return f'<{tag} id="{name}" gradientUnits="userSpaceOnUse" {place}>{stops}</{tag}>'
