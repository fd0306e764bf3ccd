"""Draws the cross-section that greets a new floor, to one side so that the map can be played."""

from walkup_client.displays.cells.boxes import draw_box
from walkup_client.displays.cells.canvas import Canvas, Rect
from walkup_client.displays.cells.cross_section import section_rows
from walkup_client.displays.cells.hud.layout import Layout
from walkup_client.displays.cells.palette import PANEL
from walkup_client.displays.cells.text import width_of_all
from walkup_client.ui.descriptions.hud import Arrival
from walkup_client.ui.input.keys import DO

_ELBOW_ROOM, _NARROWEST, _WIDEST = 3, 36, 80


def draw_arrival(canvas: Canvas, layout: Layout, arrival: Arrival, player_column: int) -> None:
    """On the side of the player that has more room, or on a phone under the map."""
    whole, left = canvas.area, player_column - _ELBOW_ROOM
    right = whole.width - player_column - 1 - _ELBOW_ROOM
    if canvas.narrow:
        room = layout.sidebar._replace(height=layout.log.bottom - layout.sidebar.y)
    else:
        width = min(_WIDEST, max(left, right))
        room = Rect(0 if left > right else whole.width - width, 0, width, layout.map.bottom)
    rows = section_rows(arrival.section, room.width - 4, canvas.style, room.height - 2)
    box = room._replace(height=len(rows) + 2)
    if not canvas.narrow:
        width = min(room.width, max(_NARROWEST, *(width_of_all(row) + 4 for row in rows)))
        box = box._replace(x=room.right - width if room.x else 0, width=width)
    canvas.targets.buttons.append((box, DO + "back"))
    inside = draw_box(canvas, box, arrival.title, arrival.hints)
    for y, row in enumerate(rows, inside.y):
        canvas.write(inside.x, y, *row, on=PANEL, limit=inside.width)
