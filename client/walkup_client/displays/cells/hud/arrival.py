"""Draws the cross-section that greets a new floor, to one side so that the map can be played."""

from walkup_client.displays.cells.boxes import draw_box
from walkup_client.displays.cells.canvas import Canvas, Rect
from walkup_client.displays.cells.cross_section import section_rows
from walkup_client.displays.cells.hud.layout import ROOMY, Layout
from walkup_client.displays.cells.palette import PANEL
from walkup_client.displays.cells.text import width_of_all
from walkup_client.ui.descriptions.hud import Arrival
from walkup_client.ui.input.keys import DO

_ELBOW_ROOM, _ROOMY_ELBOW_ROOM, _NARROWEST, _WIDEST = 3, 12, 36, 64


def draw_arrival(canvas: Canvas, layout: Layout, arrival: Arrival, player_column: int) -> None:
    """On the side of the player that has more room, or on a phone under the map."""
    whole = canvas.area
    elbow_room = _ELBOW_ROOM if whole.width < ROOMY else _ROOMY_ELBOW_ROOM
    left, right = player_column - elbow_room, whole.width - player_column - 1 - elbow_room
    if canvas.narrow:
        room = layout.sidebar._replace(height=layout.log.bottom - layout.sidebar.y)
    else:
        width = min(_WIDEST, max(left, right))
        x = player_column - elbow_room - width if left > right else whole.width - right
        x = x if whole.width >= ROOMY else 0 if left > right else whole.width - width
        room = Rect(x, layout.header.y, width, layout.map.bottom - layout.header.y)
    rows = section_rows(arrival.section, room.width - 4, canvas.style, room.height - 2)
    box = room._replace(height=len(rows) + 2)
    if not canvas.narrow:
        width = min(room.width, max(_NARROWEST, *(width_of_all(row) + 4 for row in rows)))
        box = box._replace(x=room.x if left > right else room.right - width, width=width)
    canvas.targets.buttons.append((box, DO + "back"))
    inside = draw_box(canvas, box, arrival.title, arrival.hints)
    for y, row in enumerate(rows, inside.y):
        canvas.write(inside.x, y, *row, on=PANEL, limit=inside.width)
