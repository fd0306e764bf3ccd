"""The whole floor at once, two rows of tiles to each row of text."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Glyph, Span
from walkup_client.ui.cells.palette import GOLD, GOOD, NIGHT, Colour, blend, parse, seat_colour
from walkup_client.ui.cells.terrain_glyphs import symbol
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.catalogue import Look
from walkup_shared.geometry.grid import STRIDE, Cell, Point, cell, has, point

_NARROWEST = 34
_ORDER = {"item": 0, "hostage": 1, "enemy": 2}


class Minimap(Screen):
    overlay = True

    def __init__(self, outlook: RunState) -> None:
        super().__init__(outlook.context)
        self._view = outlook.view

    def draw(self, canvas: Canvas) -> None:
        view, say = self._view, self.context.say
        width, height = view.place.width, (view.place.height + 1) // 2
        box = canvas.area.centred(max(width + 4, _NARROWEST), height + 2)
        title = (
            f"{say('header.floor', count=view.place.floor)}  {say(f'zone.{view.place.zone}.name')}"
        )
        area = canvas.panel(box, Span(title, GOLD, BOLD))
        left = max(0, min(width - area.width, view.at[0] - area.width // 2))
        columns = range(left, min(width, left + area.width))
        for y in range(min(height, area.height)):
            canvas.put(area.x, area.y + y, [self._pair(cell(x, 2 * y)) for x in columns])
        for (x, y), look, colour in self._landmarks():
            glyph = (symbol(look, self.context.style), colour, NIGHT, BOLD)
            canvas.put(area.x + x - left, area.y + y // 2, [glyph] * (x in columns))
        spans = self.context.hints([("back", "back")], area.width)
        canvas.footer(box, spans)

    def press(self, key: str) -> Step:
        return Go.BACK if self.context.keys.intent(key) in ("back", "map", "confirm") else None

    def _pair(self, upper: Cell) -> Glyph:
        style, view = self.context.style, self._view
        if style.tints and style.unicode:
            return ("▀", self._colour(upper), self._colour(upper + STRIDE), 0)
        tiles = [view.terrain(at) for at in (upper, upper + STRIDE) if self._known(at)]
        doors = any(tile.opens or tile.closes for tile in tiles)
        text = "+" if doors else "#" if any(tile.joins for tile in tiles) else "." if tiles else " "
        return (text, parse(tiles[0].look.colour) if tiles else NIGHT, NIGHT, 0)

    def _known(self, at: Cell) -> bool:
        return at < len(self._view.tiles) and self._view.tiles[at] != 0

    def _colour(self, at: Cell) -> Colour:
        if not self._known(at):
            return NIGHT
        tile = self._view.terrain(at)
        fade = (
            10 if tile.opens or tile.closes else 35 if tile.joins else 70 if tile.walkable else 58
        )
        return blend(parse(tile.look.colour), NIGHT, fade - 10 * has(self._view.sight, at))

    def _landmarks(self) -> list[tuple[Point, Look, Colour]]:
        """Where two share a cell, the later one shows."""
        view = self._view
        things = [one for one in view.entities.values() if view.kind(one).role in _ORDER]
        things.sort(key=lambda one: _ORDER[view.kind(one).role])
        style = [(one.at, view.kind(one).look) for one in things]
        stairs = [at for at in range(len(view.tiles)) if view.terrain(at).stairs]
        me = view.catalogue.kinds[view.catalogue.player].look
        return [
            *((at, look, parse(look.colour)) for at, look in style),
            *((point(at), view.terrain(at).look, GOOD) for at in stairs),
            *(
                (one.at, me, seat_colour(one.seat))
                for one in view.teammates()
                if one.floor == view.place.floor
            ),
            (view.at, me, parse(me.colour)),
        ]
