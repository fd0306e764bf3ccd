"""Draws the foot of the sidebar, in whatever rows the fight leaves: rules, favours and heat."""

from walkup_client.displays.cells.canvas import BOLD, Canvas, Rect, Span, width_of
from walkup_client.displays.cells.hud.gauges import bar
from walkup_client.displays.cells.palette import BAD, FAINT, GOOD, PANEL, TONES
from walkup_client.displays.cells.text import width_of_all
from walkup_client.ui.descriptions.hud import Outlook
from walkup_client.ui.input.keys import DO

_CLIMB, _FAVOURS = DO + "climb", DO + "favours"


def rows_in_full(outlook: Outlook | None) -> int:
    return len(outlook.rules + outlook.favours) + (2 if outlook.heat else 0) if outlook else 0


def draw_outlook(canvas: Canvas, area: Rect, outlook: Outlook) -> int:
    """Draws the fullest form that fits, at the area's foot. Returns how many rows it took."""
    rules = [[Span("!", BAD, BOLD), Span(one, BAD, 0, _CLIMB)] for one in outlook.rules]
    favours = [[Span("+", GOOD, BOLD), Span(one, GOOD, 0, _FAVOURS)] for one in outlook.favours]
    favour_count = Span(outlook.favour_count, GOOD, 0, _FAVOURS)
    counted = [[favour_count]] if favours else []
    heat = _heat(outlook, area.width)
    counts = [Span(outlook.rule_count + "  " if rules else "", BAD, 0, _CLIMB), favour_count]
    for rows in (
        rules + favours + heat,
        rules + counted + heat,
        rules + counted,
        [counts] if rules or favours else [],
    ):
        if len(rows) <= area.height:
            canvas.fill(area._replace(y=area.bottom - len(rows), height=len(rows)), PANEL)
            for y, row in enumerate(rows, area.bottom - len(rows)):
                canvas.write(area.x, y, *row, on=PANEL, limit=area.width)
            return len(rows)
    return 0


def _heat(outlook: Outlook, width: int) -> list[list[Span]]:
    if not (heat := outlook.heat):
        return []
    room = max(1, min(heat.most, width - width_of(heat.name) - 1))
    pips = bar(heat.value, heat.most, room, TONES[heat.tone])
    gap = Span(" " * (width - width_of(heat.name) - width_of_all(pips)))
    return [
        [Span(heat.name, FAINT, 0, _CLIMB), gap, *pips],
        [Span(outlook.brings, FAINT, 0, _CLIMB)],
    ]
