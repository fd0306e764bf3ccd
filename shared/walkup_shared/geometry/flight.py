"""Where a thrown thing lands, and how far a blast reaches. Rules and previews both use these."""

from collections.abc import Callable

from walkup_shared.geometry.grid import Cell, Mask, line
from walkup_shared.geometry.sight import disc, sight


def landing(source: Cell, target: Cell, has_room: Callable[[Cell], bool]) -> Cell:
    """The last tile of a throw that has room, or else the thrower's own."""
    return next((at for at in reversed([*line(source, target), target]) if has_room(at)), source)


def spread(walls: Mask, at: Cell, radius: int) -> Mask:
    """The tiles within a radius that no wall shelters."""
    return sight(walls, at) & disc(at, radius)
