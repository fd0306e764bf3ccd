"""Draws the sidebar: the player's state, their guns, their party, and what is in view."""

from collections.abc import Iterable

from walkup_client.displays.cells.canvas import (
    BLANK,
    BOLD,
    DIM,
    MARKED,
    Canvas,
    Rect,
    Span,
    glyphs,
    padded,
    width_of,
)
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
    SELECTED,
    SIGNS,
    STATES,
    TEXT,
    TONES,
    Colour,
    seat_colour,
)
from walkup_client.displays.cells.text import span_of, spans_of
from walkup_client.ui.descriptions.hud import Enemy, Gun, Sidebar, Status, Thing
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.input.pointer import TileClick

_EDGE = ("│", RULE, NIGHT, 0)


def draw_sidebar(canvas: Canvas, area: Rect, sidebar: Sidebar, panes: PaneCache) -> None:
    inner = Rect(area.x + 2, area.y, area.width - 2, area.height)
    for row in canvas.rows[area.y : area.bottom]:
        row[area.x] = _EDGE
    y = panes.draw(canvas, inner, sidebar.status, _status)
    _turn(canvas, inner, sidebar.turn)
    y = _news(canvas, inner._replace(y=y), sidebar)
    canvas.write(area.x, y, Span("├" + "─" * (area.width - 1), RULE))
    rest = Rect(inner.x, y + 1, inner.width, max(0, inner.bottom - y - 1))
    panes.draw(canvas, rest, (sidebar.enemies, sidebar.things), _in_view)


def draw_panel(canvas: Canvas, area: Rect, sidebar: Sidebar, panes: PaneCache) -> None:
    """The same in two columns, for a narrow screen."""
    half = area.width // 2
    canvas.write(area.x, area.y, Span("─" * area.width, RULE))
    _status(canvas, left := Rect(area.x, area.y + 1, half - 1, area.height - 1), sidebar.status)
    _turn(canvas, left, sidebar.turn)
    right = Rect(area.x + half + 1, area.y + 1, area.width - half - 1, area.height - 1)
    y = _news(canvas, right, sidebar)
    rest = right._replace(y=y, height=max(0, right.bottom - y))
    panes.draw(canvas, rest, (sidebar.enemies, sidebar.things), _in_view)
    canvas.fill(area._replace(y=area.bottom))


def _bar(value: int, most: int, width: int, colour: Colour) -> list[Span]:
    """A gauge. Anything above nothing shows, and so does anything missing."""
    full = width if value >= most else min(width - 1, -(-value * width // max(1, most)))
    return [Span("█" * full, colour), Span("░" * (width - full), RULE, DIM)]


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


def _turn(canvas: Canvas, area: Rect, text: str) -> None:
    """Writes the turn. In a long run it gives way to the heat, on its right."""
    row, cells = canvas.rows[area.y], glyphs(Span(text, FAINT), NIGHT)
    for x, glyph in enumerate(cells[: area.width], area.x):
        if row[x] is not BLANK:
            return
        row[x] = glyph


def _gauges(canvas: Canvas, area: Rect, status: Status) -> int:
    if heat := status.heat:
        bar = _bar(heat.value, heat.most, heat.most, TONES[heat.tone])
        canvas.write_right(area.right, area.y, Span(heat.name + " ", FAINT), *bar)
    gauges = [one for one in (status.health, status.stamina) if one]
    widest = max(width_of(one.name) for one in gauges)
    for y, gauge in enumerate(gauges, area.y + 1):
        colour = TONES[gauge.tone]
        x = canvas.write(area.x, y, Span(padded(gauge.name, widest + 1)))
        end = canvas.write_right(
            area.right, y, Span(f" {gauge.value:2}/{gauge.most}", colour, BOLD)
        )
        canvas.write(x, y, *_bar(gauge.value, gauge.most, end - x, colour))
    return area.y + 1 + len(gauges)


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


def _in_view(
    canvas: Canvas, area: Rect, sights: tuple[tuple[Enemy, ...], tuple[Thing, ...]]
) -> None:
    (enemies, things), y = sights, area.y
    rows_each = 2 if 2 * len(enemies) <= area.height else 1
    for enemy in enemies[: area.height]:
        _enemy(canvas, Rect(area.x, y, area.width, rows_each), enemy)
        y += rows_each
    for row, thing in zip(range(y, area.bottom), things, strict=False):
        count = Text(f" x{thing.count}" if thing.count > 1 else "", "faint")
        spans = spans_of((thing.icon, Text(thing.name), count), canvas.style)
        canvas.write(area.x, row, *spans, limit=area.width)


def _enemy(canvas: Canvas, area: Rect, enemy: Enemy) -> None:
    """Draws an enemy's entry. A click on it is a click on its tile."""
    paper, ink = (SELECTED, BRIGHT) if enemy.is_target else (NIGHT, TEXT)
    colour = STATES.get(enemy.state, TEXT)
    canvas.targets.buttons.append((area, TileClick(enemy.at).key))
    canvas.fill(area._replace(height=1), paper)
    odds = Span("" if enemy.chance is None else f"{enemy.chance:3}%", ink)
    sign = Span(" " + SIGNS.get(enemy.state, " "), colour, BOLD)
    end = canvas.write_right(area.right, area.y, sign, odds, on=paper)
    name = Span(enemy.name, ink, MARKED if enemy.is_target else 0)
    icon = spans_of((enemy.icon,), canvas.style)
    canvas.write(area.x, area.y, *icon, name, on=paper, limit=end - area.x)
    if area.height > 1:
        health, doing = _bar(enemy.health, enemy.max_health, 5, DANGER), f" {enemy.doing}"
        canvas.write(area.x + 2, area.y + 1, *health, Span(doing, colour), limit=area.width - 2)
