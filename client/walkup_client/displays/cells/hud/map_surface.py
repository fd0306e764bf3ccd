"""The part of a canvas that shows the map: the ground, and ways to draw on it by tile."""

from collections.abc import Callable
from functools import lru_cache, reduce
from operator import or_

from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED, Canvas, Glyph, Rect
from walkup_client.displays.cells.hud.light import Light, lights
from walkup_client.displays.cells.hud.terrain_glyphs import Tiles
from walkup_client.displays.cells.palette import (
    HAZE,
    NIGHT,
    NOISE,
    TEXT,
    Colour,
    blend,
    marked_colour,
    parse,
)
from walkup_client.displays.cells.text import symbol
from walkup_client.ui.descriptions.scene import Scene
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_protocol.catalogue import Layer, Look
from walkup_shared.geometry.grid import (
    STRIDE,
    Cell,
    Mask,
    Point,
    box,
    cell,
    cells,
    has,
    line,
    mask_of,
    point,
    spans,
)

_HAZE: Glyph = (" ", TEXT, HAZE, 0)
CONE_GLYPH = "'"
_BARE = ("·", ".", CONE_GLYPH)


class MapSurface:
    """Text for a tile has one character or two. A narrow tile shows the first."""

    def __init__(
        self, canvas: Canvas, area: Rect, scene: Scene, tiles: Tiles, corner: Point
    ) -> None:
        self.scene, self.view, self.style, self.tiles = scene, scene.view, canvas.style, tiles
        self._rows, self._area, self._width = canvas.rows, area, tiles.width
        self.window = Rect(*corner, area.width // tiles.width, area.height)
        """The tiles that it has room for."""
        place, window = self.view.place, self.window
        self._columns, self._lines = range(window.x, window.right), range(window.y, window.bottom)
        left, top = max(0, window.x), max(0, window.y)
        across, down = min(place.width, window.right) - left, min(place.height, window.bottom) - top
        self._shown = Rect(left, top, max(0, across), max(0, down))
        self._inside = box(*self._shown)
        self._shift, self._lift = area.x - window.x * tiles.width, area.y - window.y

    @property
    def is_square(self) -> bool:
        return self._width > 1

    def row_of(self, tile: Point) -> int:
        """The row of the canvas that a tile is on."""
        return tile[1] + self._lift

    def column_of(self, tile: Point) -> int:
        return tile[0] * self._width + self._shift

    def glyph(self, at: Point) -> Glyph | None:
        """That of a tile's first column, if it is on show."""
        x, y = at
        if x in self._columns and y in self._lines:
            return self._rows[y + self._lift][x * self._width + self._shift]
        return None

    def put(self, at: Point, text: str, ink: Colour, paper: Colour, flags: int = 0) -> None:
        (x, y), width = at, self._width
        if x in self._columns and y in self._lines:
            x = x * width + self._shift
            self._rows[y + self._lift][x : x + width] = _tile(text, ink, paper, flags, width)

    def put_beside(self, at: Point, glyph: Glyph) -> None:
        """In a square tile's second column."""
        if self.is_square and self.window.holds(*at):
            self._rows[self.row_of(at)][self.column_of(at) + 1] = glyph

    def ink(self, at: Point, text: str, colour: Colour, flags: int = 0) -> None:
        """Write on a tile, and keep its background."""
        if old := self.glyph(at):
            self.put(at, text, colour, old[2], flags)

    def restyle(self, area: Mask, change: Callable[[Glyph], Glyph]) -> None:
        rows, width, shift = self._rows, self._width, self._shift
        for start, stop in spans(area & self._inside):
            row, x = rows[start // STRIDE + self._lift], start % STRIDE * width + shift
            end = x + (stop - start) * width
            row[x:end] = map(change, row[x:end])

    def mark(self, at: Point, colour: Colour) -> None:
        """Light a tile up, and keep what is written on it."""
        if min(at) >= 0:
            self.restyle(1 << cell(*at), lambda old: (old[0], NIGHT, colour, BOLD | MARKED))

    def trace(self, source: Point, target: Point, colour: Colour) -> None:
        """A dotted line, which leaves stairs, doors and whoever is on it showing."""
        for at in cells(mask_of(line(cell(*source), cell(*target))) & self._empty()):
            self.ink(point(at), "•", colour, BOLD)

    def tint(self, area: Mask, colour: Colour, percent: int, hatch: Colour | None = None) -> None:
        """Mix a colour in. A `hatch` is that of a tick, where a tile has room for one."""
        room = " " if self.is_square else "·."
        self.restyle(area & self.tiles.tintable, _mixing(colour, percent, hatch, room))

    def wash(self, area: Mask, colour: Colour, glyph: str) -> None:
        """Tint an area, and put a glyph on its bare floor."""
        if self.style.tints:
            self.tint(area, colour, 30)
        for at in cells(area & self._empty()):
            self.ink(point(at), glyph, colour)

    def ripple(self, source: Cell, loudness: int) -> None:
        """The rim of the known tiles that a noise would reach, where they show bare floor."""
        heard = self.view.earshot(source, loudness)
        for at in cells(heard & ~self.view.earshot(source, loudness - 1)):
            if (old := self.glyph(point(at))) and old[0] in _BARE:
                self.ink(point(at), "°" if self.style.unicode else "`", NOISE, BOLD)

    def _empty(self) -> Mask:
        taken = mask_of(cell(*one.at) for one in self.view.entities.values())
        return self.tiles.bare & ~taken & ~(1 << self.view.here)

    def draw_terrain(self) -> None:
        tiles, rows, shown, width = self.tiles, self._rows, self._shown, self._width
        shift, lift, plan = self._shift, self._lift, tiles.under[Light.MEMORY]
        left, right = shown.x * width, shown.right * width
        for y in range(shown.y, shown.bottom):
            start = y * STRIDE * width
            rows[y + lift][left + shift : right + shift] = plan[start + left : start + right]
        falls_off = self.is_square and self.style.tints
        for light, area in lights(self.view, self.scene.beat, tiles.lamps, falls_off=falls_off):
            glyphs = tiles.under[light]
            for start, stop in spans(area & self._inside):
                x, lit = start % STRIDE * width + shift, glyphs[start * width : stop * width]
                rows[start // STRIDE + lift][x : x + len(lit)] = lit

    def draw_signs(self) -> None:
        """Each mark is dim, on a haze over the unseen tiles where its subject may be."""
        signs, rows, width = self.scene.signs, self._rows, self._width
        hazy = reduce(or_, [sign.area for sign in signs], 0) if self.style.tints else 0
        for start, stop in spans(hazy & self._inside):
            x, haze = start % STRIDE * width + self._shift, [_HAZE] * ((stop - start) * width)
            rows[start // STRIDE + self._lift][x : x + len(haze)] = haze
        for sign in signs:
            for across, down, text, colour in _lettering(sign.glyphs, width, self.style):
                if self._area.holds(x := across + self._shift, y := down + self._lift):
                    rows[y][x] = _tile(text, colour, rows[y][x][2], DIM, 1)[0]

    def draw_layers(self, *, hazards: bool) -> None:
        """Draws the hazards, which go over cones, or else the layers that go under them."""
        view = self.view
        for name, layer in view.catalogue.layers.items() if view.layers else ():
            is_hidden = name == "dark" or (name == "blood" and not self.style.blood)
            if name in view.layers and layer.hazard == hazards and not is_hidden:
                area = view.layers[name] & self._inside
                self._layer(area, layer, MARKED if name == "marked" else 0)

    def _layer(self, area: Mask, layer: Layer, flags: int) -> None:
        text, ink = symbol(layer.look, self.style), parse(layer.look.colour)
        if layer.hazard or layer.opaque:
            paper = parse(layer.background, NIGHT)
            for at in cells(area if layer.hazard else area & ~self._stairs(area)):
                self.put(point(at), text * 2, ink, paper, flags | (BOLD if layer.hazard else 0))
            return
        if layer.background:
            self.tint(area, parse(layer.background), 55)
        for at in cells(area) if text != " " else ():
            tile = self.view.terrain(at)
            if has(self.tiles.bare, at) and "hides_crouched" not in tile.traits:
                self.ink(point(at), text, blend(ink, NIGHT, 35) if self.style.tints else ink)
            elif not (layer.background or tile.stairs) and (old := self.glyph(point(at))):
                self.ink(point(at), text + old[0], old[1])

    def _stairs(self, area: Mask) -> Mask:
        return mask_of(at for at in cells(area) if self.view.terrain(at).stairs)


@lru_cache(maxsize=1024)
def _tile(text: str, ink: Colour, paper: Colour, flags: int, width: int) -> tuple[Glyph, ...]:
    """The same objects each time, which the painter tells apart fastest."""
    return tuple((one, ink, paper, flags) for one in text.ljust(width)[:width])


@lru_cache(maxsize=256)
def _lettering(
    glyphs: tuple[tuple[Point, Look], ...], width: int, style: DisplayStyle
) -> tuple[tuple[int, int, str, Colour], ...]:
    """A sign's columns, rows, text and colours. On square tiles, a row closes up to its middle."""
    closes_up = width > 1 and len(glyphs) > 2 and len({y for (_, y), _ in glyphs}) == 1
    return tuple(
        (
            x * width + (len(glyphs) // 2 - number if closes_up else 0),
            y,
            symbol(look, style),
            marked_colour(look.colour),
        )
        for number, ((x, y), look) in enumerate(glyphs)
    )


@lru_cache(maxsize=64)
def _mixing(
    colour: Colour, percent: int, hatch: Colour | None, room: str
) -> Callable[[Glyph], Glyph]:
    @lru_cache(maxsize=1024)
    def mixed(old: Glyph) -> Glyph:
        text, ink, paper, flags = old
        if hatch is not None and text in room:
            text, ink = CONE_GLYPH, hatch
        elif text not in _BARE:
            ink = blend(ink, colour, percent)
        return text, ink, blend(paper, colour, percent), flags

    return mixed
