"""Draws the sidebar: the player's state, their guns, and what is in view."""

from collections import Counter
from collections.abc import Iterator

from walkup_client.ui.cells.canvas import (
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
from walkup_client.ui.cells.palette import (
    BAD,
    BLUE,
    BRIGHT,
    CHAT,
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
    Colour,
    parse,
)
from walkup_client.ui.cells.terrain_glyphs import symbol
from walkup_client.ui.hud.teammates import draw_teammates
from walkup_client.ui.state.descriptions import activity
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import cell, distance, has
from walkup_shared.language.templates import sentence

_EDGE = ("│", RULE, NIGHT, 0)


def bar(value: int, most: int, width: int, colour: Colour) -> list[Span]:
    """Anything above nothing shows, and so does anything missing."""
    full = width if value >= most else min(width - 1, -(-value * width // max(1, most)))
    return [Span("█" * full, colour), Span("░" * (width - full), RULE, DIM)]


def draw_sidebar(canvas: Canvas, area: Rect, outlook: RunState) -> None:
    view, draw = outlook.view, outlook.context.panes.draw
    inner = Rect(area.x + 2, area.y, area.width - 2, area.height)
    for row in canvas.rows[area.y : area.bottom]:
        row[area.x] = _EDGE
    dark = has(view.layers.get("dark", 0), view.here)
    shows = view.vitals, view.kit, view.tally, view.crew, dark
    y = draw(canvas, inner, shows, lambda: _player(canvas, inner, outlook))
    _turn(canvas, inner, outlook)
    y = _news(canvas, Rect(inner.x, y, inner.width, inner.height), outlook)
    canvas.write(area.x, y, Span("├" + "─" * (area.width - 1), RULE))
    rest = Rect(inner.x, y + 1, inner.width, max(0, inner.bottom - y - 1))
    sights = outlook.enemies(), outlook.target, _things_in_view(view)
    draw(canvas, rest, sights, lambda: _in_view(canvas, rest, outlook))


def draw_panel(canvas: Canvas, area: Rect, outlook: RunState) -> None:
    """The same in two columns, for a narrow screen."""
    half = area.width // 2
    canvas.write(area.x, area.y, Span("─" * area.width, RULE))
    _player(canvas, left := Rect(area.x, area.y + 1, half - 1, area.height - 1), outlook)
    _turn(canvas, left, outlook)
    right = Rect(area.x + half + 1, area.y + 1, area.width - half - 1, area.height - 1)
    y = _news(canvas, right, outlook)
    _in_view(canvas, right._replace(y=y, height=max(0, right.bottom - y)), outlook)
    canvas.fill(area._replace(y=area.bottom))


def _player(canvas: Canvas, area: Rect, outlook: RunState) -> int:
    say, view = outlook.context.say, outlook.view
    y = _guns(canvas, area, _vitals(canvas, area, outlook), outlook)
    y = _noise(canvas, area, y, outlook)
    held = say("side.pack", count=len(view.kit.pack), most=view.kit.capacity)
    canvas.write(area.x, y, Span(held, FAINT))
    rescued = say("side.rescued", count=view.tally.rescued)
    canvas.write_right(area.right, y, Span(rescued, GOOD if view.tally.rescued else FAINT))
    return y + 1


def _turn(canvas: Canvas, area: Rect, outlook: RunState) -> None:
    """In a long run it gives way to the heat, on its right."""
    text = outlook.context.say("side.turn", count=outlook.view.turn)
    row, cells = canvas.rows[area.y], glyphs(Span(text, FAINT), NIGHT)
    for x, glyph in enumerate(cells[: area.width], area.x):
        if row[x] is not BLANK:
            return
        row[x] = glyph


def _news(canvas: Canvas, area: Rect, outlook: RunState) -> int:
    y = area.y
    for notice in notices(outlook):
        canvas.write(area.x, y, notice, limit=area.width)
        y += 1
    return draw_teammates(canvas, area._replace(y=y), outlook)


def _vitals(canvas: Canvas, area: Rect, outlook: RunState) -> int:
    say, view = outlook.context.say, outlook.view
    vitals, top = view.vitals, view.catalogue.figures.top_heat
    if top:
        heat = bar(view.tally.heat, top, top, BAD if view.tally.heat < top else DANGER)
        canvas.write_right(area.right, area.y, Span(say("side.heat") + " ", FAINT), *heat)
    share = 100 * vitals.health // max(1, vitals.max_health)
    colour = GOOD if share > 60 else GOLD if share > 33 else DANGER
    gauges = [
        (say("side.health"), vitals.health, vitals.max_health, colour),
        (say("side.stamina"), vitals.stamina, vitals.stats.get("stamina", 0), BLUE),
    ]
    y, widest = area.y + 1, max(width_of(name) for name, *_ in gauges)
    for name, value, most, colour in [one for one in gauges if one[2]]:
        x = canvas.write(area.x, y, Span(padded(name, widest + 1)))
        end = canvas.write_right(area.right, y, Span(f" {value:2}/{most}", colour, BOLD))
        canvas.write(x, y, *bar(value, most, end - x, colour))
        y += 1
    x = area.x
    for state in states(outlook):
        if x > area.x and x + width_of(state.text) > area.right:
            x, y = area.x, y + 1
        x = canvas.write(x, y, state, limit=area.width) + 1
    return y + 1


def states(outlook: RunState) -> Iterator[Span]:
    say, view = outlook.context.say, outlook.view
    vitals = view.vitals
    for name, holds, colour in (
        ("crouched", vitals.crouched, BLUE),
        ("sprinting", vitals.sprinting, GOLD),
        ("hidden", vitals.hidden, GOOD),
        ("dark", "dark" in view.layers_at(view.here), BLUE),
        ("dragging", vitals.dragging or (view.crew and view.crew.dragging), BAD),
        ("aimed", vitals.aimed, GOLD),
    ):
        if holds:
            yield Span(say(f"side.{name}"), colour)
    for name, turns in vitals.effects.items():
        yield Span(f"{say(f'effect.{name}.name')} {turns}", BAD)


def _noise(canvas: Canvas, area: Rect, y: int, outlook: RunState) -> int:
    """How far the next step, and the next shot, would be heard."""
    say, view = outlook.context.say, outlook.view
    canvas.write(area.x, y, Span(say("side.noise"), FAINT))
    figures = say("side.step", count=view.vitals.noise)
    if gun := view.gun:
        figures += "  " + say("side.shot", count=gun.noise)
    canvas.write_right(area.right, y, Span(figures, NOISE))
    return y + 1


def notices(outlook: RunState) -> Iterator[Span]:
    say, view = outlook.context.say, outlook.view
    if view.tally.countdown:
        yield Span(say("side.countdown", count=view.tally.countdown), DANGER, BOLD)
    if task := view.tally.task:
        word = f"objective.{task.objective}." + ("goal" if task.left else "holding")
        yield Span(say(word, count=task.left, turns=task.turns), GOLD)
    if view.tally.lost:
        yield Span(say("side.lost", count=view.tally.lost), BAD)
    if view.kit.keys:
        names = [say(f"lock.{key}.name") + f" x{n}" * (n > 1) for key, n in view.kit.keys.items()]
        yield Span(sentence(say("facts.joint").join(names)), BLUE)
    if view.crew and view.crew.eyes != view.crew.seat:
        yield Span(say("side.whose", who=f"seat.{view.crew.eyes}"), BAD)
    if watchers := outlook.context.remote.audience.watchers:
        yield Span(say("side.watchers", count=watchers), CHAT)


def _guns(canvas: Canvas, area: Rect, y: int, outlook: RunState) -> int:
    say, kit = outlook.context.say, outlook.view.kit
    for slot, held in kit.worn.items():
        if gun := outlook.view.gun_in(held):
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


def _in_view(canvas: Canvas, area: Rect, outlook: RunState) -> None:
    view, enemies, y = outlook.view, outlook.enemies(), area.y
    roomy, target = 2 * len(enemies) <= area.height, outlook.target
    for enemy in enemies[: area.height]:
        _enemy(canvas, Rect(area.x, y, area.width, 1 + roomy), outlook, enemy, enemy is target)
        y += 1 + roomy
    counts = Counter(_things_in_view(view))
    for row, (kind, count) in zip(range(y, area.bottom), counts.items(), strict=False):
        times = Span(f" x{count}" * (count > 1), FAINT)
        canvas.write(area.x, row, *label(outlook, kind), times, limit=area.width)


def _things_in_view(view: Mirror) -> list[str]:
    """Their kinds, by role and then nearest first."""
    things = [
        (role, distance(view.here, at), one.kind)
        for role in ("hostage", "item", "device", "container")
        for one in view.having_role(role)
        if view.sight >> (at := cell(*one.at)) & 1
    ]
    return [kind for *_, kind in sorted(things, key=lambda one: one[:2])]


def _enemy(canvas: Canvas, area: Rect, outlook: RunState, enemy: Entity, marked: bool) -> None:
    say, paper = outlook.context.say, SELECTED if marked else NIGHT
    colour = STATES.get(enemy.state, TEXT)
    canvas.fill(Rect(area.x, area.y, area.width, 1), paper)
    odds = Span(f"{enemy.odds.chance:3}%" if enemy.odds else "", BRIGHT if marked else TEXT)
    sign = Span(" " + SIGNS.get(enemy.state, " "), colour, BOLD)
    end = canvas.write_right(area.right, area.y, sign, odds, on=paper)
    glyph, name = label(outlook, enemy.kind)
    name = name._replace(colour=BRIGHT, flags=MARKED) if marked else name
    canvas.write(area.x, area.y, glyph, name, on=paper, limit=end - area.x)
    if area.height > 1:
        health = bar(enemy.health, outlook.view.kind(enemy).health, 5, DANGER)
        doing = activity(say, enemy)
        canvas.write(
            area.x + 2, area.y + 1, *health, Span(f" {doing}", colour), limit=area.width - 2
        )


def label(outlook: RunState, kind: str) -> tuple[Span, Span]:
    """A kind's glyph and its name."""
    look, context = outlook.view.catalogue.kinds[kind].look, outlook.context
    glyph = Span(
        (symbol(look, context.style) + " ") * (not context.style.spoken), parse(look.colour), BOLD
    )
    return glyph, Span(sentence(context.say(f"kind.{kind}.name")))
