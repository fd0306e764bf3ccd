"""The part of a canvas that shows the map: the ground, and ways to draw on it by tile."""

from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED, Canvas, Glyph, Rect
from walkup_client.displays.cells.hud.layout import Camera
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
from walkup_shared.geometry.grid import (
    STRIDE,
    Cell,
    Mask,
    Point,
    box,
    cell,
    cells,
    line,
    point,
    spans,
)

_MARGIN = 6
_HAZE: Glyph = (" ", TEXT, HAZE, 0)
CONE_GLYPH = "'"
_BARE = ("·", ".", CONE_GLYPH)


class MapSurface:
    def __init__(
        self, canvas: Canvas, area: Rect, scene: Scene, tiles: Tiles, camera: Camera
    ) -> None:
        self._rows, self._area, self._scene, self._tiles = canvas.rows, area, scene, tiles
        self._view, self._style = scene.view, canvas.style
        view, focus = self._view, scene.focus
        (x, y), margin = (focus, 0) if focus else (view.at, _MARGIN)
        keep = [(x - margin, y - margin), (x + margin, y + margin)]
        keep += [] if focus else [enemy.at for enemy in view.having_role("enemy")]
        size = view.place.width, view.place.height
        self._left, self._top = camera.frame(area, size, (x, y), keep)
        canvas.targets.map, canvas.targets.corner = area, (self._left, self._top)

    def row_of(self, tile: Point) -> int:
        """The row of the canvas that a tile is on."""
        return self._area.y + tile[1] - self._top

    def column_of(self, tile: Point) -> int:
        return self._area.x + tile[0] - self._left

    def glyph(self, at: Point) -> Glyph | None:
        x, y, area = at[0] - self._left, at[1] - self._top, self._area
        inside = 0 <= x < area.width and 0 <= y < area.height
        return self._rows[area.y + y][area.x + x] if inside else None

    def put(self, at: Point, glyph: Glyph) -> None:
        if self.glyph(at):
            self._rows[self._area.y + at[1] - self._top][self._area.x + at[0] - self._left] = glyph

    def ink(self, at: Point, text: str, colour: Colour, flags: int = 0) -> None:
        """Write on a tile, and keep its background."""
        if old := self.glyph(at):
            self.put(at, (text, colour, old[2], flags))

    def mark(self, at: Point, colour: Colour) -> None:
        if old := self.glyph(at):
            self.put(at, (old[0], NIGHT, colour, BOLD | MARKED))

    def trace(self, source: Point, target: Point, colour: Colour) -> None:
        """A dotted line, which leaves stairs, doors and whoever is on it showing."""
        taken = {entity.at for entity in self._view.entities.values()}
        for at in line(cell(*source), cell(*target)):
            tile = self._view.terrain(at)
            if tile.walkable and not (tile.stairs or tile.closes or point(at) in taken):
                self.ink(point(at), "•", colour, BOLD)

    def wash(self, area: Mask, colour: Colour, glyph: str) -> None:
        """Tint an area. Where tints cannot be shown, its bare floor gets a glyph."""
        for at in cells(area):
            self._tint(point(at), colour, 35, blend(colour, NIGHT, 60), glyph)

    def ripple(self, source: Cell, loudness: int) -> None:
        """The rim of the known tiles that a noise would reach, where they show bare floor."""
        heard = self._view.earshot(source, loudness)
        for at in cells(heard & ~self._view.earshot(source, loudness - 1)):
            if (old := self.glyph(point(at))) and old[0] in _BARE:
                self.ink(point(at), "°" if self._style.unicode else "`", NOISE, BOLD)

    def _tint(
        self, at: Point, colour: Colour, strength: int, coarse: Colour, glyph: str = CONE_GLYPH
    ) -> None:
        if not (old := self.glyph(at)):
            return
        tile = self._view.terrain(cell(*at))
        if tile.stairs:
            return
        if self._style.tints:
            paper = blend(old[2], colour, strength) if self._style.colours > 256 else coarse
            self.put(at, (old[0], blend(old[1], colour, strength), paper, old[3]))
        elif tile.walkable and not tile.closes:
            self.ink(at, glyph, colour)

    def _terrain(self) -> None:
        tiles, area, place = self._tiles, self._area, self._view.place
        tiles.refresh()
        first, last = max(0, self._left), min(place.width, self._left + area.width)
        rows = range(max(0, self._top), min(place.height, self._top + area.height))
        shift, lift = area.x - self._left, area.y - self._top
        for y in rows:
            row = y * STRIDE
            self._rows[y + lift][first + shift : last + shift] = tiles.dim[row + first : row + last]
        lit, rows_of = tiles.lit, self._rows
        inside = box(first, rows.start, last - first, len(rows)) if first < last else 0
        for start, stop in spans(self._view.sight & inside):
            x = start % STRIDE + shift
            rows_of[start // STRIDE + lift][x : x + stop - start] = lit[start:stop]

    def _mark_signs(self) -> None:
        """Each is dim, on a haze over the unseen tiles where its subject may be."""
        for sign in self._scene.signs:
            for start, stop in spans(sign.area) if self._style.tints else ():
                self._haze(point(start), stop - start)
            for at, look in sign.glyphs:
                self.ink(at, symbol(look, self._style), marked_colour(look.colour), DIM)

    def _haze(self, first: Point, length: int) -> None:
        area, x, y = self._area, self.column_of(first), self.row_of(first)
        left, right = max(area.x, x), min(area.right, x + length)
        if area.y <= y < area.bottom and left < right:
            self._rows[y][left:right] = [_HAZE] * (right - left)

    def _layers(self, *, urgent: bool) -> None:
        """Draws the hazards, which go over cones, or else the layers that go under them."""
        view, style = self._view, self._style
        for name, layer in view.catalogue.layers.items() if view.layers else ():
            if (
                name not in view.layers
                or layer.hazard != urgent
                or (name == "blood" and not style.blood)
            ):
                continue
            text, ink = symbol(layer.look, style), parse(layer.look.colour)
            flags = (BOLD | MARKED if name == "marked" else BOLD) if urgent else 0
            for at in cells(view.layers[name]):
                if (old := self.glyph(point(at))) and (urgent or not view.terrain(at).stairs):
                    paper, tile = parse(layer.background, old[2]), view.terrain(at)
                    bare = tile.walkable and not (tile.closes or "hides_crouched" in tile.traits)
                    if text == " ":
                        new = old[0], blend(old[1], paper, 35), paper, DIM
                    elif bare or not layer.background or urgent or layer.opaque:
                        new = text, ink, paper, flags
                    else:
                        new = old[0], old[1], paper, old[3]
                    self.put(point(at), new)
