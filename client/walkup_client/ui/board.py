"""Draws the map: terrain, cones, whatever stands on it, and markers for what is off the screen."""

from collections.abc import Collection

from walkup_client.ui.canvas import BOLD, DIM, MARKED, Canvas, Glyph, Rect
from walkup_client.ui.outlook import Outlook
from walkup_client.ui.palette import (
    BRIGHT,
    DANGER,
    GOLD,
    MEMORY,
    NIGHT,
    Colour,
    blend,
    parse,
    seat_colour,
)
from walkup_client.ui.tiles import symbol
from walkup_protocol.catalogue import Look
from walkup_protocol.view import Entity
from walkup_shared.grid import STRIDE, Point, bearing, cell, cells, has, line, point, spans

_MARGIN = 6
_LAYERS = {"remains": 0, "item": 1, "hostage": 2}
_ARROWS = {"n": "↑", "ne": "↗", "e": "→", "se": "↘", "s": "↓", "sw": "↙", "w": "←", "nw": "↖"}
# Each cone's colour and strength, then the nearest that a palette of 256 has.
_CONES = {
    "calm": (0xE8D040, 22, 0x5F5F00),
    "suspicious": (0xFF9820, 27, 0x875F00),
    "searching": (0xFF9820, 20, 0x875F00),
    "alert": (0xFF3030, 17, 0x5F0000),
}
CONE_GLYPH = "'"


class Board:
    """The map's part of one canvas. `focus` is the tile to keep on screen, if not the player's."""

    def __init__(
        self, canvas: Canvas, area: Rect, outlook: Outlook, focus: Point | None = None
    ) -> None:
        self._rows, self._area, self._outlook = canvas.rows, area, outlook
        self._view, self._looks = outlook.view, outlook.context.looks
        view = self._view
        (x, y), margin = (focus, 0) if focus else (view.at, _MARGIN)
        keep = [(x - margin, y - margin), (x + margin, y + margin)]
        keep += [] if focus else [enemy.at for enemy in view.having_role("enemy")]
        size = view.place.width, view.place.height
        self._left, self._top = outlook.camera.frame(area, size, (x, y), keep)

    def draw(self) -> None:
        outlook, view = self._outlook, self._view
        beat = outlook.animation[0] if outlook.animation else None
        stage = beat.entities if beat else view.entities
        entities = [one for one in stage.values() if one.kind in view.catalogue.kinds]
        self._terrain()
        for at, (kind, _) in outlook.traces.items():
            self.ink(at, "?", blend(parse(view.catalogue.kinds[kind].look.colour), MEMORY, 30))
        self._intentions([one for one in entities if one.cone])
        for entity in sorted(entities, key=lambda one: _LAYERS.get(view.kind(one).role, 3)):
            if view.kind(entity).role != "player":
                self._entity(entity)
        self._player()
        self._party()
        self._markers()
        if beat:
            for at, (text, colour) in beat.sparks.items():
                self.ink(at, text, colour, BOLD)
            if beat.struck:
                self.mark(beat.struck, DANGER)
        elif target := outlook.target:
            self.mark(target.at, parse(view.kind(target).look.colour))

    def glyph(self, at: Point) -> Glyph | None:
        x, y, area = at[0] - self._left, at[1] - self._top, self._area
        inside = 0 <= x < area.width and 0 <= y < area.height
        return self._rows[area.y + y][area.x + x] if inside else None

    def put(self, at: Point, glyph: Glyph) -> None:
        if self.glyph(at):
            self._rows[self._area.y + at[1] - self._top][self._area.x + at[0] - self._left] = glyph

    def ink(self, at: Point, text: str, colour: Colour, flags: int = 0) -> None:
        """Write on a tile, and keep its background."""
        if old := self.glyph(at):
            self.put(at, (text, colour, old[2], flags))

    def mark(self, at: Point, colour: Colour) -> None:
        if old := self.glyph(at):
            self.put(at, (old[0], NIGHT, colour, BOLD | MARKED))

    def trace(self, source: Point, target: Point, colour: Colour) -> None:
        """A dotted line, over bare floor only."""
        taken = {entity.at for entity in self._view.entities.values()}
        for at in line(cell(*source), cell(*target)):
            if self._view.terrain(at).walkable and point(at) not in taken:
                self.ink(point(at), "•", colour, BOLD)

    def _terrain(self) -> None:
        tiles, area, place = self._outlook.tiles, self._area, self._view.place
        tiles.refresh()
        first, last = max(0, self._left), min(place.width, self._left + area.width)
        rows = range(max(0, self._top), min(place.height, self._top + area.height))
        shift, lift = area.x - self._left, area.y - self._top
        for y in rows:
            row = y * STRIDE
            self._rows[y + lift][first + shift : last + shift] = tiles.dim[row + first : row + last]
        for start, stop in spans(self._view.sight):
            y, x = divmod(start, STRIDE)
            begin, end = max(first, x), min(last, x + stop - start)
            if y in rows and begin < end:
                lit = tiles.lit[y * STRIDE + begin : y * STRIDE + end]
                self._rows[y + lift][begin + shift : end + shift] = lit

    def _intentions(self, enemies: Collection[Entity]) -> None:
        """Cones, next steps and lines of aim. Where cones overlap, the more urgent shows."""
        view, shown = self._view, 0
        for state in reversed(_CONES):
            covered = 0
            for enemy in enemies:
                covered |= enemy.cone.mask() if enemy.cone and enemy.state == state else 0
            for at in cells(covered & ~shown):
                self._tint(point(at), *_CONES[state])
            shown |= covered
        for enemy in enemies:
            if enemy.next and view.terrain(cell(*enemy.next)).walkable:
                arrow = _ARROWS[bearing(cell(*enemy.at), cell(*enemy.next))]
                colour = parse(view.kind(enemy).look.colour)
                self.ink(enemy.next, arrow if self._looks.unicode else "x", colour)
            if enemy.doing == "aiming" and (
                not view.crew or (enemy.cone and has(enemy.cone.mask(), view.here))
            ):
                self.trace(enemy.at, view.at, DANGER)

    def _tint(self, at: Point, colour: Colour, strength: int, coarse: Colour) -> None:
        if not (old := self.glyph(at)):
            return
        tile = self._view.terrain(cell(*at))
        if tile.stairs:
            return
        if self._looks.tints:
            paper = blend(old[2], colour, strength) if self._looks.colours > 256 else coarse
            self.put(at, (old[0], blend(old[1], colour, strength), paper, old[3]))
        elif tile.walkable and not tile.closes:
            self.ink(at, CONE_GLYPH, colour)

    def _entity(self, entity: Entity) -> None:
        kind, at = self._view.kind(entity), cell(*entity.at)
        if kind.role == "remains" and self._view.terrain(at).stairs:
            return
        colour, flags = parse(kind.look.colour), 0 if kind.role == "remains" else BOLD
        if kind.role in _LAYERS and not has(self._view.sight, at):
            colour, flags = blend(colour, MEMORY, 35), DIM
        self._stand(entity.at, symbol(kind.look, self._looks), colour, flags)

    def _player(self) -> None:
        view = self._view
        look = view.catalogue.kinds[view.catalogue.player].look
        colour = parse(look.colour) if view.vitals.health else DANGER
        self._stand(view.at, symbol(look, self._looks), colour, BOLD)

    def _party(self) -> None:
        """Teammates and their pings show through walls."""
        view = self._view
        look = view.catalogue.kinds[view.catalogue.player].look
        for mate in view.crew.mates if view.crew else ():
            colour, here = seat_colour(mate.seat), mate.floor == view.place.floor
            if here and view.crew and mate.seat != view.crew.seat and mate.state != "sheltered":
                self._stand(mate.at, symbol(look, self._looks), colour, BOLD)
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
        """The stairs are bright, so whatever is on them needs a darker ground."""
        if old := self.glyph(at):
            on_stairs = self._view.terrain(cell(*at)).stairs
            self.put(at, (text, colour, blend(old[2], NIGHT, 60) if on_stairs else old[2], flags))

    def _markers(self) -> None:
        """On the edge: the way on, hostages, and anything in view that does not fit."""
        view, area = self._view, self._area
        things = [
            (entity.at, view.kind(entity).look)
            for entity in view.entities.values()
            if (role := view.kind(entity).role) != "remains"
            and (role == "hostage" or has(view.sight, cell(*entity.at)))
        ]
        me = view.catalogue.kinds[view.catalogue.player].look
        for mate in view.teammates():
            things += [(mate.at, me)] * (
                mate.floor == view.place.floor and mate.state != "sheltered"
            )
            if mate.ping and mate.ping[0] == view.place.floor:
                things.append((mate.ping[1:], Look("X", "")))
        if (stairs := view.way_on()) is not None:
            things.append((point(stairs), view.terrain(stairs).look))
        for (x, y), look in things:
            if not self.glyph((x, y)):
                edge_x = max(self._left, min(self._left + area.width - 2, x))
                edge_y = max(self._top, min(self._top + area.height - 1, y))
                arrow = _ARROWS[
                    "n" if y < edge_y else "s" if y > edge_y else "w" if x < edge_x else "e"
                ]
                self.put((edge_x, edge_y), (symbol(look, self._looks), BRIGHT, MEMORY, MARKED))
                self.put((edge_x + 1, edge_y), (arrow, GOLD, MEMORY, MARKED))
