"""Where a thrown thing lands, and how far a blast reaches. Rules and previews both use these."""

from collections.abc import Callable
from typing import NamedTuple

from walkup_shared.geometry.grid import Cell, Mask, line
from walkup_shared.geometry.sight import disc, sight


class Surface(NamedTuple):
    """What a tile is to something thrown."""

    walkable: bool
    cover: bool
    clears: bool
    """It shatters, and leaves ground behind."""
    taken: bool
    """A hostage is tied there."""


def landing(source: Cell, target: Cell, surface_at: Callable[[Cell], Surface]) -> Cell:
    """The last tile of a throw that has room, or else the thrower's own.

    A throw breaks the glass that it passes through or is aimed at, but sails over what is low.
    """
    for at in reversed([*line(source, target), target]):
        surface = surface_at(at)
        is_cleared = surface.clears and (at == target or not surface.cover)
        if (surface.walkable or is_cleared) and not surface.taken:
            return at
    return source


def spread(walls: Mask, at: Cell, radius: int) -> Mask:
    """The tiles within a radius that no wall shelters."""
    return sight(walls, at) & disc(at, radius)
