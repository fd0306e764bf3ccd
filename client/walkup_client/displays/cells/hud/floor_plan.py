"""Draws the whole floor at once, two rows of tiles to each row of cells."""

from collections.abc import Iterator

from walkup_client.displays.cells.boxes import draw_box
from walkup_client.displays.cells.canvas import BOLD, DIM, Canvas, Glyph
from walkup_client.displays.cells.palette import (
    GOOD,
    HAZE,
    NIGHT,
    Colour,
    blend,
    marked_colour,
    parse,
    seat_colour,
)
from walkup_client.displays.cells.text import symbol
from walkup_client.ui.descriptions.scene import FloorPlan
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_protocol.catalogue import Look
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STRIDE, Cell, Mask, Point, box, cell, has, point

_NARROWEST = 34
_ORDER = {"item": 0, "hostage": 1, "enemy": 2}


def draw_floor_plan(canvas: Canvas, plan: FloorPlan) -> None:
    view, style = plan.view, canvas.style
    width, height = view.place.width, (view.place.height + 1) // 2
    frame = canvas.area.centred(max(width + 4, _NARROWEST), height + 2)
    area = draw_box(canvas, frame, plan.title, plan.hints)
    left = max(0, min(width - area.width, view.at[0] - area.width // 2))
    columns = range(left, min(width, left + area.width))
    haze = 0
    for sign in plan.signs:
        haze |= sign.area
    for y in range(min(height, area.height)):
        canvas.put(area.x, area.y + y, [_pair(view, cell(x, 2 * y), haze, style) for x in columns])
    for (x, y), look in _mark_glyphs(plan):
        if x in columns and y < area.height:
            paper = HAZE if style.tints else NIGHT
            glyph = (symbol(look, style), marked_colour(look.colour), paper, DIM)
            canvas.put(area.x + x - left, area.y + y, [glyph])
    for (x, y), look, colour in _landmarks(view):
        if x in columns and y // 2 < area.height:
            glyph = (symbol(look, style), colour, NIGHT, BOLD)
            canvas.put(area.x + x - left, area.y + y // 2, [glyph])


def _mark_glyphs(plan: FloorPlan) -> Iterator[tuple[Point, Look]]:
    """Each with its column and row. One whose cell is taken or in sight moves up or down."""
    view, taken = plan.view, set[Point]()
    for (x, y), look in (one for sign in plan.signs for one in sign.glyphs):
        for row in (y // 2, y // 2 + (1 if y % 2 else -1), y // 2 + (-1 if y % 2 else 1)):
            if row >= 0 and (x, row) not in taken and not view.sight & box(x, 2 * row, 1, 2):
                taken.add((x, row))
                yield (x, row), look
                break


def _pair(view: Mirror, upper: Cell, haze: Mask, style: DisplayStyle) -> Glyph:
    if style.tints and style.unicode:
        return ("▀", _colour(view, upper, haze), _colour(view, upper + STRIDE, haze), 0)
    tiles = [view.terrain(at) for at in (upper, upper + STRIDE) if _is_known(view, at)]
    doors = any(tile.opens or tile.closes for tile in tiles)
    text = "+" if doors else "#" if any(tile.joins for tile in tiles) else "." if tiles else " "
    return (text, parse(tiles[0].look.colour) if tiles else NIGHT, NIGHT, 0)


def _is_known(view: Mirror, at: Cell) -> bool:
    return at < len(view.tiles) and view.tiles[at] != 0


def _colour(view: Mirror, at: Cell, haze: Mask) -> Colour:
    if not _is_known(view, at):
        return HAZE if has(haze, at) else NIGHT
    tile = view.terrain(at)
    fade = 10 if tile.opens or tile.closes else 35 if tile.joins else 70 if tile.walkable else 58
    return blend(parse(tile.look.colour), NIGHT, fade - 10 if has(view.sight, at) else fade)


def _landmarks(view: Mirror) -> list[tuple[Point, Look, Colour]]:
    """What stands out on the plan. Where two share a cell, the later one shows."""
    things = [one for one in view.entities.values() if view.kind(one).role in _ORDER]
    things.sort(key=lambda one: _ORDER[view.kind(one).role])
    looks = [(one.at, view.kind(one).look) for one in things]
    stairs = [at for at in range(len(view.tiles)) if view.terrain(at).stairs]
    mates = [one for one in view.teammates() if one.floor == view.place.floor]
    me = view.catalogue.kinds[view.catalogue.player].look
    return [
        *((at, look, parse(look.colour)) for at, look in looks),
        *((point(at), view.terrain(at).look, GOOD) for at in stairs),
        *((one.at, me, seat_colour(one.seat)) for one in mates),
        (view.at, me, parse(me.colour)),
    ]
