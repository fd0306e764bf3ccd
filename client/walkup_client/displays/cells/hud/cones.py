"""Draws what enemies watch, and what they have shown that they will do."""

from collections.abc import Collection
from itertools import pairwise

from walkup_client.displays.cells.canvas import BOLD
from walkup_client.displays.cells.hud.figures import STATES_BY_URGENCY, arrow, state_colour
from walkup_client.displays.cells.hud.map_surface import CONE_GLYPH, MapSurface
from walkup_client.displays.cells.palette import DANGER, GOLD
from walkup_protocol.view import Entity, Intent
from walkup_shared.geometry.grid import STRIDE, Mask, Point, bearing, cell, cells, has, point
from walkup_shared.geometry.sight import disc

_WASHES = {"alert": (5, 14)}
_WASH, _ON_DOTS = (13, 28), 85
"""The percentages of a cone's colour inside it and at its edge, and in the dots of its floor."""
_COARSE_WASH = (0, 36)
"""A palette of 256 has no faint colours."""


def draw_cones(surface: MapSurface, enemies: Collection[Entity]) -> None:
    """Where cones overlap, the more urgent shows. An edge is where a step would leave one."""
    watched: dict[str, Mask] = {}
    for enemy in enemies:
        if enemy.cone:
            watched[enemy.state] = watched.get(enemy.state, 0) | enemy.cone.mask()
    style, shown = surface.style, 0
    for state in filter(watched.__contains__, STATES_BY_URGENCY):
        area, colour = watched[state] & ~shown, state_colour(state, style)
        shown |= area
        if not style.tints:
            for at in cells(area & surface.tiles.bare):
                surface.ink(point(at), CONE_GLYPH, colour)
            continue
        clear = surface.tiles.bare & surface.view.sight & ~watched[state]
        edge = area & (clear << 1 | clear >> 1 | clear << STRIDE | clear >> STRIDE)
        washes = _WASHES.get(state, _WASH) if style.colours > 256 else _COARSE_WASH
        for part, wash in zip((area & ~edge, edge), washes, strict=True):
            surface.tint(part, colour, _ON_DOTS, wash)


def draw_intents(surface: MapSurface, enemies: Collection[Entity]) -> None:
    view = surface.view
    for enemy in enemies:
        if enemy.next and view.terrain(cell(*enemy.next)).walkable:
            _steps(surface, enemy, (enemy.next,))
        if enemy.intent:
            _intent(surface, enemy, enemy.intent)
        if enemy.doing == "aiming" and enemy.cone and has(enemy.cone.mask(), view.here):
            surface.trace(enemy.at, view.at, DANGER)


def _intent(surface: MapSurface, enemy: Entity, intent: Intent) -> None:
    """Its steps, where its throw will burst, and the line of a shot from a flank."""
    view = surface.view
    _steps(surface, enemy, intent.path)
    thrown = view.catalogue.kinds.get(intent.item)
    if intent.at and thrown and thrown.blast:
        surface.wash(disc(cell(*intent.at), thrown.blast.radius) & view.sight, GOLD, "o")
    if intent.odds and intent.odds.flanking:
        surface.trace(enemy.at, view.at, DANGER)


def _steps(surface: MapSurface, enemy: Entity, path: tuple[Point, ...]) -> None:
    style = surface.style
    for source, at in pairwise((enemy.at, *path)):
        text = arrow(bearing(cell(*source), cell(*at)), style) if style.unicode else "x"
        surface.ink(at, text, state_colour(enemy.state, style), BOLD)
