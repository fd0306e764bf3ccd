"""A building seen from outside at night, for the title, the endings and the cross-section."""

import re
from functools import lru_cache

from walkup_client.displays.cells.canvas import BLANK, BOLD, Canvas, Glyph, Rect
from walkup_client.displays.cells.palette import (
    BRIGHT,
    DANGER,
    GOOD,
    NIGHT,
    PLAN_INK,
    PLAN_WALL,
    PLAYER,
    Colour,
    blend,
)
from walkup_shared.safe_text import printable

WALL, EDGE = blend(PLAN_WALL, NIGHT, 25), PLAN_INK
OUTLINE = blend(WALL, EDGE, 20)
"""Of what is solid. It matters only where there are no tints."""
LIT_PANE, DARK_PANE = 0xFFD070, blend(PLAN_INK, NIGHT, 15)
_INKS = {
    "▪": LIT_PANE,
    "▫": DARK_PANE,
    "·": 0x98A0C8,
    **dict.fromkeys("•†", DANGER),
    **dict.fromkeys("*\\|/", 0xF090D0),
    "&": GOOD,
}
_BUILT = re.compile("[│┌└├╎].*[│┐┘┤╎]")
"""A row of a drawing, from its first wall to its last."""
_DUSK, _SKY_BANDS, _STREET = 0x38204C, 12, 0x08090D
_FAR_WALL, _FAR_PANE = 0x121426, 0x6A5838
_SKYLINE = (5, 9, 4, 12, 7, 3, 10, 6, 14, 8, 4, 11)
"""The heights of the buildings in the distance."""
_FAR_WIDTH = 7


def draw_picture(canvas: Canvas, x: int, y: int, drawing: str) -> None:
    """A pack's drawing, coloured by its characters, and solid between its walls."""
    for dy, row in enumerate(map(printable, drawing.split("\n"))):
        built = range(*found.span()) if (found := _BUILT.search(row)) else range(0)
        canvas.put(x, y + dy, [_glyph(one, is_built=at in built) for at, one in enumerate(row)])


def _glyph(text: str, *, is_built: bool) -> Glyph:
    if text == "@":
        return text, BRIGHT, PLAYER, BOLD
    ink = _INKS.get(text, OUTLINE if is_built and text in "│─┌┐└┘├┤┴┬" else EDGE)
    return "■" if text == "▪" else text, ink, WALL if is_built else NIGHT, 0


def draw_night(canvas: Canvas, clear: Rect, horizon: int, *, has_city: bool) -> None:
    """Behind all that has been drawn. Nothing but sky goes in `clear`. It needs all the colours."""
    if canvas.style.colours <= 256:
        return
    for y, row in enumerate(canvas.rows):
        band = (_SKY_BANDS * y // max(1, horizon) + 1) / _SKY_BANDS
        sky = blend(NIGHT, _DUSK, min(100, round(100 * band * band))) if y < horizon else _STREET
        for x in range(len(row)) if has_city and y < horizon else ():
            if row[x] is BLANK and not clear.x <= x < clear.right:
                row[x] = _distant(x if x < clear.x else x - clear.right, horizon - y)
        row[:] = [_against(glyph, sky) for glyph in row]


def _distant(x: int, height: int) -> Glyph:
    building, column = divmod(x, _FAR_WIDTH)
    top = _SKYLINE[building % len(_SKYLINE)]
    if height > top:
        return BLANK
    is_lit = column % 2 and height < top and (building + 3 * column + height * height) % 5 == 0
    return "▪" if is_lit else " ", _FAR_PANE, _FAR_WALL, 0


@lru_cache(maxsize=2048)
def _against(glyph: Glyph, sky: Colour) -> Glyph:
    return (glyph[0], glyph[1], sky, glyph[3]) if glyph[2] == NIGHT else glyph
