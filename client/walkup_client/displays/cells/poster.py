"""Draws a whole screen with a pack's drawing, which is coloured by its characters."""

from walkup_client.displays.cells.blocks import rows_of
from walkup_client.displays.cells.canvas import Canvas, Rect, Span, width_of
from walkup_client.displays.cells.cross_section import section_rows
from walkup_client.displays.cells.facade import draw_night, draw_picture
from walkup_client.displays.cells.hud.layout import SMALLEST
from walkup_client.displays.cells.palette import (
    FAINT,
    blend,
)
from walkup_client.displays.cells.text import draw_items, hints_or_more, item_rows, width_of_all
from walkup_client.ui.descriptions.blocks import CrossSection
from walkup_client.ui.descriptions.menus import Logo, Poster

_SUNSET = (0xFFE080, 0xF04880)
_LOGO_ROWS, _MENU_WIDTH = 7, 36
_PICTURE_WIDTH, _SECTION_WIDTH, _PICTURE_TOP = 27, 38, 2


def draw_poster(canvas: Canvas, poster: Poster) -> None:
    whole = side = canvas.area.centred(canvas.area.width - 2, 30)
    if not canvas.narrow:
        whole = _draw_pictures(canvas, poster)
        side = whole._replace(x=whole.x + _PICTURE_WIDTH, width=whole.width - _PICTURE_WIDTH - 1)
    if poster.logo:
        _draw_title(canvas, side, poster, poster.logo)
    else:
        _draw_text(canvas, side, poster)
    hints = hints_or_more(poster.hints, whole.width, canvas.style)
    under = side if width_of_all(hints) <= side.width else whole
    canvas.write_centred(under, side.bottom - 1, *hints)
    clear = whole if poster.logo and not canvas.narrow else canvas.area
    horizon = whole.y + _PICTURE_TOP + poster.drawing.count("\n")
    horizon = horizon if poster.logo and not canvas.narrow else canvas.area.height
    draw_night(canvas, clear, horizon, has_city="▫" in poster.drawing)


def _draw_pictures(canvas: Canvas, poster: Poster) -> Rect:
    """The drawing, the cross-section, or both. Returns the place of the drawing and the text."""
    whole, both = canvas.area.centred(*SMALLEST), SMALLEST[0] + _SECTION_WIDTH
    if poster.section and canvas.area.width < both:
        area = Rect(whole.x + 1, whole.y, _PICTURE_WIDTH - 2, whole.height - 1)
        _draw_section(canvas, area, poster.section)
        return whole
    if poster.section:
        whole = whole._replace(x=canvas.area.centred(both, 1).x)
        area = canvas.area._replace(x=whole.right, width=_SECTION_WIDTH).inset(1, 1)
        _draw_section(canvas, area, poster.section)
    draw_picture(canvas, whole.x + 2, whole.y + _PICTURE_TOP, poster.drawing)
    return whole


def _draw_section(canvas: Canvas, area: Rect, section: CrossSection) -> None:
    rows = section_rows(section, area.width, canvas.style, area.height)
    for y, row in enumerate(rows, area.centred(1, len(rows)).y):
        canvas.write(area.x, y, *row, limit=area.width)


def _draw_title(canvas: Canvas, area: Rect, poster: Poster, logo: Logo) -> None:
    """The logo, its text and the menu, each centred."""
    _draw_logo(canvas, Rect(area.x, area.y + 1, area.width, _LOGO_ROWS), logo)
    for y, row in enumerate(rows_of(poster.blocks, area.width, canvas.style), area.y + 8):
        canvas.write_centred(area, y, *row)
    rows = min(len(item_rows(poster.items, canvas.style, _MENU_WIDTH)), area.height - 11)
    menu = area.centred(_MENU_WIDTH, rows)._replace(y=area.y + min(11, area.height - 2 - rows))
    draw_items(canvas, menu, poster.items, poster.selected)
    canvas.write_centred(area, area.bottom - 2, Span(poster.footnote, FAINT))


def _draw_text(canvas: Canvas, area: Rect, poster: Poster) -> None:
    """The text, with the menu at its foot."""
    menu = area._replace(y=area.bottom - 2 - len(poster.items), height=len(poster.items))
    text = area._replace(y=area.y + 1, height=menu.y - area.y - (1 if poster.items else 0))
    rows = rows_of(poster.blocks, area.width, canvas.style)[: text.height]
    for y, row in enumerate(rows, text.centred(1, len(rows)).y):
        canvas.write(area.x, y, *row, limit=area.width)
    draw_items(canvas, menu, poster.items, poster.selected)


def _draw_logo(canvas: Canvas, area: Rect, logo: Logo) -> None:
    """Draws the logo, or where it cannot be shown, spells out the name."""
    rows = logo.drawing.split("\n")
    if not (logo.drawing and canvas.style.unicode and max(map(width_of, rows)) <= area.width):
        rows = [" ".join(logo.name.upper())]
    place = area.centred(max(map(width_of, rows)), len(rows))
    for dy, row in enumerate(rows):
        ink = blend(*_SUNSET, 100 * dy // max(1, len(rows) - 1))
        canvas.write(place.x, place.y + dy, Span(row, ink))
