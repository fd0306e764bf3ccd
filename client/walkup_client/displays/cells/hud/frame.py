"""Draws a run in play: the header, the map, the sidebar, the log and the hints."""

from collections.abc import Sequence
from copy import copy

from walkup_client.displays.cells.canvas import BOLD, Canvas, Rect, Span, width_of
from walkup_client.displays.cells.hud.arrival import draw_arrival
from walkup_client.displays.cells.hud.layout import ROOMY, Camera, Layout, extent_of, tile_width
from walkup_client.displays.cells.hud.log_pane import draw_log
from walkup_client.displays.cells.hud.map import draw_map
from walkup_client.displays.cells.hud.map_surface import MapSurface
from walkup_client.displays.cells.hud.mini_map import MiniMap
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
    RULE,
    Colour,
)
from walkup_client.displays.cells.text import (
    MORE,
    hint_spans,
    span_of,
    typed,
    width_of_all,
    wrapped_lines,
)
from walkup_client.ui.descriptions.hud import Footer, Header, Hud, Tooltip
from walkup_client.ui.descriptions.menus import Entry
from walkup_client.ui.descriptions.scene import Scene
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Place
from walkup_shared.geometry.grid import Point

_TOOLTIP_ROWS, _MARGIN = 6, 5


class HudRenderer:
    """Keeps what outlasts one drawing: the camera, the terrain's glyphs and unchanged panes."""

    def __init__(self) -> None:
        self._panes, self._camera = PaneCache(), Camera()
        self._kept: tuple[Tiles, MiniMap] | None = None
        self._place: Place | None = None

    def draw(self, canvas: Canvas, hud: Hud, dock: Rect | None = None) -> None:
        """With a `dock`, the fight is kept to the left of it, and no keys are offered."""
        view, panes, layout = hud.scene.view, self._panes, layout_of(canvas, hud)
        tiles, mini_map = self._terrain(canvas, view)
        if canvas.area.width >= ROOMY:
            for bar in (layout.header, layout.hints):
                canvas.fill(bar.inset(-1, 0), PANEL)
            canvas.write(layout.map.x, layout.map.bottom, Span("─" * layout.map.width, RULE))
        panes.draw(canvas, layout.header, hud.header, _draw_header)
        clear = layout.map.width if dock is None else min(layout.map.right, dock.x) - layout.map.x
        camera = copy(self._camera) if dock else self._camera
        corner = _frame(camera, hud.scene, (clear // tiles.width, layout.map.height))
        targets = canvas.targets
        targets.map, targets.corner, targets.tile_width = layout.map, corner, tiles.width
        draw_map(surface := MapSurface(canvas, layout.map, hud.scene, tiles, corner))
        if canvas.narrow:
            draw_panel(canvas, layout.sidebar, hud.sidebar, panes)
        else:
            draw_sidebar(canvas, layout.sidebar, hud.sidebar, panes, mini_map)
        card = wrapped_lines(hud.card, layout.log.width, canvas.style)[: layout.log.height]
        log = layout.log._replace(height=layout.log.height - len(card))
        panes.draw(canvas, log, hud.log, draw_log)
        _draw_card(canvas, log._replace(y=log.bottom, height=len(card)), card)
        if dock:
            return
        panes.draw(canvas, layout.hints, hud.footer, _draw_footer)
        if hud.tooltip:
            _draw_tooltip(canvas, layout.map, hud.tooltip, surface, view.at)
        if hud.arrival:
            draw_arrival(canvas, layout, hud.arrival, surface.column_of(view.at))

    def _terrain(self, canvas: Canvas, view: Mirror) -> tuple[Tiles, MiniMap]:
        style, kept = canvas.style, self._kept
        width = tile_width(canvas.area.width, style.tiles)
        if view.place is not self._place:
            self._place, self._camera, kept = view.place, Camera(), None
        if not kept or kept[0].view is not view or (kept[0].style, kept[0].width) != (style, width):
            kept = self._kept = Tiles(view, style, width), MiniMap(view)
            self._panes.clear()
        kept[0].refresh()
        return kept


def _frame(camera: Camera, scene: Scene, window: Point) -> Point:
    view, keep = scene.view, [scene.focus] if scene.focus else []
    if not keep:
        (x, y), seen = view.at, extent_of(view.sight | 1 << view.here)
        keep = [enemy.at for enemy in view.having_role("enemy")]
        keep.append((max(seen.x, x - _MARGIN), max(seen.y, y - _MARGIN)))
        keep.append((min(seen.right - 1, x + _MARGIN), min(seen.bottom - 1, y + _MARGIN)))
    floor = view.place.width, view.place.height
    return camera.frame(window, floor, scene.focus or view.at, keep)


def layout_of(canvas: Canvas, hud: Hud) -> Layout:
    place, width = hud.scene.view.place, tile_width(canvas.area.width, canvas.style.tiles)
    return Layout.of(canvas.area, (place.width * width, place.height))


def _bar_colour(canvas: Canvas) -> Colour:
    return PANEL if canvas.area.width >= ROOMY else NIGHT


def _draw_header(canvas: Canvas, area: Rect, header: Header) -> None:
    x = canvas.write(
        area.x,
        area.y,
        Span(header.floor, BRIGHT, BOLD),
        Span(f"/{header.floors}  ", FAINT),
        Span(header.zone, GOLD),
        on=_bar_colour(canvas),
        limit=area.width,
    )
    both = [Span(header.captives + "  " if header.captives else "", GOOD), Span(header.goal)]
    for spans in (both, [Span(header.captives or header.goal, GOOD)]):
        if x + 2 + width_of_all(spans) <= area.right:
            canvas.write_right(area.right, area.y, *spans, on=_bar_colour(canvas))
            return


def _draw_card(canvas: Canvas, area: Rect, rows: Sequence[list[Span]]) -> None:
    canvas.fill(area.inset(-min(1, area.x), 0), PANEL)
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, *row, on=PANEL, limit=area.width)


def _draw_tooltip(
    canvas: Canvas, area: Rect, tooltip: Tooltip, surface: MapSurface, player: Point
) -> None:
    """Draws it at the foot of the map, or at the top if it would hide its tile or the player."""
    inner = area.inset(1, 0)
    rows = wrapped_lines(tooltip.lines, inner.width, canvas.style)[:_TOOLTIP_ROWS]
    top = inner._replace(height=len(rows))
    foot = top._replace(y=area.bottom - len(rows))

    def hidden(place: Rect) -> list[bool]:
        return [place.y <= surface.row_of(tile) < place.bottom for tile in (tooltip.at, player)]

    _draw_card(canvas, min(foot, top, key=hidden), rows)


def _draw_footer(canvas: Canvas, area: Rect, footer: Footer | Entry) -> None:
    x, y, right, paper = area.x, area.y, area.right, _bar_colour(canvas)
    if isinstance(footer, Entry):
        value = typed(footer.value, area.width - width_of(footer.label) - 1)
        canvas.write(x, y, Span(footer.label + " ", GOLD, BOLD), Span(value, BRIGHT), on=paper)
        return
    if canvas.style.mouse:
        right = canvas.write_right(right, y, MORE, on=paper) - 1
    if footer.lead:
        x = canvas.write(x, y, span_of(footer.lead), on=paper, limit=right - x) + 2
    canvas.write(x, y, *hint_spans(footer.hints, right - x), on=paper)
