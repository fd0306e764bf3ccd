"""A pack's terrain, numbered so that a map is one byte a cell."""

from collections.abc import Callable

from walkup_server.content.schema.terrain import Material, Terrain
from walkup_shared.geometry.grid import selector


class Tileset:
    """A pack's terrain by number, with tables for picking tiles by property.

    The first terrain is number 0: what lies outside a map, and what has not been seen.
    """

    def __init__(self, terrain: dict[str, Terrain], materials: dict[str, Material]) -> None:
        self.names = tuple(terrain)
        self.kinds = tuple(terrain.values())
        self.numbers = {name: number for number, name in enumerate(terrain)}
        # What names no material but can break is as glass.
        self.materials = tuple(
            materials.get(kind.material) or Material(shatters=bool(kind.breaks_to))
            for kind in self.kinds
        )
        self.walkable = self._where(lambda kind: kind.walkable)
        self.passable = self._where(lambda kind: kind.walkable or _swings(kind))
        self.opaque = self._where(lambda kind: kind.opaque)
        self.cover = self._where(lambda kind: kind.cover)
        self.doors = self._where(lambda kind: bool(kind.opens_to or kind.closes_to))
        self.closed = self._where(lambda kind: bool(kind.opens_to))
        self.wet = self._where(lambda kind: kind.wet)
        self.sparking = self._where(lambda kind: kind.sparks)
        self.lamps = self._where(lambda kind: kind.light > 0)
        self.tripped = self._where(lambda kind: kind.cuts_power)
        self.alarms = self._where(lambda kind: kind.alarm)
        self.hideouts = self._where(lambda kind: kind.hides == "always")
        self.switches = self._where(lambda kind: bool(kind.switches_to))
        self.bursting = self._where(lambda kind: bool(kind.bursts))
        self.sharp = self._where(lambda kind: kind.sharp)
        self.locked = self._where(lambda kind: bool(kind.lock))
        self.brittle = selector(material.brittle for material in self.materials)
        self.tough = selector(material.toughness > 1 for material in self.materials)
        self.flammable = selector(material.catches > 0 for material in self.materials)
        self.conductive = selector(material.conducts for material in self.materials)
        self.hinted = self._where(lambda kind: kind.hint)
        self.known = selector(number > 0 for number in range(len(terrain)))
        self._named = {
            name: b"0" * at + b"1" + b"0" * (255 - at) for at, name in enumerate(terrain)
        }
        locks = [kind.lock for kind in self.kinds]
        self._locks = {key: selector(lock == key for lock in locks) for key in set(locks)}

    def named(self, name: str) -> bytes:
        return self._named[name]

    def opened_by(self, key: str) -> bytes:
        return self._locks.get(key) or selector(())

    def _where(self, test: Callable[[Terrain], bool]) -> bytes:
        return selector(test(kind) for kind in self.kinds)


def _swings(kind: Terrain) -> bool:
    return bool(kind.opens_to) and not kind.lock
