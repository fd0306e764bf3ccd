"""Draws the map over the whole screen, with the same tiles as in play."""

from walkup_client.displays.cells.boxes import draw_box
from walkup_client.displays.cells.canvas import Canvas, Rect
from walkup_client.displays.cells.hud.layout import tile_width
from walkup_client.displays.cells.hud.map import draw_map
from walkup_client.displays.cells.hud.map_surface import MapSurface
from walkup_client.displays.cells.hud.mini_map import known_extent
from walkup_client.displays.cells.hud.terrain_glyphs import Tiles
from walkup_client.ui.descriptions.scene import FloorPlan


def draw_floor_plan(canvas: Canvas, plan: FloorPlan) -> None:
    view, style, area = plan.scene.view, canvas.style, canvas.area.inset(1, 1)
    draw_box(canvas, canvas.area, plan.title, plan.hints)
    canvas.fill(area)
    known = known_extent(view)
    is_square = 2 * known.width <= area.width and style.tiles != "narrow"
    tiles = Tiles(view, style, 2 if is_square else tile_width(canvas.area.width, style.tiles))
    tiles.refresh()
    window = Rect(0, 0, area.width // tiles.width, area.height)
    (x, dx), (y, dy) = (
        _along(known[axis], known[axis + 2], window[axis + 2], view.at[axis], plan.pan.by[axis])
        for axis in (0, 1)
    )
    plan.pan.by = dx, dy
    draw_map(MapSurface(canvas, area, plan.scene, tiles, (x, y)))


def _along(first: int, length: int, room: int, player: int, pan: int) -> tuple[int, int]:
    """The first tile to show, and as much of the pan as there was need of."""
    if length <= room:
        return first - (room - length) // 2, 0
    last = first + length - room
    unmoved = max(first, min(last, player - room // 2))
    start = max(first, min(last, unmoved + pan))
    return start, start - unmoved
