"""Draws the map: cones, whatever stands on it, and markers for what is off the screen."""

from collections.abc import Collection
from itertools import pairwise
from typing import assert_never

from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED
from walkup_client.displays.cells.hud.map_surface import MapSurface
from walkup_client.displays.cells.palette import (
    BLUE,
    BRIGHT,
    DANGER,
    GOLD,
    MEMORY,
    NIGHT,
    NOISE,
    SIGNS,
    STATES,
    TONES,
    Colour,
    blend,
    parse,
    seat_colour,
)
from walkup_client.displays.cells.text import symbol
from walkup_client.ui.descriptions.scene import (
    BlastArea,
    Bullet,
    Earshot,
    Explosion,
    Happening,
    Highlight,
    LineOfFire,
    Missile,
    Overlay,
    Wound,
)
from walkup_protocol.catalogue import Look
from walkup_protocol.view import Entity, Intent
from walkup_shared.geometry.grid import Mask, Point, bearing, cell, cells, has, point
from walkup_shared.geometry.sight import disc

_DEPTHS = {"remains": 0, "container": 1, "item": 1, "device": 2, "hostage": 2}
_ARROWS = {"n": "↑", "ne": "↗", "e": "→", "se": "↘", "s": "↓", "sw": "↙", "w": "←", "nw": "↖"}
_TRACER = {"n": "│", "s": "│", "e": "─", "w": "─", "ne": "/", "sw": "/", "nw": "\\", "se": "\\"}
# Each cone's colour and strength, then the nearest that a palette of 256 has.
_CONES = {
    "calm": (0xE8D040, 22, 0x5F5F00),
    "wary": (0x70A0FF, 26, 0x00005F),
    "suspicious": (0xFF9820, 27, 0x875F00),
    "searching": (0xF060C0, 20, 0x5F005F),
    "alert": (0xFF3030, 17, 0x5F0000),
}

# For colour blindness: cool until an enemy is roused, and brighter the more urgent.
_CONES_APART = {
    "calm": (0x4080FF, 26, 0x00005F),
    "wary": (0x4080FF, 42, 0x005F87),
    "suspicious": (0xFFFFFF, 20, 0x444444),
    "searching": (0xFFFFFF, 30, 0x585858),
    "alert": (0xFF5010, 40, 0x870000),
}


class MapView(MapSurface):
    def draw(self) -> None:
        scene, view, beat = self._scene, self._view, self._scene.beat
        present = beat.entities if beat else view.entities
        entities = [one for one in present.values() if one.kind in view.catalogue.kinds]
        self._terrain()
        self._layers(urgent=False)
        self._mark_signs()
        for at in scene.noises:
            self.ink(at, "♪" if self._style.unicode else "!", NOISE, BOLD)
        for at, kind in scene.traces:
            if not view.terrain(cell(*at)).stairs:
                self.ink(at, "?", blend(parse(view.catalogue.kinds[kind].look.colour), MEMORY, 30))
        self._intentions([one for one in entities if one.cone])
        if view.vitals.sprinting:
            self.ripple(view.here, view.vitals.noise)
        self._layers(urgent=True)
        for entity in sorted(entities, key=lambda one: _DEPTHS.get(view.kind(one).role, 3)):
            if view.kind(entity).role != "player":
                self._entity(entity)
        self._player()
        self._party()
        self._markers()
        if beat and beat.happening:
            self._happening(beat.happening)
        elif scene.target and not beat:
            self.mark(scene.target.at, parse(view.kind(scene.target).look.colour))
        for overlay in scene.overlays:
            self._overlay(overlay)

    def _happening(self, happening: Happening) -> None:
        match happening:
            case Bullet(path, heading):
                for at in path[:-1]:
                    self.ink(at, _TRACER[heading], GOLD, BOLD)
                self.ink(path[-1], "*", BRIGHT, BOLD)
            case Missile(kind, at):
                self.ink(at, "o", self._colour_of(kind), BOLD)
            case Explosion(kind, area, fading):
                for reached in cells(area):
                    self.ink(point(reached), "+" if fading else "*", self._colour_of(kind), BOLD)
            case Wound(at):
                self.mark(at, DANGER)
            case _:
                assert_never(happening)

    def _colour_of(self, kind: str) -> Colour:
        kinds = self._view.catalogue.kinds
        return parse(kinds[kind].look.colour) if kind in kinds else BLUE

    def _overlay(self, overlay: Overlay) -> None:
        match overlay:
            case Highlight(at, tone):
                self.mark(at, TONES[tone])
            case LineOfFire(source, to):
                self.trace(source, to, GOLD)
            case Earshot(source, loudness):
                self.ripple(source, loudness)
            case BlastArea(area):
                self.wash(area, DANGER, "x")
            case _:
                assert_never(overlay)

    def _intentions(self, enemies: Collection[Entity]) -> None:
        """Cones, next steps and lines of aim. Where cones overlap, the more urgent shows."""
        view, shown = self._view, 0
        cones = _CONES if self._style.palette in ("dark", "light") else _CONES_APART
        watched: dict[str, Mask] = {}
        for enemy in enemies:
            if enemy.cone:
                watched[enemy.state] = watched.get(enemy.state, 0) | enemy.cone.mask()
        for state in filter(watched.__contains__, reversed(_CONES)):
            covered = watched[state]
            for at in cells(covered & ~shown):
                self._tint(point(at), *cones[state])
            shown |= covered
        for enemy in enemies:
            if enemy.next and view.terrain(cell(*enemy.next)).walkable:
                arrow = _ARROWS[bearing(cell(*enemy.at), cell(*enemy.next))]
                colour = parse(view.kind(enemy).look.colour)
                self.ink(enemy.next, arrow if self._style.unicode else "x", colour)
            if enemy.intent:
                self._intent(enemy, enemy.intent)
            above = enemy.at[0], enemy.at[1] - 1
            if (
                enemy.state != "calm"
                and not enemy.intent
                and above != enemy.next
                and view.terrain(cell(*above)).walkable
                and not view.terrain(cell(*above)).stairs
            ):
                self.ink(above, SIGNS.get(enemy.state, "?"), STATES.get(enemy.state, GOLD), BOLD)
            if enemy.doing == "aiming" and enemy.cone and has(enemy.cone.mask(), view.here):
                self.trace(enemy.at, view.at, DANGER)

    def _intent(self, enemy: Entity, intent: Intent) -> None:
        """Its steps as arrows, where its throw will burst, and the line of a shot from a flank."""
        view, colour = self._view, parse(self._view.kind(enemy).look.colour)
        for source, at in pairwise((enemy.at, *intent.path)):
            arrow = _ARROWS[bearing(cell(*source), cell(*at))]
            self.ink(at, arrow if self._style.unicode else "x", colour, BOLD)
        thrown = view.catalogue.kinds.get(intent.item)
        if intent.at and thrown and thrown.blast:
            self.wash(disc(cell(*intent.at), thrown.blast.radius) & view.sight, GOLD, "o")
        if intent.odds and intent.odds.flanking:
            self.trace(enemy.at, view.at, DANGER)

    def _entity(self, entity: Entity) -> None:
        kind, at = self._view.kind(entity), cell(*entity.at)
        if kind.role == "remains" and self._view.terrain(at).stairs:
            return
        colour, flags = parse(kind.look.colour), 0 if kind.role == "remains" else BOLD
        if kind.role in _DEPTHS and not has(self._view.sight, at):
            colour, flags = blend(colour, MEMORY, 35), DIM
        self._stand(entity.at, symbol(kind.look, self._style), colour, flags)

    def _player(self) -> None:
        view = self._view
        look = view.catalogue.kinds[view.catalogue.player].look
        colour = parse(look.colour) if view.vitals.health else DANGER
        colour = blend(colour, BLUE, 70) if view.vitals.hidden else colour
        self._stand(view.at, symbol(look, self._style), colour, BOLD)

    def _party(self) -> None:
        """Draws teammates and their pings, which show through walls."""
        view = self._view
        look = view.catalogue.kinds[view.catalogue.player].look
        for mate in view.crew.mates if view.crew else ():
            colour, here = seat_colour(mate.seat), mate.floor == view.place.floor
            if here and view.crew and mate.seat != view.crew.seat and mate.state != "sheltered":
                self._stand(mate.at, symbol(look, self._style), colour, BOLD)
                if mate.state == "down":
                    self.mark(mate.at, DANGER)
            if (
                mate.ping
                and mate.ping[0] == view.place.floor
                and (old := self.glyph(mate.ping[1:]))
            ):
                bare = old[0] == " " or not any(
                    one.at == mate.ping[1:] for one in view.entities.values()
                )
                self.put(
                    mate.ping[1:],
                    (
                        "X" if bare and mate.ping[1:] != view.at else old[0],
                        NIGHT,
                        colour,
                        BOLD | MARKED,
                    ),
                )

    def _stand(self, at: Point, text: str, colour: Colour, flags: int) -> None:
        """Draws something on a tile. On stairs, which are bright, it darkens the ground."""
        if old := self.glyph(at):
            on_stairs = self._view.terrain(cell(*at)).stairs
            self.put(at, (text, colour, blend(old[2], NIGHT, 60) if on_stairs else old[2], flags))

    def _markers(self) -> None:
        """On the edge: the way on, hostages, and anything in view that does not fit."""
        view, area = self._view, self._area
        things = [
            (entity.at, view.kind(entity).look)
            for entity in view.entities.values()
            if (role := view.kind(entity).role) not in ("remains", "container")
            and (role == "hostage" or has(view.sight, cell(*entity.at)))
        ]
        me = view.catalogue.kinds[view.catalogue.player].look
        for mate in view.teammates():
            if mate.floor == view.place.floor and mate.state != "sheltered":
                things.append((mate.at, me))
            if mate.ping and mate.ping[0] == view.place.floor:
                things.append((mate.ping[1:], Look("X", "")))
        things += [(point(stairs), view.terrain(stairs).look) for stairs in view.ways_on()]
        for (x, y), look in things:
            if not self.glyph((x, y)):
                edge_x = max(self._left, min(self._left + area.width - 2, x))
                edge_y = max(self._top, min(self._top + area.height - 1, y))
                arrow = _ARROWS[
                    "n" if y < edge_y else "s" if y > edge_y else "w" if x < edge_x else "e"
                ]
                self.put((edge_x, edge_y), (symbol(look, self._style), BRIGHT, MEMORY, MARKED))
                self.put((edge_x + 1, edge_y), (arrow, GOLD, MEMORY, MARKED))
