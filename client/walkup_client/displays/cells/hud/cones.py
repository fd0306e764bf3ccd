"""Draws what enemies watch, and what they have shown that they will do."""

from collections.abc import Collection
from itertools import pairwise

from walkup_client.displays.cells.canvas import BOLD
from walkup_client.displays.cells.hud.figures import STATES_BY_URGENCY, arrow, state_colour
from walkup_client.displays.cells.hud.map_surface import CONE_GLYPH, MapSurface
from walkup_client.displays.cells.palette import DANGER, GOLD, NIGHT, Colour, blend, channels
from walkup_client.ui.state.threats import blast_of
from walkup_protocol.view import Entity, Intent
from walkup_shared.geometry.grid import (
    STRIDE,
    Mask,
    Point,
    bearing,
    cell,
    cells,
    has,
    mask_of,
    point,
)

_WASH, _ALERT_WASH = (12, 25, 100), (4, 12, 65)
"""The percentages of a cone's colour inside it, at its edge, and in the ticks on its floor."""


def draw_cones(surface: MapSurface, enemies: Collection[Entity]) -> None:
    """Where cones overlap, the more urgent shows."""
    watched: dict[str, Mask] = {}
    for enemy in enemies:
        if enemy.cone:
            watched[enemy.state] = watched.get(enemy.state, 0) | enemy.cone.mask()
    shown, standing = 0, mask_of(cell(*one.at) for one in enemies)
    for state in filter(watched.__contains__, STATES_BY_URGENCY):
        clear = surface.tiles.bare & surface.view.sight & ~watched[state] & ~standing
        edge = clear << 1 | clear >> 1 | clear << STRIDE | clear >> STRIDE
        _cone(surface, state, watched[state] & ~shown, edge)
        shown |= watched[state]


def _cone(surface: MapSurface, state: str, area: Mask, edge: Mask) -> None:
    """Its edge is where a step would leave it. A palette of 256 has no faint colour to fill it."""
    style, colour = surface.style, state_colour(state, surface.style)
    if style.colours > 256:
        inside, at_edge, in_ticks = _ALERT_WASH if state == "alert" else _WASH
        for part, percent in (area & ~edge, inside), (area & edge, at_edge):
            surface.tint(part, colour, percent, blend(NIGHT, colour, in_ticks))
        return
    for at in cells(area & surface.tiles.bare):
        surface.ink(point(at), CONE_GLYPH, colour)
    if style.tints:
        paper = _darkest(colour)
        surface.restyle(area & edge & surface.tiles.bare, lambda old: (*old[:2], paper, old[3]))


def _darkest(colour: Colour) -> Colour:
    """The darkest colour of much the same hue in a palette of 256."""
    parts = channels(colour)
    red, green, blue = (0x5F if 4 * one > 3 * max(parts) else 0 for one in parts)
    return red << 16 | green << 8 | blue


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
    if caught := blast_of(view, intent):
        surface.wash(caught, GOLD, "o")
    if intent.odds and intent.odds.flanking:
        surface.trace(enemy.at, view.at, DANGER)


def _steps(surface: MapSurface, enemy: Entity, path: tuple[Point, ...]) -> None:
    style = surface.style
    for source, at in pairwise((enemy.at, *path)):
        text = arrow(bearing(cell(*source), cell(*at)), style) if style.unicode else "x"
        surface.ink(at, text, state_colour(enemy.state, style), BOLD)
