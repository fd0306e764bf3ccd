"""Draws the sidebar's lower half: each enemy and its intent, things, and the odds on each step."""

from textwrap import wrap
from typing import TypeAlias

from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED, Canvas, Rect, Span
from walkup_client.displays.cells.hud.gauges import bar
from walkup_client.displays.cells.hud.outlook import draw_outlook
from walkup_client.displays.cells.palette import (
    BRIGHT,
    DANGER,
    FAINT,
    GOLD,
    GOOD,
    NIGHT,
    RULE,
    SELECTED,
    SIGNS,
    STATES,
    TEXT,
)
from walkup_client.displays.cells.text import spans_of
from walkup_client.ui.descriptions.hud import Enemy, Outlook, StepOdds, Thing
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.input.pointer import TileClick

_SIDE, _TILE_WIDTH, _HERE = 3, 3, 4
_HEALTH_WIDTH = 4
_LEAST_THINGS = 2

Sights: TypeAlias = tuple[tuple[Enemy, ...], tuple[Thing, ...], StepOdds | None, Outlook | None]


def draw_in_view(canvas: Canvas, area: Rect, sights: Sights) -> None:
    """With too little room, each enemy gets one row, and then the odds on each step give way.

    The outlook has only the rows that the enemies and those odds leave.
    """
    (enemies, things, step_odds, outlook), y = sights, area.y
    if step_odds and len(enemies) + _SIDE <= area.height:
        area = area._replace(height=area.height - _SIDE)
        _step_odds(canvas, Rect(area.x, area.bottom, area.width, _SIDE), step_odds)
    spare = area.height - len(enemies)
    for number, enemy in enumerate(enemies[: area.height]):
        rows = 2 if number < spare else 1
        _enemy(canvas, Rect(area.x, y, area.width, rows), enemy)
        y += rows
    bottom = area.bottom
    if outlook:
        top = y + min(len(things), _LEAST_THINGS, max(0, bottom - y - 1))
        bottom -= draw_outlook(canvas, area._replace(y=top, height=max(0, bottom - top)), outlook)
    for row, thing in zip(range(y, bottom), things, strict=False):
        count = Text(f" x{thing.count}" if thing.count > 1 else "", "faint")
        spans = spans_of((thing.icon, Text(thing.name), count), canvas.style)
        canvas.write(area.x, row, *spans, limit=area.width)


def _enemy(canvas: Canvas, area: Rect, enemy: Enemy) -> None:
    """Draws an enemy's entry. A click on it is a click on its tile."""
    paper, ink = (SELECTED, BRIGHT) if enemy.is_target else (NIGHT, TEXT)
    colour, is_alert = STATES.get(enemy.state, TEXT), enemy.state == "alert"
    canvas.targets.buttons.append((area, TileClick(enemy.at).key))
    canvas.fill(area._replace(height=1), paper)
    chance = "" if enemy.chance is None else f"{enemy.chance:3}%{'+' if enemy.is_flanked else ''}"
    odds = Span(chance, GOOD if enemy.is_flanked else ink)
    doing = Span(enemy.doing, colour if enemy.is_attacking or not is_alert else GOLD)
    pips = Span(("•" if canvas.style.unicode else "*") * enemy.zeroed, DANGER, BOLD)
    name = Span(enemy.name, ink, MARKED if enemy.is_target else 0)
    star = Span((" ★" if canvas.style.unicode else " ^") if enemy.leads else "", GOLD)
    icon = spans_of((enemy.icon,), canvas.style)
    if area.height == 1 and is_alert:
        end = canvas.write_right(area.right, area.y, odds, on=paper)
        canvas.write(area.x, area.y, *icon, doing, pips, on=paper, limit=end - area.x)
        return
    sign = Span(" " + SIGNS.get(enemy.state, " "), colour, BOLD)
    end = canvas.write_right(area.right, area.y, sign, odds, on=paper)
    canvas.write(area.x, area.y, *icon, name, star, on=paper, limit=end - area.x)
    if area.height > 1:
        health = bar(enemy.health, enemy.max_health, _HEALTH_WIDTH, DANGER)
        canvas.write(
            area.x, area.y + 1, *health, Span(" "), doing, Span(" "), pips, limit=area.width
        )


def _step_odds(canvas: Canvas, area: Rect, odds: StepOdds) -> None:
    """The nine tiles as they lie on the map. Those that are safer than staying are green."""
    staying = odds.chances[_HERE] or 0
    for place, chance in enumerate(odds.chances):
        x, y = area.x + place % _SIDE * _TILE_WIDTH, area.y + place // _SIDE
        if chance is None:
            span = Span(" -", RULE, DIM)
        elif place in odds.harmful:
            span = Span(" X", DANGER, BOLD)
        else:
            span = Span(f"{chance:2}", GOOD if chance < staying else DANGER)
        if place == _HERE:
            canvas.write(x, y, Span(span.text, BRIGHT, BOLD | MARKED), on=SELECTED)
        else:
            canvas.write(x, y, span)
    left = area.x + _SIDE * _TILE_WIDTH + 1
    for y, text in zip(
        range(area.y, area.bottom), wrap(odds.label, max(1, area.right - left)), strict=False
    ):
        canvas.write(left, y, Span(text, FAINT), limit=area.right - left)
