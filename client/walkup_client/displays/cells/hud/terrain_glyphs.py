"""How terrain looks: box-drawn walls, and a lit and a remembered glyph for every tile."""

from walkup_client.displays.cells.canvas import BLANK, DIM, Glyph
from walkup_client.displays.cells.palette import MEMORY, NIGHT, blend, parse
from walkup_client.displays.cells.text import symbol
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_protocol.catalogue import Terrain
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STRIDE, Cell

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


class Tiles:
    """Glyphs by cell. Only the tiles that changed, and their neighbours, are worked out again."""

    def __init__(self, view: Mirror, style: DisplayStyle) -> None:
        self.view, self.style = view, style
        self._drawn = bytes(len(view.tiles))
        self.lit: list[Glyph] = [BLANK] * len(view.tiles)
        self.dim: list[Glyph] = [BLANK] * len(view.tiles)

    def refresh(self) -> None:
        old, new = self._drawn, self.view.tiles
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
        for at in {*changed, *(at for at in beside if self.view.terrain(at).lines)}:
            self._paint(at, self.view.terrain(at))
        self._drawn = new

    def _paint(self, at: Cell, tile: Terrain) -> None:
        lined = tile.lines in _LINES and self.style.unicode
        text = self._wall(at, tile) if lined else symbol(tile.look, self.style)
        ink, paper = parse(tile.look.colour), parse(tile.background, NIGHT)
        self.lit[at] = lit = (text, ink, paper, 0)
        faded = blend(blend(ink, MEMORY, 55), NIGHT, 40 if tile.walkable else 10)
        self.dim[at] = lit if tile.stairs else (text, faded, NIGHT, DIM)

    def _wall(self, at: Cell, tile: Terrain) -> str:
        around = {side: self.view.terrain(at + step) for side, step in _AROUND.items()}
        sides = sum(side for side, other in around.items() if other.joins)
        if not sides and (around[_EAST].walkable or around[_WEST].walkable):
            sides = _NORTH
        if tile.lines == "double":
            own = sum(side for side, other in around.items() if other.lines == "double")
            if own in (_NORTH + _SOUTH, _EAST + _WEST):
                return _STUBS.get((_LINES["double"][own], sides - own), _LINES["double"][sides])
        return _LINES[tile.lines][sides]
