"""Draws the sidebar's lower half: each enemy and its intent, things, and the odds on each step."""

from textwrap import wrap
from typing import TypeAlias

from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED, Canvas, Rect, Span, width_of
from walkup_client.displays.cells.hud.figures import plate_of, state_colour
from walkup_client.displays.cells.hud.outlook import draw_outlook
from walkup_client.displays.cells.palette import (
    BAD,
    BRIGHT,
    DANGER,
    FAINT,
    GOLD,
    GOOD,
    NIGHT,
    RULE,
    SELECTED,
    TEXT,
)
from walkup_client.displays.cells.text import spans_of, symbol
from walkup_client.ui.descriptions.hud import Enemy, Outlook, StepOdds, Thing
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.input.pointer import TileClick

_SIDE, _TILE_WIDTH, _HERE = 3, 3, 4
_ROOMY = 28
_LEAST_THINGS = 2

Sights: TypeAlias = tuple[tuple[Enemy, ...], tuple[Thing, ...], StepOdds | None, Outlook | None]


def rows_wanted(sights: Sights) -> int:
    """Those for all that bears on a fight: two for each enemy, the odds, and the rules in brief."""
    enemies, _, step_odds, outlook = sights
    return 2 * len(enemies) + (_SIDE if step_odds else 0) + (1 if outlook else 0)


def draw_in_view(canvas: Canvas, area: Rect, sights: Sights) -> None:
    """With too little room, each enemy gets one row, and then the odds on each step give way.

    The outlook has only the rows that the enemies and those odds leave.
    """
    (enemies, things, step_odds, outlook), y = sights, area.y
    if step_odds and len(enemies) + _SIDE <= area.height:
        area = area._replace(height=area.height - _SIDE)
        _step_odds(canvas, Rect(area.x, area.bottom, area.width, _SIDE), step_odds)
    heights = _heights(enemies, area.height)
    for place, rows in sorted(heights.items()):
        _enemy(canvas, Rect(area.x, y, area.width, rows), enemies[place])
        y += rows
    if (rest := [one for at, one in enumerate(enemies) if at not in heights]) and area.height:
        plates = [span for one in rest for span in (_plate(one, canvas.style), Span(" "))]
        canvas.write(area.x, y, Span(f"+{len(rest)} ", BRIGHT, BOLD), *plates, limit=area.width)
        y += 1
    bottom = area.bottom
    if outlook:
        top = y + min(len(things), _LEAST_THINGS, max(0, bottom - y - 1))
        bottom -= draw_outlook(canvas, area._replace(y=top, height=max(0, bottom - top)), outlook)
    for row, thing in zip(range(y, bottom), things, strict=False):
        count = Text(f" x{thing.count}" if thing.count > 1 else "", "faint")
        spans = spans_of((thing.icon, Text(thing.name), count), canvas.style)
        canvas.write(area.x, row, *spans, limit=area.width)


def _heights(enemies: tuple[Enemy, ...], room: int) -> dict[int, int]:
    """The rows of each who is listed, by place. The target comes first, and then who attacks."""
    claims = sorted(
        range(len(enemies)),
        key=lambda at: (not enemies[at].is_target, not enemies[at].is_attacking),
    )
    listed = claims if len(claims) <= room else claims[: max(0, room - 1)]
    spare = room - len(claims)
    return {place: 2 if number < spare else 1 for number, place in enumerate(listed)}


def _plate(enemy: Enemy, style: DisplayStyle) -> Span:
    sign, colour, _ = plate_of(enemy.state, enemy.facing, style)
    return Span(symbol(enemy.icon.look, style) + sign, NIGHT, BOLD, paper=colour)


def _enemy(canvas: Canvas, area: Rect, enemy: Enemy) -> None:
    """Its plate, name and odds, and under them its health and intent. A click is on its tile."""
    style, y = canvas.style, area.y
    paper, ink = (SELECTED, BRIGHT) if enemy.is_target else (NIGHT, TEXT)
    canvas.targets.buttons.append((area, TileClick(enemy.at).key))
    canvas.fill(area._replace(height=1), paper)
    x, colour = canvas.write(area.x, y, _plate(enemy, style)) + 1, state_colour(enemy.state, style)
    chance = "" if enemy.chance is None else f" {enemy.chance}%{'+' if enemy.is_flanked else ''}"
    odds = [Span(chance, GOOD if enemy.is_flanked else ink)]
    is_alert = enemy.state == "alert"
    doing = Span(enemy.doing, GOLD if is_alert and not enemy.is_attacking else colour)
    pips = Span(("•" if style.unicode else "*") * enemy.zeroed, DANGER, BOLD)
    health = Span(f"♥{enemy.health} " if style.unicode else f"{enemy.health}hp ", BAD)
    if area.height == 1:
        end = canvas.write_right(area.right, y, *odds, on=paper)
        said = [health, doing, pips] if is_alert else [health, Span(enemy.name, ink)]
        canvas.write(x, y, *said, on=paper, limit=end - x)
        return
    odds += [Span(f" {enemy.kills}", GOOD, BOLD)] if enemy.kills else []
    end = canvas.write_right(area.right, y, *odds, on=paper)
    name = Span(enemy.name, ink, MARKED if enemy.is_target else 0)
    star = Span((" ★" if style.unicode else " ^") if enemy.leads else "", GOLD)
    canvas.write(x, y, name, star, on=paper, limit=end - x)
    x = x if area.width >= _ROOMY else area.x
    x = canvas.write(
        x, y + 1, health, doing, Span(" " if enemy.zeroed else ""), pips, limit=area.right - x
    )
    if threat := next((one for one in enemy.threat if x + width_of(one) < area.right), ""):
        canvas.write_right(area.right, y + 1, Span(threat, FAINT))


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
