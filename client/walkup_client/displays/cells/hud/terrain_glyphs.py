"""How terrain looks: the glyphs of every known tile, in each kind of light."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from walkup_client.displays.cells.canvas import BLANK, BOLD, DIM, Glyph
from walkup_client.displays.cells.hud.light import WARM, Light
from walkup_client.displays.cells.palette import (
    NIGHT,
    PLAN_GROUND,
    PLAN_INK,
    PLAN_WALL,
    Colour,
    blend,
    parse,
)
from walkup_client.displays.cells.text import symbol
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.state.terrain_classes import TerrainClass, class_of, look_of_terrain
from walkup_protocol.catalogue import Terrain
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STRIDE, Cell, Mask, select, selector

_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
_AROUND = {_NORTH: -STRIDE, _EAST: 1, _SOUTH: STRIDE, _WEST: -1}
# Indexed by the sum of the sides on which a wall continues.
_LINES = {
    "light": "─│─└││┌├─┘─┴┐┤┬┼",
    "heavy": "━┃━┗┃┃┏┣━┛━┻┓┫┳╋",
    "double": "═║═╚║║╔╠═╝═╩╗╣╦╬",
    "dashed": "╌╎╌└╎╎┌├╌┘╌┴┐┤┬┼",
}
# A double wall with a single one leaving it, by the side on which that leaves.
_STUBS = {("═", _NORTH): "╧", ("═", _SOUTH): "╤", ("║", _EAST): "╟", ("║", _WEST): "╢"}
_PLASTER = 0xB0B0B8
_DOTS = "·.˙`"
_COARSE_PLAN = {PLAN_GROUND: NIGHT, PLAN_WALL: 0x00005F}


class _Shade(NamedTuple):
    colour: Colour | None
    """None for the zone's own light."""
    on_ground: int
    """The percentage of it in the colour of the ground."""
    on_things: int
    brightness: int
    """The percentage of their colour that things keep."""


_SHADES = {
    Light.DARK: _Shade(0x303078, 16, 45, 56),
    Light.FAR: _Shade(None, 7, 22, 58),
    Light.MIDDLE: _Shade(None, 13, 22, 72),
    Light.NEAR: _Shade(None, 19, 22, 86),
    Light.LAMP: _Shade(0xFFD880, 28, 32, 96),
    Light.EMBER: _Shade(0xFF8830, 20, 30, 80),
    Light.FIRE: _Shade(0xFF8830, 33, 45, 94),
    Light.FLASH: _Shade(0xFFF4C0, 48, 55, 100),
}


class _Shape(NamedTuple):
    """All that a tile's glyphs depend on. `text` has a character for each column."""

    sort: TerrainClass
    text: str
    ink: Colour
    paper: Colour
    is_stairs: bool


_Glyphs: TypeAlias = tuple[Glyph, ...]


class Tiles:
    """`under[light]` has `width` glyphs for each cell.

    Only the tiles that changed, and their neighbours, are worked out again.
    """

    def __init__(self, view: Mirror, style: DisplayStyle, width: int) -> None:
        self.view, self.style, self.width = view, style, width
        self._light = parse(view.catalogue.lights.get(view.place.zone, ""), WARM)
        self._drawn = bytes(len(view.tiles))
        self.under: list[list[Glyph]] = [[BLANK] * (len(view.tiles) * width) for _ in Light]
        kinds = view.catalogue.terrain
        self._sorts = [class_of(one) for one in kinds]
        self._looks = [look_of_terrain(one) for one in kinds]
        self._selectors = (
            selector(one.walkable and not (one.stairs or one.closes) for one in kinds),
            selector(not (one.opaque or one.stairs) for one in kinds),
            selector("lights" in one.traits for one in kinds),
        )
        self.bare: Mask = 0
        self.tintable: Mask = 0
        self.lamps: Mask = 0

    def refresh(self) -> None:
        old, new, width = self._drawn, self.view.tiles, self.width
        if old is new:
            return
        changed = [
            at
            for row in range(0, len(new), STRIDE)
            if old[row : row + STRIDE] != new[row : row + STRIDE]
            for at in range(row, row + STRIDE)
            if old[at] != new[at]
        ]
        beside = {at + step for at in changed for step in _AROUND.values()}
        standing = (at for at in beside if self._number(at) and self._sorts[new[at]] != "ground")
        for at in {*changed, *standing}:
            shaded = _shaded(self._shape(at), self._light, self.style.colours) if new[at] else None
            for light, glyphs in enumerate(self.under):
                glyphs[at * width : (at + 1) * width] = shaded[light] if shaded else [BLANK] * width
        self.bare, self.tintable, self.lamps = (select(new, one) for one in self._selectors)
        self._drawn = new

    def _number(self, at: Cell) -> int:
        tiles = self.view.tiles
        return tiles[at] if 0 <= at < len(tiles) and tiles[at] < len(self._sorts) else 0

    def _shape(self, at: Cell) -> _Shape:
        number, style = self._number(at), self.style
        tile, sort = self.view.terrain(at), self._sorts[number]
        if sort == "wall" and style.tints and self.width > 1:
            text = "  "
        elif tile.lines in _LINES and style.unicode:
            text = self._line(at, tile)
        else:
            first = symbol(self._looks[number], style)
            is_a_thing = sort in ("usable", "scenery") and not (tile.stairs or tile.joins)
            is_single = first in _DOTS or is_a_thing or tile.closes
            text = first + (" " if is_single else first)
        paper = self._ground_beside(at) if sort == "cover" else tile.background
        ink, text = parse(tile.look.colour), text[: self.width]
        return _Shape(sort, text, ink, parse(paper or tile.background, NIGHT), bool(tile.stairs))

    def _ground_beside(self, at: Cell) -> str:
        """The colour that shows above low furniture."""
        around = (self._number(at + step) for step in _AROUND.values())
        ground = next((one for one in around if self._sorts[one] == "ground"), 0)
        return self.view.catalogue.terrain[ground].background

    def _line(self, at: Cell, tile: Terrain) -> str:
        around = {side: self.view.terrain(at + step) for side, step in _AROUND.items()}
        sides = sum(side for side, other in around.items() if other.joins)
        if not sides and (around[_EAST].walkable or around[_WEST].walkable):
            sides = _NORTH
        lines = _LINES[tile.lines]
        first = lines[sides]
        if tile.lines == "double":
            own = sum(side for side, other in around.items() if other.lines == "double")
            if own in (_NORTH + _SOUTH, _EAST + _WEST):
                first = _STUBS.get((lines[own], sides - own), first)
        return first + (lines[0] if sides & _EAST or first == lines[0] else " ")


@lru_cache(maxsize=2048)
def _shaded(shape: _Shape, zone_light: Colour, colours: int) -> tuple[_Glyphs, ...]:
    """A tile's glyphs in each kind of light."""

    def glyphs(light: Light) -> _Glyphs:
        if shape.is_stairs:
            ink, paper, flags = shape.ink, shape.paper, BOLD
        elif colours < 256:
            is_dim = light in (Light.MEMORY, Light.DARK)
            ink, paper, flags = PLAN_INK if is_dim else shape.ink, NIGHT, DIM if is_dim else 0
        elif light is Light.MEMORY:
            (ink, paper), flags = _remembered(shape), DIM
            if colours == 256:
                # Its dark colours are all greys, which would look like lit ground.
                ink, paper = (_COARSE_PLAN.get(one, one) for one in (ink, paper))
        else:
            (ink, paper), flags = _lit(shape, _SHADES[light], zone_light), 0
        return tuple((one, ink, paper, flags) for one in shape.text)

    return tuple(glyphs(light) for light in Light)


def _remembered(shape: _Shape) -> tuple[Colour, Colour]:
    match shape.sort:
        case "wall":
            return blend(PLAN_WALL, PLAN_INK, 40), PLAN_WALL
        case "tall":
            return PLAN_WALL, PLAN_GROUND
        case "ground":
            return blend(PLAN_GROUND, PLAN_INK, 35), PLAN_GROUND
        case "cover":
            return blend(PLAN_GROUND, PLAN_WALL, 70), PLAN_GROUND
        case "usable":
            return blend(PLAN_INK, max(shape.ink, shape.paper), 30), PLAN_GROUND
    return blend(PLAN_GROUND, PLAN_INK, 0 if shape.text.isspace() else 75), PLAN_GROUND


def _lit(shape: _Shape, shade: _Shade, zone_light: Colour) -> tuple[Colour, Colour]:
    light = zone_light if shade.colour is None else shade.colour
    ground = blend(shape.paper, light, shade.on_ground)
    thing = blend(NIGHT, blend(shape.ink, light, shade.on_things), shade.brightness)
    match shape.sort:
        case "wall":
            # Plaster, so that no wall has the strong colour of a figure or a fire.
            solid = blend(thing, blend(NIGHT, _PLASTER, shade.brightness), 45)
            return blend(solid, NIGHT, 25), solid
        case "tall":
            return blend(thing, NIGHT, 12), ground
        case "cover":
            return thing, ground
        case "usable":
            return shape.ink, blend(shape.paper, shape.ink, 16)
        case "ground":
            # One ink at every distance saves the terminal a change of colour for each tile.
            return blend(shape.ink, zone_light, 12), ground
    return shape.ink, blend(shape.paper, ground, 50)
