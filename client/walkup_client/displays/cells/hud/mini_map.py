"""Draws the floor in half blocks, at the foot of the sidebar."""

from functools import lru_cache

from walkup_client.displays.cells.canvas import BLANK, BOLD, DIM, Canvas, Glyph, Rect
from walkup_client.displays.cells.hud.layout import extent_of
from walkup_client.displays.cells.palette import (
    DANGER,
    GOOD,
    NIGHT,
    PLAN_GROUND,
    PLAN_WALL,
    TEXT,
    Colour,
    blend,
    seat_colour,
)
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STRIDE, Mask, Point, select, selector

ROWS = 8
"""The fewest that hold a floor, at two tiles to a column and four to a row."""
_UNSEEN, _GROUND, _WALL, _STAIRS = range(4)
"""Where tiles share a dot, the last of these shows."""
_COLOURS = (NIGHT, blend(PLAN_GROUND, PLAN_WALL, 25), blend(PLAN_WALL, TEXT, 15), GOOD)
_PLAIN = " .#<"
_ME, _HOSTAGE = 0x70D8FF, 0xC8F8D0
_KNOWN = selector(number > 0 for number in range(256))


def known_extent(view: Mirror) -> Rect:
    """Round all the tiles that have been seen or marked."""
    known: Mask = select(view.tiles, _KNOWN) | 1 << view.here
    for mark in view.marks:
        known |= view.area_of(mark)
    return extent_of(known)


class MiniMap:
    """Keeps the terrain's dots until a tile changes."""

    def __init__(self, view: Mirror) -> None:
        self._view = view
        kinds = view.catalogue.terrain[1:]
        walls = [_WALL if one.opaque and not one.opens else _GROUND for one in kinds]
        sorts = [
            _STAIRS if one.stairs and one.stairs == view.place.onward else sort
            for one, sort in zip(kinds, walls, strict=True)
        ]
        self._sorts = bytes([_UNSEEN, *sorts]).ljust(256, bytes([_GROUND]))
        self._made_for: tuple[object, ...] = ()
        self._scale, self._corner = 1, (0, 0)
        self._rows: list[list[Glyph]] = []

    def draw(self, canvas: Canvas, area: Rect) -> None:
        view, is_tinted = self._view, canvas.style.tints and canvas.style.unicode
        if (made_for := (view.tiles, area)) != self._made_for:
            self._made_for = made_for
            self._lay_out(area, is_tinted=is_tinted)
        for y, row in enumerate(self._rows, area.y):
            canvas.rows[y][area.x : area.right] = row
        for (x, y), text, colour in self._landmarks():
            column, half = (
                (x - self._corner[0]) // self._scale,
                (y - self._corner[1]) // self._scale,
            )
            if 0 <= column < area.width and 0 <= half < 2 * area.height:
                row, column = canvas.rows[area.y + half // 2], area.x + column
                upper, lower = _halves(row[column])
                pair = (upper, colour) if half % 2 else (colour, lower)
                row[column] = ("▀", *pair, 0) if is_tinted else (text, colour, NIGHT, BOLD)

    def _lay_out(self, area: Rect, *, is_tinted: bool) -> None:
        """One dot to a tile for as long as all that is known fits, and then one to four."""
        view, known = self._view, known_extent(self._view)
        window = Rect(0, 0, view.place.width, view.place.height).centred(
            area.width, 2 * area.height
        )
        fits = window.holds(known.x, known.y) and window.holds(known.right - 1, known.bottom - 1)
        self._scale = scale = 1 if fits else 2
        left = (view.place.width - scale * area.width) // 2
        top = (view.place.height - 2 * scale * area.height) // 2
        self._corner, sorts = (left, top), view.tiles.translate(self._sorts)
        indent, across = bytes(max(0, -left)), scale * area.width

        def tiles_of(y: int) -> bytes:
            row = sorts[y * STRIDE + max(0, left) : (y + 1) * STRIDE] if y >= 0 else b""
            return (indent + row)[:across].ljust(across, bytes(1))

        rows = [tiles_of(top + y) for y in range(2 * scale * area.height)]
        self._rows = [
            _row(tuple(rows[y : y + 2 * scale]), is_tinted) for y in range(0, len(rows), 2 * scale)
        ]

    def _landmarks(self) -> list[tuple[Point, str, Colour]]:
        view = self._view
        mates = [one for one in view.teammates() if one.floor == view.place.floor]
        return [
            *((one.at, "<", blend(GOOD, NIGHT, 45)) for one in view.marks if one.sort == "stairs"),
            *((one.at, "&", _HOSTAGE) for one in view.having_role("hostage")),
            *((one.at, "!", DANGER) for one in view.having_role("enemy")),
            *((one.at, "@", seat_colour(one.seat)) for one in mates),
            (view.at, "@", _ME),
        ]


def _halves(glyph: Glyph) -> tuple[Colour, Colour]:
    return (glyph[1], glyph[2]) if glyph[0] == "▀" else (glyph[2], glyph[2])


@lru_cache(maxsize=256)
def _row(tiles: tuple[bytes, ...], is_tinted: bool) -> list[Glyph]:
    """A row of cells, from two rows of tiles or four."""
    if len(tiles) > 2:
        pairs = (tiles[:2], tiles[2:])
        tiles = tuple(bytes(map(max, a[::2], a[1::2], b[::2], b[1::2])) for a, b in pairs)
    return [_cell(upper, lower, is_tinted) for upper, lower in zip(*tiles, strict=True)]


@lru_cache(maxsize=32)
def _cell(upper: int, lower: int, is_tinted: bool) -> Glyph:
    if not (upper or lower):
        return BLANK
    if not is_tinted:
        return _PLAIN[max(upper, lower)], _COLOURS[max(upper, lower, _WALL)], NIGHT, DIM
    return " " if upper == lower else "▀", _COLOURS[upper], _COLOURS[lower], 0
