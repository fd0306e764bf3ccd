"""Draws the sidebar: the player's state, their guns, and what is in view."""

from walkup_client.ui.canvas import BOLD, DIM, MARKED, Canvas, Rect, Span
from walkup_client.ui.company import draw_teammates
from walkup_client.ui.outlook import Outlook
from walkup_client.ui.palette import (
    BAD,
    BLUE,
    BRIGHT,
    CHAT,
    DANGER,
    FAINT,
    GOLD,
    GOOD,
    NIGHT,
    RULE,
    SELECTED,
    STATES,
    TEXT,
    Colour,
    parse,
)
from walkup_client.ui.tiles import symbol
from walkup_protocol.view import Entity
from walkup_shared.grid import cell, distance, has
from walkup_shared.words import sentence

_SIGNS = {"calm": "·", "suspicious": "?", "searching": "?", "alert": "!"}


def bar(value: int, most: int, width: int, colour: Colour) -> list[Span]:
    """Anything above nothing shows, and so does anything missing."""
    full = width if value >= most else min(width - 1, -(-value * width // max(1, most)))
    return [Span("█" * full, colour), Span("░" * (width - full), RULE, DIM)]


def draw_sidebar(canvas: Canvas, area: Rect, outlook: Outlook) -> None:
    for y in range(area.y, area.bottom):
        canvas.put(area.x, y, [("│", RULE, NIGHT, 0)])
    inner = Rect(area.x + 2, area.y, area.width - 2, area.height)
    y = _guns(canvas, inner, _vitals(canvas, inner, outlook), outlook)
    say, view = outlook.context.say, outlook.view
    held = say("side.pack", count=len(view.kit.pack), most=view.kit.capacity)
    canvas.write(inner.x, y, Span(held, FAINT))
    rescued = say("side.rescued", count=view.tally.rescued)
    canvas.write_right(inner.right, y, Span(rescued, GOOD if view.tally.rescued else FAINT))
    y = draw_teammates(canvas, inner._replace(y=y + 1), outlook) - 1
    canvas.write(area.x, y + 1, Span("├" + "─" * (area.width - 1), RULE))
    _in_view(canvas, Rect(inner.x, y + 2, inner.width, inner.bottom - y - 2), outlook)


def _vitals(canvas: Canvas, area: Rect, outlook: Outlook) -> int:
    say, vitals = outlook.context.say, outlook.view.vitals
    canvas.write(area.x, area.y, Span(say("side.turn", count=outlook.view.turn), FAINT))
    if (crew := outlook.view.crew) and crew.eyes != crew.seat:
        whose = Span(say("side.whose", who=f"seat.{crew.eyes}"), BAD)
        canvas.write(area.x + 11, area.y, whose, limit=area.width - 11)
    elif watchers := outlook.context.remote.audience.watchers:
        canvas.write_right(area.right, area.y, Span(say("side.watchers", count=watchers), CHAT))
    share = 100 * vitals.health // max(1, vitals.max_health)
    colour = GOOD if share > 60 else GOLD if share > 33 else DANGER
    x = canvas.write(area.x, area.y + 1, Span(say("side.health") + " "))
    figures = Span(f" {vitals.health:2}/{vitals.max_health}", colour, BOLD)
    end = canvas.write_right(area.right, area.y + 1, figures)
    canvas.write(x, area.y + 1, *bar(vitals.health, vitals.max_health, end - x, colour))
    states = [
        *([Span(say("side.crouched") + " ", BLUE)] if vitals.crouched else []),
        *(
            [Span(say("side.dragging") + " ", BAD)]
            if outlook.view.crew and outlook.view.crew.dragging
            else []
        ),
        *([Span(say("side.aimed") + " ", GOLD)] if vitals.aimed else []),
        *(Span(f"{say(f'effect.{name}.name')} {n} ", BAD) for name, n in vitals.effects.items()),
    ]
    canvas.write(area.x, area.y + 2, *states, limit=area.width + 1)
    return area.y + 3


def _guns(canvas: Canvas, area: Rect, y: int, outlook: Outlook) -> int:
    say, kit, kinds = outlook.context.say, outlook.view.kit, outlook.view.catalogue.kinds
    for slot, held in kit.worn.items():
        if gun := kinds[held.kind].gun:
            ready, spare = slot == kit.in_hand, kit.ammo.get(gun.ammo, 0)
            colour = BRIGHT if ready else FAINT
            end = canvas.write_right(
                area.right,
                y,
                Span(f" {held.count}/{gun.magazine}", colour if held.count else DANGER),
                Span(f" +{spare}".ljust(4), FAINT if spare else DANGER),
            )
            name = Span(sentence(say(f"kind.{held.kind}.name")), colour, BOLD if ready else 0)
            canvas.write(area.x, y, Span("► " if ready else "  ", GOLD), name, limit=end - area.x)
            y += 1
    return y


def _in_view(canvas: Canvas, area: Rect, outlook: Outlook) -> None:
    view, enemies, y = outlook.view, outlook.enemies(), area.y
    roomy, target = 2 * len(enemies) <= area.height, outlook.target
    for enemy in enemies[: area.height]:
        _enemy(canvas, Rect(area.x, y, area.width, 1 + roomy), outlook, enemy, enemy is target)
        y += 1 + roomy
    things = view.having_role("hostage") + view.having_role("item")
    things = [one for one in things if has(view.sight, cell(*one.at))]
    things.sort(key=lambda one: (view.kind(one).role, distance(view.here, cell(*one.at))))
    for row, thing in zip(range(y, area.bottom), things, strict=False):
        canvas.write(area.x, row, *label(outlook, thing.kind), limit=area.width)


def _enemy(canvas: Canvas, area: Rect, outlook: Outlook, enemy: Entity, marked: bool) -> None:
    say, paper = outlook.context.say, SELECTED if marked else NIGHT
    colour = STATES.get(enemy.state, TEXT)
    canvas.fill(Rect(area.x, area.y, area.width, 1), paper)
    odds = Span(f"{enemy.odds.chance:3}%" if enemy.odds else "", BRIGHT if marked else TEXT)
    sign = Span(" " + _SIGNS.get(enemy.state, " "), colour, BOLD)
    end = canvas.write_right(area.right, area.y, sign, odds, on=paper)
    glyph, name = label(outlook, enemy.kind)
    name = name._replace(colour=BRIGHT, flags=MARKED) if marked else name
    canvas.write(area.x, area.y, glyph, name, on=paper, limit=end - area.x)
    if area.height > 1:
        health = bar(enemy.health, outlook.view.kind(enemy).health, 6, DANGER)
        doing = say(f"doing.{enemy.doing}" if enemy.doing else f"state.{enemy.state}")
        canvas.write(
            area.x + 2, area.y + 1, *health, Span(f" {doing}", colour), limit=area.width - 2
        )


def label(outlook: Outlook, kind: str) -> tuple[Span, Span]:
    """A kind's glyph and its name."""
    look, context = outlook.view.catalogue.kinds[kind].look, outlook.context
    glyph = Span(symbol(look, context.looks) + " ", parse(look.colour), BOLD)
    return glyph, Span(sentence(context.say(f"kind.{kind}.name")))
