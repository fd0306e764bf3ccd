"""Furnishes one room by its type."""

from walkup_server.content.schema.floors import Room
from walkup_server.engine.partition import Rect
from walkup_server.engine.stamp import Stamp
from walkup_server.game.generation.draft import Draft
from walkup_shared.geometry.grid import STRIDE, Mask, cells, grown, has
from walkup_shared.geometry.routes import reachable

_LONGEST_ROW = 3


def furnish(draft: Draft, room: Rect, kind: Room, keep_clear: Mask) -> None:
    _repeat_motif(draft, room, kind, keep_clear)
    if kind.along_walls:
        _line_walls(draft, room, kind, keep_clear)


def _repeat_motif(draft: Draft, room: Rect, kind: Room, keep_clear: Mask) -> None:
    """Fill a room with copies of a motif.

    An aisle is left round the edge, so a motif never cuts a room in two.
    """
    inner, dice = room.inset(1), draft.dice
    stamps = [Stamp.drawn(motif) for motif in kind.motifs]
    stamps = [one for one in stamps if one.width <= inner.width and one.height <= inner.height]
    if not stamps:
        return
    stamp = dice.pick(stamps)
    stamp = stamp.mirrored() if dice.percent(50) else stamp
    stamp = stamp.flipped() if dice.percent(50) else stamp
    for at, character in stamp.tiled(inner, kind.gap):
        if character != "." and not has(keep_clear, at):
            draft.press(at, draft.pack.legend[character])


def _line_walls(draft: Draft, room: Rect, kind: Room, keep_clear: Mask) -> None:
    """Stand short rows of one thing against the walls, wherever they shut nothing off."""
    dice = draft.dice
    free, edge = draft.where(draft.pack.tiles.walkable) & room.mask, room.edge
    budget = edge.bit_count() * kind.clutter // 100
    taken = keep_clear
    for first in dice.shuffled(list(cells(edge))):
        if budget <= 0:
            return
        step = 1 if has(edge, first + 1) else STRIDE
        row = sum(1 << first + i * step for i in range(dice.between(1, _LONGEST_ROW))) & edge
        if (
            row & taken
            or not (rest := free & ~row)
            or reachable(rest.bit_length() - 1, rest) != rest
        ):
            continue
        draft.lay(cells(row), dice.weighted(kind.along_walls))
        free, taken, budget = rest, taken | grown(row), budget - row.bit_count()
