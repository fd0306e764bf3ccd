"""A pack's terrain, numbered so that a map is one byte a cell."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from walkup_shared.grid import selector

if TYPE_CHECKING:
    from walkup_server.content.schema import Terrain


class Tileset:
    """The first terrain is number 0: what lies outside a map, and what has not been seen."""

    def __init__(self, terrain: dict[str, "Terrain"]) -> None:
        self.names = tuple(terrain)
        self.kinds = tuple(terrain.values())
        self.numbers = {name: number for number, name in enumerate(terrain)}
        self.walkable = self._where(lambda kind: kind.walkable)
        self.passable = self._where(lambda kind: kind.walkable or bool(kind.opens_to))
        self.opaque = self._where(lambda kind: kind.opaque)
        self.cover = self._where(lambda kind: kind.cover)
        self.doors = self._where(lambda kind: bool(kind.opens_to or kind.closes_to))
        self.closed = self._where(lambda kind: bool(kind.opens_to))
        self.known = selector(number > 0 for number in range(len(terrain)))

    def _where(self, test: Callable[["Terrain"], bool]) -> bytes:
        return selector(test(kind) for kind in self.kinds)
