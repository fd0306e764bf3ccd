"""Where a question or a menu goes in a run, so that it covers nothing of the fight."""

from walkup_client.displays.cells.canvas import Canvas, Rect
from walkup_client.displays.cells.hud.frame import layout_of
from walkup_client.displays.cells.hud.layout import NARROWEST, ROOMY
from walkup_client.ui.descriptions.hud import Hud
from walkup_client.ui.descriptions.menus import Cards, Menu, Prompt
from walkup_client.ui.descriptions.stack import Description

_LEAST, _MOST = NARROWEST[0], 72
_VITALS = 2
"""The rows at the top of the sidebar, with the clock and the health, which stay in view."""
_FIGHT = 36
"""The columns that all which can be in sight takes, in square tiles."""


def dock_for(canvas: Canvas, hud: Hud, box: Description) -> Rect | None:
    """Between the fight and the sidebar, or for want of room over the sidebar.

    A small screen gives a long list its middle while there is no fight. A phone always does,
    and so does any screen for a form, such as the settings.
    """
    if canvas.narrow or not isinstance(box, Menu | Cards | Prompt):
        return None
    is_question = isinstance(box, Menu) and not box.wide and box.detail is None
    # Cards need the whole width to be read, and an enemy who suspects nothing can wait for that.
    enemies = [one for one in hud.sidebar.enemies if one.state == "alert" or isinstance(box, Menu)]
    if canvas.area.width < ROOMY and not (is_question or enemies):
        return None
    layout = layout_of(canvas, hud)
    if (spare := layout.map.width - _FIGHT) >= _LEAST:
        width = _LEAST if is_question else min(_MOST, spare)
        return Rect(layout.map.right - width, layout.map.y, width, layout.log.bottom - layout.map.y)
    top = layout.sidebar.y + _VITALS
    return Rect(layout.sidebar.right - _LEAST, top, _LEAST, canvas.area.height - top)
