"""Colours a pack's drawings by the characters that they are made of."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, width_of
from walkup_client.ui.cells.layout import SMALLEST
from walkup_client.ui.cells.palette import (
    BLUE,
    BRIGHT,
    DANGER,
    GOLD,
    GOOD,
    NIGHT,
    RULE,
    Colour,
    blend,
)
from walkup_shared.safe_text import printable

_INKS = {
    **dict.fromkeys("▪", GOLD),
    **dict.fromkeys("▫·", RULE),
    **dict.fromkeys("•†", DANGER),
    **dict.fromkeys("*\\|/", 0xF090D0),
    "@": BRIGHT,
    "&": GOOD,
}
_STONE = blend(BLUE, RULE, 55)
_SUNSET = (0xFFE080, 0xF04880)


def size(drawing: str) -> tuple[int, int]:
    rows = drawing.split("\n")
    return max(map(width_of, rows)), len(rows)


def page(canvas: Canvas, drawing: str) -> Rect:
    """Draws a picture if there is room for one. Returns the space for text."""
    if canvas.narrow:
        return canvas.area.centred(canvas.area.width - 2, 30)
    area = canvas.area.centred(*SMALLEST)
    _draw_picture(canvas, area.x + 2, area.y + 2, drawing)
    return Rect(area.x + 27, area.y, area.width - 28, area.height)


def _draw_picture(canvas: Canvas, x: int, y: int, drawing: str) -> None:
    for dy, row in enumerate(drawing.split("\n")):
        glyphs = [
            (one, _INKS.get(one, _STONE), NIGHT, BOLD * (one == "@")) for one in printable(row)
        ]
        canvas.put(x, y + dy, glyphs)


def draw_logo(canvas: Canvas, x: int, y: int, drawing: str) -> None:
    rows = drawing.split("\n")
    for dy, row in enumerate(rows):
        ink: Colour = blend(*_SUNSET, 100 * dy // max(1, len(rows) - 1))
        canvas.put(x, y + dy, [(one, ink, NIGHT, 0) for one in printable(row)])
