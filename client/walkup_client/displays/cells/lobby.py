"""Draws a tower's lobby: its menu, and its lists of runs."""

from msgspec.structs import replace

from walkup_client.displays.cells.blocks import table_rows
from walkup_client.displays.cells.canvas import BOLD, Canvas, Rect, Span
from walkup_client.displays.cells.palette import BLUE, BRIGHT, FAINT, GOLD, RULE
from walkup_client.displays.cells.text import draw_items, draw_row, hints_or_more, item_rows, window
from walkup_client.ui.descriptions.menus import Listing, Lobby

_MENU_WIDTH = 31


def draw_lobby(canvas: Canvas, lobby: Lobby) -> None:
    area = canvas.area.centred(100, 44).inset(1, 0)
    end = canvas.write_right(area.right, area.y, Span(f" {lobby.player}", BRIGHT))
    title = Span(lobby.game.upper(), GOLD, BOLD), Span(f"  {lobby.tower}", FAINT)
    canvas.write(area.x, area.y, *title, limit=end - area.x)
    canvas.write(area.x, area.y + 1, Span("─" * area.width, RULE))
    body = Rect(area.x, area.y + 2, area.width, area.height - 3)
    (_one_column if canvas.narrow else _two_columns)(canvas, body, lobby)
    canvas.write(area.x, area.bottom - 1, *hints_or_more(lobby.hints, area.width, canvas.style))


def _one_column(canvas: Canvas, area: Rect, lobby: Lobby) -> None:
    """The lobby on a narrow screen, with only the chief listing."""
    menu = area._replace(
        height=min(len(item_rows(lobby.items, canvas.style, area.width)), area.height - 8)
    )
    draw_items(canvas, menu, lobby.items, lobby.selected)
    rest = area._replace(y=menu.bottom + 1, height=area.height - menu.height - 2)
    _listing(canvas, rest, lobby, lobby.listings[0])


def _two_columns(canvas: Canvas, area: Rect, lobby: Lobby) -> None:
    """The menu beside the listings. The chief listing gets twice the rows of each other."""
    draw_items(canvas, area._replace(width=_MENU_WIDTH), lobby.items, lobby.selected)
    chief, *others = lobby.listings
    short = (area.height - 1 - 2 * len(others)) // (len(others) + 2) + 1
    left, tall = area.x + _MENU_WIDTH + 1, area.height - len(others) * (short + 1)
    place = Rect(left, area.y, area.right - left + 1, tall)
    _listing(canvas, place, lobby, chief)
    for listing in others:
        place = place._replace(y=place.bottom + 1, height=short)
        _listing(canvas, place, lobby, listing)


def _listing(canvas: Canvas, area: Rect, lobby: Lobby, listing: Listing) -> None:
    table, (first, *others) = listing.table, listing.table.columns
    # A title with no heading beside it need not fit its column.
    if stands_alone := not any(one.heading for one in others):
        table = replace(table, columns=(replace(first, heading=""), *others))
    (title, *headings), *rows = table_rows(table, area.width - 3, stretch=True)
    text, headings = (first.heading, []) if stands_alone else (title.text, headings)
    canvas.write(area.x + 2, area.y, Span(text, BLUE, BOLD), *headings, limit=area.width - 2)
    if not rows:
        canvas.write(area.x + 2, area.y + 1, Span(listing.empty or lobby.empty, FAINT))
    chosen = listing.ids.index(lobby.selected) if lobby.selected in listing.ids else -1
    for y, at in enumerate(window(len(rows), chosen, area.height - 1), area.y + 1):
        item = listing.ids[at] if listing.ids else ""
        draw_row(canvas, Rect(area.x, y, area.width, 1), item, *rows[at], selected=at == chosen)
