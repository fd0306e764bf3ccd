"""Named sets of cells that lie over a map, and can fade."""

from functools import cached_property

from msgspec import Struct

from walkup_shared.geometry.grid import Mask


def packed(cells: Mask) -> bytes:
    """A mask as bytes. A mask is too large a number to save as one."""
    return cells.to_bytes((cells.bit_length() + 7) // 8, "little")


def unpacked(data: bytes) -> Mask:
    return int.from_bytes(data, "little")


class _Present(dict[str, Mask]):
    def __missing__(self, name: str) -> Mask:
        return 0


class Layers(Struct, dict=True):
    ages: dict[str, list[bytes]] = {}
    """Entry `n` holds the cells with more than `n` turns left, so fading drops the first."""

    @cached_property
    def present(self) -> dict[str, Mask]:
        """The cells of each layer, for any name. The rules ask far more often than it changes."""
        return _Present({name: self.get(name) for name in self.ages})

    def get(self, name: str, lasting: int = 1) -> Mask:
        """The cells that have at least this many turns left."""
        ages = self.ages.get(name, ())
        return unpacked(ages[lasting - 1]) if len(ages) >= lasting else 0

    def add(self, name: str, cells: Mask, turns: int = 1) -> None:
        old = [unpacked(age) for age in self.ages.get(name, ())]
        old += [0] * (turns - len(old))
        self._store(name, [age | cells for age in old[:turns]] + old[turns:])

    def remove(self, name: str, cells: Mask) -> None:
        self._store(name, [unpacked(age) & ~cells for age in self.ages.get(name, ())])

    def fade(self, name: str) -> Mask:
        """Pass a turn. Returns the cells whose time has run out."""
        before = self.get(name)
        self._store(name, [unpacked(age) for age in self.ages.get(name, ())[1:]])
        return before & ~self.get(name)

    def _store(self, name: str, ages: list[Mask]) -> None:
        if any(ages):
            self.ages[name] = [packed(age) for age in ages if age]
        else:
            self.ages.pop(name, None)
        self.present[name] = self.get(name)
