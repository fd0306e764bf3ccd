"""Finding somewhere on a floor to put a thing."""

from walkup_server.game.floors.draft import Draft
from walkup_shared.grid import Cell, Mask, cells, grown, mask_of
from walkup_shared.paths import reachable


def empty_spot(draft: Draft, *choices: Mask) -> Cell | None:
    """An empty cell from the first of the masks that has one."""
    taken = mask_of(entity.at for entity in draft.entities)
    for choice in choices:
        if free := choice & ~taken:
            return draft.dice.pick(list(cells(free)))
    return None


def out_of_the_way(draft: Draft, choices: Mask, passable: Mask) -> Cell | None:
    """A cell that can be blocked for good without cutting anything off."""
    free = choices & passable & ~mask_of(entity.at for entity in draft.entities)
    free &= ~grown(draft.handled | mask_of(one.at for one in draft.entities if one.captive))
    for at in draft.dice.shuffled(list(cells(free))):
        rest = reachable(draft.start, passable) & ~(1 << at)
        if reachable(draft.start, rest) == rest:
            return at
    return None
