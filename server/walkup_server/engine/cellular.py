"""Caves from a cellular automaton, and cutting them into regions."""

from walkup_server.engine.dice import Dice
from walkup_server.engine.partition import Rect
from walkup_shared.geometry.grid import STEPS, Mask, cells, grown, mask_of
from walkup_shared.geometry.routes import reachable


def caverns(area: Rect, dice: Dice, fill: int, smoothing: int, *, also: Mask = 0) -> Mask:
    """The largest cave. Rock is strewn at random, and then each cell goes with its neighbours."""
    open_ = mask_of(at for at in cells(area.mask) if not dice.percent(fill)) | also
    for _ in range(smoothing):
        open_ = _mostly(open_) & area.mask | also
    largest = 0
    while open_:
        cave = reachable(next(cells(open_)), open_)
        open_, largest = open_ ^ cave, max(largest, cave, key=int.bit_count)
    return largest


def _mostly(mask: Mask) -> Mask:
    """The cells where at least five of the nine round about are in the mask."""
    at_least = [-1, mask, 0, 0, 0, 0]
    for step in STEPS.values():
        beside = mask << step if step > 0 else mask >> -step
        for count in range(5, 0, -1):
            at_least[count] |= at_least[count - 1] & beside
    return at_least[5]


def regions(cave: Mask, dice: Dice, count: int) -> list[Mask]:
    """Each grows from a random cell until it meets the others."""
    found = [1 << at for at in dice.shuffled(list(cells(cave)))[:count]]
    free, before = cave & ~sum(found), 0
    while free != before:
        before = free
        for number, region in enumerate(found):
            found[number] |= (new := grown(region) & free)
            free ^= new
    return found
