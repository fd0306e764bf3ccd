"""One map's terrain, with the sets of cells that have been picked out of it."""

from walkup_shared.geometry.grid import Cell, Mask, select, steps_between
from walkup_shared.geometry.sight import RADIUS, sight

_VIEWS_KEPT = 128


class Ground(dict[bytes, Mask]):
    """By the table that picks them. Each map keeps its own, so many runs do not crowd one cache."""

    def __init__(self, terrain: bytes) -> None:
        self.terrain = terrain
        self.lamplight: Mask | None = None
        self._views: dict[Cell, Mask] = {}

    def __missing__(self, table: bytes) -> Mask:
        self[table] = mask = select(self.terrain, table)
        return mask

    def view_from(self, origin: Cell, opaque: bytes) -> Mask:
        """The cells in sight of one, cached.

        Guards walk the same beats, and stand on the same spots, for turns on end.
        """
        if (view := self._views.get(origin)) is None:
            if len(self._views) >= _VIEWS_KEPT:
                del self._views[next(iter(self._views))]
            view = self._views[origin] = sight(self[opaque], origin)
        return view

    def with_tile(self, at: Cell, number: int) -> "Ground":
        changed = Ground(self.terrain[:at] + bytes([number]) + self.terrain[at + 1 :])
        was = self.terrain[at]
        for table, mask in self.items():
            changed[table] = mask if table[number] == table[was] else mask ^ 1 << at
        changed._views = {
            origin: view
            for origin, view in self._views.items()
            if steps_between(origin, at) > RADIUS
        }
        return changed
