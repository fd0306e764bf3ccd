"""Draws a run in play: the header, the map, the sidebar, the log and the hints."""

from collections.abc import Iterator, Sequence
from itertools import islice

from walkup_client.displays.cells.canvas import BOLD, Canvas, Rect, Span, width_of, wrap
from walkup_client.displays.cells.hud.arrival import draw_arrival
from walkup_client.displays.cells.hud.layout import Camera, Layout
from walkup_client.displays.cells.hud.map import MapView
from walkup_client.displays.cells.hud.pane_cache import PaneCache
from walkup_client.displays.cells.hud.sidebar import draw_panel, draw_sidebar
from walkup_client.displays.cells.hud.terrain_glyphs import Tiles
from walkup_client.displays.cells.palette import (
    BRIGHT,
    FAINT,
    GOLD,
    GOOD,
    NIGHT,
    PANEL,
    TONES,
    blend,
)
from walkup_client.displays.cells.text import (
    MORE,
    hint_spans,
    span_of,
    typed,
    width_of_all,
    wrapped_lines,
)
from walkup_client.ui.descriptions.hud import Footer, Header, Hud, Message, Tooltip
from walkup_client.ui.descriptions.menus import Entry
from walkup_protocol.view import Place
from walkup_shared.geometry.grid import Point

_TOOLTIP_ROWS = 6


class HudRenderer:
    """Keeps what outlasts one drawing: the camera, the terrain's glyphs and unchanged panes."""

    def __init__(self) -> None:
        self._panes, self._camera = PaneCache(), Camera()
        self._tiles: Tiles | None = None
        self._place: Place | None = None

    def draw(self, canvas: Canvas, hud: Hud) -> None:
        view, tiles, panes = hud.scene.view, self._tiles, self._panes
        if view.place is not self._place:
            self._place, self._camera, tiles = view.place, Camera(), None
        if tiles is None or tiles.view is not view or tiles.style != canvas.style:
            tiles = self._tiles = Tiles(view, canvas.style)
            panes.clear()
        layout = Layout.of(canvas.area, (view.place.width, view.place.height))
        panes.draw(canvas, layout.header, hud.header, _draw_header)
        map_view = MapView(canvas, layout.map, hud.scene, tiles, self._camera)
        map_view.draw()
        (draw_panel if canvas.narrow else draw_sidebar)(canvas, layout.sidebar, hud.sidebar, panes)
        card = wrapped_lines(hud.card, layout.log.width, canvas.style)[: layout.log.height]
        log = layout.log._replace(height=layout.log.height - len(card))
        panes.draw(canvas, log, hud.log[-log.height :], _draw_log)
        _draw_card(canvas, log._replace(y=log.bottom, height=len(card)), card)
        panes.draw(canvas, layout.hints, hud.footer, _draw_footer)
        if hud.tooltip:
            _draw_tooltip(canvas, layout.map, hud.tooltip, map_view, view.at)
        if hud.arrival:
            draw_arrival(canvas, layout, hud.arrival, map_view.column_of(view.at))


def _draw_header(canvas: Canvas, area: Rect, header: Header) -> None:
    x = canvas.write(
        area.x,
        area.y,
        Span(header.floor, BRIGHT, BOLD),
        Span(f"/{header.floors}  ", FAINT),
        Span(header.zone, GOLD),
        limit=area.width,
    )
    both = [Span(header.captives + "  " if header.captives else "", GOOD), Span(header.goal)]
    for spans in (both, [Span(header.captives or header.goal, GOOD)]):
        if x + 2 + width_of_all(spans) <= area.right:
            canvas.write_right(area.right, area.y, *spans)
            return


def _draw_log(canvas: Canvas, area: Rect, log: Sequence[Message]) -> None:
    rows = list(islice(_newest_first(log, area.width), area.height))
    for y, row in enumerate(reversed(rows), area.y):
        canvas.write(area.x, y, row)


def _newest_first(log: Sequence[Message], width: int) -> Iterator[Span]:
    for message in reversed(log):
        colour, flags = TONES[message.tone], 0
        if not message.is_news:
            colour = blend(colour, NIGHT, 35)
        elif message.tone == "plain":
            colour = BRIGHT
        elif message.tone == "danger":
            flags = BOLD
        for row in reversed(wrap(message.text, width)):
            yield Span(row, colour, flags)


def _draw_card(canvas: Canvas, area: Rect, rows: Sequence[list[Span]]) -> None:
    canvas.fill(area.inset(-min(1, area.x), 0), PANEL)
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, *row, on=PANEL, limit=area.width)


def _draw_tooltip(
    canvas: Canvas, area: Rect, tooltip: Tooltip, map_view: MapView, player: Point
) -> None:
    """Draws it at the foot of the map, or at the top if it would hide its tile or the player."""
    inner = area.inset(1, 0)
    rows = wrapped_lines(tooltip.lines, inner.width, canvas.style)[:_TOOLTIP_ROWS]
    top = inner._replace(height=len(rows))
    foot = top._replace(y=area.bottom - len(rows))

    def hidden(place: Rect) -> list[bool]:
        return [place.y <= map_view.row_of(tile) < place.bottom for tile in (tooltip.at, player)]

    _draw_card(canvas, min(foot, top, key=hidden), rows)


def _draw_footer(canvas: Canvas, area: Rect, footer: Footer | Entry) -> None:
    if isinstance(footer, Entry):
        value = typed(footer.value, area.width - width_of(footer.label) - 1)
        canvas.write(area.x, area.y, Span(footer.label + " ", GOLD, BOLD), Span(value, BRIGHT))
        return
    x, right = area.x, area.right
    if canvas.style.mouse:
        right = canvas.write_right(right, area.y, MORE) - 1
    if footer.lead:
        x = canvas.write(x, area.y, span_of(footer.lead), limit=right - x) + 2
    canvas.write(x, area.y, *hint_spans(footer.hints, right - x))
