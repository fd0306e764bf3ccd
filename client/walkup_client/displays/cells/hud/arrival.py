"""Draws the cross-section that greets a new floor, to one side so that the map can be played."""

from walkup_client.displays.cells.boxes import draw_box
from walkup_client.displays.cells.canvas import Canvas, Rect
from walkup_client.displays.cells.cross_section import section_rows
from walkup_client.displays.cells.hud.layout import ROOMY, Layout
from walkup_client.displays.cells.palette import PANEL
from walkup_client.displays.cells.text import width_of_all
from walkup_client.ui.descriptions.hud import Arrival
from walkup_client.ui.input.keys import DO

_NARROWEST, _ENOUGH, _WIDEST = 36, 56, 80
_ELBOW_ROOM, _IN_SIGHT = 3, 18
"""The columns that it always leaves beside the player, and those that it leaves if it can."""


def draw_arrival(canvas: Canvas, layout: Layout, arrival: Arrival, player_column: int) -> None:
    """On the side of the player that has more room, or on a phone under the map."""
    whole = layout.map if canvas.area.width >= ROOMY else canvas.area
    left, right = player_column - whole.x, whole.right - player_column - 1
    if canvas.narrow:
        room = layout.sidebar._replace(height=layout.log.bottom - layout.sidebar.y)
    else:
        beside = max(left, right)
        width = min(_WIDEST, beside - _ELBOW_ROOM, max(_ENOUGH, beside - _IN_SIGHT))
        x = whole.x if left > right else whole.right - width
        room = Rect(x, whole.y, width, layout.map.bottom - whole.y)
    rows = section_rows(arrival.section, room.width - 4, canvas.style, room.height - 2)
    box = room._replace(height=len(rows) + 2)
    if not canvas.narrow:
        width = min(room.width, max(_NARROWEST, *(width_of_all(row) + 4 for row in rows)))
        box = box._replace(x=room.x if left > right else room.right - width, width=width)
    canvas.targets.buttons.append((box, DO + "back"))
    inside = draw_box(canvas, box, arrival.title, arrival.hints)
    for y, row in enumerate(rows, inside.y):
        canvas.write(inside.x, y, *row, on=PANEL, limit=inside.width)
