"""Draws the sidebar: the player's state, their guns and their party."""

from collections.abc import Iterable

from walkup_client.displays.cells.canvas import (
    BLANK,
    BOLD,
    MARKED,
    Canvas,
    Rect,
    Span,
    glyphs,
    padded,
    width_of,
    wrap,
)
from walkup_client.displays.cells.hud.gauges import bar
from walkup_client.displays.cells.hud.in_view import Sights, draw_in_view, rows_wanted
from walkup_client.displays.cells.hud.mini_map import ROWS, MiniMap
from walkup_client.displays.cells.hud.outlook import rows_in_full
from walkup_client.displays.cells.hud.pane_cache import PaneCache
from walkup_client.displays.cells.palette import (
    BRIGHT,
    DANGER,
    FAINT,
    GOLD,
    GOOD,
    NIGHT,
    NOISE,
    RULE,
    TONES,
    seat_colour,
)
from walkup_client.displays.cells.text import span_of
from walkup_client.ui.descriptions.hud import Clock, Gun, Sidebar, Status
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.input.keys import DO

_EDGE = ("│", RULE, NIGHT, 0)
_FOR_A_FIGHT, _CHORES = 5, 2
"""The rows that a fight needs beyond one for each enemy, and those of noise and the pack."""
_TIGHT = 30
"""A sidebar of so few columns has no mini-map, and does not list the perks."""


def draw_sidebar(
    canvas: Canvas, area: Rect, sidebar: Sidebar, panes: PaneCache, mini_map: MiniMap
) -> None:
    """Enemies have the first claim on the rows, then the mini-map, and then the perks."""
    inner = Rect(area.x + 2, area.y, area.width - (3 if area.width > _TIGHT else 2), area.height)
    for row in canvas.rows[area.y : area.bottom]:
        row[area.x] = _EDGE
    y = panes.draw(canvas, inner, sidebar.status, _status)
    _turn(canvas, inner, sidebar)
    news = len(sidebar.notices) + len(sidebar.teammates)
    if len(sidebar.enemies) + _FOR_A_FIGHT > inner.bottom - y - news:
        y -= _CHORES
        canvas.fill(inner._replace(y=y, height=_CHORES))
    y = _news(canvas, inner._replace(y=y), sidebar)
    spare = inner.bottom - y - 1 - rows_wanted(sights := _sights(sidebar))
    rows = 2 * ROWS if area.height > 5 * ROWS else ROWS
    bottom = inner.bottom
    if area.width > _TIGHT and spare > rows:
        bottom, spare = bottom - rows - 1, spare - rows - 1
        _rule(canvas, area, bottom)
        mini_map.draw(canvas, Rect(inner.x, bottom + 1, inner.width, rows))
    _rule(canvas, area, y)
    _build(canvas, inner._replace(y=y), sidebar)
    perks = wrap(", ".join(sidebar.perks), inner.width) if sidebar.perks else ()
    if area.width > _TIGHT and 0 < len(perks) <= spare - rows_in_full(sidebar.outlook):
        y = panes.draw(canvas, inner._replace(y=y + 1, height=len(perks)), perks, _perks) - 1
    rest = Rect(inner.x, y + 1, inner.width, max(0, bottom - y - 1))
    panes.draw(canvas, rest, sights, draw_in_view)


def _rule(canvas: Canvas, area: Rect, y: int) -> None:
    canvas.write(area.x, y, Span("├" + "─" * (area.width - 1), RULE))


def _perks(canvas: Canvas, area: Rect, rows: Iterable[str]) -> None:
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, Span(row, FAINT, 0, DO + "abilities"))


def draw_panel(canvas: Canvas, area: Rect, sidebar: Sidebar, panes: PaneCache) -> None:
    """The same in two columns, for a narrow screen."""
    half = area.width // 2
    canvas.write(area.x, area.y, Span("─" * area.width, RULE))
    _build(canvas, area.inset(1, 0), sidebar)
    _status(canvas, left := Rect(area.x, area.y + 1, half - 1, area.height - 1), sidebar.status)
    _turn(canvas, left, sidebar)
    right = Rect(area.x + half + 1, area.y + 1, area.width - half - 1, area.height - 1)
    y = _news(canvas, right, sidebar)
    rest = right._replace(y=y, height=max(0, right.bottom - y))
    panes.draw(canvas, rest, _sights(sidebar), draw_in_view)
    canvas.fill(area._replace(y=area.bottom))


def _sights(sidebar: Sidebar) -> Sights:
    return sidebar.enemies, sidebar.things, sidebar.step_odds, sidebar.outlook


def _build(canvas: Canvas, area: Rect, sidebar: Sidebar) -> None:
    """Writes over a rule, so as to take no row: what has just fired, or else the build's name."""
    if sidebar.fired:
        fired = Span(f" {sidebar.fired} ", NIGHT, BOLD | MARKED)
        canvas.write(area.x, area.y, fired, on=GOOD, limit=area.width)
    elif sidebar.build and width_of(sidebar.build) + 2 <= area.width:
        canvas.write(area.x, area.y, Span(f" {sidebar.build} ", GOLD))


def _status(canvas: Canvas, area: Rect, status: Status) -> int:
    y = _gauges(canvas, area, status)
    y = _states(canvas, area._replace(y=y), status.states)
    for gun in status.guns:
        _gun(canvas, area._replace(y=y), gun)
        y += 1
    name, figures = status.noise
    canvas.write(area.x, y, Span(name, FAINT))
    canvas.write_right(area.right, y, Span(figures, NOISE))
    canvas.write(area.x, y + 1, Span(status.pack, FAINT))
    canvas.write_right(area.right, y + 1, span_of(status.rescued))
    return y + 2


def _turn(canvas: Canvas, area: Rect, sidebar: Sidebar) -> None:
    """Writes the turn. In a long run it gives way to the heat, on its right.

    Where a clock has its place, it goes at the end of the states, if they leave room.
    """
    row, cells = canvas.rows[area.y], glyphs(Span(sidebar.turn, FAINT), NIGHT)
    if sidebar.status.clock:
        x, y = area.right - len(cells), area.y + (3 if sidebar.status.stamina else 2)
        if all(glyph is BLANK for glyph in canvas.rows[y][x - 1 : area.right]):
            canvas.put(x, y, cells)
        return
    for x, glyph in enumerate(cells[: area.width], area.x):
        if row[x] is not BLANK:
            return
        row[x] = glyph


def _gauges(canvas: Canvas, area: Rect, status: Status) -> int:
    end = area.right + 1
    if heat := status.heat:
        pips = bar(heat.value, heat.most, heat.most, TONES[heat.tone])
        end = canvas.write_right(area.right, area.y, Span(heat.name + " ", FAINT), *pips)
    if status.clock:
        _clock(canvas, area._replace(width=end - 1 - area.x), status.clock)
    gauges = [one for one in (status.health, status.stamina) if one]
    widest = max(width_of(one.name) for one in gauges)
    for y, gauge in enumerate(gauges, area.y + 1):
        colour = TONES[gauge.tone]
        x = canvas.write(area.x, y, Span(padded(gauge.name, widest + 1)))
        end = canvas.write_right(
            area.right, y, Span(f" {gauge.value:2}/{gauge.most}", colour, BOLD)
        )
        canvas.write(x, y, *bar(gauge.value, gauge.most, end - x, colour))
    return area.y + 1 + len(gauges)


def _clock(canvas: Canvas, area: Rect, clock: Clock) -> None:
    time = span_of(clock.time)._replace(key=DO + "climb")
    x = canvas.write(area.x, area.y, time)
    if x + 1 + width_of(clock.left) <= area.right:
        colour = FAINT if clock.time.tone == "bright" else time.colour
        canvas.write(x + 1, area.y, Span(clock.left, colour, 0, time.key))


def _states(canvas: Canvas, area: Rect, states: Iterable[Text]) -> int:
    x, y = area.x, area.y
    for state in states:
        if x > area.x and x + width_of(state.text) > area.right:
            x, y = area.x, y + 1
        x = canvas.write(x, y, span_of(state), limit=area.width) + 1
    return y + 1


def _gun(canvas: Canvas, area: Rect, gun: Gun) -> None:
    colour = BRIGHT if gun.in_hand else FAINT
    end = canvas.write_right(
        area.right,
        area.y,
        Span(f" {gun.loaded}/{gun.magazine}", colour if gun.loaded else DANGER),
        Span(f" +{gun.spare}".ljust(4), FAINT if gun.spare else DANGER),
    )
    name = Span(gun.name, colour, BOLD if gun.in_hand else 0)
    canvas.write(
        area.x, area.y, Span("► " if gun.in_hand else "  ", GOLD), name, limit=end - area.x
    )


def _news(canvas: Canvas, area: Rect, sidebar: Sidebar) -> int:
    """Notices, and then a line for each teammate. Returns the row after the last."""
    y = area.y
    for notice in sidebar.notices:
        canvas.write(area.x, y, span_of(notice), limit=area.width)
        y += 1
    for mate in sidebar.teammates:
        health = Span(f" ♥{mate.health:<2}", DANGER if mate.is_hurt else GOOD)
        end = canvas.write_right(area.right, y, Span(" "), span_of(mate.doing), health)
        canvas.write(area.x, y, Span(mate.name, seat_colour(mate.seat), BOLD), limit=end - area.x)
        y += 1
    return y
