"""Draws the map from the ground up, with markers for what is off the screen."""

from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED
from walkup_client.displays.cells.hud.cones import draw_cones, draw_intents
from walkup_client.displays.cells.hud.figures import plate_of
from walkup_client.displays.cells.hud.happenings import draw_happening, draw_overlay
from walkup_client.displays.cells.hud.map_surface import MapSurface
from walkup_client.displays.cells.palette import (
    BLUE,
    BRIGHT,
    DANGER,
    GOLD,
    MEMORY,
    NIGHT,
    NOISE,
    PLAYER,
    Colour,
    blend,
    parse,
    seat_colour,
)
from walkup_client.displays.cells.text import symbol
from walkup_protocol.catalogue import Kind, Look
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Point, cell, has, point

_ENDANGERED = 0xC01020
_DEPTHS = {"remains": 0, "container": 1, "item": 1, "device": 2, "hostage": 2}
"""Those of things, which are remembered. Whoever moves is drawn over them."""


def draw_map(surface: MapSurface) -> None:
    scene, view, beat = surface.scene, surface.view, surface.scene.beat
    present = beat.entities if beat else view.entities
    entities = [one for one in present.values() if one.kind in view.catalogue.kinds]
    watchers = [one for one in entities if one.cone]
    surface.draw_terrain()
    surface.draw_layers(hazards=False)
    surface.draw_signs()
    draw_cones(surface, watchers)
    _clues(surface)
    draw_intents(surface, watchers)
    if view.vitals.sprinting:
        surface.ripple(view.here, view.vitals.noise)
    surface.draw_layers(hazards=True)
    _markers(surface)
    target = scene.target.id if scene.target and not beat else None
    kinds, holds = view.catalogue.kinds, surface.window.holds
    shown = [(one, kinds[one.kind]) for one in entities if holds(*one.at)]
    for entity, kind in sorted(shown, key=lambda pair: _DEPTHS.get(pair[1].role, 3)):
        if kind.role == "enemy":
            _enemy(surface, entity, is_target=entity.id == target)
        elif kind.role != "player":
            _thing(surface, entity, kind)
    _player(surface)
    _party(surface)
    if beat and beat.happening:
        draw_happening(surface, beat.happening)
    for overlay in scene.overlays:
        draw_overlay(surface, overlay)


def _clues(surface: MapSurface) -> None:
    """What was heard, and where enemies were last seen, with their letters if there is room."""
    view, style = surface.view, surface.style
    for at in surface.scene.noises:
        surface.ink(at, "♪" if style.unicode else "!", NOISE, BOLD)
    for at, kind in surface.scene.traces:
        if not view.terrain(cell(*at)).stairs:
            look = view.catalogue.kinds[kind].look
            surface.ink(at, "?" + symbol(look, style), blend(parse(look.colour), MEMORY, 30))


def _enemy(surface: MapSurface, enemy: Entity, *, is_target: bool) -> None:
    style = surface.style
    sign, colour, flags = plate_of(enemy.state, enemy.facing, style)
    text = symbol(surface.view.kind(enemy).look, style) + sign
    flags = BOLD if surface.is_square else flags
    if not is_target:
        surface.put(enemy.at, text, NIGHT, colour, flags)
    else:
        paper = blend(colour, BRIGHT, 55) if style.tints else colour
        surface.put(enemy.at, text, NIGHT, paper, flags | MARKED)


def _thing(surface: MapSurface, thing: Entity, kind: Kind) -> None:
    view, at = surface.view, cell(*thing.at)
    is_on_stairs = view.terrain(at).stairs
    if (kind.role == "remains" and is_on_stairs) or not (old := surface.glyph(thing.at)):
        return
    colour, flags = parse(kind.look.colour), 0 if kind.role == "remains" else BOLD
    paper = blend(old[2], NIGHT, 60) if is_on_stairs else old[2]
    if not has(view.sight, at):
        colour, flags = blend(colour, MEMORY, 35), DIM
    elif kind.role in ("hostage", "container") and not has(view.hazards(), at):
        paper = blend(NIGHT, colour, 28)
    surface.put(thing.at, symbol(kind.look, surface.style), colour, paper, flags)


def _player(surface: MapSurface) -> None:
    """On a tile that will hurt, the hazard shows beside them. A narrow one turns them red."""
    view, vitals = surface.view, surface.view.vitals
    look, under = view.catalogue.kinds[view.catalogue.player].look, surface.glyph(view.at)
    text = symbol(look, surface.style) + ("_" if vitals.crouched else " ")
    ink, paper = parse(look.colour), PLAYER
    if vitals.hidden:
        ink, paper = blend(ink, BLUE, 70), blend(PLAYER, NIGHT, 60)
    is_exposed = has(view.layers.get("marked", 0) | view.layers.get("fire", 0), view.here)
    if not vitals.health or (is_exposed and not surface.is_square):
        ink, paper = _ENDANGERED, BRIGHT
    surface.put(view.at, text, ink, paper, BOLD | MARKED)
    if under and is_exposed:
        surface.put_beside(view.at, under)


def _party(surface: MapSurface) -> None:
    """Draws teammates and their pings, which show through walls."""
    view, crew = surface.view, surface.view.crew
    look = view.catalogue.kinds[view.catalogue.player].look
    for mate in crew.mates if crew else ():
        colour, is_here = seat_colour(mate.seat), mate.floor == view.place.floor
        if is_here and crew and mate.seat != crew.seat and mate.state != "sheltered":
            text = f"{symbol(look, surface.style)}{mate.seat + 1}"
            surface.put(mate.at, text, colour, blend(PLAYER, NIGHT, 45), BOLD)
            if mate.state == "down":
                surface.mark(mate.at, DANGER)
        if mate.ping and mate.ping[0] == view.place.floor:
            _ping(surface, mate.ping[1:], colour)


def _ping(surface: MapSurface, at: Point, colour: Colour) -> None:
    view = surface.view
    if at == view.at or any(one.at == at for one in view.entities.values()):
        surface.mark(at, colour)
    else:
        surface.put(at, "XX", NIGHT, colour, BOLD | MARKED)


def _markers(surface: MapSurface) -> None:
    """On the edge: the way on, hostages, and anything in view that does not fit."""
    view, window, style = surface.view, surface.window, surface.style
    things = [
        (entity.at, view.kind(entity).look)
        for entity in view.entities.values()
        if not window.holds(*entity.at)
        and (role := view.kind(entity).role) not in ("remains", "container")
        and (role == "hostage" or has(view.sight, cell(*entity.at)))
    ]
    me = view.catalogue.kinds[view.catalogue.player].look
    things.append((view.at, me))
    for mate in view.teammates():
        if mate.floor == view.place.floor and mate.state != "sheltered":
            things.append((mate.at, me))
        if mate.ping and mate.ping[0] == view.place.floor:
            things.append((mate.ping[1:], Look("X", "")))
    things += [(point(stairs), view.terrain(stairs).look) for stairs in view.ways_on()]
    for (x, y), look in things:
        if not window.holds(x, y):
            edge_x = max(window.x, min(window.right - (1 if surface.is_square else 2), x))
            edge_y = max(window.y, min(window.bottom - 1, y))
            way = "▲" if y < edge_y else "▼" if y > edge_y else "◄" if x < edge_x else "►"
            surface.put((edge_x, edge_y), symbol(look, style) + way, BRIGHT, MEMORY, MARKED)
            if not surface.is_square:
                surface.put((edge_x + 1, edge_y), way, GOLD, MEMORY, MARKED)
